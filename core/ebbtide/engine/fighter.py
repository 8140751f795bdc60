"""A combatant while the engine plays them, with their pools, their places in the order and their powers."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.blow import NO_HIT, Blow
from ebbtide.engine.condition import MODIFIES, NEVER, Condition, Effect
from ebbtide.engine.power import WHEN_ASKED, Power, Verdict, WindUp
from ebbtide.engine.sheet import Points, Sheet
from ebbtide.engine.trial import Trial
from ebbtide.engine.zone import NOWHERE

_NONE: Final[list[int]] = []


class Pool:
    """A pool or a rank. `lost` counts all the points that have gone, and `peak` is the highest rank that was set."""

    def __init__(self) -> None:
        self.now: i64 = 0
        self.most: i64 = 0
        self.lost: i64 = 0
        self.peak: i64 = 0


class Usage:
    """How much of a power has gone. One that `is_spent` waits for its recharge, or for the next fight."""

    def __init__(self) -> None:
        self.times: i64 = 0
        self.is_spent = False


class Casting:
    """A power in its owner's hands, with what its latest use has rolled, drained and `dealt`.

    `against` is the id of the fighter that the effects which it gives are meant for, or 0. `hit` is the one that it
    comes during, or that its own attack has made. `reaction` and `granted_by` are as a `Known` has them.
    """

    def __init__(self, power: Power, owner: "Fighter", usage: Usage) -> None:
        self.power = power
        self.owner = owner
        self.usage = usage
        self.reaction: i64 = WHEN_ASKED
        self.granted_by = _NONE
        self.amounts = [0] * len(power.steps)
        # A bit for each step whose amount is rolled.
        self.rolled: i64 = 0
        self.drained: i64 = 0
        self.dealt: i64 = 0
        self.against: i64 = 0
        self.hit = NO_HIT
        self.zone = NOWHERE
        self.has_sustained = False
        # The damage of its latest attack has landed, with all that came along with it.
        self.has_landed = False
        # The verdict on each of its targets, and the one for the target that a step is falling on.
        self.verdict = Verdict()
        self.verdicts = [self.verdict]
        self.has_a_verdict_each = False

    def is_at_hand(self) -> bool:
        """Say whether its owner knows it now."""
        for number in self.granted_by:
            if self.owner.has_condition(number):
                return True
        return not self.granted_by


class Place:
    """One turn in the order. `begun`, `acted` and `ended` are the last rounds in which that happened.

    The place of someone who left `is_gone`: passed over, but timers still end there. In the round `early`, it took its
    action along with another's turn. `bit` tells it from its fighter's other places, and `index` is where it stands.
    """

    def __init__(self, who: "Fighter") -> None:
        self.who = who
        self.id: i64 = 0
        self.initiative: i64 = 0
        self.begun: i64 = 0
        self.acted: i64 = 0
        self.ended: i64 = 0
        self.early: i64 = 0
        self.is_gone = False
        self.bit: i64 = 1
        self.index: i64 = 0
        self.passed_in: i64 = 0

    def take_up(self, id: i64, initiative: i64, last_round: i64) -> None:
        """Make it a new place, whose last turn counts as having been in that round."""
        self.id = id
        self.initiative = initiative
        self.begun = last_round
        self.ended = last_round
        self.acted = 0
        self.early = 0
        self.is_gone = False


class Fighter:
    """A combatant as they stand now. They are `in_play` if they are in the fight, or without a fight, present."""

    def __init__(self, sheet: Sheet, explains: bool) -> None:
        self.sheet = sheet
        self.id: i64 = 0
        self.hp: i64 = 0
        self.max_hp: i64 = 0
        self.accuracy: i64 = 0
        self.is_character = False
        self.is_friendly = False
        self.is_hidden = False
        self.in_play = False
        self.has_surged = False
        self.temp_hp: i64 = 0
        # They have `moved` so many zones in this turn. One who `is_veiled` is hidden only because their zone is.
        self.zone = NOWHERE
        self.moved: i64 = 0
        self.is_veiled = False
        self.ignores_range = False
        # The scene's own list, which says what zones are hidden from a character.
        self.grounds: list[Fighter] = []
        self.windups: list[WindUp] = []
        self.pools: list[Pool] = []
        self.ranks: list[Pool] = []
        self.uses_left: list[Pool] = []
        self.castings: list[Casting] = []
        self.places: list[Place] = []
        self.trial = Trial(explains)
        self.blow = Blow(explains)
        # What was put on them, what `always` powers hold on them, and what all of that comes to.
        self.effects: list[Effect] = []
        self.auras: list[Effect] = []
        self.traits: i64 = 0
        self._keys: i64 = 0
        self.added_accuracy: i64 = 0
        self.added_evasion: i64 = 0
        self.added_armor: i64 = 0
        self.added_damage: i64 = 0
        self.added_checks: i64 = 0
        self.added_saves: i64 = 0
        self.added_speed: i64 = 0
        # The first round in which an effect of theirs may run out, and whether anyone's may in their next turn.
        self.effects_due: i64 = NEVER
        self.is_awaited = False
        # The last moves in which these things happened to them, by number.
        self.fell_in: i64 = 0
        self.fall_played_in: i64 = 0
        self.summoned_in: i64 = 0
        self.struck_in: i64 = 0
        self.struck_by: i64 = 0
        self.struck_for: i64 = 0
        # For the host's own use: a number for them, and the round in which they first went down.
        self.number: i64 = 0
        self.first_down: i64 = 0
        # A list of just them, for a power that has one target.
        self.alone: list[Fighter] = []

    def take_up(self, sheet: Sheet) -> None:
        """Become as the sheet has them. What the engine may be holding of them stays the same object."""
        self.sheet = sheet
        self.id = sheet.id
        self.hp = sheet.hp
        self.max_hp = sheet.max_hp
        self.accuracy = sheet.accuracy
        self.is_character = sheet.is_character
        self.is_friendly = sheet.is_friendly
        self.is_hidden = sheet.is_hidden
        self.has_surged = sheet.has_surged
        self.temp_hp = sheet.temp_hp
        if self.windups or sheet.windups:
            self.windups = sheet.windups.copy()
        self.first_down = 0
        self.leave_the_map()
        if not self.alone:
            self.alone.append(self)
        if sheet.is_character:
            _fill(self.pools, sheet.pools)
            _fill(self.ranks, sheet.ranks)
        if self.castings or sheet.known or self.uses_left or sheet.supplies:
            self._learn(sheet)
            _fill(self.uses_left, sheet.uses_left)
        if self.effects or self.auras or sheet.effects:
            self.auras.clear()
            self.effects.clear()
            self.effects.extend(sheet.effects)
        self.recount()

    def let_go(self) -> None:
        """Drop all that refers back to them. They cannot be played again."""
        self.alone.clear()
        self.castings.clear()
        self.places.clear()

    def leave_the_map(self) -> None:
        self.zone = NOWHERE
        self.moved = 0
        self.is_veiled = False

    def differs_from_sheet(self) -> bool:
        sheet = self.sheet
        if self.hp != sheet.hp or self.is_hidden != sheet.is_hidden or self.has_surged != sheet.has_surged:
            return True
        if self.temp_hp != sheet.temp_hp or self.windups != sheet.windups or _differ(self.uses_left, sheet.uses_left):
            return True
        for index, casting in enumerate(self.castings):
            known = sheet.known[index]
            if casting.usage.times != known.times or casting.usage.is_spent != known.is_spent:
                return True
        return self.effects != sheet.effects or _differ(self.pools, sheet.pools) or _differ(self.ranks, sheet.ranks)

    def in_force(self) -> list[Effect]:
        """Return their effects and then their auras. Do not change the list."""
        return self.effects + self.auras if self.auras else self.effects

    def effect_like(self, condition: Condition, target: i64) -> Effect | None:
        """Return the effect of theirs that this one would take the place of."""
        if not self._keys & condition.bit:
            return None
        for effect in self.effects:
            if effect.condition.key == condition.key and effect.target == target:
                return effect
        return None

    def has_condition(self, number: i64) -> bool:
        for effect in self.in_force():
            if effect.condition.number == number:
                return True
        return False

    def name_of(self, trait: i64) -> str:
        """Return the name of a condition of theirs that has this trait, or nothing."""
        for effect in self.in_force():
            if effect.traits & trait:
                return effect.condition.name
        return ""

    def attack_bonus(self) -> i64:
        """Return all that their attack roll adds before any help."""
        return self.accuracy + self.sheet.species_accuracy + self.added_accuracy + self.added_checks

    def evasion(self) -> i64:
        return self.sheet.evasion + self.added_evasion

    def armor(self) -> i64:
        """Return their flat Armor, with Shield, Stance and conditions."""
        return max(0, self.sheet.armor + self.added_armor)

    def recount(self) -> None:
        """Work out again what their effects come to."""
        self.traits = self._keys = 0
        self.effects_due = NEVER
        self.added_accuracy = self.added_evasion = self.added_armor = 0
        self.added_damage = self.added_checks = self.added_saves = self.added_speed = 0
        for effect in self.effects:
            self.count_in(effect)
        for effect in self.auras:
            self.count_in(effect)

    def count_in(self, effect: Effect) -> None:
        """Add one more effect to what the others come to."""
        self.traits |= effect.traits
        self._keys |= effect.condition.bit
        self.effects_due = min(self.effects_due, effect.due)
        if effect.traits & MODIFIES:
            condition, stacks = effect.condition, effect.stacks
            self.added_accuracy += condition.accuracy * stacks
            self.added_evasion += condition.evasion * stacks
            self.added_armor += condition.armor * stacks
            self.added_damage += condition.damage * stacks
            self.added_checks += condition.checks * stacks
            self.added_saves += condition.saves * stacks
            self.added_speed += condition.speed * stacks

    def _learn(self, sheet: Sheet) -> None:
        castings = self.castings
        while len(castings) > len(sheet.known):
            castings.pop()
        for index, known in enumerate(sheet.known):
            if index == len(castings):
                castings.append(Casting(known.power, self, Usage()))
            elif castings[index].power is not known.power:
                castings[index] = Casting(known.power, self, Usage())
            casting = castings[index]
            casting.reaction = known.reaction
            casting.granted_by = known.granted_by
            usage = casting.usage
            usage.times = known.times
            usage.is_spent = known.is_spent


def _fill(pools: list[Pool], start: list[Points]) -> None:
    while len(pools) > len(start):
        pools.pop()
    while len(pools) < len(start):
        pools.append(Pool())
    for index, points in enumerate(start):
        pool = pools[index]
        pool.now = points.now
        pool.most = points.most
        pool.lost = pool.peak = 0


def _differ(pools: list[Pool], start: list[Points]) -> bool:
    for index, points in enumerate(start):
        if pools[index].now != points.now or pools[index].peak:
            return True
    return False
