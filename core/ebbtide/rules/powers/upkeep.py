"""What the passing of time does to powers and conditions: ticks, saves, recharges and renewed uses."""

from collections.abc import Iterable

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Hazard
from ebbtide.model.in_force import effects_on, in_force, loses_turn
from ebbtide.model.power import Moment, Power
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.written_as_powers import hazard_power
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING, Game, Rest, Trial
from ebbtide.moves.move import Move
from ebbtide.moves.params import flag
from ebbtide.rules.common.effects import take_effects
from ebbtide.rules.powers import cast, teaching
from ebbtide.rules.powers.aiming import ONTO
from ebbtide.rules.powers.casting import perform, try_roll
from ebbtide.rules.powers.steps import Casting
from ebbtide.rules.powers.triggers import fire, settle
from ebbtide.rules.powers.usage import ready_all, renew, roll_recharges


class Powers(Game):
    """The library joins play through the same hooks as a game, and is always on."""

    offers = (flag("trigger", "Each triggered power that has a cost", (*HURTING, "improvise", "set")), ONTO)

    def moves(self, rules: Ruleset) -> Iterable[Move]:
        return [*cast.MOVES, *teaching.MOVES]

    def settle(self, table: MoveContext) -> None:
        settle(table)

    def hazard(self, table: MoveContext, hazard: Hazard, targets: list[int]) -> None:
        perform(table, Casting(hazard_power(hazard)), targets)
        settle(table)

    def fight_starts(self, table: MoveContext) -> None:
        for who in table.fight.fighters:
            fire(table, who, "fight start")
            settle(table)

    def round_starts(self, table: MoveContext) -> None:
        for who in table.fight.fighters:
            renew(table, who, "round")

    def turn_starts(self, table: MoveContext, who: int, first: bool) -> None:
        if first:
            _tick(table, who, "turn start")
            if table[who].hp:
                roll_recharges(table, who)
        _trigger_in_turn(table, who, "turn start")

    def turn_ends(self, table: MoveContext, who: int, first: bool) -> None:
        if first:
            _tick(table, who, "turn end")
        _trigger_in_turn(table, who, "turn end")
        if first and table[who].hp:
            _save_to_end(table, who)

    def rest(self, table: MoveContext, who: int, rest: Rest) -> list[str]:
        return [f"{name} is renewed" for name in renew(table, who, "short rest" if rest == "short" else "long rest")]

    def scene_ends(self, table: MoveContext) -> None:
        for character in table.state.roster:
            renew(table, character.id, "scene")
            ready_all(table, character.id)

    def session_starts(self, table: MoveContext) -> None:
        for character in table.state.roster:
            renew(table, character.id, "session")


def _trigger_in_turn(table: MoveContext, who: int, moment: Moment) -> None:
    if not loses_turn(table.state, table[who]):
        fire(table, who, moment)
        settle(table)


def _tick(table: MoveContext, who: int, moment: Moment) -> None:
    for borne in in_force(table.state, table[who]):
        tick, name = borne.condition.tick, borne.condition.name
        # An earlier tick may have felled them, or cleared this one.
        if tick and tick.at == moment and table[who].hp and _still_has(table, who, borne.effect):
            power = Power(0, name, when=moment, targets="self", steps=tick.steps)
            perform(table, Casting(power, who, ticks=True, times=borne.effect.stacks), [who])
            table.events.clear()
            settle(table)


def _still_has(table: MoveContext, who: int, effect: Effect) -> bool:
    return any(other.key == effect.key for other in effects_on(table.state, table[who]))


def _save_to_end(table: MoveContext, who: int) -> None:
    for borne in in_force(table.state, table[who]):
        save, name = borne.condition.save, borne.condition.name
        if save and borne.effect.until.moment != "always":
            result = try_roll(table, Trial("save", who, f"Save to end {name}", save.against, save.stat))
            if result.success:
                take_effects(table, who, borne.effect.__eq__)
            if result.success or isinstance(table[who], Character) or result.working:
                table.say(who, f"{'shakes off' if result.success else 'fails to shake off'} {name}.", result.working)
