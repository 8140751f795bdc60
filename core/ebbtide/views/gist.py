"""What a power does, in the few words that fit on its button: `1d6, Grappled`."""

from collections import Counter

from ebbtide.loading.standing import modifier
from ebbtide.model.amounts import numbers_of, worked_out
from ebbtide.model.power import OWN_ATTACK, PLAY_WORD, Power, Step
from ebbtide.model.power_words import ON_THE_ZONE, amount_in_words, fields_in_words, targets_in_words
from ebbtide.model.state import Combatant, State
from ebbtide.model.tiers import as_rated
from ebbtide.model.vocabulary import STEPS, TARGETS, WHENS, filled
from ebbtide.views.common.stats import with_added

_OUTCOMES = {"failure": "{} if it fails", "critical": "{} on a critical"}


def gist_of(state: State, owner: Combatant, power: Power, rank: int) -> str:
    """Name every step, with the owner's numbers, after when it happens if that is not at once, then its reach."""
    steps = Counter(filter(None, (_step(state, owner, step, rank) for step in power.steps)))
    does = ", ".join(words if times == 1 else f"{words} ×{times}" for words, times in steps.items())
    if power.roll and power.roll.half:
        does += ", save for half"
    if power.roll and power.roll.edge:
        does += f", with {power.roll.edge}"
    does = does or next((step.text for step in power.steps if step.text), "")
    reach = ", ".join(filter(None, (_group(power), "one zone" if power.area else "", _range(power))))
    return " · ".join(filter(None, (": ".join(filter(None, (_when(power), does))), reach)))


def _group(power: Power) -> str:
    """Return whom it reaches, if that may be several."""
    return targets_in_words(power).lower() if power.is_aimed and TARGETS[power.targets].up_to else ""


def _range(power: Power) -> str:
    return "" if power.range is None else f"range {power.range}"


def _when(power: Power) -> str:
    word = WHENS[power.when]
    if word.cast:
        return "winds up" if power.windup else ""
    return word.gist.format(percent=power.percent) or word.sentence[0].lower() + word.sentence[1:]


def _step(state: State, owner: Combatant, step: Step, rank: int) -> str:
    if step.power == OWN_ATTACK:
        return "attacks"
    amount = (
        amount_in_words(worked_out(step.amount, numbers_of(as_rated(state.party, owner), rank))) if step.amount else ""
    )
    if PLAY_WORD.search(step.amount):
        amount = amount.replace("the damage dealt", "dealt")
    elif step.do == "damage" and step.to != "self":
        amount = with_added(amount, modifier(state, owner, "damage"))
    words = filled(STEPS[step.do].gist, fields_in_words(step) | {"amount": amount})
    if not words:
        return ""
    if step.do == "damage" and amount.isdigit() and not step.type:
        words += " damage"
    if step.to == "self" and not STEPS[step.do].once:
        words += " (self)"
    elif step.to == "zone":
        words += f" {ON_THE_ZONE}"
    return _OUTCOMES.get(step.on, "{}").format(f"maybe {words}" if step.test else words)
