"""Conditions, effects and their timers, as the engine's and back."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from ebbtide.dice.notation import parse_dice
from ebbtide.engine import condition as engine
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Place
from ebbtide.engine.timers import last_round_of
from ebbtide.loading.dice import arm_for, dice_for
from ebbtide.model.character import Character
from ebbtide.model.effect import HINDERED, OVERCLOCK, Effect, Until
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import Library, damage_type
from ebbtide.model.names import caseless, unused_name
from ebbtide.model.power import Condition, Tie
from ebbtide.model.state import State
from ebbtide.model.vocabulary import STEPS

MOMENTS = {
    "removed": engine.REMOVED,
    "used": engine.USED,
    "scene": engine.SCENE,
    "always": engine.ALWAYS,
    "rounds": engine.WAITING_ROUNDS,
    "start": engine.TURN_START,
    "end": engine.TURN_END,
    "next end": engine.NEXT_TURN_END,
    "round": engine.ROUND,
}
MOMENT_NAMES = {code: name for name, code in MOMENTS.items()}
# What each kind of effect that a spend leaves does, and which rolls use it up.
_TRAITS = {
    "advantage": engine.ATTACK | engine.AIMS,
    "help": engine.ANY_D20 | engine.HELPS,
    "boost": engine.SPELL | engine.FORGE | engine.BOOSTS,
    "damage": engine.ATTACK,
    "pierce": engine.ATTACK | engine.PIERCES,
    "armor": engine.MODIFIES,
    "steadfast": engine.STEADFAST,
    "push": engine.STRENGTH,
}
_ATTACKS = {"": 0, "advantage": engine.ATTACKS_WELL, "disadvantage": engine.ATTACKS_BADLY}
_ATTACKED = {"": 0, "advantage": engine.EASY_TO_HIT, "disadvantage": engine.HARD_TO_HIT}
_SAVING = {"": 0, "advantage": engine.SAVES_WELL, "disadvantage": engine.SAVES_BADLY}
_CHECKING = {"": 0, "advantage": engine.CHECKS_WELL, "disadvantage": engine.CHECKS_BADLY}
_SCOPES = {"": 0, "source": engine.WITH_SOURCE, "others": engine.WITH_OTHERS}
_STOPS = {
    "healing": engine.STOPS_HEALING,
    "moving": engine.STOPS_MOVING,
    "powers": engine.STOPS_POWERS,
    "reactions": engine.STOPS_REACTIONS,
    "targeting": engine.STOPS_TARGETING,
}
_ENDS_ON = {
    "attack": engine.ENDS_ON_ATTACK,
    "damaged": engine.ENDS_ON_DAMAGE,
    "move": engine.ENDS_ON_MOVE,
    "long rest": engine.ENDS_AT_LONG_REST,
}
TIES: dict[Tie | Literal[""], int] = {"": 0, "source": engine.TIED, "sustained": engine.TIED | engine.SUSTAINED}
_TIE_NAMES = {code: name for name, code in TIES.items()}
_TICKS = {"turn start": engine.TICKS_AT_START, "turn end": engine.TICKS_AT_END}


class Conditions:
    """The engine's form of each condition of one library, made when first needed."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._made: dict[object, engine.Condition] = {}
        self._numbers: dict[str, int] = {}
        self._counter = count(1)

    def number(self, word: str) -> int:
        """Return a number that stands for this name or key, and for no other."""
        return self._numbers.setdefault(word, next(self._counter))

    def named(self, name: str) -> engine.Condition:
        """Return the library's condition. A label that it lacks is a reminder."""
        if name not in self._made:
            self._made[name] = self._loaded(self._library.condition(name) or Condition(0, name))
        return self._made[name]

    def worn(self, name: str, item: str, wearer: int) -> engine.Effect:
        """Return the library's condition as an item holds it, under a name that says so wherever it counts."""
        if (name, item) not in self._made:
            made = self._made[name, item] = self._loaded(self._library.condition(name) or Condition(0, name))
            made.name, made.giver = name if name == item else f"{name} ({item})", item
        return engine.Effect(self._made[name, item], engine.Timer(engine.ALWAYS, wearer, 0, 0, 0), 1, 0, wearer)

    def improvised(self, condition: Condition) -> engine.Condition:
        if condition not in self._made:
            made = self._loaded(condition)
            made.is_improvised = True
            self._made[condition] = made
        return self._made[condition]

    def of(self, effect: Effect) -> engine.Condition:
        """Return what a stored effect does."""
        if effect.kind == "condition" and not _has_a_key_of_its_own(effect):
            return self.improvised(effect.own) if effect.own else self.named(effect.name)
        bare = replace(effect, until=Until(), stacks=1, target=0, fight=0, source=0, tie="")
        if bare not in self._made:
            self._made[bare] = self._left_by_a_rule(bare)
        return self._made[bare]

    def effect(self, state: State, effect: Effect, places: Sequence[int]) -> engine.Effect:
        """Load a stored effect. `places` are the ids of its bearer's places, oldest first."""
        until, last = effect.until, dict(effect.until.last)
        covers = sum(1 << nth for nth, key in enumerate(places) if key in last)
        short = sum(1 << nth for nth, key in enumerate(places) if last.get(key, until.round) < until.round)
        timer = engine.Timer(MOMENTS[until.moment], until.anchor, until.round, covers, short)
        timer.source, timer.paused = until, effect.fight
        if paused := state.party.paused.get(effect.fight):
            timer.rounds_left = max(0, until.round - paused.fight.round)
        loaded = engine.Effect(self.of(effect), timer, effect.stacks, effect.target, effect.source, TIES[effect.tie])
        loaded.source = effect
        return loaded

    def _loaded(self, condition: Condition) -> engine.Condition:
        made = engine.Condition(condition.name, self.number(f"condition {caseless(condition.name)}"), condition)
        made.number, made.word = self.number(f"name {condition.name}"), damage_type(condition.name)
        made.most_stacks, made.is_preventable = condition.stacks, condition.preventable
        made.guards, made.is_harmful = guards_of(condition), _is_harmful(condition)
        made.traits = made.guards.traits | (engine.EXPIRES if condition.expiry else 0)
        _load_modifiers(made, _without_tests(condition) if condition.only_for else condition)
        if condition.only_for or condition.checking:
            made.on_tests, made.traits = _on_tests(condition), made.traits | engine.SITUATIONAL
        if condition.modifies.max_hp:
            made.traits |= engine.LOWERS_MAX_HP
        for trait in (*map(_STOPS.__getitem__, condition.stops), *map(_ENDS_ON.__getitem__, condition.ends_on)):
            made.traits |= trait
        if condition.skips_turn:
            made.traits |= engine.SKIPS_TURN
        if condition.tick:
            made.traits |= _TICKS[condition.tick.at] | (engine.TICKS_ON_ENTRY if condition.ticks_on_entry else 0)
        if condition.save:
            made.traits |= engine.ENDS_ON_SAVE
            made.save_against, made.save_with = condition.save.against, stat_named(condition.save.stat)
        return made

    def _left_by_a_rule(self, effect: Effect) -> engine.Condition:
        """Load what a spend, an Overclock or a Plot Point leaves."""
        if effect.kind == "condition":
            made = self._loaded(effect.own or Condition(0, effect.name))
            made.key, made.source = self.number(effect.key), effect
            made.traits |= engine.SKILL | engine.HINDERS if effect.key == HINDERED else 0
            made.traits |= engine.ATTACK | engine.SURE if " critical" in effect.key else 0
            made.traits |= engine.DOUBLES_RANGE if effect.key.endswith(" far") else 0
            made.traits |= engine.ENDS_AT_REST if effect.key.startswith(f"{OVERCLOCK} rest") else 0
            return made
        made = engine.Condition(effect.name, self.number(effect.key), effect)
        made.traits, made.amount, made.giver = _TRAITS[effect.kind], effect.amount, f"from {effect.giver}"
        if effect.kind == "armor":
            made.armor = effect.amount
        elif effect.kind == "damage":
            made.extra_damage = arm_for(effect.name, effect.dice)
        elif effect.kind == "push":
            made.extra_die = dice_for(parse_dice(effect.dice), effect.name, effect.name)
        return made


def stored_effect(effect: engine.Effect, places: Iterable[Place], keys: dict[str, str]) -> Effect:
    """Return an effect as it is stored. `places` are its bearer's, and `keys` is as `keys_borne` gives it."""
    timer, source = effect.timer, effect.source or effect.condition.source
    if isinstance(source, Condition):
        own = replace(source, id=0) if effect.condition.is_improvised else None
        source = Effect(_key_for(source.name, keys), source.name, own=own)
    assert isinstance(source, Effect)
    until = timer.source
    if not isinstance(until, Until):
        covered = sorted((place for place in places if timer.covers & place.bit), key=lambda place: place.index)
        last = tuple((place.id, last_round_of(timer, place)) for place in covered)
        until = Until(MOMENT_NAMES[timer.moment], timer.anchor, timer.round, last)  # type: ignore[arg-type]
    source = replace(source, source=effect.giver, tie=_TIE_NAMES[effect.tie])
    return replace(source, until=until, stacks=effect.stacks, target=effect.target, fight=timer.paused)


def keys_borne(state: State) -> dict[str, str]:
    """Return the name, in lower case, of each condition that somebody bears, by its key."""
    effects = (effect for one in state.combatants for effect in one.effects)
    return {effect.key: caseless(effect.name) for effect in effects if effect.kind == "condition"}


def guards_of(bearer: Character | Enemy | Condition) -> engine.Guards:
    words = (bearer.resist, bearer.vulnerable, bearer.immune)
    return engine.Guards(*({damage_type(word) for word in kind} for kind in words)) if any(words) else engine.NO_GUARDS


def stat_named(name: str) -> engine.Stat:
    return engine.Stat(name.title() if caseless(name) in ("spirit", "focus") else name, caseless(name))


def _load_modifiers(made: engine.Condition, condition: Condition) -> None:
    """Load its numbers, its dice and its edges."""
    modifies = condition.modifies

    def dice(*numbers: str) -> list[Dice]:
        texts = (getattr(modifies, number) for number in numbers)
        return [dice_for(parse_dice(text), condition.name, condition.name) for text in texts if isinstance(text, str)]

    made.scope = _SCOPES[condition.scope]
    made.attack_dice, made.check_dice, made.save_dice = dice("accuracy", "checks"), dice("checks"), dice("saves")
    made.damage_dice, made.taken_dice = dice("damage"), dice("taken")
    edges = _ATTACKS[condition.attacks] | _ATTACKED[condition.attacked] | _SAVING[condition.saving]
    if condition.scope:
        made.edges, made.traits = edges, made.traits | engine.SITUATIONAL
    else:
        made.traits |= edges
    for number in modifies.__struct_fields__:
        if amount := getattr(modifies, number):
            setattr(made, number, modifies.flat(number))
            is_steady = isinstance(amount, int) and number != "taken" and not condition.scope
            made.traits |= engine.MODIFIES if is_steady else engine.SITUATIONAL


def _without_tests(condition: Condition) -> Condition:
    return replace(condition, saving="", modifies=replace(condition.modifies, checks=0, saves=0))


def _on_tests(condition: Condition) -> engine.Condition:
    """Load its edge on checks, and all that it does only to the checks and saves of one stat."""
    part = engine.Condition(condition.name, 0, condition)
    if condition.only_for:
        _load_modifiers(part, condition)
        part.stat = caseless(condition.only_for)
    part.edges = _CHECKING[condition.checking] | (_SAVING[condition.saving] if condition.only_for else 0)
    return part


def _key_for(name: str, keys: dict[str, str]) -> str:
    """Return a condition's key. One that somebody bears keeps its own, so that it is renewed and cleared as one."""
    borne = next((key for key, known in keys.items() if known == caseless(name)), None)
    key = borne or unused_name(f"condition {caseless(name)}", keys)
    keys[key] = caseless(name)
    return key


def _has_a_key_of_its_own(effect: Effect) -> bool:
    return effect.key == HINDERED or effect.key.startswith(OVERCLOCK)


def _is_harmful(condition: Condition) -> bool:
    """Say whether its bearer would be rid of it."""
    modifies = condition.modifies
    amounts = {number: parse_dice(str(getattr(modifies, number))) for number in modifies.__struct_fields__}
    lowers = sum((dice.least + dice.most) * (-1 if name == "taken" else 1) for name, dice in amounts.items()) < 0
    exposes = (
        "disadvantage" in (condition.attacks, condition.saving, condition.checking) or condition.attacked == "advantage"
    )
    hinders = condition.skips_turn or condition.preventable or set(condition.stops) - {"targeting"}
    hurts = any(STEPS[step.do].harms for step in (*condition.steps, *condition.expiry))
    return bool(hinders or lowers or exposes or condition.vulnerable or hurts)
