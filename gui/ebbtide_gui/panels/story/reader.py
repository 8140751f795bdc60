"""A note as it reads, in which links lead somewhere, dice roll and encounters start."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import count

from PySide6.QtCore import QEvent, QObject, QSize, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QHelpEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QToolTip, QWidget

from ebbtide import Refusal
from ebbtide.model.encounter import Encounter
from ebbtide.model.entry import Entry
from ebbtide.model.note import Note
from ebbtide.model.state import Entity
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.model.story.random_tables import Result
from ebbtide.moves.move import Call, call
from ebbtide.views.story.blocks import BOXES, Block, Span, every_block, every_span
from ebbtide.views.story.reading import ticked, words_beside
from ebbtide.views.story.rolls import TableCall, dice_of, random_table, table_call, with_dice
from ebbtide.views.story.sections import section
from ebbtide.views.story.table_rolls import called_in_words, gifts_of, results_in, rolling_as_called, rolling_on
from ebbtide.views.story.templates import note_of_result
from ebbtide_gui.panels.story.forecasts import Forecasts
from ebbtide_gui.panels.story.links import go_to, hover_card
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.prose import Prose, ProseDocument, ink
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import px

_WEB = ("http://", "https://", "mailto:")
# Wider than this, the eye loses its line.
_WIDEST = 760
# A note with more blocks than this is read a part at a time, since Qt lays out all that it is given at once.
_PART = 500
# Qt keeps an anchor only where text follows it.
_FIRST_TEXT = re.compile(r">(?=[^<]|<img)")


class NoteReader(QWidget):
    # A note and a heading in it; and the title of a note that does not exist yet.
    note_wanted = Signal(object, str)
    unwritten = Signal(str)

    def __init__(self, controller: Controller, size: int = 15) -> None:
        super().__init__()
        self.controller, self.text_size = controller, size
        self.view = QTextBrowser(openLinks=False)
        self.view.setAccessibleName("The note")
        self.document = ProseDocument(controller.campaign.portrait, self)
        self.document.setDocumentMargin(px(6))
        self.view.setDocument(self.document)
        self.view.viewport().installEventFilter(self)
        self.forecasts = Forecasts(self)
        self.earlier = Button("Earlier", lambda: self._turn_to(self._part - 1), "quiet", icon="chevron-left")
        self.later = Button("Later", lambda: self._turn_to(self._part + 1), "quiet", icon="chevron-right")
        self.place, self._part = Label(role="dim"), 0
        self._parts = frame(row(self.earlier, self.place, self.later, None))
        self._parts.hide()
        self.setLayout(column((self.view, 1), self._parts, self.forecasts.runner.bar))
        self.setFocusProxy(self.view)
        self.origin: Entity | None = None
        # What each roll in this note last gave, by its place among the note's rolls: a total, or a table's results.
        self.rolled: dict[int, int] = {}
        self.results: dict[int, list[Result]] = {}
        self._blocks: Sequence[Block] = ()
        self._plays = True
        self._drawn: _Playing | None = None
        self._resized = QTimer(self, singleShot=True, interval=60)
        self._resized.timeout.connect(self._draw)
        self.view.anchorClicked.connect(self._clicked)
        self.forecasts.ready.connect(self._draw)

    def show_blocks(self, origin: Entity, blocks: Sequence[Block], plays: bool = True) -> None:
        """Without `plays`, nothing in it can be clicked."""
        if self.origin is None or self.origin.id != origin.id:
            self._part = 0
            self.view.verticalScrollBar().setValue(0)
        if blocks != self._blocks:
            self.rolled, self.results = {}, {}
        self.origin, self._blocks, self._plays = origin, blocks, plays
        self._draw()

    def show_heading(self, heading: str) -> None:
        """Scroll to a heading or a block's `^id`, named as in a link."""
        if found := section(self._blocks, heading):
            self._turn_to_first(lambda one: one is found[0])
            self.view.scrollToAnchor(_anchor(found[0]))

    def show_words(self, words: str) -> None:
        """Select where they first stand."""
        self._turn_to_first(lambda one: any(words.casefold() in span.text.casefold() for span in every_span([one])))
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        self.view.find(words)

    def follow(self, entity: Entity | None, heading: str, written: str) -> None:
        if isinstance(entity, Note):
            self.note_wanted.emit(entity, heading)
        elif entity:
            go_to(self.controller, entity)
        else:
            self.unwritten.emit(written)

    def roll(self, number: int, make_call: Callable[[], Call]) -> None:
        """At once, with the campaign's dice. It goes in the log like any other."""
        controller = self.controller
        try:
            called = make_call()
            entry: Entry | None = controller.apply(lambda campaign: campaign.play(called, generator=controller.dice))
        except Refusal as refusal:
            controller.tell(str(refusal), refusal=True)
            return
        if entry:
            if called.move == "roll table":
                self.results[number] = results_in(called, entry)
                self.rolled[number] = self.results[number][0].totals[0][1]
            else:
                self.rolled[number] = called.args["dice"].total(entry.throws[0].faces if entry.throws else ())
            controller.tell("; ".join(map(str, entry.lines)))
            self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.setViewportMargins(0, 0, max(0, self.width() - px(_WIDEST)), 0)
        if any(block.kind != "paragraph" for block in self._blocks):
            self._resized.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_resized"):
            self._resized.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self._drawn:
            number = self.view.anchorAt(event.pos())
            QToolTip.showText(event.globalPos(), self._drawn.tips[int(number)]() if number else "", self.view)
            return True
        return False

    def _turn_to_first(self, is_meant: Callable[[Block], bool]) -> None:
        found = (at for at, block in enumerate(self._blocks) if any(map(is_meant, every_block([block]))))
        self._turn_to(next(found, 0) // _PART)

    def _turn_to(self, part: int) -> None:
        if part != self._part:
            self._part, self.rolled, self.results = part, {}, {}
            self.view.verticalScrollBar().setValue(0)
            self._draw()

    def _draw(self) -> None:
        if self.origin is None:
            return
        last = max(0, len(self._blocks) - 1) // _PART
        self._part = part = min(self._part, last)
        self._parts.setVisible(last > 0)
        self.place.setText(f"Part {part + 1} of {last + 1}")
        self.earlier.setEnabled(part > 0)
        self.later.setEnabled(part < last)
        bar, state = self.view.verticalScrollBar(), self.controller.state
        room = QSize(min(self.width(), px(_WIDEST)) - px(50), max(px(200), self.height() - px(60)))
        scrolled, size = bar.value(), px(self.text_size)
        self._drawn = _Playing(self, size, room) if self._plays else None
        (self._drawn or Prose(self.document, size, room)).set(self._blocks[part * _PART : (part + 1) * _PART])
        # Qt keeps its cursor in sight, and would leave it at the end.
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        # The bar has its range only once all of the text is laid out.
        self.document.size()
        bar.setValue(scrolled)
        self.forecasts.ask(state, self._drawn.encounters if self._drawn and not state.fight else ())

    def _clicked(self, url: QUrl) -> None:
        if self._drawn:
            # After the click has been dealt with, since most actions set the text afresh.
            QTimer.singleShot(0, self, self._drawn.actions[int(url.toString())])


def _anchor(block: Block) -> str:
    return f"block{id(block)}"


class _Playing(Prose):
    """A link's address is its number in `actions` and `tips`, so none of the note's own text is ever an address."""

    def __init__(self, reader: NoteReader, size: int, room: QSize) -> None:
        super().__init__(reader.document, size, room)
        self.reader, self.state = reader, reader.controller.state
        self.directory = Directory(self.state)
        self.actions: list[Callable[[], object]] = []
        self.tips: list[Callable[[], str]] = []
        self.encounters: list[int] = []
        self._rolls = count()
        assert reader.origin
        # The note, and each that is embedded around what is being drawn.
        self._origins = [reader.origin]

    def block(self, block: Block, style: str) -> str:
        if block.kind == "embed":
            self._origins.append(self.directory.follow(Link(block.label), self._origins[-1])[0] or self._origins[-1])
        drawn = super().block(block, style)
        if block.kind == "embed":
            self._origins.pop()
        if block.kind == "code" and block.label == "statblock":
            text = f"~~~~statblock\n{block.spans[0].text}\n~~~~"
            add = partial(self.reader.controller.import_wanted.emit, f"{self._origins[-1].name}.md", text)
            drawn = f"<p>{self._chip('Add to the bestiary…', add, 'Preview this stat block as an enemy')}</p>{drawn}"
        if block.kind == "heading" or any(one.ids for one in every_block([block])):
            return _FIRST_TEXT.sub(rf'\g<0><a name="{_anchor(block)}"></a>', drawn, count=1)
        return drawn

    def bullet(self, block: Block) -> str:
        note = self.reader.origin
        if block.label not in BOXES.values() or len(self._origins) > 1 or not isinstance(note, Note):
            return super().bullet(block)
        return self._link(block.label, partial(self._tick, note, block), partial(tooltip, "Tick or clear"), "accent")

    def words(self, span: Span) -> str:
        if span.picture:
            return super().words(span)
        if called := table_call(span.roll):
            return self._table_roller(called)
        if span.link:
            return self._linked(span)
        pieces = []
        whole = dice_of(span.roll) if span.roll else None
        for text, dice in [(span.text, whole)] if whole else with_dice(span.text):
            if dice:
                total = self.reader.rolled.get(number := next(self._rolls))
                roll = partial(self.reader.roll, number, partial(call, "roll", dice=dice))
                pieces.append(self._chip(text + f" → {total}" * (total is not None), roll, f"Roll {dice}"))
            else:
                pieces.append(super().words(Span(text)))
        return "".join(pieces)

    def table(self, block: Block, style: str, marked: int = -1, first: str = "") -> str:
        if (table := random_table(block)) is None:
            return super().table(block, style)
        total = self.reader.rolled.get(number := next(self._rolls))
        called = partial(rolling_on, self.directory, self._origins[-1], table)
        words = "Roll each" if table.columns else f"Roll {table.dice}" + f" → {total}" * (total is not None)
        first = self._chip(words, partial(self.reader.roll, number, called), "Roll on this table")
        drawn, result = super().table(block, style, table.row_for(total), first), self._result(number, table.title)
        # Above the table, where the eye is: a long one's foot is out of sight.
        return f"<p>{result}</p>{drawn}" if result else drawn

    def picture(self, block: Block) -> str:
        drawn, found = super().picture(block), self.directory.find(f"/{block.spans[0].link}") if block.spans else None
        if found is None:
            return drawn
        show = partial(self.reader.controller.play, call("handout", key=found.id))
        return f"{drawn}<br>{self._chip('Show this picture', show, f'Put {found.name} on the player screen')}"

    def _table_roller(self, called: TableCall) -> str:
        words = called_in_words(self.directory, self._origins[-1], called)
        number = next(self._rolls)
        rolling = partial(rolling_as_called, self.directory, self._origins[-1], called)
        chip = self._chip(words, partial(self.reader.roll, number, rolling), f"Roll on {called.link.words}")
        return f"{chip} {self._result(number, called.name)}".rstrip()

    def _result(self, number: int, table: str) -> str:
        """Return what a table last gave, with what can be done with it."""
        if not (results := self.reader.results.get(number)):
            return ""
        play = self.reader.controller.play
        keep = partial(self._keep, table, self._origins[-1], results)
        chips = [self._chip("Keep as a note", keep, "In the folder Rolled")]
        for label, giving in gifts_of(self.state, results):
            chips.append(self._chip(label, partial(play, giving), "Asks who gets it"))
        return f"→ <b>{escape('; '.join(result.words for result in results))}</b> {' '.join(chips)}"

    def _keep(self, table: str, origin: Entity, results: Sequence[Result]) -> None:
        controller = self.reader.controller
        note = note_of_result(controller.state, table, origin, results)
        if controller.play(call("save", entity=note)):
            controller.tell(f"Kept as {note.path}.")

    def _linked(self, span: Span) -> str:
        words, to = super().words(span), span.link
        if to.lower().startswith(_WEB):
            return self._link(words, partial(QDesktopServices.openUrl, QUrl(to)), partial(tooltip, to), "accent", True)
        found, heading = self.directory.follow(Link(to), self._origins[-1])
        if found is None and "://" in to:
            return words
        follow = partial(self.reader.follow, found, heading, Link(to).target)
        drawn = self._link(
            words, follow, partial(hover_card, self.state, found, to), "accent" if found else "dim", True
        )
        return drawn + self._starter(found) if isinstance(found, Encounter) else drawn

    def _starter(self, encounter: Encounter) -> str:
        fight, play = self.state.fight, self.reader.controller.play
        if fight and fight.encounter.id == encounter.id:
            return ""
        if fight:
            add = partial(play, call("add encounter", encounter=encounter.id))
            return f" {self._chip('Add to the fight', add, f'Bring in the enemies of {encounter.name}')}"
        self.encounters.append(encounter.id)
        start = self._chip("▶ Start", partial(self._start, encounter.id), f"Start {encounter.name}")
        forecast = escape(self.reader.forecasts.lines.get(encounter.id, ""))
        return f' {start} <span style="color:{ink("dim")};font-size:{round(self.size * 0.85)}px">{forecast}</span>'

    def _tick(self, note: Note, box: Block) -> None:
        text, done = ticked(note.text, box.level), box.label == BOXES[" "]
        self.reader.controller.play(call("tick box", seen=note, text=text, words=words_beside(box), done=done))

    def _start(self, key: int) -> None:
        if self.reader.controller.play(call("start", encounter=key)):
            self.reader.controller.show("Play")

    def _chip(self, text: str, action: Callable[[], object], tip: str) -> str:
        words = escape(f" {text} ").replace(" ", "&nbsp;")
        return self._link(
            f'<span style="background:{ink("chip")};font-weight:700">{words}</span>', action, partial(tooltip, tip)
        )

    def _link(
        self, inside: str, action: Callable[[], object], tip: Callable[[], str], role: str = "text", lined: bool = False
    ) -> str:
        self.actions.append(action)
        self.tips.append(tip)
        style = f"color:{ink(role)};text-decoration:{'underline' if lined else 'none'}"
        return f'<a href="{len(self.actions) - 1}" style="{style}">{inside}</a>'
