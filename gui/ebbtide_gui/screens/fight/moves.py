"""What the selected combatant can do: the list beside the fight, and the menu of everything else."""

from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QContextMenuEvent, QCursor

from ebbtide.model.state import State
from ebbtide.session.intentions import AUTO, intention, is_to_act
from ebbtide.views.rulebook.book import rule_for_move
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.keyed_list import ActionList, Line
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

# Small groups of moves share a menu.
_MENUS = {
    group: menu
    for menu, groups in {
        "Health and conditions": ("Health", "Conditions", "Trauma"),
        "Recovery": ("Time",),
        "Spends": ("Pools",),
        "Turns": ("Comings and goings",),
        "Resources": ("Wealth", "XP"),
        "Sheet and goods": ("Goods", "Roster", "By hand"),
    }.items()
    for group in groups
}
# What an enemy would do is worked out once the screen has stood still for so many milliseconds.
_AT_REST = 60


def fill_move_menu(menu: Menu, controller: Controller, keys: Keys) -> None:
    state, previews, selection = controller.state, controller.previews, controller.selection
    groups: dict[str, Menu] = {}
    for move in previews.moves.values():
        if previews.suits(move, selection):
            group = _MENUS.get(move.group, move.group)
            if group not in groups:
                groups[group] = menu.submenu(group)
            called = previews.call_for(move.name, selection)
            text = " · ".join(filter(None, (move.title, move.gives, previews.price(move))))
            groups[group].add(
                text,
                partial(controller.play, called),
                previews.barred(called),
                keys.shown(move.name),
                rule_tip(state, move.name),
            )


def rule_tip(state: State, move: str) -> str:
    rule = rule_for_move(state, move)
    return f"{rule.title} ({rule.standing})\n{shortened(rule.text, 500)}" if rule else ""


def read_rule(controller: Controller, move: str) -> None:
    controller.show("Rules", rule_for_move(controller.state, move))


class MoveList(ActionList):
    def __init__(self, controller: Controller, keys: Keys) -> None:
        super().__init__("Moves")
        self.controller, self.keys = controller, keys
        self.chosen.connect(self._make)
        # What the enemy who is up would do. Its two lines are kept for it, so that the moves do not jump.
        self.intention = Label(role="accent", wrap=True)
        self.intention.setFixedHeight(px(38))
        self._at_rest = QTimer(self, singleShot=True, interval=_AT_REST)
        self._at_rest.timeout.connect(self._say_intention)

    def refresh(self) -> None:
        self.intention.clear()
        self.intention.setVisible(is_up := self._is_to_act())
        if not self.controller.selection:
            self.show_lines([])
            return
        icons = self._listed()
        lines = [
            Line(
                one.name,
                one.title,
                self.keys.shown(one.name),
                "or drag the token" if one.name == "move" else one.note,
                one.price,
                one.pool or "dim",
                barred=one.briefly,
                icon=icons[one.name],
            )
            for one in self.controller.previews.on_offer(list(icons), self.controller.selection)
        ]
        if is_up:
            title = self.controller.previews.moves[AUTO].title
            lines.insert(0, Line(AUTO, title, self.keys.shown(AUTO), icon="robot-outline"))
            self._at_rest.start()
        self.show_lines(lines)

    def open_menu(self, at: QPoint) -> None:
        if self.controller.selection:
            menu = Menu(self)
            fill_move_menu(menu, self.controller, self.keys)
            menu.open_once(at)

    def move_pointed_at(self) -> str:
        index = self.currentIndex() if self.hasFocus() else self.indexAt(self.viewport().mapFromGlobal(QCursor.pos()))
        line = self.line_at(index)
        return line.id if line else ""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if line := self.line_at(self.indexAt(event.pos())):
            menu = Menu(self)
            menu.add(f"Read the rule for {line.title}", partial(read_rule, self.controller, line.id), key="F1")
            menu.open_once(event.globalPos())

    def tip(self, line: Line) -> str:
        rule = rule_tip(self.controller.state, line.id)
        said = self.intention.text() if line.id == AUTO else line.barred
        return "\n\n".join(filter(None, (said, rule, "F1 opens it in the rule book." if rule else "")))

    def _is_to_act(self) -> bool:
        selection = self.controller.selection
        return len(selection) == 1 and is_to_act(self.controller.state, selection[0])

    def _say_intention(self) -> None:
        if self._is_to_act():
            said = intention(self.controller.state, self.controller.selection[0])
            self.intention.setText(said or "Would do nothing")

    def _listed(self) -> dict[str, str]:
        """Each with its icon."""
        state, moves = self.controller.state, self.controller.previews.moves
        icons = {name: icon for game in panels_of(state) for name, icon in game.moves().items()}
        first = next(iter(icons))
        icons = {first: icons[first], "move": "run"} | icons
        custom = [name for name in moves if f"tidal.spends.{name}" in state.party.house_rules]
        return icons | {name: icons.get(name, "star-outline") for name in custom}

    def _make(self, line: Line) -> None:
        self.controller.play(self.controller.previews.call_for(line.id, self.controller.selection))
