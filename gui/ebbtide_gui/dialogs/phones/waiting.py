"""The players' moves that are waiting, in a strip that never takes the keys from what the GM is doing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ebbtide import Refusal
from ebbtide.session.prompts import GM, Prompt
from ebbtide_gui.panels.prompt.card import PromptCard
from ebbtide_gui.services.phones import Phones
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import clear, row
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px

# What is waiting, its label's role, and its buttons.
Entry = tuple[str, str, Sequence[tuple[str, Callable[[], object]]]]


class WaitingStrip(QFrame):
    """It stays up while the phones are on, so that nothing shifts under the GM's hand."""

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self.phones, self.session = phones, phones.controller.session
        self.setProperty("role", "bottom")
        self.setAccessibleName("Waiting on the players' phones")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(px(34))
        self._row = row(spacing=6)
        self._shown: object = None
        self.setLayout(row(Icon("cellphone"), (self._row, 1), margins=(14, 0, 14, 0)))
        phones.changed.connect(self.refresh)

    def refresh(self) -> None:
        hosting = self.phones.hosting
        self.setVisible(hosting is not None)
        requests = dict(hosting.seating.requests) if hosting else {}
        prompts = [prompt for prompt in self.session.prompts() if prompt.owner != GM]
        room = max(1, self.width() // px(360))
        if self._shown == (requests, prompts, room):
            return
        self._shown = requests, prompts, room
        clear(self._row)
        characters = self.session.state.characters
        entries = [self._request(who, one.title) for who, one in requests.items() if who in characters]
        entries += [self._prompt(prompt) for prompt in sorted(prompts, key=lambda one: not self._needs_the_gm(one))]
        for words, role, buttons in entries[:room]:
            self._row.addWidget(Elided(words, role))
            for label, action in buttons:
                self._row.addWidget(Button(label, action, "small", tip=f"{label}: {words}"))
            self._row.addSpacing(14)
        if rest := entries[room:]:
            self._row.addWidget(Button(f"{len(rest)} more", partial(self._list, rest), "small", icon="chevron-up"))
        elif not entries:
            self._row.addWidget(Label("No player's move is waiting.", "small"))
        self._row.addStretch(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _list(self, entries: list[Entry]) -> None:
        menu = Menu(self)
        for words, _, buttons in entries:
            for label, action in buttons:
                menu.add(f"{label} · {words}", action)
        menu.open_once(self)

    def _request(self, who: int, title: str) -> Entry:
        buttons = [("Allow", partial(self._rule, who, True)), ("Not now", partial(self._rule, who, False))]
        return f"{self.session.state.characters[who].name} asks: {title}", "warning", buttons

    def _prompt(self, prompt: Prompt) -> Entry:
        buttons = [("Answer", partial(SeatPromptDialog.show_for, self.phones, prompt.owner, self))]
        if self._needs_the_gm(prompt):
            return f"Needs you: {prompt.title}", "warning", buttons
        return prompt.title, "dim", buttons

    def _needs_the_gm(self, prompt: Prompt) -> bool:
        return self.phones.hosting is not None and self.phones.hosting.seating.needs_the_gm(prompt.owner)

    def _rule(self, who: int, allowed: bool) -> None:
        if hosting := self.phones.hosting:
            try:
                (hosting.seating.allow if allowed else hosting.seating.decline)(who)
            except Refusal as refusal:
                self.phones.controller.tell(getattr(refusal, "reason", str(refusal)), refusal=True)


class SeatPromptDialog(Dialog):
    """The same card that the GM's own moves have. It follows the player's answers, and goes when the move does."""

    def __init__(self, phones: Phones, owner: int, parent: QWidget) -> None:
        super().__init__(parent, "A player's move", "cellphone")
        self.session, self.owner = phones.controller.session, owner
        self.card = PromptCard(phones.controller, owner)
        self.card.left.connect(self.reject)
        self.card.setMinimumWidth(px(340))
        self.body.addWidget(self.card)
        self.footer.addWidget(Button("Leave it to them", self.reject))
        phones.changed.connect(self.refresh)

    @classmethod
    def show_for(cls, phones: Phones, owner: int, parent: QWidget) -> None:
        dialog = cls(phones, owner, parent)
        dialog.open()
        dialog.refresh()
        dialog.card.focus_input()

    def refresh(self) -> None:
        prompt = self.session.prompt(self.owner)
        if prompt is None or (self.card.shown and self.card.shown.move != prompt.move):
            self.accept()
        elif prompt != self.card.shown:
            self.card.refresh_in_place()
