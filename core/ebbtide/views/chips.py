"""What is on a combatant, each thing as a few letters, with what it does and when it ends."""

from msgspec import Struct

from ebbtide.dice.notation import parse_dice
from ebbtide.loading.standing import visible_effects
from ebbtide.model.effect import Effect
from ebbtide.model.library import condition_of, damage_type, powers_known, usage_of
from ebbtide.model.names import counted, signed
from ebbtide.model.power import Condition, Power, Step
from ebbtide.model.power_words import condition_in_words, until_in_words
from ebbtide.model.state import Combatant, State
from ebbtide.model.vocabulary import MODIFIERS, STEPS


class Chip(Struct, frozen=True):
    """`motif` is a word to choose a picture by: a damage type, a kind of step or effect, or what it changes."""

    key: str
    name: str
    text: str
    harms: bool
    motif: str
    does: str
    ends: str

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.name}, {self.ends}.", self.does)))


def chips_of(state: State, bearer: Combatant) -> tuple[Chip, ...]:
    effects = visible_effects(state, bearer)
    phases = _phases(state, bearer) if effects else {}
    return tuple(
        _condition(state, effect, phases.get(effect.name, 0)) if effect.kind == "condition" else _spend(state, effect)
        for effect in effects
    )


def step_motif(step: Step) -> str:
    return damage_type(step.type) if step.type else step.do


def power_motif(power: Power) -> str:
    return "phase" if power.when == "below" else next(map(step_motif, power.steps), "")


def condition_motif(condition: Condition) -> str:
    motifs = (
        "skips_turn" * condition.skips_turn,
        *map(step_motif, condition.steps),
        condition.attacks,
        *(number for number in MODIFIERS if getattr(condition.modifies, number)),
        "vulnerable" * bool(condition.vulnerable),
        "armor" * bool(condition.resist or condition.immune),
        *(field for field in ("stops", "saving", "powers") if getattr(condition, field)),
        *map(step_motif, condition.expiry),
    )
    return next(filter(None, motifs), "")


def _condition(state: State, effect: Effect, phase: int) -> Chip:
    condition, left = condition_of(state, effect), _rounds_left(state, effect)
    text = f"Phase {phase}: " * bool(phase) + effect.chip + f"{' ·' * (effect.stacks > 1)} {left}" * bool(left)
    does = " ".join(
        filter(None, (condition_in_words(condition, effect.stacks, games=state.party.games), condition.text))
    )
    ends = until_in_words(state, effect.until)
    if effect.until.moment == "round":
        ends = f"for {counted(left, 'more round')}, {ends}"
    harms, motif = bool(phase) or _harms(condition), "phase" if phase else condition_motif(condition)
    return Chip(effect.key, effect.name, text, harms, motif, does or "A reminder: it changes no number.", ends)


def _spend(state: State, effect: Effect) -> Chip:
    target = state.find(effect.target)
    does = {
        "advantage": "Their next attack has Advantage.",
        "help": f"{signed(effect.amount)} on their next roll, from {effect.giver}.",
        "boost": f"{signed(effect.amount)} on their next spell or Forge roll.",
        "damage": f"+{effect.dice} damage if their next attack{f' on {target.name}' if target else ''} hits.",
        "pierce": "Their next attack ignores Armor.",
        "armor": f"{signed(effect.amount)} Armor.",
        "steadfast": "Stun, Prone and the like pass over them.",
        "push": f"+{effect.dice} on their next Strength check.",
    }[effect.kind]
    return Chip(effect.key, effect.name, effect.chip, False, effect.kind, does, until_in_words(state, effect.until))


def _rounds_left(state: State, effect: Effect) -> int:
    until, fight = effect.until, state.fight
    if until.moment != "round" or fight is None:
        return until.round if until.moment == "rounds" else 0
    anchor = fight.places.get(until.anchor)
    return max(1, until.round - (anchor.begun if anchor else fight.round))


def _phases(state: State, bearer: Combatant) -> dict[str, int]:
    """The conditions that their own low HP has put on them, by name. The fight opens in phase 1."""
    lines = sorted((one for one, _ in powers_known(state, bearer) if one.when == "below"), key=lambda one: -one.percent)
    return {
        step.condition: number
        for number, power in enumerate(lines, 2)
        if usage_of(bearer, power).spent
        for step in power.steps
        if step.do == "apply" and (power.targets == "self" or step.to == "self")
    }


def _worth(condition: Condition, number: str) -> int:
    """Return twice what a modifier is worth to its bearer, on average."""
    dice = parse_dice(str(getattr(condition.modifies, number)))
    return (dice.least + dice.most) * (-1 if number == "taken" else 1)


def _harms(condition: Condition) -> bool:
    """A bare label is most often something done to them."""
    modifies = sum(_worth(condition, number) for number in MODIFIERS)
    hurts = any(STEPS[step.do].harms for step in (*condition.steps, *condition.expiry))
    hurts = hurts or any(stopped != "targeting" for stopped in condition.stops)
    edges = "disadvantage" in (condition.attacks, condition.saving) or condition.attacked == "advantage"
    gives = (condition.steps, condition.expiry, condition.resist, condition.immune, condition.stops, condition.powers)
    helps = modifies > 0 or any(gives) or condition.attacks or condition.attacked or condition.saving
    return bool(hurts or condition.skips_turn or edges or modifies < 0 or condition.vulnerable or not helps)
