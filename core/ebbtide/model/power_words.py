"""A power or a condition as a sentence: `Costs 2 Spirit. One enemy. Spell against 12. 2d6 + Spirit water damage.`"""

import re
from collections.abc import Collection, Sequence

from ebbtide.model.character import POOLS, pools_of
from ebbtide.model.effect import Until
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.power import AMOUNT_WORDS, Condition, Power, PowerRoll, Price, Step, Targets, When
from ebbtide.model.state import GAME_KEYS, State

WHEN: dict[When, str] = {
    "action": "As an action",
    "free": "Takes no action",
    "always": "Always",
    "fight start": "When a fight starts",
    "turn start": "At the start of their turn",
    "turn end": "At the end of their turn",
    "hit": "When their attack hits",
    "damaged": "When damaged",
    "below": "When low on HP",
    "down": "When they fall",
}
TARGETS: dict[Targets, str] = {
    "self": "Self",
    "enemy": "One enemy",
    "ally": "One ally",
    "enemies": "All enemies",
    "allies": "All allies",
    "chosen": "Any chosen",
    "other": "The other one",
}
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
_FROM = {"highest": "from the highest pool", "lowest": "from the lowest pool", "all": "from every pool"}
_NUMBERS = {"checks": "to checks", "saves": "to saves", "damage": "damage"}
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
    if power.when == "below":
        return f"Once a fight, at {power.percent}% HP or less"
    return "" if power.when == "action" else WHEN[power.when]


def targets_in_words(power: Power) -> str:
    if power.targets == "other":
        return "Whoever was hit" if power.when == "hit" else "Whoever dealt the damage"
    return TARGETS[power.targets]


def limits_in_words(power: Power) -> str:
    times = {1: "Once", 2: "Twice"}.get(power.uses.count, f"{power.uses.count} times") if power.uses else ""
    uses = f"{times} a {PERIOD[power.uses.per]}" if power.uses else ""
    recharge = f"Recharges on {power.recharge}{'+' * (power.recharge < 6)}" if power.recharge else ""
    return ". ".join(filter(None, (uses, recharge)))


def price_in_words(price: Price, games: Collection[str] = GAME_KEYS) -> str:
    """What these games charge: `2 Spirit and 1 Class check`, or nothing."""
    counts = [(field.title(), getattr(price, field)) for field in (*POOLS, *SHELL_FIELDS) if "tidal" in games]
    parts = [f"{count} {name}" for name, count in (*counts, ("HP", price.hp), (price.item, 1)) if name and count]
    return listed(parts + [counted(price.checks, "Class check")] * (price.checks > 0 and "dwindle" in games))


def roll_in_words(roll: PowerRoll, games: Collection[str] = GAME_KEYS) -> str:
    if roll.kind == "attack":
        return f"Attack at {signed(roll.bonus)}" if roll.bonus else "Attack"
    if roll.kind == "spell":
        return f"Spell against {roll.against}"
    return _capital(_save(roll.against, roll.stat, games)) + (", for half" if roll.half else "")


def steps_in_words(steps: Sequence[Step], always: bool = False) -> str:
    return _capital(", then ".join(step.condition if always else step_in_words(step) for step in steps))


def step_in_words(step: Step) -> str:
    amount = _amount(step.amount)
    points = f"{amount} Class {'rank' if amount == '1' else 'ranks'}" if step.pool == "class" else ""
    points = points or f"{amount} {_FROM.get(step.pool, step.pool.title())}"
    lasting = f"for {counted(step.rounds, 'round')}" if step.rounds else LASTING[step.until or "scene"]
    words = {
        "damage": " ".join(filter(None, (amount, step.type, "damage"))) + " that ignores Armor" * step.piercing,
        "heal": f"heal {amount}",
        "drain": f"drain {points}",
        "restore": f"restore {points.replace(' from ', ' to ')}",
        "apply": f"{step.condition} {lasting}",
        "clear": f"end {step.condition}",
        "summon": f"summon {amount} {step.enemy}",
        "say": f"“{step.text}”",
    }[step.do]
    return words + " (self)" * (step.to == "self" and step.do not in ("summon", "say"))


def condition_in_words(condition: Condition, stacks: int = 1, games: Collection[str] = GAME_KEYS) -> str:
    """What it does with so many stacks. Nothing, for a reminder."""
    modifies = [
        f"{signed(amount * stacks)} {_NUMBERS.get(number, number.title())}"
        for number in condition.modifies.__struct_fields__
        if (amount := getattr(condition.modifies, number)) and ("tidal" in games or number not in ("evasion", "armor"))
    ]
    tick, save = condition.tick, condition.save
    ticks = ", then ".join(map(step_in_words, condition.steps)) + f", × {stacks}" * (stacks > 1)
    sentences = [
        ", ".join(modifies),
        condition.attacks and f"Attacks with {condition.attacks.title()}",
        condition.attacked and f"Is attacked with {condition.attacked.title()}",
        "Loses their turn" * condition.skips_turn,
        f"{WHEN[tick.at]}: {ticks}" if tick and tick.steps else "",
        guards_in_words(condition.resist, condition.vulnerable, condition.immune),
        f"A {_save(save.against, save.stat, games)} ends it" if save else "",
        f"Stacks {condition.stacks} times" * (condition.stacks > 1),
    ]
    return _joined(sentences)


def guards_in_words(resist: Sequence[str], vulnerable: Sequence[str], immune: Sequence[str]) -> str:
    guards = (("Resists", resist), ("Vulnerable to", vulnerable), ("Immune to", immune))
    return ". ".join(f"{verb} {listed(words)}" for verb, words in guards if words)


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


def _save(against: int, stat: str, games: Collection[str]) -> str:
    stat = "" if stat.lower() in POOLS and not pools_of(games) else stat
    return f"{_capital(stat)} save against {against}".lstrip()


def _amount(text: str) -> str:
    return _WORD.sub(lambda word: word[0].title(), " ".join(text.split()))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:] if not re.match(r"d[0-9%]", text) else text


def _joined(sentences: Sequence[object]) -> str:
    return " ".join(f"{one}{'' if str(one).endswith('”') else '.'}" for one in sentences if one)
