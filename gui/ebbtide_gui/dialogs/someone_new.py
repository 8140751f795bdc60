"""Someone made up on the spot: a name, a look and a want, each of which can be typed over or rolled again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from ebbtide import Refusal, limits
from ebbtide.moves.move import call
from ebbtide.views.story.someone_new import TRAITS, our_tables, own_tables, rolled_trait
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.name_box import SOMEONE_NEW_KEY, name_form
from ebbtide_gui.widgets.text import Label, set_role
from ebbtide_gui.widgets.theme import px


def show_someone_new(controller: Controller, parent: QWidget, box: QWidget | None = None) -> None:
    """If a name is being asked in `box`, or else where the keys are, it is put there."""
    box = box or parent.window().focusWidget()
    SomeoneNewDialog(controller, parent, partial(_write_name, box, name_form(box))).open()


def _write_name(box: QWidget | None, form: str, name: str) -> None:
    if not (form and box and isValid(box)):
        return
    if isinstance(box, QPlainTextEdit):
        box.insertPlainText(form.format(name))
    elif isinstance(box, QLineEdit):
        if form == "{}":
            box.selectAll()
        box.insert(form.format(name))


class SomeoneNewDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, take_name: Callable[[str], None]) -> None:
        super().__init__(parent, "Someone new", "account-plus-outline")
        self.controller, self.take_name = controller, take_name
        self.boxes = {trait: QLineEdit(maxLength=limits.LINE) for trait in TRAITS}
        set_role(self.boxes["Name"], "title")
        for number, (trait, box) in enumerate(self.boxes.items(), 1):
            box.setAccessibleName(trait)
            again = Button("Again", partial(self._roll, trait), key=f"F{number}", icon="dice-multiple-outline")
            again.setAccessibleName(f"Another {trait.lower()}")
            QShortcut(QKeySequence(again.key), self).activated.connect(again.click)
            self.body.addLayout(column(Label(trait, "small"), row((box, 1), again), spacing=2))
        QShortcut(QKeySequence(SOMEONE_NEW_KEY), self).activated.connect(self._roll_all)
        self.footer.insertWidget(0, Button("All again", self._roll_all, key=SOMEONE_NEW_KEY))
        self.footer.insertWidget(1, Button("Edit the tables", self._edit_tables, "quiet", icon="pencil"))
        self.add_buttons("Keep", self._keep)
        self.resize(px(660), px(200))
        self._roll_all()
        self.boxes["Name"].setFocus()

    def _roll_all(self) -> None:
        self._roll(*TRAITS)

    def _roll(self, *traits: str) -> None:
        faults = []
        for trait in traits:
            box = self.boxes[trait]
            try:
                box.setText(rolled_trait(self.controller.state, trait, self.controller.dice, box.text()))
            except Refusal as refusal:
                faults.append(str(refusal))
            box.setCursorPosition(0)
        self.problem.say(" ".join(faults))
        self.boxes["Name"].selectAll()

    def _keep(self) -> None:
        name, look, want = (box.text().strip() for box in self.boxes.values())
        if not name:
            raise Refusal("Give them a name, or press F1 to roll one.")
        meeting = call("meet", name=name, look=look, want=want)
        if reason := self.controller.previews.barred(meeting):
            raise Refusal(reason)
        # Before the move, which draws a waiting prompt afresh and keeps what is typed in it.
        self.take_name(name)
        self.controller.begin(meeting)
        self.controller.tell(f"{name} is in the story, under People.")

    def _edit_tables(self) -> None:
        controller = self.controller
        if own_tables(controller.state) or self.attempt(partial(controller.begin, call("save", entity=our_tables()))):
            self.reject()
            controller.show("Story", own_tables(controller.state))
