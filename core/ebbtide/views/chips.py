"""What is on a combatant, each thing as a few letters, with what it does and when it ends."""

from msgspec import Struct

from ebbtide.loading.standing import visible_effects
from ebbtide.model.effect import Effect, Until
from ebbtide.model.fight import Foe
from ebbtide.model.leaning import leaning_of
from ebbtide.model.library import condition_of, damage_type, library_of, powers_known, usage_of
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.power import Condition, Power, Step, WindUp
from ebbtide.model.power_words import condition_in_words, power_in_words, until_in_words
from ebbtide.model.state import Combatant, State, on_party_side
from ebbtide.model.vocabulary import MODIFIERS

# The motifs of the chips that are no effect.
WINDUP, TEMP_HP = "windup", "temp hp"


class Chip(Struct, frozen=True):
    """`motif` is a word to choose a picture by: a damage type, a kind of step or effect, or what it changes.

    One that neither `harms` nor `helps` is a reminder. `aside` follows its text where there is room.
    """

    key: str
    name: str
    text: str
    harms: bool
    motif: str
    does: str
    ends: str
    helps: bool = True
    source: str = ""
    aside: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.title}, {self.ends}.", self.does)))

    @property
    def title(self) -> str:
        return f"{self.name} from {self.source}" if self.source else self.name


def chips_of(state: State, bearer: Combatant) -> tuple[Chip, ...]:
    """Return their wind-ups, their temporary HP, and then their effects."""
    return (*passing_chips(state, bearer), *effect_chips(state, bearer))


def passing_chips(state: State, bearer: Combatant) -> list[Chip]:
    """Return the chips that are no effect, and so cannot be cleared: wind-ups and temporary HP."""
    chips = [_windup(state, bearer, windup) for windup in bearer.windups]
    if bearer.temp_hp:
        name, does = f"{bearer.temp_hp} temporary HP", "They are lost before HP, and are never healed."
        text, ends = f"+{bearer.temp_hp}", "until the scene ends"
        chips.append(Chip(TEMP_HP, name, text, False, TEMP_HP, does, ends, aside="temporary HP"))
    return chips


def effect_chips(state: State, bearer: Combatant) -> tuple[Chip, ...]:
    """Return a chip for each of their visible effects, in the same order."""
    effects = visible_effects(state, bearer)
    phases = _phases(state, bearer) if effects else {}
    return tuple(
        _condition(state, bearer, effect, phases.get(effect.name, 0))
        if effect.kind == "condition"
        else _spend(state, effect)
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
        *(field for field in ("stops", "saving", "checking", "powers") if getattr(condition, field)),
        *map(step_motif, condition.expiry),
    )
    return next(filter(None, motifs), "")


def _windup(state: State, owner: Combatant, windup: WindUp) -> Chip:
    copies = state.fight.powers if state.fight and isinstance(owner, Foe) else {}
    power = copies.get(windup.power) or library_of(state).power(windup.power)
    targets = listed(one.name for who in windup.targets if (one := state.find(who)))
    does = (f"Aimed at {targets}." if targets else "", power_in_words(power, state.party.games) if power else "")
    aside = f"lands in round {windup.round}"
    if power and power.broken_by:
        aside += f", a hit of {power.broken_by} breaks it"
    name, ends = f"Winding up {windup.power}", f"until {owner.name}'s turn starts in round {windup.round}"
    text = " ".join(filter(None, does))
    return Chip(f"{WINDUP} {windup.power}", name, windup.power, False, WINDUP, text, ends, helps=False, aside=aside)


def _condition(state: State, bearer: Combatant, effect: Effect, phase: int) -> Chip:
    condition, left = condition_of(state, effect), _rounds_left(state, effect)
    text = f"Phase {phase}: " * bool(phase) + effect.chip + f"{' ·' * (effect.stacks > 1)} {left}" * bool(left)
    does = " ".join(
        filter(None, (condition_in_words(condition, effect.stacks, games=state.party.games), condition.text))
    )
    ends = until_in_words(state, effect.until)
    if effect.until.moment == "round":
        ends = f"for {counted(left, 'more round')}, {ends}"
    if effect.until.moment == "always" and effect.giver:
        ends = f"while they wear {effect.giver}"
    source = state.find(effect.source) if effect.source != bearer.id else None
    leaning = -1 if phase else leaning_of(state, condition)
    if not leaning and source:
        leaning = 1 if on_party_side(source) == on_party_side(bearer) else -1
    if source and effect.tie:
        ends += f", and only while {source.name} {'sustains it' if effect.tie == 'sustained' else 'stands'}"
    return Chip(
        effect.key,
        effect.name,
        text,
        harms=leaning < 0,
        motif="phase" if phase else condition_motif(condition),
        does=does or "A reminder: it changes no number.",
        ends=ends,
        helps=leaning > 0,
        source=source.name if source else "",
        aside=", ".join(filter(None, (f"from {source.name}" if source else "", _turn_end(state, effect.until)))),
    )


def _turn_end(state: State, until: Until) -> str:
    """Word briefly an end that is someone's turn."""
    words = {"start": "until {}'s turn", "end": "through {}'s turn", "next end": "through {}'s next turn"}
    anchor = state.find(until.anchor) if until.moment in words else None
    return words[until.moment].format(anchor.name) if anchor else ""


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
