"""A game brings its parts by registering them. Code that they share does not ask for one by name."""

import ast
from pathlib import Path

import pytest

from ebbtide.model.state import GAME_KEYS
from ebbtide.rules.registry import GAMES
from ebbtide.views.registry import VIEWS
from ebbtide_gui.panels.games.registry import PANELS
from ebbtide_gui.shell.screen_registry import SCREENS

ROOT = Path(__file__).parents[1]
# The word "armor" in a move line is Dwindle's only while Tidal Blades does not claim it.
ASKING_BY_NAME = ["core/ebbtide/rules/dwindle/game.py"]


def names_a_game(node):
    """`state.plays("tidal")`, or `"tidal" in state.party.games`."""
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "plays":
        return any(isinstance(argument, ast.Constant) for argument in node.args)
    among_games = isinstance(node, ast.Compare) and getattr(node.comparators[0], "attr", "") == "games"
    return among_games and isinstance(node.left, ast.Constant)


def test_only_one_place_asks_for_a_game_by_name():
    sources = {path: path.read_text("utf-8") for top in ("core", "gui") for path in (ROOT / top).rglob("*.py")}
    asking = [
        path.relative_to(ROOT).as_posix()
        for path, source in sources.items()
        if ".plays(" in source or ".games" in source
        for node in ast.walk(ast.parse(source))
        if names_a_game(node)
    ]
    assert sorted(asking) == ASKING_BY_NAME


@pytest.mark.parametrize("registry", [GAMES, VIEWS, PANELS], ids=["rules", "views", "window"])
def test_every_game_is_registered_and_in_the_same_order(registry):
    assert tuple(registry) == GAME_KEYS


def test_the_screen_of_each_game_is_on_the_rail():
    assert {panels.screen for panels in PANELS.values()} <= set(SCREENS)
