"""The dice tray: any dice, real or rolled here, into the log, with their odds."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.dice.expression import Dice, die
from ebbtide.dice.notation import BadNotation, parse_dice
from ebbtide.dice.terms import Term
from ebbtide.moves.move import call
from ebbtide.moves.odds import percent
from ebbtide_gui.dialogs.dice.notation_field import NotationField
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.faces import FaceBoxes
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, clear, column, row
from ebbtide_gui.widgets.text import Elided, Label, restyle, tooltip
from ebbtide_gui.widgets.theme import px

_DICE = {sides: f"dice-d{sides}-outline" for sides in (4, 6, 8, 10, 12, 20)} | {100: "percent-outline"}


def show_dice_tray(controller: Controller, parent: QWidget | None) -> "DiceTray":
    tray = DiceTray(controller, parent)
    tray.open()
    return tray


class DiceTray(Dialog):
    """It opens on the last dice that were rolled, selected, so that Enter rolls them again and typing replaces them."""

    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        from ebbtide_gui.dialogs.dice.spread import Spread

        super().__init__(parent, "Dice tray", "dice-d20")
        self.controller = controller
        self.dice: Dice | None = None
        self.notation, self.spread = NotationField(), Spread()
        self.faces: FaceBoxes | None = None
        self.boxes = row()
        self.mistake = Elided(role="danger")
        self.log = Button("OK", self._log_faces, tip="Log these faces")
        self.roll = Button("Roll for me", self._roll, "primary", "Enter")
        self.total, self.working, self.earlier = (
            Label("–", "figure"),
            Elided("Each roll goes in the log."),
            Elided(role="small"),
        )
        self.total.setAccessibleName("Total")
        adders = [
            Button(f"d{sides}", partial(self._add, sides), "small", tip=f"Add a d{sides}", icon=_DICE[sides])
            for sides in _DICE
        ]
        self.body.addLayout(Flow(*adders, Button("Clear", self.notation.clear, "quiet"), spacing=5))
        self.body.addWidget(self.notation)
        self.body.addWidget(self.mistake)
        self.body.addLayout(row(Label("Real dice"), self.boxes, Label("or =total", "small"), None, self.log, self.roll))
        self.body.addWidget(card("", row(self.total, (column(self.working, self.earlier, spacing=1), 1), spacing=14)))
        self.body.addWidget(self.spread, 1)
        self.footer.addWidget(Button("Close", self.reject))
        self.resize(px(640), px(540))
        self._totals: list[str] = []
        self.notation.textChanged.connect(self._read)
        last = next((entry for entry in controller.campaign.recent(50) if entry.move == "roll" and entry.throws), None)
        self.notation.setText(last.throws[0].dice if last else "d20")
        self.notation.selectAll()
        self.notation.setFocus()

    def _read(self) -> None:
        text, place, problem = self.notation.text(), None, ""
        try:
            self.dice = parse_dice(text) if text.strip() else None
        except BadNotation as mistake:
            self.dice, place, problem = None, mistake.place, f"At character {mistake.place + 1}: {mistake.cause}."
        except Refusal as refusal:
            self.dice, place, problem = None, 0, str(refusal)
        self.notation.mark(place)
        self._complain(problem)
        self._lay_out_boxes()
        self.spread.show_dice(self.dice)

    def _lay_out_boxes(self) -> None:
        """Fresh, empty boxes for the dice. With nothing to roll, a greyed one holds their place."""
        was_typing = self.faces is not None and self.faces.isAncestorOf(self.focusWidget() or self)
        rolls = self.dice if self.dice and self.dice.terms else None
        clear(self.boxes)
        self.faces = FaceBoxes("Faces", rolls or die(20), large=True)
        self.faces.setEnabled(rolls is not None)
        self.faces.edited.connect(self._offer_enter)
        self.boxes.addWidget(self.faces)
        if was_typing:
            self.faces.show()
            self.faces.setFocus()
        self._offer_enter()

    def _offer_enter(self) -> None:
        """Enter logs the faces once there are some, and rolls until then."""
        typed = self.faces is not None and any(self.faces.texts())
        self.roll.bar("" if self.dice else "Type some dice first.")
        self.log.bar("" if typed else "Type the faces first.")
        for button, main in ((self.log, typed), (self.roll, not typed)):
            button.setDefault(main)
            button.key = "Enter" * main
            button.updateGeometry()
            restyle(button, "primary" * main)

    def _add(self, sides: int) -> None:
        """A die like the last one makes it one more."""
        dice = self.dice or Dice()
        last = dice.terms[-1] if dice.terms else None
        if isinstance(last, Term) and last == Term(last.count, sides, last.count) and not dice.labelled:
            dice = replace(dice, terms=(*dice.terms[:-1], replace(last, count=last.count + 1, keep=last.keep + 1)))
        else:
            dice = dice.plus(die(sides))
        # What the tray opened on is only a suggestion, as it is when typing.
        self.notation.setText(str(die(sides) if self.notation.hasSelectedText() else dice))

    def _roll(self) -> None:
        if self.dice:
            self._play(self.dice, self.dice.roll(self.controller.dice))

    def _log_faces(self) -> None:
        try:
            if self.dice and self.faces and (answer := self.faces.value()) is not None:
                self._play(self.dice, answer)
        except Refusal as refusal:
            self._complain(str(refusal))

    def _play(self, dice: Dice, answer: int | tuple[int, ...]) -> None:
        move = call("roll", dice=dice)
        answers, total = {}, dice.constant
        try:
            for question in self.controller.previews.questions(move):
                answers[question.key], total = answer, question.accept(answer).total
            self.controller.begin(move, answers)
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self._complain("")
        self._lay_out_boxes()
        faces = " ".join(map(str, answer)) if isinstance(answer, tuple) else ""
        chance = self.spread.chance_of(total)
        luck = "" if chance is None else f"{percent(chance)} of rolls reach this"
        self.total.setText(f"{total:,}")
        self.working.setText(" · ".join(filter(None, [f"{dice}: {faces}" if faces else str(dice), luck])))
        self.working.setToolTip(tooltip(faces))
        self.earlier.setText(f"Before: {', '.join(reversed(self._totals[-12:]))}" if self._totals else "")
        self._totals.append(str(total))

    def _complain(self, problem: str) -> None:
        self.mistake.setText(problem)
        self.mistake.setToolTip(tooltip(problem))
