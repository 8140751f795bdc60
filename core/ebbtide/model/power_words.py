"""A power or a condition as a sentence: `Costs 2 Spirit. One enemy. Spell against 12. 2d6 + Spirit water damage.`"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec.structs import asdict

from ebbtide.model.character import POOLS, Character, pools_of
from ebbtide.model.effect import Until
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.power import (
    AMOUNT_WORDS,
    EVERY_TYPE,
    GUARDS,
    OWN_ATTACK,
    PLAY_WORD,
    RANK_POOLS,
    Condition,
    Power,
    PowerRoll,
    Price,
    Step,
    TargetTest,
)
from ebbtide.model.quoting import AMOUNT, name_in_words, quoted_name, quoted_text
from ebbtide.model.state import GAME_KEYS, State
from ebbtide.model.vocabulary import (
    CONDITION_FIELDS,
    ENDINGS,
    FAILURES,
    MODIFIERS,
    OUTCOMES,
    POWER_FIELDS,
    ROLLS,
    SCOPES,
    STEPS,
    STOPS,
    TARGETS,
    TESTS,
    TIES,
    WHENS,
    filled,
)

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
    "target turn start": "until the start of the target's next turn",
    "target turn end": "until the end of the target's next turn",
    "scene": "for the scene",
    "removed": "until removed",
}
SHELL_FIELDS = ("common", "prism", "glimmer", "spice")
SOME_POOLS = {"highest": "{} the highest pool", "lowest": "{} the lowest pool", "all": "{} every pool"}
OWN_ATTACK_IN_WORDS = "the owner's attack"
ON_THE_ZONE = "on the zone"
ON_THE_TARGET = "(the target)"
PIERCING = "that ignores Armor"
# The modifiers that mean nothing without Tidal Blades.
TIDAL_MODIFIERS = ("evasion", "armor")
_WORD = re.compile(rf"\b({'|'.join(AMOUNT_WORDS[:3])})\b", re.IGNORECASE)
_PRICE_NAME = re.compile(rf"({'|'.join((*POOLS, *SHELL_FIELDS))}|hp|class( check)?)s?", re.IGNORECASE)


def entry_in_words(entry: Power | Condition, games: Collection[str] = GAME_KEYS) -> str:
    return power_in_words(entry, games) if isinstance(entry, Power) else condition_in_words(entry, games=games)


def power_in_words(power: Power, games: Collection[str] = GAME_KEYS) -> str:
    return _power_in_words(power, tuple(games))


@lru_cache(maxsize=4096)
def _power_in_words(power: Power, games: tuple[str, ...]) -> str:
    cost = price_in_words(power.cost, games)
    sentences = [
        when_in_words(power),
        power.needs and POWER_FIELDS["needs"].said(needs=name_in_words(power.needs)),
        power.unless and POWER_FIELDS["unless"].said(unless=name_in_words(power.unless)),
        cost and POWER_FIELDS["cost"].said(prices=cost),
        limits_in_words(power),
        windup_in_words(power),
        aim_in_words(power),
        roll_in_words(power.roll, games) if power.roll else "",
        steps_in_words(power),
        boost_in_words(power, games),
    ]
    return _joined(sentences)


def boost_in_words(power: Power, games: Collection[str] = GAME_KEYS) -> str:
    if not (boost := power.boost) or "tidal" not in games:
        return ""
    return POWER_FIELDS["boost"].said(adds=amount_in_words(boost.adds), each=boost.each, paid=boost.pool.title())


def when_in_words(power: Power) -> str:
    """Nothing for a plain action."""
    return WHENS[power.when].said(percent=power.percent)


def aim_in_words(power: Power) -> str:
    """Word whom it is aimed at, the test that they must pass, and how far it reaches. Nothing, if it needs nobody."""
    tests = tests_in_words(power.only)
    parts = (
        targets_in_words(power) if power.is_aimed or tests or power.most or power.area else "",
        tests and POWER_FIELDS["only"].said(tests=tests),
        power.area and POWER_FIELDS["area"].sentence,
        "" if power.range is None else POWER_FIELDS["range"].said(range=power.range),
    )
    return ". ".join(filter(None, parts))


def targets_in_words(power: Power) -> str:
    word = TARGETS[power.targets]
    template = word.up_to if power.most and word.up_to else word.sentence
    words = filled(template, {"other": WHENS[power.when].other, "most": str(power.most)})
    return re.sub(r"ies$", "y", words).removesuffix("s") if power.most == 1 else words


def tests_in_words(test: TargetTest | None) -> str:
    words = (
        {field: value for field, value in asdict(test).items() if value or (field, value) == ("hp", 0)} if test else {}
    )
    words |= {field: name_in_words(words[field]) for field in ("has", "lacks", "tag", "untagged") if field in words}
    if isinstance(words.get("face"), int):
        words["face"] = f"{words['face']} or more"
    return " and ".join(TESTS[field].said(**words) for field in words)


def windup_in_words(power: Power) -> str:
    winds = POWER_FIELDS["windup"].said(windup=power.windup).removesuffix("s" * (power.windup == 1))
    broken = POWER_FIELDS["broken_by"].said(broken_by=power.broken_by) if power.broken_by else ""
    return ". ".join(filter(None, (winds, broken))) if power.windup else ""


def limits_in_words(power: Power) -> str:
    times = {1: "Once", 2: "Twice"}.get(power.uses.count, f"{power.uses.count} times") if power.uses else ""
    uses = POWER_FIELDS["uses"].said(times=times, per=PERIOD[power.uses.per]) if power.uses else ""
    recharge = POWER_FIELDS["recharge"].said(recharge=or_more(power.recharge)) if power.recharge else ""
    return ". ".join(filter(None, (uses, recharge)))


def or_more(face: int) -> str:
    """Word what a d6 must reach: `5+`, or `6`."""
    return f"{face}+" if face < 6 else str(face)


def price_in_words(price: Price, games: Collection[str] = GAME_KEYS) -> str:
    """What these games charge: `2 Spirit and 1 Class check`, or nothing."""
    counts = [(field.title(), getattr(price, field)) for field in (*POOLS, *SHELL_FIELDS) if "tidal" in games]
    item = quoted_name(price.item) if _PRICE_NAME.fullmatch(price.item) else name_in_words(price.item)
    parts = [f"{count} {name}" for name, count in (*counts, ("HP", price.hp), (item, 1)) if name and count]
    return listed(parts + [counted(price.checks, "Class check")] * (price.checks > 0 and "dwindle" in games))


def roll_in_words(roll: PowerRoll, games: Collection[str] = GAME_KEYS) -> str:
    words = {
        "bonus": f"at {signed(roll.bonus)}" if roll.bonus else "",
        "edge": roll.edge and f"with {roll.edge}",
        "against": str(roll.against),
        "stat": _stat(roll.stat, games),
        "half": ", for half" if roll.half else "",
    }
    return _capital(filled(ROLLS[roll.kind].sentence, words))


def steps_in_words(power: Power) -> str:
    return _capital(", then ".join(step_in_words(step, power) for step in power.steps))


def helps_a_victim(step: Step, power: Power) -> bool:
    """Say whether a step helps an opponent whom the power damages. That is seldom meant, so it is said outright."""
    hurts = any(one.do == "damage" and not one.happens_once for one in power.steps)
    return hurts and power.targets in ("enemy", "enemies", "other") and STEPS[step.do].helps and not step.happens_once


def step_in_words(step: Step, power: Power | None = None) -> str:
    """Word a step of a power, or of a condition. What is always on is said without how long it lasts."""
    always, roll = (power.when == "always", power.roll) if power else (False, None)
    word, words, tests = STEPS[step.do], fields_in_words(step), tests_in_words(step.test)
    if step.do in ("damage", "stack") and words["amount"].endswith("damage dealt"):
        words["amount"] += " as"
    outcome = FAILURES.get(roll.kind, "") if roll and step.on == "failure" else ""
    parts = (
        words["condition"] if always else re.sub(r"^(pu\w+ 1 zone|add 1 stack)s", r"\1", filled(word.sentence, words)),
        ON_THE_ZONE if step.to == "zone" else "(self)" if step.to == "self" and not word.once else "",
        ON_THE_TARGET if power and helps_a_victim(step, power) else "",
        "" if step.on == "success" else outcome or OUTCOMES[step.on].sentence,
        tests and f"if {tests}",
    )
    return " ".join(filter(None, parts))


def fields_in_words(step: Step) -> dict[str, str]:
    """Return what each field of a step says in its slot of a sentence."""
    amount = amount_in_words(step.amount)
    ranks = f"{step.pool.title()} {'rank' if amount == '1' else 'ranks'}"
    until = step.until or "scene"
    return {field: name_in_words(getattr(step, field)) for field in ("type", "condition", "clock", "enemy")} | {
        "amount": amount,
        "piercing": PIERCING if step.piercing else "",
        "pool": ranks if step.pool in RANK_POOLS else SOME_POOLS.get(step.pool, step.pool.title()),
        "rounds": f"for {counted(step.rounds, 'round')}" if step.rounds else "",
        "until": "" if step.rounds or (step.tie and until == "scene") else LASTING[until],
        "tie": TIES[step.tie].sentence if step.tie else "",
        "text": quoted_text(step.text),
        "power": _power_named(step.power),
        "powers": listed(map(_power_named, step.powers), "or"),
        "half": "half" if step.half else "",
    }


def amount_in_words(text: str) -> str:
    """`dealt / 2 + spirit` is `half the damage dealt + Spirit`."""
    text = PLAY_WORD.sub(lambda word: word[0].lower(), " ".join(text.split()))
    if text and not re.fullmatch(AMOUNT, text, re.IGNORECASE):
        return quoted_name(text)
    text = re.sub(r"^dealt ?/ ?2\b", "half dealt", text).replace("dealt", "the damage dealt")
    return _WORD.sub(lambda word: word[0].title(), text)


def condition_in_words(condition: Condition, stacks: int = 1, games: Collection[str] = GAME_KEYS) -> str:
    """What it does with so many stacks. Nothing, for a reminder."""
    modifies = (
        _modified(number, _modifier(amount, stacks), games)
        for number in MODIFIERS
        if (amount := getattr(condition.modifies, number)) and ("tidal" in games or number not in TIDAL_MODIFIERS)
    )
    tick, save = condition.tick, condition.save
    ticks = ", then ".join(map(step_in_words, condition.steps))
    words = asdict(condition) | {
        "modifies": ", ".join(modifies),
        **{edge: getattr(condition, edge).title() for edge in ("attacks", "attacked", "saving", "checking")},
        "only_for": name_in_words(_capital(condition.only_for)),
        "scope": SCOPES[condition.scope].sentence if condition.scope else "",
        "stops": listed((STOPS[one].sentence for one in condition.stops), "or"),
        "powers": listed(map(name_in_words, condition.powers)),
        "at": WHENS[tick.at].sentence if tick else "",
        "tick": f"{ticks}, × {stacks}" if ticks and stacks > 1 else ticks,
        **{guard: _guarded(condition, guard) for guard in GUARDS},
        "save": f"{_stat(save.stat, games)} save against {save.against}".lstrip() if save else "",
        "ends_on": listed((ENDINGS[one].sentence for one in condition.ends_on), "or"),
        "expiry": ", then ".join(map(step_in_words, condition.expiry)),
        "stacks": str(condition.stacks) if condition.stacks > 1 else "",
        "preventable": "yes" if condition.preventable and "tidal" in games else "",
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
    if until.moment == "always" and until.anchor < 0:
        zones = state.fight.encounter.zones if state.fight else ()
        return f"while in {next((zone.name for zone in zones if zone.id == -until.anchor), 'that zone')}"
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


def _guarded(condition: Condition, guard: str) -> str:
    every = EVERY_TYPE if guard != "vulnerable" else None
    return listed("all damage" if one == every else name_in_words(one) for one in getattr(condition, guard))


def _stat(stat: str, games: Collection[str]) -> str:
    return "" if stat.lower() in POOLS and not pools_of(games) else name_in_words(_capital(stat))


def _power_named(name: str) -> str:
    return OWN_ATTACK_IN_WORDS if name == OWN_ATTACK else name_in_words(name)


def _modified(number: str, amount: str, games: Collection[str]) -> str:
    """Where nobody has an Accuracy, what would change it is said to change attacks."""
    if number == "accuracy" and "tidal" not in games:
        return f"{amount} to attacks"
    return MODIFIERS[number].said(amount=amount)


def _modifier(amount: int | str, stacks: int) -> str:
    if isinstance(amount, int):
        return signed(amount * stacks)
    dice = amount_in_words(amount)
    dice = f"−{dice[1:]}" if dice.startswith("-") else f"+{dice}"
    return f"{dice} × {stacks}" if stacks > 1 else dice


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:] if not re.match(r"d[0-9%]", text) else text


def _joined(sentences: Sequence[object]) -> str:
    return " ".join(f"{one}{'' if str(one).endswith('”') else '.'}" for one in sentences if one)
