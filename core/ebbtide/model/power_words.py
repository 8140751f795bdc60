"""A power or a condition as a sentence: `Costs 2 Spirit. One enemy. Spell against 12. 2d6 + Spirit water damage.`"""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import asdict

from ebbtide.model.character import POOLS, Character, pools_of
from ebbtide.model.effect import Until
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.power import AMOUNT_WORDS, GUARDS, Condition, Power, PowerRoll, Price, Step
from ebbtide.model.state import GAME_KEYS, State
from ebbtide.model.vocabulary import CONDITION_FIELDS, MODIFIERS, ROLLS, STEPS, TARGETS, WHENS, filled

PERIOD = {
    "round": "round",
    "scene": "scene",
    "short rest": "Short Rest",
    "long rest": "Long Rest",
    "session": "game session",
}
LASTING = {
    "turn start": "until the start of the owner's next turn",
    "turn end": "until the end of the owner's next turn",
    "scene": "for the scene",
    "removed": "until removed",
}
SHELL_FIELDS = ("common", "prism", "glimmer", "spice")
_POOLS = {"highest": "{} the highest pool", "lowest": "{} the lowest pool", "all": "{} every pool"}
_WORD = re.compile(rf"\b({'|'.join(AMOUNT_WORDS[:3])})\b", re.IGNORECASE)


def power_in_words(power: Power, games: Collection[str] = GAME_KEYS) -> str:
    cost = price_in_words(power.cost, games)
    sentences = [
        when_in_words(power),
        power.needs and f"Only while {power.needs}",
        cost and f"Costs {cost}",
        limits_in_words(power),
        targets_in_words(power) if power.is_aimed else "",
        roll_in_words(power.roll, games) if power.roll else "",
        steps_in_words(power.steps, always=power.when == "always"),
        boost_in_words(power, games),
    ]
    return _joined(sentences)


def boost_in_words(power: Power, games: Collection[str] = GAME_KEYS) -> str:
    boost = power.boost if "tidal" in games else None
    return f"+{_amount(boost.adds)} for each further {boost.each} {boost.pool.title()}" if boost else ""


def when_in_words(power: Power) -> str:
    """Nothing for a plain action."""
    return filled(WHENS[power.when].sentence, {"percent": str(power.percent)})


def targets_in_words(power: Power) -> str:
    return filled(TARGETS[power.targets].sentence, {"other": WHENS[power.when].other})


def limits_in_words(power: Power) -> str:
    times = {1: "Once", 2: "Twice"}.get(power.uses.count, f"{power.uses.count} times") if power.uses else ""
    uses = f"{times} a {PERIOD[power.uses.per]}" if power.uses else ""
    recharge = f"Recharges on {or_more(power.recharge)}" if power.recharge else ""
    return ". ".join(filter(None, (uses, recharge)))


def or_more(face: int) -> str:
    """Word what a d6 must reach: `5+`, or `6`."""
    return f"{face}+" if face < 6 else str(face)


def price_in_words(price: Price, games: Collection[str] = GAME_KEYS) -> str:
    """What these games charge: `2 Spirit and 1 Class check`, or nothing."""
    counts = [(field.title(), getattr(price, field)) for field in (*POOLS, *SHELL_FIELDS) if "tidal" in games]
    parts = [f"{count} {name}" for name, count in (*counts, ("HP", price.hp), (price.item, 1)) if name and count]
    return listed(parts + [counted(price.checks, "Class check")] * (price.checks > 0 and "dwindle" in games))


def roll_in_words(roll: PowerRoll, games: Collection[str] = GAME_KEYS) -> str:
    words = {
        "bonus": f"at {signed(roll.bonus)}" if roll.bonus else "",
        "against": str(roll.against),
        "stat": _stat(roll.stat, games),
        "half": ", for half" if roll.half else "",
    }
    return _capital(filled(ROLLS[roll.kind].sentence, words))


def steps_in_words(steps: Sequence[Step], always: bool = False) -> str:
    return _capital(", then ".join(step.condition if always else step_in_words(step) for step in steps))


def step_in_words(step: Step) -> str:
    word = STEPS[step.do]
    return filled(word.sentence, fields_in_words(step)) + " (self)" * (step.to == "self" and not word.once)


def fields_in_words(step: Step) -> dict[str, str]:
    """Return what each field of a step says in its slot of a sentence."""
    amount = _amount(step.amount)
    ranks = "Class rank" if amount == "1" else "Class ranks"
    return asdict(step) | {
        "amount": amount,
        "piercing": "that ignores Armor" if step.piercing else "",
        "pool": ranks if step.pool == "class" else _POOLS.get(step.pool, step.pool.title()),
        "rounds": f"for {counted(step.rounds, 'round')}" if step.rounds else "",
        "until": "" if step.rounds else LASTING[step.until or "scene"],
    }


def condition_in_words(condition: Condition, stacks: int = 1, games: Collection[str] = GAME_KEYS) -> str:
    """What it does with so many stacks. Nothing, for a reminder."""
    modifies = (
        filled(word.sentence, {"amount": signed(amount * stacks)})
        for number, word in MODIFIERS.items()
        if (amount := getattr(condition.modifies, number)) and ("tidal" in games or number not in ("evasion", "armor"))
    )
    tick, save = condition.tick, condition.save
    ticks = ", then ".join(map(step_in_words, condition.steps))
    words = asdict(condition) | {
        "modifies": ", ".join(modifies),
        "attacks": condition.attacks.title(),
        "attacked": condition.attacked.title(),
        "at": WHENS[tick.at].sentence if tick else "",
        "tick": f"{ticks}, × {stacks}" if ticks and stacks > 1 else ticks,
        **{guard: listed(getattr(condition, guard)) for guard in GUARDS},
        "save": f"{_stat(save.stat, games)} save against {save.against}".lstrip() if save else "",
        "stacks": str(condition.stacks) if condition.stacks > 1 else "",
    }
    return _joined([filled(word.sentence, words) for field, word in CONDITION_FIELDS.items() if words[field]])


def guards_in_words(bearer: Character | Enemy) -> str:
    """An enemy's vulnerabilities are left out, since they are shown with which of them the players know."""
    words = {guard: listed(getattr(bearer, guard)) for guard in GUARDS}
    if isinstance(bearer, Enemy):
        words["vulnerable"] = ""
    return ". ".join(filled(CONDITION_FIELDS[guard].sentence, words) for guard in GUARDS if words[guard])


def until_in_words(state: State, until: Until) -> str:
    anchor = state.find(until.anchor)
    name = anchor.name if anchor else "someone who has gone"
    return {
        "removed": "until it is cleared",
        "used": "until it is used",
        "scene": "until the scene ends",
        "start": f"until the start of {name}'s turn",
        "end": f"until the end of {name}'s turn",
        "next end": f"until the end of {name}'s next turn",
        "round": f"until round {until.round}",
        "rounds": f"for {counted(until.round, 'round')} of their next fight",
        "always": f"while {name} stands",
    }[until.moment]


def _stat(stat: str, games: Collection[str]) -> str:
    return "" if stat.lower() in POOLS and not pools_of(games) else _capital(stat)


def _amount(text: str) -> str:
    return _WORD.sub(lambda word: word[0].title(), " ".join(text.split()))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:] if not re.match(r"d[0-9%]", text) else text


def _joined(sentences: Sequence[object]) -> str:
    return " ".join(f"{one}{'' if str(one).endswith('”') else '.'}" for one in sentences if one)
