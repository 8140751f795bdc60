"""Beside the plan: the clocks, the people, shops, tables and encounters that it links to, and those met tonight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from ebbtide import Refusal
from ebbtide.model.contact import Contact
from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide.session.people_met import people_met
from ebbtide_gui.dialogs import openers
from ebbtide_gui.panels.story.links import go_to
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.panels.summaries import encounter_summary
from ebbtide_gui.screens.fight.clocks import ClockList, edit_clock
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.keyed_list import ActionList, Line
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.text import heading, set_role
from ebbtide_gui.widgets.theme import px

Action = Callable[[], object]


class _Section(ActionList):
    """Lines under a heading, each with what a click on it does. With none, both take no room."""

    def __init__(self, title: str, tall: bool = False) -> None:
        super().__init__(title, tall)
        self.heading = heading(title)
        self.heading.setContentsMargins(0, px(8), 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._actions: dict[object, Action] = {}
        self.chosen.connect(self._act)

    def offer(self, lines: list[tuple[Line, Action]]) -> None:
        self._actions = {line.id: action for line, action in lines}
        self.show_lines([line for line, _ in lines])
        self.fit(len(lines))
        for part in (self.heading, self):
            part.setVisible(bool(lines))

    def tip(self, line: Line) -> str:
        return f"{line.title}\n{line.note}".strip()

    def _act(self, line: Line) -> None:
        self._actions[line.id]()


class ScenePanel(QFrame):
    def __init__(self, controller: Controller, keys: Keys, open_note: Callable[[int], None]) -> None:
        super().__init__()
        set_role(self, "card")
        self.setAccessibleName("The scene")
        self.controller, self.keys, self.pin, self._open_note = controller, keys, Pin.of(controller), open_note
        self.clocks = ClockList(controller)
        self.add_clock = Button("Clock or challenge", partial(edit_clock, controller, self), "quiet", icon="plus")
        self.people, self.tables = _Section("People", tall=True), _Section("Shops and tables")
        self.encounters, self.showing = _Section("Encounters", tall=True), _Section("On the player screen")
        self.add_clock.shrinks = True
        someone_new = partial(openers.someone_new, controller, self)
        parts = column(heading("Clocks"), self.clocks, row(self.add_clock, None), spacing=2)
        for section in (self.people, self.tables, self.encounters, self.showing):
            parts.addWidget(section.heading)
            parts.addWidget(section)
            if section is self.people:
                parts.addLayout(row(Button("Someone new", someone_new, "quiet", icon="dice-multiple-outline"), None))
        parts.addStretch()
        page = scrolling(parts)
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        page.keep_room_for_bar()
        page.setMinimumHeight(1)
        self.setLayout(column(page, margins=(10, 10, 0, 8)))
        self._linked_from = list[object]()

    def refresh(self) -> None:
        state, plan = self.controller.state, self.pin.plan
        self.clocks.refresh()
        self.add_clock.relabel(self.add_clock.text(), self.keys.shown("clock"))
        shown, put_away = state.shown, partial(self.controller.play, call("put away"))
        showing = [Line(0, shown.name, price="Put away", ink="accent", icon="image")] if shown else []
        self.showing.offer([(line, put_away) for line in showing])
        linked_from: list[object] = [
            plan,
            state.notes,
            state.contacts,
            state.encounters,
            state.enemies,
            state.party.played,
        ]
        linked_from += [state.shops, state.shops.get(state.party.shop)]
        met = people_met(self.controller.campaign)
        linked_from += [*met, *(one.dwindle.debts for one in state.roster)]
        if list(map(id, linked_from)) != list(map(id, self._linked_from)):
            self._linked_from = linked_from
            self._show_linked(state, plan, met)

    def _show_linked(self, state: State, plan: Note | None, met: list[Note | Contact]) -> None:
        people: list[tuple[Line, Action]] = []
        tables: list[tuple[Line, Action]] = []
        encounters: list[tuple[Line, Action]] = []
        if plan or met:
            from ebbtide.views.story.cards import card_of
            from ebbtide.views.story.plan import Linked, linked_from

            linked, controller = linked_from(state, plan) if plan else Linked(), self.controller
            for one in {caseless(one.name): one for one in (*linked.people, *met)}.values():
                line = Line(one.id, one.name, note=next(iter(card_of(state, one).lines), ""), icon="account-circle")
                is_note = isinstance(one, Note)
                people.append((line, partial(self._open_note, one.id) if is_note else partial(go_to, controller, one)))
            for shop in linked.shops:
                is_open = shop.id == state.party.shop
                line = Line(shop.id, shop.name, price="Buy and sell" if is_open else "Open", ink="accent", icon="store")
                tables.append((line, partial(self._visit, shop.id)))
            for table in linked.tables:
                line = Line(table.title, table.title, price=f"Roll {table.dice}".strip(), ink="accent", icon="table")
                tables.append((line, partial(self._roll, table.rolling)))
            for fight in linked.encounters:
                line = Line(fight.id, fight.name, "", encounter_summary(state, fight), "Start", "accent", icon="sword")
                encounters.append((line, partial(controller.play, call("start", encounter=fight.id))))
        for section, lines in ((self.people, people), (self.tables, tables), (self.encounters, encounters)):
            section.offer(lines)
        self.people.heading.show()

    def _visit(self, shop: int) -> None:
        controller = self.controller
        if shop == controller.state.party.shop or controller.play(call("open shop", shop=shop, quietly=True)):
            controller.shop_wanted.emit(shop)

    def _roll(self, rolling: Callable[[], Call]) -> None:
        """At once, with the campaign's dice, as in the plan itself."""
        controller = self.controller
        try:
            controller.apply(lambda campaign: campaign.play(rolling(), generator=controller.dice))
        except Refusal as refusal:
            controller.tell(str(refusal), refusal=True)
