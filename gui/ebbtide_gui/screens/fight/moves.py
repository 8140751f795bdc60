"""What the selected combatant can do: the list beside the fight, and the menu of everything else."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QCursor, QHelpEvent
from PySide6.QtWidgets import QToolTip

from ebbtide import Refusal
from ebbtide.model.character import Character
from ebbtide.model.state import Combatant, State
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.move import Call, Move, call
from ebbtide.moves.odds import percent
from ebbtide.rules.common.targets import TARGET
from ebbtide.rules.registry import barred, play, registry_of
from ebbtide.rules.tidal.drains import drains_of
from ebbtide.rules.tidal.pools import price
from ebbtide.views.rulebook.book import rule_for_move
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.panels.prompt.chances import chance_to_hit, change_in_chance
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


def call_for(move: Move, selection: tuple[int, ...]) -> Call:
    """The move as the selected combatants would make it. With nobody selected, the prompt asks who."""
    if move.actor is None or not selection:
        return call(move.name)
    return call(move.name, who=selection if move.actor.many else selection[0])


def fits(state: State, move: Move, selection: tuple[int, ...]) -> bool:
    if move.actor is None or not move.typed or (len(selection) > 1 and not move.actor.many):
        return False
    if move.name == "drain":
        return any(drains_of(state, who) for who in selection)
    foes = [who for who in selection if not isinstance(state.find(who), Character)]
    if move.name in ("hide", "reveal"):
        return bool(foes)
    return not (foes and move.actor.noun == "character")


def fill_move_menu(menu: Menu, controller: Controller, keys: Keys) -> None:
    state, selection = controller.state, controller.selection
    groups: dict[str, Menu] = {}
    for move in registry_of(state).moves.values():
        if fits(state, move, selection):
            group = _MENUS.get(move.group, move.group)
            if group not in groups:
                groups[group] = menu.submenu(group)
            called = call_for(move, selection)
            text = " · ".join(filter(None, (move.title, move.gives, price(move.cost) if move.cost else "")))
            groups[group].add(
                text,
                partial(controller.play, called),
                barred(state, called),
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
        state, who = self.controller.state, self.controller.selection[0]
        target = state.find(self.controller.likely_target(who))
        to_hit = chance_to_hit(state, who, target.id) if target else None
        self.show_lines([*(self._line(move, target, to_hit) for move in self._listed()), Line(MORE, "More", "…")])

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

    def _listed(self) -> Iterator[Move]:
        state = self.controller.state
        panels, moves = panels_of(state), registry_of(state).moves
        names = [
            name for game in panels for name in (*game.moves, *(game.moves_when_alone if len(panels) == 1 else ()))
        ]
        custom = [name for name in moves if f"tidal.spends.{name}" in state.party.house_rules]
        raid = state.fight is not None and state.fight.encounter.raid
        listed = (moves[name] for name in (*names, *custom, *_COMMON) if raid or name != "raid boost")
        return (move for move in listed if fits(state, move, self.controller.selection))

    def _line(self, move: Move, target: Combatant | None, to_hit: Fraction | None) -> Line:
        state, who = self.controller.state, self.controller.selection[0]
        after, reason, note = None, "", move.gives
        try:
            after = play(state, call_for(move, self.controller.selection), Ask()).state
        except Unanswered:
            pass
        except Refusal as refusal:
            reason = str(refusal)
        if target and to_hit is not None and move.tested and TARGET in move.params:
            chance = to_hit if move.name == "attack" else chance_to_hit(state, who, target.id, move.name)
            note = note if chance is None else f"{percent(chance)} on {target.name}"
        elif target and after and move.name == "aim":
            note = change_in_chance(to_hit, chance_to_hit(after, who, target.id)) or note
        cost = (price(move.cost), move.cost.pool) if move.cost else ("", "dim")
        return Line(move.name, move.title, self.keys.shown(move.name), note, *cost, barred=_briefly(reason, move))

    def _make(self, line: Line) -> None:
        if line.id == MORE:
            self.open_menu(self.viewport().mapToGlobal(self.visualRect(self.lines.index_of(MORE)).topLeft()))
        else:
            self.controller.play(call_for(registry_of(self.controller.state)[line.id], self.controller.selection))


def _briefly(reason: str, move: Move) -> str:
    """The row shows the price already, so `Aim Carefully costs 1 Focus; Bo has 0.` needs only its end."""
    return reason.rpartition("; ")[2] if reason.startswith(f"{move.title} costs") else reason
