"""What each step of a power does. A word of the vocabulary has one class, which `words.py` lists."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine import effects, pools
from ebbtide.engine.arrivals import summon
from ebbtide.engine.auras import is_immune
from ebbtide.engine.blow import NO_HIT
from ebbtide.engine.condition import (
    ATTACK,
    FOR_THE_SCENE,
    NEXT_TURN_END,
    REMOVED,
    SAVE,
    SCENE,
    STOPS_HEALING,
    SUSTAINED,
    TURN_START,
    UNTIL_REMOVED,
    UNTIL_USED,
    USED,
    Effect,
    Timer,
)
from ebbtide.engine.conditions import give_condition
from ebbtide.engine.damage import add_modifiers, give_temp_hp, heal, land, most_hp, roll_damage
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import CLASS_RANK, EVERY_POOL, HIGHEST, LOWEST
from ebbtide.engine.positions import enter, ways_on
from ebbtide.engine.power import ON_CRITICAL, ON_FAILURE, ON_HITTING, ON_SUCCESS, Step
from ebbtide.engine.ranks import set_rank
from ebbtide.engine.rules import CLASS
from ebbtide.engine.scene import Scene
from ebbtide.engine.stepping import falls_on, is_halved
from ebbtide.engine.ties import is_out, stop_sustaining
from ebbtide.engine.timers import for_rounds, until_next_turn, until_turn
from ebbtide.engine.zone import NOWHERE

# A step's `until`, beside the moments of a timer: to the start or the end of its bearer's next turn, not its owner's.
BEARERS_TURN: Final = -1
BEARERS_TURN_END: Final = -2

UNTILS: Final[dict[str, int]] = {
    "": SCENE,
    "scene": SCENE,
    "removed": REMOVED,
    "turn start": TURN_START,
    "turn end": NEXT_TURN_END,
    "target turn start": BEARERS_TURN,
    "target turn end": BEARERS_TURN_END,
}
# A step's `pool`, beside the pools' own names.
POOLS: Final[dict[str, int]] = {"highest": HIGHEST, "lowest": LOWEST, "all": EVERY_POOL, "class": CLASS_RANK}


class Damage(Step):
    """Deals damage. All of a power's damage on someone is one hit, which lands where the first such step stands.

    One whose amount names `dealt` is a hit of its own, since it needs those before it to have landed.
    """

    def join(self, steps: list[Step]) -> None:
        alike: list[Step] = [
            step for step in steps if isinstance(step, Damage) and step.to_self == self.to_self and step.formula is None
        ]
        self.parts = [self] if self.formula is not None else alike if alike[0] is self else []

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        power, hit, parts = casting.power, casting.hit, self.parts
        if not parts:
            return
        if not power.is_plain and len(parts) > 1:
            parts = [part for part in parts if falls_on(casting, part, who, casting.verdict)]
        if power.when == ON_HITTING and hit.victim == who.id and not self.to_self:
            for part in parts:
                hit.parts.append((power.name, part.dice.type, _share(casting, part)))
                hit.pierces = hit.pierces or part.piercing
        else:
            deal(scene, casting, parts, who, power.roll != 0 and not self.once)

    def is_landed_by_another(self) -> bool:
        return not self.parts

    def survives_a_save(self) -> bool:
        return True

    def is_harmful(self) -> bool:
        return True


def deal(scene: Scene, casting: Casting, parts: list[Step], who: Fighter, by_roll: bool) -> None:
    """Land some steps of damage as one hit. What comes `by_roll` has the owner's critical hit and readied damage."""
    power, owner, outcome = casting.power, casting.owner, casting.verdict.outcome
    trial, blow = owner.trial, owner.blow
    is_attack = by_roll and power.roll == ATTACK and outcome != ON_FAILURE and not casting.has_landed
    is_critical = by_roll and power.roll != SAVE and outcome & ON_CRITICAL != 0 and (is_attack or power.roll != ATTACK)
    multiplier = scene.rules.critical_multiplier if is_critical and scene.rules.all_roll else i64(1)
    blow.begin(power.name, power.cause, multiplier, False)
    blow.is_tick = power.is_tick
    blow.pierces = is_attack and trial.pierces
    halved = by_roll and power.half and outcome == ON_FAILURE
    for part in parts:
        halved = halved and part.on == ON_SUCCESS
    for part in parts:
        amount: i64 = _share(casting, part) if by_roll and not halved else casting.amounts[part.index]
        blow.add(part.dice.name, part.dice.type, amount)
        blow.pierces = blow.pierces or part.piercing
    if is_attack:
        casting.has_landed = True
        if trial.has_extras:
            scene.begin_together(len(trial.extra_damage))
            for arm in trial.extra_damage:
                roll_damage(scene, owner, arm)
            scene.end_together()
    if power.is_tick or who is owner:
        taken = land(scene, who, scene.nobody, blow, halved, NO_HIT)
    else:
        add_modifiers(scene, owner)
        # The hit that a reaction comes during is not the one that its own attack makes.
        taken = land(scene, who, owner, blow, halved, casting.hit if is_attack and not scene.is_muted else NO_HIT)
    if not (parts and parts[0].to_self):
        casting.dealt += taken


def _share(casting: Casting, part: Step) -> i64:
    """Return a part's amount, or half of it for one who has saved for half."""
    amount: i64 = casting.amounts[part.index]
    return amount >> 1 if is_halved(casting, part, casting.verdict) else amount


class Heal(Step):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        heal(scene, who, casting.amounts[self.index], casting.owner, casting.power.name)

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return who.hp < most_hp(who) and not who.traits & STOPS_HEALING


class TempHp(Step):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        give_temp_hp(scene, who, casting.amounts[self.index], casting.owner, casting.power.name)

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return not who.temp_hp


class Reduce(Step):
    """Takes an amount, or half, off the hit that the power comes during."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        hit = casting.hit
        if hit is NO_HIT or not scene.is_muted:
            return
        if self.half:
            hit.halvings = min(hit.halvings + 1, 60)
        else:
            hit.reduction += max(0, casting.amounts[self.index])


class Intercept(Step):
    """Has the owner take the hit on an ally that the power comes during."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        hit = casting.hit
        if casting.power.intercepts and hit is not NO_HIT and scene.is_muted and hit.victim != who.id:
            if scene.tells:
                scene.host.tell(Event("intercepted", who, scene.find(hit.victim), casting.power.name))
            hit.victim = who.id


class Drain(Step):
    """Takes points from a character's pools, or ranks from a resource."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        amount: i64 = max(0, casting.amounts[self.index])
        if halved:
            amount >>= 1
        if self.resource:
            if not who.ranks:
                return
            lost = scene.host.shift_rank(who, self.resource, -amount)
        elif self.pool == CLASS_RANK and who.ranks:
            lost = min(amount, who.ranks[CLASS].now)
            set_rank(scene, who, CLASS, who.ranks[CLASS].now - lost)
            if not who.pools:
                scene.host.note_toll(casting.power.cause, 0, lost)
        elif self.pool != CLASS_RANK and who.pools:
            lost = pools.drain(scene, who, self.pool, amount)
            scene.host.note_toll(casting.power.cause, 0, lost)
        else:
            return
        casting.drained += lost
        if scene.tells:
            scene.host.tell(Event("drained", who, casting.owner, casting.power.name, amount=lost))

    def survives_a_save(self) -> bool:
        return True

    def is_harmful(self) -> bool:
        return True

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        if self.resource:
            # No fight turns on it, so the policy spends no turn on it.
            return False
        if self.pool == CLASS_RANK:
            return len(who.ranks) > 0 and who.ranks[CLASS].now > 0
        for slot, pool in enumerate(who.pools):
            if pool.now and (self.pool < 0 or self.pool == slot):
                return True
        return False


class Restore(Step):
    """Gives points to a character's pools, or ranks to a resource."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        if not who.is_character:
            return
        amount: i64 = max(0, casting.amounts[self.index])
        gained: i64 = 0
        if self.resource:
            gained = scene.host.shift_rank(who, self.resource, amount)
        elif self.pool == CLASS_RANK and who.ranks:
            gained = min(amount, scene.rules.tier - who.ranks[CLASS].now)
            if gained:
                set_rank(scene, who, CLASS, who.ranks[CLASS].now + gained)
        elif self.pool != CLASS_RANK and who.pools:
            gained = pools.restore(scene, who, self.pool, amount)
        if scene.tells:
            scene.host.tell(Event("restored", who, casting.owner, casting.power.name, amount=gained))

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        if self.resource:
            return False
        if self.pool == CLASS_RANK:
            return len(who.ranks) > 0 and who.ranks[CLASS].now < scene.rules.tier
        for slot, pool in enumerate(who.pools):
            if pool.now < pool.most and (self.pool < 0 or self.pool == slot):
                return True
        return False


class Apply(Step):
    """Gives a condition. What a spend leaves has no number: nobody is immune to it, and it simply takes its place."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        self.give(scene, casting, who, 1)

    def give(self, scene: Scene, casting: Casting, who: Fighter, stacks: i64) -> None:
        owner = casting.owner
        if self.tie and is_out(owner):
            return
        if self.tie & SUSTAINED and not casting.has_sustained and not is_immune(who, self.condition.word):
            casting.has_sustained = True
            stop_sustaining(scene, owner)
        timer = self._timer(scene, owner, who)
        if self.condition.number:
            give_condition(scene, who, owner, self.condition, timer, self.tie, stacks)
            return
        effect = Effect(self.condition, timer, 1, casting.against)
        effects.place(scene, who, effect)
        if scene.tells:
            scene.host.tell(Event("readied", who, casting.owner, effect=effect))

    def is_harmful(self) -> bool:
        return self.condition.is_harmful

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        had = who.effect_like(self.condition, 0)
        has_room = had is None or had.stacks < self.condition.most_stacks
        return has_room and not is_immune(who, self.condition.word)

    def _timer(self, scene: Scene, owner: Fighter, bearer: Fighter) -> Timer:
        until = self.until
        if until == USED:
            return UNTIL_USED
        if self.rounds:
            return for_rounds(scene, bearer, self.rounds)
        # A zone and a hazard have no turn, so it is that of whoever has one.
        owner, bearer = owner if owner.id else bearer, bearer if bearer.id else owner
        if not owner.id and until not in (SCENE, REMOVED):
            return for_rounds(scene, bearer, 1)
        if until == BEARERS_TURN:
            return until_next_turn(scene, bearer)
        if until == BEARERS_TURN_END:
            return until_turn(scene, bearer, NEXT_TURN_END)
        if until >= TURN_START:
            return until_turn(scene, owner, until)
        return UNTIL_REMOVED if until == REMOVED else FOR_THE_SCENE


class Stack(Apply):
    """Gives as many stacks of a condition as its amount."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        stacks: i64 = casting.amounts[self.index]
        if stacks > 0:
            self.give(scene, casting, who, stacks)


class Clear(Step):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        effects.clear(scene, who, self.condition.number)

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return who.effect_like(self.condition, 0) is not None


class Push(Step):
    """Moves them so many zones, each further from the owner. Without an owner, it is from where they were."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        _shove(scene, casting, who, casting.amounts[self.index], 1)

    def is_harmful(self) -> bool:
        return True

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return len(who.zone.joined) > 0


class Pull(Push):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        _shove(scene, casting, who, casting.amounts[self.index], -1)


def _shove(scene: Scene, casting: Casting, who: Fighter, zones: i64, away: i64) -> None:
    owner = casting.owner
    origin = who.zone if owner.zone is NOWHERE else owner.zone
    for _ in range(zones if who.hp else i64(0)):
        ways = ways_on(scene, who.zone, origin, away)
        if not ways:
            return
        way = ways[0] if len(ways) == 1 else scene.host.choose_way(casting, who, ways)
        enter(scene, who, way, "pushed" if away > 0 else "pulled", owner)


class Summon(Step):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        summon(scene, who, self.text, max(0, casting.amounts[self.index]))


class Say(Step):
    """Tells the GM something that is theirs to play."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        if scene.tells:
            scene.host.tell(Event("said", who, what=casting.power.name, outcome=self.text))

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return False


class Feed(Step):
    """Heals the owner by what this use of the power has drained."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        if casting.drained:
            heal(scene, who, casting.drained, who, casting.power.name)


class Progress(Step):
    """Gives Dwindle's healing progress, which no fight feels."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        scene.host.add_progress(who, casting.amounts[self.index])

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return False


class Reveal(Step):
    """Has the GM give away one of the target's weaknesses."""

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        scene.host.reveal_weakness(casting.owner, who)

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return False
