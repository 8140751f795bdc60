"""What the command bar offers for a line: a preview of it, ways to go on, and things that it finds."""

from collections.abc import Iterator, Mapping

from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from ebbtide import Refusal
from ebbtide.model.contact import Contact
from ebbtide.model.library import library_of
from ebbtide.model.name_index import Shelf
from ebbtide.model.names import exact_first, fold
from ebbtide.model.recalling import recalled
from ebbtide.model.state import Entity, State
from ebbtide.views.rulebook.book import find_rules
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.keyed_list import Line
from ebbtide_gui.widgets.text import shortened

FOUND = 5
_shelf = recalled(Shelf, most=12)


def preview(controller: Controller, line: str) -> tuple[str, Refusal | None]:
    """Return what Enter would do, and its refusal if it would be refused."""
    try:
        lines = controller.session.preview_line(line, controller.selection)
    except Refusal as refusal:
        return str(refusal), refusal
    return "\n".join(shortened(said, 200) for said in lines), None


def finds(controller: Controller, text: str) -> list[Line]:
    """Each line's id is the workspace that shows the thing, and the thing."""
    state = controller.state
    if len(fold(text)) < 2:
        return []
    notes = _notes(controller, text)
    noted = {note.name for _, note, _ in notes}
    others = (line for line in _entities(state, text) if not (isinstance(line[1], Contact) and line[1].name in noted))
    best = exact_first(text, [*others, *notes], lambda line: line[1].name)[:FOUND]
    lines = [Line((where, entity), entity.name, price=kind) for where, entity, kind in best]
    return lines + [Line(("Rules", rule), rule.title, price="Rule") for rule in find_rules(state, text)[:3]]


def menu_items(window: QWidget, text: str) -> list[Line]:
    """Return the menu bar's item that opens a dialog of this name. An item's data is another name for it."""
    wanted, bar = fold(text), window.findChild(QMenuBar)
    menus = (action.menu() for action in (bar.actions() if bar else ()))
    actions = (one for menu in menus if isinstance(menu, QMenu) for one in menu.actions() if one.text().endswith("…"))
    named = (one for one in actions if wanted in (fold(one.text().removesuffix("…")), one.data()))
    return [Line(one, one.text(), price="Menu") for one in named if one.isEnabled() and one.isVisible()]


def _notes(controller: Controller, text: str) -> list[tuple[str, Entity, str]]:
    """By title or alias only, so that a mistyped move is not taken for a search of their text."""
    if not controller.state.notes:
        return []
    from ebbtide_gui.panels.story.notebook import Notebook

    notebook = Notebook.of(controller)
    found = notebook.story.index.find(text, 4 * FOUND, titles_only=True) if notebook.is_read() else []
    return [("Story", note, "Note") for note in found]


def _entities(state: State, text: str) -> Iterator[tuple[str, Entity, str]]:
    """The first few of each kind."""
    collections: list[tuple[str, Mapping[int, Entity], str]] = [
        ("Roster", state.characters, "Character"),
        ("Prep", state.encounters, "Encounter"),
        *((game.screen, things, kind) for game in panels_of(state) for things, kind in game.findable()),
        ("Prep", state.enemies, "Enemy"),
        ("Library", state.powers, "Power"),
        ("Library", library_of(state).conditions, "Condition"),
        ("Library", state.items, "Item"),
        ("Library", state.shops, "Shop"),
    ]
    for where, things, kind in collections:
        yield from ((where, entity, kind) for entity in _shelf(things).find(text, FOUND))
