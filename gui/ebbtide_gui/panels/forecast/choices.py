"""What the GM chooses before a forecast, and the notice that stands where there is none."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from ebbtide.forecast.aims import aims
from ebbtide.forecast.outlook import MOST_CHECKS, Demands
from ebbtide.forecast.results import FIGHTS
from ebbtide.loading.tactics import DEFAULT_STYLE, TABLE_STYLE, is_learned
from ebbtide.model.library import enemies_named
from ebbtide.model.state import State
from ebbtide_gui.panels.forecast.spending import Spending, table_log
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import ChoiceField, NumberField, titled
from ebbtide_gui.widgets.layout import column, labelled, row
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, tooltip

_COUNTS = (FIGHTS // 10, FIGHTS, FIGHTS * 10, FIGHTS * 100)


class Choices(QWidget):
    """The party and how it spends. The owner finds a quieter place for `how_many`, the times to play."""

    changed = Signal()

    def __init__(self, plays: str = "Fights", can_rest: bool = True) -> None:
        super().__init__()
        self.party = ChoiceField("Party", [(False, "As it is"), (True, "Rested")])
        self.party.setToolTip(tooltip("Rested is after a Long Rest that also heals. The party itself is not changed."))
        self.spending = ChoiceField("Spending", titled([DEFAULT_STYLE]))
        self.spending.setToolTip(tooltip("Table is learned from your own fights. The others are house rules."))
        self.spending.committed.connect(self._pick)
        self._picked = ""
        self.count = ChoiceField(plays, [(count, f"{count:,}") for count in _COUNTS])
        self.count.show_value(_COUNTS[1])
        self.how_many = labelled(plays, self.count)
        fields = [self.party] * can_rest + [self.spending]
        self.setLayout(Wrap(*((labelled(field.accessibleName(), field), 1, 90) for field in fields)))
        for field in (*fields, self.count):
            field.committed.connect(self.changed)

    def read(self, controller: Controller) -> tuple[bool, Spending, int]:
        """Offer the campaign's styles, and return whether the party is rested, how it spends, and how many times.

        Until the GM picks a style, it is the table's own once there is enough to go on.
        """
        rules, log = controller.state.rules, table_log(controller)
        styles = dict.fromkeys((*rules.forecast.styles, TABLE_STYLE))
        style = self._picked if self._picked in styles else TABLE_STYLE if log.is_enough else DEFAULT_STYLE
        self.spending.offer(titled(styles))
        self.spending.show_value(style)
        return self.party.value(), Spending(style, log if is_learned(rules, style) else None), self.count.value()

    def _pick(self, style: str) -> None:
        self._picked = style


def aim_field() -> ChoiceField:
    field = ChoiceField("Aim", [(key, aim.name) for key, aim in aims().items()])
    field.setToolTip(tooltip("\n".join(f"{aim.name}: {aim.means}." for aim in aims().values())))
    return field


class DemandFields(QWidget):
    """With Dwindle alone: what an encounter asks of each character."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields = [
            NumberField("Class uses", 0, MOST_CHECKS, 76),
            NumberField("Other uses", 0, MOST_CHECKS, 76),
            NumberField("Hits taken", 0, MOST_CHECKS, 76),
            NumberField("Damage each", 1, 100, 76),
        ]
        self.fields[1].setToolTip(tooltip("Uses of each of Contacts, Preparation and Wealth"))
        for field, name in zip(self.fields, Demands.__struct_fields__, strict=True):
            field.show_value(getattr(Demands(), name))
            field.committed.connect(self.changed)
        self.setLayout(Wrap(*(labelled(field.accessibleName(), field) for field in self.fields)))

    def read(self) -> Demands:
        return Demands(*(field.value() for field in self.fields))


class Notice(QWidget):
    """Takes the place of `results`, to say why there are none and what to do."""

    def __init__(self, again: Callable[[], object], *results: QWidget) -> None:
        super().__init__()
        self._results = results
        self._text = Label(role="dim", wrap=True)
        self._text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._again = Button("Run again", again)
        self.setLayout(column(None, self._text, row(None, self._again, None), None, margins=24))

    def say(self, text: str) -> None:
        self._text.setText(text)
        self._keep_focus_near(self._again, *self._results)
        self._again.hide()
        for result in self._results:
            result.hide()
        self.show()

    def working(self) -> None:
        self.say("Playing it out…")

    def stopped(self) -> None:
        self.say("Stopped.")
        self._again.show()

    def give_way(self, result: QWidget) -> None:
        self.hide()
        for other in self._results:
            other.setVisible(other is result)

    def _keep_focus_near(self, *leaving: QWidget) -> None:
        """Qt would pass a hidden field's focus to the window's Undo button, where Space would take back a move."""
        focused, panel = self.window().focusWidget(), self.parentWidget()
        if focused and panel and any(widget.isAncestorOf(focused) for widget in leaving):
            panel.setFocus()


def party_question(state: State) -> tuple[object, ...]:
    """All about the party and the rules that a forecast depends on."""
    party, summoned = state.party, {name for power in state.powers.values() for name in enemies_named(power)}
    summoned |= {name for condition in state.conditions.values() for name in enemies_named(condition)}
    enemies = [enemy for enemy in state.enemies.values() if enemy.name in summoned]
    library = state.powers, state.conditions, state.items, enemies
    # Only a power can be paid for from the stash, and an item may grant one.
    stash = party.goods if state.items or any(character.powers for character in state.present) else None
    # It plays no clock, but names each that it leaves out.
    clocks = [clock for clock in state.clocks.values() if clock.power or clock.encounter]
    return state.characters, party.games, party.tier, party.house_rules, stash, library, clocks


def encounter_question(state: State, key: int) -> tuple[object, ...]:
    """The encounter and its enemies, without the words and the drawing that no forecast reads."""
    encounter = state.encounters[key]
    # Its name shows only in the refusal to play it with no enemies.
    name = "" if encounter.squads else encounter.name
    zones = tuple(replace(zone, box=None) for zone in encounter.zones)
    played = replace(encounter, name=name, notes="", rest="", way_round="", zones=zones, picture="")
    return played, [state.enemies[squad.enemy] for squad in encounter.squads]
