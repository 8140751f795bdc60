"""Text that is typed but not stored: keeping it when it is refused, and telling the GM that there is some."""

from typing import Any, NamedTuple
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.text import Label, restyle, tooltip


class Draft(NamedTuple):
    """`refusal` is why it could not be stored, or nothing while it is still being typed."""

    text: str
    refusal: str = ""


class Drafts(QObject):
    """All that is not stored in one campaign's editors: what a field holds, and what a binding keeps for an entity."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._held: dict[tuple[QObject, int], Draft] = {}
        self._holders: WeakSet[QObject] = WeakSet()
        # Refused text whose field is gone, and that which the GM has had back.
        self._left: list[Draft] = []
        self._handed_back: set[Draft] = set()

    @classmethod
    def of(cls, controller: Controller) -> "Drafts":
        return controller.findChild(cls) or cls(controller)

    @property
    def refusals(self) -> list[str]:
        """One for each draft, empty if it is only being typed."""
        return [draft.refusal for draft in self._held.values()]

    def hand_back(self) -> list[Draft]:
        """Return all the text that was refused and never dropped, even if its field is gone."""
        drafts = dict.fromkeys([*self._left, *self._held.values()])
        refused = [draft for draft in drafts if draft.refusal and draft.text.strip()]
        self._left, self._handed_back = [], set(refused)
        return refused

    def watch(self, field: Any) -> None:
        """Count what is typed in this field, or in those within it. A search box or a form is not watched."""
        field.drafts = self

    def note(self, holder: QObject, draft: Draft | None, entity: int = 0) -> None:
        """None says that there is no draft any more. Only one that was refused needs its text."""
        if self._held.get((holder, entity)) == draft:
            return
        if draft is None:
            del self._held[holder, entity]
        else:
            self._held[holder, entity] = draft
        if holder not in self._holders:
            self._holders.add(holder)
            holder.destroyed.connect(self._forget_the_gone, Qt.ConnectionType.QueuedConnection)
        self.changed.emit()

    def _forget_the_gone(self) -> None:
        gone = (draft for key, draft in self._held.items() if not isValid(key[0]))
        self._left += (draft for draft in gone if draft.refusal and draft not in self._handed_back)
        self._held = {key: draft for key, draft in self._held.items() if isValid(key[0])}
        self.changed.emit()


def mark(field: QWidget, refusal: str | None) -> None:
    """Show whether a field holds a draft, and why if it was refused."""
    if bool(refusal) or field.property("invalid"):
        restyle(field, bool(refusal), "invalid")
        field.setToolTip(tooltip(f"Not saved. {refusal} Esc drops it." if refusal else ""))
        field.setAccessibleDescription(refusal or "")
    holder: QWidget | None = field
    while holder is not None and not hasattr(holder, "drafts"):
        holder = holder.parentWidget()
    if drafts := getattr(holder, "drafts", None):
        typed = getattr(field, "draft", None) if refusal else None
        drafts.note(field, None if refusal is None else Draft(typed.text if typed else "", refusal))


class SavedLabel(Label):
    """Says Saved only when all that is on the screen is in the file."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.all = controller, Drafts.of(controller)
        self.setAccessibleName("Saving")
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Not saved "))
        self.all.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        drafts = self.all.refusals
        refused = [why for why in drafts if why]
        stored = "Read only" if self.controller.campaign.read_only else "Saved"
        self.setText("Not saved" if refused else "Typing…" if drafts else stored)
        self.setToolTip(tooltip("\n".join(refused)))
        restyle(self, "danger" if refused else "dim")
