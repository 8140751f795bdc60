"""The selected combatant's powers: those to cast, with their keys, and those that happen by themselves."""

from typing import get_args

from ebbtide.model.power import Reaction
from ebbtide.session.items import items_at_hand
from ebbtide.session.powers import PowerOnOffer, casting, powers_on_offer, reacting
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys, power_key
from ebbtide_gui.widgets.keyed_list import ActionList, Line
from ebbtide_gui.widgets.motifs import motif_icon
from ebbtide_gui.widgets.text import shortened

_REACTIONS = get_args(Reaction)


def cast_power(controller: Controller, number: int) -> None:
    """Cast the selected combatant's first, second… power. The numbers after those are for what they carry."""
    if len(controller.selection) != 1:
        controller.tell("Select one combatant to cast a power.", refusal=True)
        return
    who = controller.selection[0]
    castable = [power for power in powers_on_offer(controller.previews, who) if power.castable]
    keyed = [casting(who, power.name) for power in castable]
    keyed += [one.usual for one in items_at_hand(controller.state, who) if one.usual]
    if number <= len(keyed):
        controller.play(keyed[number - 1])
    elif one := controller.state.find(who):
        controller.tell(f"{one.name} has no power on that key.", refusal=True)


class PowerList(ActionList):
    def __init__(self, controller: Controller, keys: Keys) -> None:
        super().__init__("Powers", tall=True)
        self.controller, self.keys = controller, keys
        self.powers: dict[str, PowerOnOffer] = {}
        self.chosen.connect(self._cast)
        self.switched.connect(self._react)

    def refresh(self) -> None:
        selection = self.controller.selection
        powers = powers_on_offer(self.controller.previews, selection[0]) if len(selection) == 1 else []
        self.powers = {power.name: power for power in powers}
        self.show_lines(
            [
                Line(
                    power.name,
                    power.name,
                    self.keys.shown(power_key(number)) if power.castable else "",
                    " · ".join(filter(None, (power.gist, power.price, power.uses))) if power.reaction else power.note,
                    power.price,
                    power.pool or "dim",
                    power.briefly,
                    icon=motif_icon(power.motif, "creation"),
                    switch=_REACTIONS if power.reaction else (),
                    on=power.reaction,
                )
                for number, power in enumerate(powers, 1)
            ]
        )

    def tip(self, line: Line) -> str:
        power = self.powers[line.id]
        return "\n\n".join(filter(None, (f"{power.name}\n{power.words}", shortened(power.text, 600), power.barred)))

    def _react(self, line: Line, reaction: str) -> None:
        if reaction != line.on:
            self.controller.play(reacting(self.controller.state, self.controller.selection[0], line.id, reaction))

    def _cast(self, line: Line) -> None:
        if self.powers[line.id].castable:
            self.controller.play(casting(self.controller.selection[0], line.id))
        elif line.on and self.hasFocus():
            # For the keyboard: Enter goes on to the next setting.
            self._react(line, _REACTIONS[(_REACTIONS.index(line.on) + 1) % len(_REACTIONS)])
        else:
            self.controller.tell(f"{line.id} happens by itself. {self.powers[line.id].words}")
