"""Correcting a debt: to whom it is owed, and how much or what."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.model.character import Character, Debt
from ebbtide.model.value import write
from ebbtide.moves.editing import editing
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.layout import labelled, row
from ebbtide_gui.widgets.text import shortened
from ebbtide_gui.widgets.theme import px


class DebtDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, debtor: Character, index: int) -> None:
        super().__init__(parent, f"{shortened(debtor.name, 30)}'s debt", "handshake")
        self.controller, self.debtor, self.index = controller, debtor, index
        self.debt = debt = debtor.dwindle.debts[index]
        self.creditor, self.favour = TextField("Owed to"), TextField("Or a favour", "Passage to the mainland")
        self.checks = NumberField("Checks in all", 1, limits.WEALTH_CHECKS, width=88)
        self.repaid = NumberField("Repaid so far", 0, limits.WEALTH_CHECKS, width=88)
        self.creditor.show_value(debt.creditor)
        self.checks.show_value(debt.checks)
        self.repaid.show_value(debt.repaid)
        self.favour.textChanged.connect(self._show_kind)
        self.favour.show_value(debt.favour)
        self.body.addWidget(labelled("Owed to", self.creditor))
        self.body.addLayout(row(labelled("Checks in all", self.checks), labelled("Repaid so far", self.repaid), None))
        self.body.addWidget(labelled("Or a favour", self.favour))
        self.footer.insertWidget(0, Button("Delete", self._delete, "quiet", tip="Undo brings it back", icon="delete"))
        self.add_buttons("Save", self._save)
        self.resize(px(440), px(200))
        self.creditor.setFocus()

    def _show_kind(self) -> None:
        for field in (self.checks, self.repaid):
            field.setEnabled(not self.favour.value())

    def _save(self) -> None:
        end_editing(self)
        favour = self.favour.value()
        # A favour counts as one check, and stays settled if it was.
        checks, repaid = (1, int(not self.debt.owed)) if favour else (self.checks.value(), self.repaid.value())
        self._store(replace(self.debt, creditor=self.creditor.value(), checks=checks, repaid=repaid, favour=favour))

    def _delete(self) -> None:
        if self.attempt(self._store):
            self.accept()

    def _store(self, *instead: Debt) -> None:
        debts = self.debtor.dwindle.debts
        wanted = (*debts[: self.index], *instead, *debts[self.index + 1 :])
        self.controller.begin(editing(self.debtor, write(self.debtor, ("dwindle", "debts"), wanted)))
