"""Choosing the smith, the weapon, the step and the options."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from ebbtide.model.character import Character
from ebbtide.model.item import TOP_WEAPON_TIER, Holding
from ebbtide.model.names import counted, signed
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.session import forging
from ebbtide.session.forging import AHEAD, AIDS, Plan, aid_barred, cost_of, price
from ebbtide_gui.screens.forge.advisor import AID_ICONS
from ebbtide_gui.screens.forge.pools import Pools
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import card, clear, column, row
from ebbtide_gui.widgets.portraits import LikenessMark, character_likeness
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.terms import Term, meaning
from ebbtide_gui.widgets.text import Elided, Label, heading, literal, tooltip


class PlanForm(QWidget):
    """Shows a plan, and says with `edited` which of its fields the GM changed."""

    edited = Signal(object)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.face = LikenessMark(controller.campaign.portrait, 30)
        self.heritage, self.band = CheckField("Heritage bands (optional rule)"), Label(role="small", wrap=True)
        self.heritage.committed.connect(self._switch_heritage)
        self.smith, self.weapon = ChoiceField("Smith"), ChoiceField("Weapon")
        self.owner, self.pools = ChoiceField("Whose weapon"), Pools()
        self.step = Button("One Tier", partial(self._edit, "ultra", False), icon="chevron-up")
        self.ultra = Button("Ultra-Jump", partial(self._edit, "ultra", True), icon="chevron-double-up")
        self.step.setAccessibleName("One Tier")
        self.ultra.setAccessibleName("Ultra-Jump")
        self.cost = QGridLayout()
        self.cost.setVerticalSpacing(3)
        self.cost.setColumnStretch(0, 1)
        self.aids = {aid: CheckField(aid) for aid in AIDS}
        self.prices = {aid: Label(role="small") for aid in AIDS}
        self.spice, self.against = NumberField("Spice Fragments"), NumberField("Against", most=1_000)
        self.spice_note = Elided(role="small")
        self.saves = CheckField("Every save that applies")
        fields: dict[str, Any] = {
            name: getattr(self, name) for name in ("owner", "weapon", "spice", "against", "saves")
        }
        for name, field in {"who": self.smith, **fields}.items():
            field.committed.connect(partial(self._edit, name))
        for box in self.aids.values():
            box.committed.connect(self._ticked)
        for button in (self.step, self.ultra):
            button.setCheckable(True)
        rows = {
            aid: row(self.aids[aid], None, self.prices[aid], Icon(AID_ICONS[aid], "text"), spacing=4) for aid in AIDS
        }
        weapon = card(
            "",
            row(self.face, (self.smith, 1)),
            self.pools,
            row(Label("For"), (self.owner, 1)),
            self.weapon,
            row((self.step, 1), (self.ultra, 1), spacing=6),
            self.cost,
            None,
        )
        ahead = card(
            "Before the roll",
            *(rows[aid] for aid in AHEAD),
            row(Label("Spice"), (self.spice_note, 1), self.spice),
            row(Label("Against"), None, self.against),
            self.heritage,
            self.band,
        )
        after = card(
            "If it fails",
            *(rows[aid] for aid in AIDS if aid not in AHEAD),
            self.saves,
            Label("For the odds. Each is asked at its moment.", "small", True),
        )
        self.setLayout(column(Wrap((weapon, 1, 270), (column(ahead, after), 1, 270)), None))

    def show_plan(self, state: State, plan: Plan) -> None:
        smith, rules = state.characters[plan.who], state.rules.tidal
        weapons, armed = state.characters[plan.holder].weapons, forging.smiths(state)
        weapon = weapons[plan.weapon]
        self.smith.offer((one.id, _attending(one)) for one in [*armed, *[smith] * (smith not in armed)])
        self.owner.offer((0, "Themselves") if one is smith else (one.id, one.name) for one in armed)
        self.owner.show_value(0 if plan.holder == plan.who else plan.owner)
        self.smith.show_value(plan.who)
        self.face.show_likeness(character_likeness(smith))
        self.heritage.show_value(rules.heritage.on)
        self.band.say(forging.heritage_in_words(state, plan.who))
        self.weapon.offer(enumerate(map(_described, weapons)))
        self.weapon.show_value(plan.weapon)
        self.step.relabel(f"To Tier {min(TOP_WEAPON_TIER, weapon.tier + 1)}")
        self.ultra.relabel(f"Ultra-Jump {signed(-rules.forge.ultra_penalty)}")
        for button, ultra in ((self.step, False), (self.ultra, True)):
            button.bar(forging.step_barred(state, weapon, ultra), meaning("jump tax") * ultra)
            button.setChecked(button.isEnabled() and plan.ultra == ultra)
        self._show_cost(state, plan)
        self._show_aids(state, plan)
        held = forging.spice_held(state, plan.who)
        self.spice.blockSignals(True)
        self.spice.setMaximum(min(100, held))
        self.spice.blockSignals(False)
        self.spice.show_value(plan.spice)
        self.spice.setEnabled(held > 0)
        self.spice_note.setText(f"{signed(rules.spice_bonus)} each · {held} held")
        self.against.show_value(forging.forge_target(state, plan.who) if plan.against is None else plan.against)
        self.saves.show_value(plan.saves)

    def _show_cost(self, state: State, plan: Plan) -> None:
        clear(self.cost)
        if costs := forging.shell_costs(state, plan):
            self._add_row(0, heading("Cost"), Label("Purse", "small"), Label("Stash", "small"))
        for line, (shell, cost) in enumerate(costs.items(), 1):
            note = f" · {cost.short} short" if cost.short else " · Jump Tax" if cost.is_tax else ""
            text, role = f"{cost.count} {shell}{note}", "danger" if cost.short else ""
            name = Term(text, role, "jump tax") if cost.is_tax else Label(text, role)
            self._add_row(line, name, Label(str(cost.in_purse)), Label(str(cost.in_stash)))

    def _add_row(self, line: int, *labels: Label) -> None:
        for place, label in enumerate(labels):
            self.cost.addWidget(
                label, line, place, Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            )

    def _show_aids(self, state: State, plan: Plan) -> None:
        allies = sum(one.id != plan.who for one in state.present)
        gives = {
            "boost": f"Boost {signed(cost_of(state, 'boost').amount)}",
            "allies": f"{counted(allies, 'ally', 'allies')} {signed(allies * cost_of(state, 'allies').amount)}",
            "reroll": "Reroll the d20",
        }
        tips = {"surge": "A second try, once a scene", "recover": "Reroll the d100, on Collapse or Shattered"}
        for aid, box in self.aids.items():
            cost, barred = cost_of(state, aid), aid_barred(state, plan.who, aid, plan.aids)
            box.setText(literal(gives.get(aid, cost.name)))
            box.setAccessibleName(cost.name)
            box.setToolTip(tooltip(barred or tips.get(aid, cost.name)))
            box.setEnabled(not barred)
            box.show_value(aid in plan.aids)
            self.prices[aid].setText(price(cost))

    def _edit(self, name: str, value: Any) -> None:
        self.edited.emit({name: value})

    def _switch_heritage(self, on: bool) -> None:
        if not self.controller.play(call("preset", rule="heritage", switch="on" if on else "off")):
            self.heritage.show_value(not on)

    def _ticked(self) -> None:
        self._edit("aids", frozenset(aid for aid, box in self.aids.items() if box.isChecked()))


def _attending(character: Character) -> str:
    return character.name + ("" if character.attendance == "present" else f" ({character.attendance})")


def _described(weapon: Holding) -> str:
    states = ["Jammed"] * weapon.jammed + ["Shattered"] * weapon.shattered
    return " · ".join([weapon.name, f"Tier {weapon.tier}", *(states or [weapon.deals])])
