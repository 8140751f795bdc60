"""Browsing the catalogue, and for someone's sheet the library too, with one click to add."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from ebbtide.exchange import catalogue
from ebbtide.model.catalogue_entries import lacking
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, fold
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.panels.library.entry_list import EntryList
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.entity_list import Index, TwoLines
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import font, px

_BUTTON = 84


class CatalogueDialog(Dialog):
    """With a `learner`, adding a power teaches it. The catalogue's entries are listed under ids below 0."""

    def __init__(self, controller: Controller, parent: QWidget, kind: type, learner: int = 0, title: str = "") -> None:
        pupil = controller.state.entity(learner)
        usual = f"Teach {pupil.name[:40]}" if pupil else f"{kind.__name__}s in the catalogue"
        super().__init__(parent, title or usual)
        self.controller, self.kind, self.learner = controller, kind, learner
        self.had: set[str] = set()
        self.list, self.card = EntryList(controller, f"{kind.__name__}s on offer", self.shelf_of), PrintedCard()
        self.list.view.setItemDelegate(_Offers(self))
        self.list.view.viewport().installEventFilter(self)
        self.list.search.installEventFilter(self)
        self.note = Label(role="small", wrap=True)
        side = frame(column(self.card, self.note, None))
        side.setFixedWidth(px(260))
        self.body.addLayout(row((self.list, 1), side, spacing=14))
        self.add_buttons(close="Close").setProperty("role", "")
        self.add_button = Button("Teach it" if learner else "Add it", self.add, "primary")
        self.footer.addWidget(self.add_button)
        self.add_button.setDefault(True)
        self.list.picked.connect(self._show)
        controller.changed.connect(self._refresh)
        self.resize(min(px(900), parent.window().width() - 40), min(px(600), parent.window().height() - 30))
        self._refresh()

    def shelf_of(self, entry: Power | Condition) -> State:
        """Return the campaign in which an entry's card is made."""
        return self.controller.state

    def has(self, entry: Power | Condition) -> bool:
        return caseless(entry.name) in self.had

    def add(self) -> None:
        if (entry := self.list.entry) and not self.has(entry):
            self.attempt(lambda: self._add(entry))
            # Ready for the next name.
            self.list.search.setFocus()
            self.list.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        view = self.list.view
        if watched is self.list.search:
            if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
                return view.event(event)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            spot = event.position().toPoint()
            if view.indexAt(spot) == view.currentIndex() and spot.x() > view.viewport().width() - px(_BUTTON):
                self.add()
        return False

    def _add(self, entry: Power | Condition) -> None:
        state = self.controller.state
        if not (self.learner and isinstance(entry, Power)):
            self.controller.begin(catalogue.adding(state, entry))
            return
        if entry.id < 0:
            self.controller.begin(catalogue.teaching(state, entry, self.learner))
        else:
            self.controller.begin(call("teach", power=entry.id, learner=self.learner))
        if power := library_of(self.controller.state).power(entry.name):
            self.list.pick(power.id)

    def _refresh(self) -> None:
        state = self.controller.state
        library, pupil = library_of(state), state.entity(self.learner)
        own = [*(library.powers if self.kind is Power else library.conditions).values()]
        ours = [replace(one, id=-one.id) for one in catalogue.entries(state) if isinstance(one, self.kind)]
        self.had = {caseless(one.name) for one in own}
        if isinstance(pupil, Character | Enemy):
            ours = own + [one for one in ours if not self.has(one)]
            self.had = {caseless(known.name) for known in pupil.powers}
        self.list.show_things(sorted(ours, key=lambda one: fold(one.name)))
        self._show()

    def _show(self) -> None:
        state, entry = self.controller.state, self.list.entry
        self.card.setVisible(entry is not None)
        self.add_button.setEnabled(entry is not None and not self.has(entry))
        if entry is None:
            self.note.setText("Nothing matches. Try fewer words, or every tag.")
            return
        self.card.show_entry(self.shelf_of(entry), entry)
        needs = [one.name for one in lacking(state, [entry]) if one.name != entry.name] * (entry.id < 0)
        source = "From the catalogue. Once added, it is yours to edit." if entry.id < 0 else "From your library."
        self.note.setText(source + f" It brings {', '.join(needs)}." * bool(needs))


class _Offers(TwoLines):
    def __init__(self, dialog: CatalogueDialog) -> None:
        super().__init__(dialog.list.model, dialog.list.subtitle, dialog.has)
        self.words = ("Teach", "✓ Known") if dialog.learner else ("Add", "✓ Added")

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        words, had = QStyleOptionViewItem(option), self.faded(self.model.rows[index.row()])
        words.rect = option.rect.adjusted(0, 0, -px(_BUTTON), 0)
        super().paint(painter, words, index)
        button = QRectF(option.rect).adjusted(words.rect.width() + px(8), px(10), -px(6), -px(10))
        paint_box(painter, button, 6, outline="" if had else "border")
        paint_text(painter, button, self.words[had], "dim" if had else "accent", font("small"), CENTRE)
