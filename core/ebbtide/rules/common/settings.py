"""The campaign's own settings: its name, its games, the group's Tier, the day's plan and house rules."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from ebbtide.model.changes import plain
from ebbtide.model.character import TOP_RANK
from ebbtide.model.encounter import DayStep
from ebbtide.model.house_rules import rule_at, tables_of
from ebbtide.model.merging import merged
from ebbtide.model.state import GAME_KEYS, GameKey, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, Text, among
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal

MOVES = Moves("Campaign")
GAME_NAMES: dict[GameKey, str] = {"tidal": "Tidal Blades", "dwindle": "Dwindle"}


def _games(state: State, args: Args) -> list[Option]:
    return [Option(key, name) for key, name in GAME_NAMES.items()]


@MOVES.add("rename campaign", "Rename the campaign", Text(name="name", label="The campaign's name"))
def rename(table: MoveContext, name: str) -> None:
    table.edit_party(name=name)
    table.say(0, f"The campaign is called {name}.")


@MOVES.add(
    "game",
    "Turn a game on or off",
    Pick(name="game", label="Which game?", options=_games, noun="game"),
    Pick(name="switch", label="On or off?", options=among("on", "off"), noun="setting"),
)
def switch_game(table: MoveContext, game: GameKey, switch: str) -> None:
    games = {*table.party.games, game} if switch == "on" else {*table.party.games} - {game}
    table.edit_party(games=tuple(key for key in GAME_KEYS if key in games))
    table.say(0, f"{GAME_NAMES[game]} is {switch}.")


@MOVES.add("tier", "Set the group's Tier", Number(name="tier", label="The group's Tier", least=1, most=TOP_RANK))
def set_tier(table: MoveContext, tier: int) -> None:
    table.say(0, f"The group is Tier {tier}.", f"{table.party.tier} → {tier}")
    table.edit_party(tier=tier)


@MOVES.add("plan day", "Plan the day", typed=False)
def plan_day(table: MoveContext, steps: tuple[DayStep, ...]) -> None:
    if steps != table.party.day_plan:
        table.edit_party(day_plan=steps)
        table.say(0, "Plan the day.")


@MOVES.add("open day", "Open a day plan", typed=False)
def open_day(table: MoveContext, name: str) -> None:
    """Put the plan in use aside, and take up the one with this name. It is empty if it is new."""
    days = table.party.other_days | {table.party.day_name: table.party.day_plan}
    table.edit_party(day_name=name, day_plan=days.pop(name, ()), other_days=days)
    table.say(0, f"The day plan is {name}.")


@MOVES.add("name day", "Rename the day plan", typed=False)
def name_day(table: MoveContext, name: str) -> None:
    table.say(0, f"{table.party.day_name} is now called {name}.")
    table.edit_party(day_name=name)


@MOVES.add("drop day", "Delete the day plan", typed=False)
def drop_day(table: MoveContext) -> None:
    """Delete the plan in use, and take up the first of the others."""
    days = dict(table.party.other_days)
    if not days:
        raise Refusal("This is the only day plan.")
    table.say(0, f"{table.party.day_name} is deleted.")
    name = min(days)
    table.edit_party(day_name=name, day_plan=days.pop(name), other_days=days)


@MOVES.add("house rules", "House rules", typed=False)
def set_house_rules(
    table: MoveContext,
    house_rules: Mapping[str, Any],
    title: str = "House rules",
    seen: Mapping[str, Any] | None = None,
    dropped: Collection[str] = (),
) -> None:
    """Set these house rules, drop the `dropped`, and leave the rest. Each is a dotted path into the rule tables.

    `seen` is what an editor showed at those paths, so that only what it changed within a table is changed.
    """
    try:
        wanted = plain(house_rules)
    except (TypeError, ValueError, RecursionError, msgspec.DecodeError):
        raise Refusal("That house rule holds something that cannot be stored.") from None
    tables = tables_of(table.rules) if seen else {}
    for path, was in (seen or {}).items():
        wanted[path] = merged(was, wanted[path], rule_at(tables, path), tables=True)
        if wanted[path] is None:
            # It was removed meanwhile, and the editor left it alone.
            del wanted[path]
    rules = {path: value for path, value in (table.party.house_rules | wanted).items() if path not in dropped}
    if rules != table.party.house_rules:
        table.edit_party(house_rules=rules)
        table.say(0, f"{title}.")
