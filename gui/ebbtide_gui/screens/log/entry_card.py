"""One entry in full, and the ways to take it back."""

from collections.abc import Callable
from datetime import datetime
from html import escape

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QFrame, QTextBrowser

from ebbtide import Campaign, Refusal
from ebbtide.model.entry import Decision, Entry, LogLine, RecordedCall, Throw
from ebbtide.model.sessions import session_title
from ebbtide_gui.screens.log.correct import CorrectDialog
from ebbtide_gui.screens.log.model import taken_back
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, scrolling
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import colour, px
from ebbtide_gui.widgets.waiting import wait_for_reading

# Each redo is a transaction of its own, so a long way is gone in stages, with the window alive between them.
_REDO_AT_ONCE = 12
_UNDO_AT_ONCE = 300


class EntryCard(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.entry: Entry | None = None
        self.setProperty("role", "card")
        self.title, self.when = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.body = QTextBrowser(openLinks=False)
        self.body.setAccessibleName("The entry's lines, dice and decisions")
        self.body.document().setDocumentMargin(0)
        self.problem = Label(role="danger", wrap=True)
        self.undo = Button("Undo back to here", self._undo, icon="undo")
        self.reverse = Button("Reverse only this", self._reverse, icon="undo-variant")
        self.correct = Button("Correct its target or amount…", self._correct, icon="pencil")
        self.redo = Button("Redo up to here", self._redo, icon="redo")
        self.advice = Label(role="small", wrap=True)
        buttons = Flow(self.undo, self.reverse, self.correct, self.redo)
        self.body.setMinimumHeight(px(70))
        page = column(self.title, self.when, (self.body, 1), self.problem, self.advice, buttons, margins=12)
        self.setLayout(column(scrolling(page)))
        self._redo_through = 0
        self._stages = QTimer(self, singleShot=True)
        self._stages.timeout.connect(self._redo_a_stage)

    def show_entry(self, entry: Entry) -> None:
        if entry != self.entry:
            self.entry = entry
            self.problem.say("")
            self._show(entry)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.entry:
            self._show(self.entry)
        super().changeEvent(event)

    def _show(self, entry: Entry) -> None:
        self.title.setText(shortened(": ".join(filter(None, (taken_back(entry), entry.label))), 160))
        where = " · ".join(filter(None, (session_title(entry.session), shortened(entry.fight_name, 60))))
        call = entry.call or RecordedCall()
        seat = self.controller.state.find(call.seat)
        self.when.setText(
            f"{where}\n{_time(entry.at)}" + (f" · from {shortened(seat.name, 40)}'s seat" if seat else "")
        )
        parts = (
            *map(_line, entry.lines),
            _section("DECISIONS", [*map(self._decision, call.decisions)]),
            _section("DICE", [*map(self._throw, entry.throws)]),
            _section("MOVE", [escape(call.words)] if call.words else []),
        )
        self.body.setHtml("".join(parts))
        self.undo.setVisible(not entry.undone)
        self.reverse.setVisible(not taken_back(entry))
        self.correct.setVisible(bool(self.controller.session.correctable(entry)))
        self.redo.setVisible(entry.undone)
        for button in (self.undo, self.reverse, self.correct, self.redo):
            button.bar("This campaign is open for reading only." if self.controller.campaign.read_only else "")
        self.advice.setText(
            "The next new move drops whatever is undone."
            if entry.undone
            else "A later entry took this move back. Reverse that one to have it again."
            if entry.reversed
            else "Undoing takes back this move and all after it. Reversing keeps the later ones."
        )

    def _throw(self, throw: Throw) -> str:
        result = " ".join([*map(str, throw.faces), throw.outcome]).strip()
        return f"{self._whose(throw.who, throw.label)} {_dim(throw.dice)} <b>{escape(result)}</b>"

    def _decision(self, decision: Decision) -> str:
        answer = decision.shown or ("taken" if decision.answer else "declined")
        return f"{self._whose(decision.who, decision.label)} <b>{escape(answer)}</b>"

    def _whose(self, who: int, label: str) -> str:
        asked = self.controller.state.find(who)
        return escape(f"{asked.name}, {label}" if asked else label)

    def _undo(self) -> None:
        entry = self.entry
        campaign, last = self.controller.campaign, self.controller.campaign.next_undo()
        if not (entry and last):
            return
        try:
            if last.id - entry.id < _UNDO_AT_ONCE:
                way = campaign.way_back(entry.id)
            else:
                way = wait_for_reading(self, "Undoing", campaign, lambda twin, watch: twin.way_back(entry.id, watch))
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return
        if self._try(lambda campaign: campaign.go_back(way)):
            self.controller.tell(f"Undone, back to before: {entry.label}")

    def _reverse(self) -> None:
        entry = self.entry
        if entry and self._try(lambda campaign: campaign.reverse(entry.id)):
            self.controller.tell(f"Reversed: {entry.label}")

    def _correct(self) -> None:
        if self.entry:
            CorrectDialog(self.controller, self, self.entry).open()

    def _redo(self) -> None:
        self._redo_through = self.entry.id if self.entry else 0
        self._redo_a_stage()

    def _redo_a_stage(self) -> None:
        def wanted(campaign: Campaign) -> bool:
            return (entry := campaign.next_redo()) is not None and entry.id <= self._redo_through

        def stage(campaign: Campaign) -> None:
            for done in range(_REDO_AT_ONCE):
                try:
                    if wanted(campaign):
                        campaign.redo()
                except Refusal:
                    # What was redone must be announced first; the next stage meets the refusal again.
                    if not done:
                        raise
                    return

        if self._try(stage) and wanted(self.controller.campaign):
            self._stages.start(0)

    def _try(self, change: Callable[[Campaign], object]) -> bool:
        try:
            self.controller.apply(change)
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return False
        return True


def _time(at: int) -> str:
    try:
        moment = datetime.fromtimestamp(at)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def _dim(text: str) -> str:
    return f'<span style="color:{colour("dim").name()}; font-size:{px(12)}px">{escape(text)}</span>'


def _section(heading: str, rows: list[str]) -> str:
    body = "".join(f'<p style="margin:0 0 3px 0">{one}</p>' for one in rows)
    return f'<p style="margin:10px 0 4px 0">{_dim(heading)}</p>{body}' if rows else ""


def _line(line: LogLine) -> str:
    detail = f"<br>{_dim(line.detail)}" if line.detail else ""
    return f'<p style="margin:0 0 7px 0"><b>{escape(line.who)}</b> {escape(line.text)}{detail}</p>'
