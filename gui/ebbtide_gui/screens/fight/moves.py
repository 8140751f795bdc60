"""What the selected combatant can do: the list beside the fight, and the menu of everything else."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QCursor, QHelpEvent
from PySide6.QtWidgets import QToolTip

from ebbtide.model.state import State
from ebbtide.views.rulebook.book import rule_for_move
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.text import shortened, tooltip

MORE = "more"
_COMMON = ("damage", "heal", "condition")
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


class MoveList(KeyedList):
    def __init__(self, controller: Controller, keys: Keys) -> None:
        super().__init__("Moves")
        self.controller, self.keys = controller, keys
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(KeyedList.SelectionMode.NoSelection)
        self.chosen.connect(self._make)

    def refresh(self) -> None:
        if not self.controller.selection:
            self.show_lines([])
            return
        lines = [
            Line(
                one.name,
                one.title,
                self.keys.shown(one.name),
                one.note,
                one.price,
                one.pool or "dim",
                barred=one.briefly,
            )
            for one in self.controller.previews.on_offer(self._listed(), self.controller.selection)
        ]
        self.show_lines([*lines, Line(MORE, "More", "…")])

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
        if (line := self.line_at(self.indexAt(event.pos()))) and line.id != MORE:
            menu = Menu(self)
            menu.add(f"Read the rule for {line.title}", partial(read_rule, self.controller, line.id), key="F1")
            menu.open_once(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            line = self.line_at(self.indexAt(event.pos()))
            rule = rule_tip(self.controller.state, line.id) if line else ""
            parts = (line.barred if line else "", rule, "F1 opens it in the rule book." if rule else "")
            QToolTip.showText(event.globalPos(), tooltip("\n\n".join(filter(None, parts))), self)
            return True
        return super().viewportEvent(event)

    def _listed(self) -> list[str]:
        state = self.controller.state
        panels, moves = panels_of(state), self.controller.previews.moves
        names = [name for game in panels for name in game.moves()]
        custom = [name for name in moves if f"tidal.spends.{name}" in state.party.house_rules]
        return [*names, *custom, *_COMMON]

    def _make(self, line: Line) -> None:
        if line.id == MORE:
            self.open_menu(self.viewport().mapToGlobal(self.visualRect(self.lines.index_of(MORE)).topLeft()))
        else:
            self.controller.play(self.controller.previews.call_for(line.id, self.controller.selection))
