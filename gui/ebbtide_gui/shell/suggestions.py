"""What the command bar offers for a line: a preview of it, ways to go on, and things that it finds."""

from collections.abc import Iterator
from itertools import islice

from ebbtide import Refusal
from ebbtide.model.names import fold, listed
from ebbtide.model.state import Entity, State
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Roll
from ebbtide.rules.registry import attempt, read_line
from ebbtide.views.rulebook.book import find_rules
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.keyed_list import Line
from ebbtide_gui.widgets.text import shortened

FOUND = 5


def preview(controller: Controller, line: str) -> tuple[str, bool]:
    """Return what Enter would do, and whether it would be refused."""
    if fold(line) in ("undo", "redo"):
        entry = controller.campaign.next_undo() if fold(line) == "undo" else controller.campaign.next_redo()
        return (
            (f"{fold(line).title()}: {entry.label}", False) if entry else (f"There is nothing to {fold(line)}.", True)
        )
    try:
        tried = attempt(controller.state, read_line(controller.state, line, controller.selection))
    except Refusal as refusal:
        return str(refusal), True
    lines = [shortened(str(logged), 200) for logged in tried.table.lines]
    lines = lines if len(lines) <= 6 else [*lines[:5], f"…and {len(lines) - 5} more"]
    if tried.questions:
        first = tried.questions[0]
        chance = f" ({percent(first.chance())} {first.aim})" if isinstance(first, Roll) and first.good else ""
        asked = listed(list(dict.fromkeys(question.label for question in tried.questions))[:3])
        lines = [*(lines or filter(None, [tried.table.title])), f"Then asks: {asked}{chance}"]
    return "\n".join(lines) or "That changes nothing.", False


def finds(state: State, text: str) -> list[Line]:
    """Each line's id is the workspace that shows the thing, and the thing."""
    words = fold(text).split()
    if len(fold(text)) < 2:
        return []
    entities = (line for line in _entities(state) if all(f" {word}" in f" {fold(line[1].name)}" for word in words))
    lines = [Line((where, entity), entity.name, price=kind) for where, entity, kind in islice(entities, FOUND)]
    return lines + [Line(("Rules", rule), rule.title, price="Rule") for rule in find_rules(state, text)[:3]]


def _entities(state: State) -> Iterator[tuple[str, Entity, str]]:
    yield from (("Roster", character, "Character") for character in state.roster)
    yield from (("Prep", encounter, "Encounter") for encounter in state.encounters.values())
    if state.plays("dwindle"):
        yield from (("Dwindle", contact, "Contact") for contact in state.contacts.values())
    yield from (("Prep", enemy, "Enemy") for enemy in state.enemies.values())
