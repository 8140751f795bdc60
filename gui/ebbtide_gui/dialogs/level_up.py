"""Levelling up the party: a line for each character, with their new maxima and a power to learn."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide.model.power_words import power_in_words
from ebbtide.session.levelling import levelling_up, maxima_on_offer, powers_to_learn
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField, NumberField
from ebbtide_gui.widgets.layout import card, grid
from ebbtide_gui.widgets.people import PersonTick
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import px

_WIDTH = 940


class _Line:
    """One character's controls."""

    def __init__(self, controller: Controller, character: Character, ticked: bool) -> None:
        state, name = controller.state, character.name
        self.tick = PersonTick(character, controller.campaign.portrait, ticked)
        self.reaches = character.tier + 1
        self.tier = Label(f"{character.tier} → {self.reaches}")
        self.questions = maxima_on_offer(controller.previews, character.id)
        self.maxima: dict[str, NumberField] = {}
        for question in self.questions:
            field = self.maxima[question.word] = NumberField(f"{question.label} of {name}", int(question.default or 0))
            field.setToolTip(tooltip(f"Now {question.default}. {question.detail}".strip()))
        self.sentences = {
            one.name: power_in_words(one, state.party.games) for one in powers_to_learn(state, character.id)
        }
        options = ((power, f"{power}: {sentence}") for power, sentence in self.sentences.items())
        self.power = ChoiceField(f"Power for {name}", [("", "No new power"), *options])
        self.power.view().setMinimumWidth(px(_WIDTH - 60))
        self.power.view().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.sentence = Label(role="small", wrap=True)
        self.controls: list[QWidget] = [self.tier, *self.maxima.values(), self.power]
        self.power.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        for control in self.controls:
            control.setEnabled(self.tick.isChecked())
        self.sentence.say(self.sentences.get(self.power.value(), "") if self.tick.isChecked() else "")


class LevelUpDialog(Dialog):
    """Those who are present start ticked. If the `chosen` character is away, only they do."""

    def __init__(self, controller: Controller, parent: QWidget, chosen: Character) -> None:
        super().__init__(parent, "Level up", "chevron-triple-up")
        self.controller, state = controller, controller.state
        ticked = {one.id for one in state.present} if chosen in state.present else {chosen.id}
        party = [one for one in state.roster if one.attendance != "retired" or one.id == chosen.id]
        self.lines = {one.id: _Line(controller, one, one.id in ticked) for one in party}
        first, cells = self.lines[chosen.id], grid(8, 4)
        headings = ["Tier", *(question.label for question in first.questions)]
        for place, heading in enumerate(headings, 1):
            cells.addWidget(Label(heading, "small"), 0, place)
        # With large text, a power has no room beside the numbers, and goes under them.
        is_under, last = px(100) > 100, len(headings) + 1
        cells.addWidget(Label("" if is_under else "Learns", "small"), 0, last)
        cells.setColumnStretch(last, 1)
        for number, line in enumerate(self.lines.values()):
            for place, control in enumerate((line.tick, line.tier, *line.maxima.values())):
                cells.addWidget(control, 3 * number + 1, place)
            cells.addWidget(line.power, *((3 * number + 2, 1, 1, last) if is_under else (3 * number + 1, last, 1, 1)))
            cells.addWidget(line.sentence, 3 * number + 3, 1, 1, last)
            line.tick.committed.connect(self._refresh)
        self.body.addWidget(card("", cells, None), 1)
        self.hint = Label(role="small", wrap=True)
        self.body.addWidget(self.hint)
        self.footer.insertWidget(0, Button(f"Only {chosen.name}", lambda: self._tick_only(chosen.id), "quiet"))
        self.go = self.add_buttons("Level up", self._level_up)
        self._refresh()
        self.resize(px(_WIDTH), px(300))
        first.maxima["hp"].setFocus()
        first.maxima["hp"].selectAll()

    def _ticked(self) -> dict[int, _Line]:
        return {who: line for who, line in self.lines.items() if line.tick.isChecked()}

    def _tick_only(self, chosen: int) -> None:
        for who, line in self.lines.items():
            line.tick.setChecked(who == chosen)
        self._refresh()

    def _refresh(self) -> None:
        for line in self.lines.values():
            line.refresh()
        ticked = self._ticked().values()
        hints = {
            f"Pools at Tier {line.reaches}: {one.detail.lower()}."
            for line in ticked
            for one in line.questions
            if one.detail
        }
        self.hint.say(" ".join(sorted(hints)))
        self.go.bar("" if ticked else "Tick at least one character.")

    def _level_up(self) -> None:
        lines = self._ticked()
        for line in lines.values():
            for field in line.maxima.values():
                field.finish()
        maxima = {who: {word: field.value() for word, field in line.maxima.items()} for who, line in lines.items()}
        learn = {who: line.power.value() for who, line in lines.items() if line.power.value()}
        self.controller.begin(levelling_up(self.controller.state, maxima, learn))
