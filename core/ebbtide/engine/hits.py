"""An attack between its roll and its damage: who takes it, what joins it, and what softens it.

The powers that answer a hit are played like any other, so the caller gives the function that does that.
"""

from collections.abc import Callable

from mypy_extensions import i64

from ebbtide.engine.blow import NO_HIT, Blow, Hit
from ebbtide.engine.condition import ENDS_ON_ATTACK
from ebbtide.engine.costs import NOTHING, check_class, unready
from ebbtide.engine.effects import end_each
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import (
    DURING_HIT,
    ON_ALLY_STRUCK,
    ON_HIT,
    ON_HITTING,
    ON_MISS,
    ON_MISSED,
    ON_STRUCK,
    ON_SUCCESS,
    SELF,
)
from ebbtide.engine.reach import is_within, range_of
from ebbtide.engine.readiness import take_up
from ebbtide.engine.scene import Scene
from ebbtide.engine.situations import damage_between
from ebbtide.engine.trial import IN_A_VOLLEY, Trial

Play = Callable[[Scene, Casting, list[Fighter]], None]


def may_be_answered(scene: Scene) -> bool:
    return scene.moments & DURING_HIT != 0 and not scene.is_muted


def note_miss(scene: Scene, who: Fighter, target: Fighter) -> None:
    scene.set_off(ON_MISS, who, target, 0)
    scene.set_off(ON_MISSED, target, who, 0)


def close_attack(scene: Scene, who: Fighter, target: Fighter, taken: i64) -> None:
    """Finish an attack that took so much from its target. It ends what lasts for one."""
    if taken and who.sheet.moments & ON_HIT and not scene.is_muted:
        for cue in reversed(scene.cues):
            if cue.moment == ON_HIT and cue.who is who and cue.other is target:
                cue.dealt = taken
                break
    if who.traits & ENDS_ON_ATTACK:
        end_each(scene, who, ENDS_ON_ATTACK, 0)


class Exchange:
    """The reactions to one hit, for which `amount` has been rolled."""

    def __init__(self, scene: Scene, attacker: Fighter, target: Fighter, amount: i64, play: Play) -> None:
        self.scene = scene
        self.attacker = attacker
        self.victim = target
        self.hit = Hit(target.id, amount)
        self._play = play
        self._afterwards: list[tuple[Casting, list[Fighter]]] = []

    def meet(self, harms: bool, is_total: bool) -> None:
        """Play `intercept`, then `hitting`, the conditions' dice, `struck` and any other `ally struck`.

        It `harms` if it has damage of its own, and nothing is rolled for one that `is_total`.
        """
        scene, attacker, hit, target = self.scene, self.attacker, self.hit, self.victim
        allies = [one for one in scene.in_order() if one.is_friendly == target.is_friendly and one is not attacker]
        for ally in allies:
            if ally is not target:
                self._answer(ally, ON_ALLY_STRUCK, attacker, True)
        self._answer(attacker, ON_HITTING, self.victim, False)
        if (harms or hit.parts) and not is_total:
            hit.parts += damage_between(scene, attacker, self.victim)
            hit.has_conditions = True
            hit.amount += sum([amount for _, _, amount in hit.parts])
        victim = self.victim
        if scene.tells:
            armor = victim.armor() if scene.rules.all_roll and not hit.pierces else 0
            scene.host.foresee(victim, max(0, hit.amount - armor), hit.pierces, True)
        self._answer(victim, ON_STRUCK, attacker, False)
        for ally in allies:
            if ally is not victim:
                self._answer(ally, ON_ALLY_STRUCK, attacker, False)

    def finish(self) -> None:
        """Play the steps that needed to know what the hit took."""
        for casting, targets in self._afterwards:
            casting.dealt = self.hit.taken
            self._play_aside(casting, targets)

    def _answer(self, who: Fighter, moment: i64, other: Fighter, intercepting: bool) -> None:
        scene, hit, victim = self.scene, self.hit, self.victim
        if not who.sheet.moments & moment or who.summoned_in == scene.move:
            return
        for casting in who.castings:
            power = casting.power
            if power.when != moment or not who.hp or unready(casting) != NOTHING:
                continue
            if (
                moment == ON_ALLY_STRUCK
                and power.targets == SELF
                and not is_within(who, victim.zone, range_of(who, power))
            ):
                continue
            # Only the first who steps in takes the hit.
            if power.intercepts != intercepting or (intercepting and hit.victim != self.attacker.trial.other):
                continue
            scene.depth += 1
            targets = take_up(scene, casting, other)
            if targets:
                casting.hit, casting.dealt, casting.drained, casting.has_sustained = hit, hit.amount, 0, False
                self._play_aside(casting, targets)
                casting.hit = NO_HIT
                if power.afterwards is not None and casting.verdict.outcome & ON_SUCCESS:
                    self._afterwards.append((Casting(power.afterwards, who, Usage()), targets))
                check_class(scene, casting)
                self.victim = victim if hit.victim == victim.id else who
            scene.depth -= 1

    def _play_aside(self, casting: Casting, targets: list[Fighter]) -> None:
        """Play a power that sets nothing off, and leave as they are the rolls of the attacks that have yet to land."""
        scene = self.scene
        attackers = [one for one in scene.everyone if one is self.attacker or one.trial.occasion == IN_A_VOLLEY]
        held = [(one, one.trial, one.blow) for one in attackers]
        for one in attackers:
            one.trial, one.blow = Trial(scene.tells), Blow(scene.tells)
        scene.is_muted = True
        try:
            self._play(scene, casting, targets)
        finally:
            scene.is_muted = False
            for one, trial, blow in held:
                one.trial, one.blow = trial, blow
