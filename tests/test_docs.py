"""The manual's examples run, and its links and pictures are there."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QImage

import ebbtide
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import call, run
from ebbtide.rules.registry import registry_of
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.startup.main import COMMANDS, main
from tests.screenshots import take_screenshots

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_each_page_is_listed_and_its_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^)#]+)(?:#[^)]*)?\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if "://" not in link and not (path.parent / link).exists()] == []
    assert path == PAGES[0] or f"(docs/{path.name})" in PAGES[0].read_text(encoding="utf-8")


def test_the_commands_run(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for line in example("command-line.md", "sh").splitlines():
        assert main(shlex.split(line)[1:]) == 0, capsys.readouterr().err
    assert "Cy hits Barnacle Hound 1" in capsys.readouterr().out
    assert [name for name in COMMANDS if f"| `ebbtide {name} " not in page("command-line.md")] == []


def test_the_python_example_prints_what_its_comments_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = example("command-line.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code)
    assert [name for name in ebbtide.__all__ if f"| `{name}" not in page("command-line.md")] == []


def test_the_example_move_plays(table):
    exec(example("architecture.md", "python"), defined := {})
    played = MoveContext(table.state, (), Ask(answerer=Faces([3], Random())))
    run(played, defined["MOVES"][0], call("bandage", who=table["Di"].id))
    assert played[table["Di"].id].hp == 9 + 3


def test_the_guide_lists_every_key(qapp, table):
    keys = Keys()
    keys.load(registry_of(table.state).moves.values())
    listed = {key for row in re.findall(r"^\| (.*?) \|", page("guide.md"), re.MULTILINE) for key in row.split(", ")}
    assert {key for key in keys.defaults.values() if key} - listed == set()


def test_the_script_makes_every_picture(qtbot, tmp_path):
    take_screenshots(tmp_path)
    for picture in (ROOT / "docs" / "pictures").iterdir():
        assert not QImage(str(tmp_path / picture.name)).isNull()
