"""What must be true of a power or a condition. Each refusal names the field at fault, as a share file spells it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.model.amounts import amount_dice
from ebbtide.model.bounds import check_bonus, check_dice, check_name, check_number, check_text
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.names import listed
from ebbtide.model.power import (
    AMOUNT_WORDS,
    FLAT_MODIFIERS,
    GUARDS,
    Condition,
    Power,
    PowerRoll,
    Price,
    Step,
    StepTest,
    TargetTest,
)
from ebbtide.model.power_shapes import targets_for
from ebbtide.model.references import references
from ebbtide.model.state import State
from ebbtide.model.vocabulary import ROLLS, STEPS, TARGETS, WHENS, offered_steps
from ebbtide.refusal import Refusal


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def check_power(power: Power) -> None:
    _check_text_and_tags(power)
    _check_word("when", power.when, WHENS)
    _check_word("targets", power.targets, TARGETS)
    with within("cost"):
        _check_price(power.cost)
    if power.uses:
        check_number("uses: count", power.uses.count, 1, 1_000)
    if power.recharge:
        check_number("recharge", power.recharge, 1, 6)
    check_number("percent", power.percent, 1, 100)
    check_text("needs", power.needs)
    check_text("unless", power.unless)
    if power.unless and power.unless == power.needs:
        raise Refusal(f"unless: it also needs {power.needs}, so it could never be used.")
    check_number("most", power.most, 0, limits.COMBATANTS)
    if power.most and not TARGETS[power.targets].up_to:
        groups = (targets for targets, word in TARGETS.items() if word.up_to)
        raise Refusal(f"most: there is a most only when the targets are {listed(groups, 'or')}.")
    with within("only"):
        _check_test(power.only)
    _check_windup(power)
    _check_range(power)
    if power.targets == "other" and not WHENS[power.when].other:
        with_another = (when for when, word in WHENS.items() if word.other)
        raise Refusal(f"targets: there is an 'other' only when it is {listed(with_another, 'or')}.")
    if power.roll:
        with within("roll"):
            _check_roll(power.roll)
    _check_steps(power.steps, WHENS[power.when].during_hit)
    if power.boost:
        with within("boost"):
            check_number("each", power.boost.each, 1)
            _check_amount("adds", power.boost.adds)
            if not any(step.amount for step in power.steps):
                raise Refusal("no step has an amount to add to.")
    if power.when == "always":
        _check_always(power)


def check_condition(condition: Condition) -> None:
    _check_text_and_tags(condition)
    for number in condition.modifies.__struct_fields__:
        _check_modifier(f"modifies: {number}", getattr(condition.modifies, number), number in FLAT_MODIFIERS)
    for field, steps in (("tick", condition.steps), ("expiry", condition.expiry)):
        with within(field):
            _check_steps(steps)
            _check_unrolled(steps, "a condition")
    if condition.modifies.max_hp > 0:
        raise Refusal("modifies: max_hp: a condition can only lower it. Give temporary HP instead.")
    check_text("only_for", condition.only_for)
    for field in ("stops", "ends_on", "powers"):
        if len(set(words := getattr(condition, field))) < len(words):
            raise Refusal(f"{field}: it has the same word twice.")
    _check_powers(condition.powers, limits.POWERS_KNOWN)
    if condition.save:
        check_number("save: against", condition.save.against, 1, 1_000)
        check_text("save: with", condition.save.stat)
    check_guards(condition)
    check_number("stacks", condition.stacks, 1, limits.STACKS)


def check_guards(bearer: Character | Enemy | Condition) -> None:
    for kind in GUARDS:
        for word in getattr(bearer, kind):
            check_name(f"A word in {kind}", word)


def check_known(knower: Character | Enemy) -> None:
    check_number("The number of powers", len(knower.powers), 0, limits.POWERS_KNOWN)
    names = set()
    for known in knower.powers:
        check_number(f"The rank of {known.name}", known.rank, 1, 100)
        if known.name in names:
            raise Refusal(f"{known.name} is known twice.")
        names.add(known.name)


def check_library_references(state: State, since: State | None) -> None:
    """Whatever a power, a condition or a sheet names is there."""
    library = library_of(state)
    moved = since is None or library is not library_of(since)
    if moved or since is None or state.enemies is not since.enemies:
        enemies = {enemy.name for enemy in state.enemies.values()}
        entries: list[Power | Condition | Item] = [
            *state.powers.values(),
            *state.conditions.values(),
            *state.items.values(),
        ]
        conditions = {condition.name for condition in library.conditions.values()}
        powers = {power.name: power for power in state.powers.values()}
        for entry in entries:
            if fault := next(missing_names(entry, powers, conditions, enemies), ""):
                raise Refusal(f"{entry.name}: {fault}")
        check_uses(powers)
    for knower in _knowers(state, None if moved else since):
        for known in knower.powers:
            if (power := library.power(known.name)) is None or power.name != known.name:
                raise Refusal(f"{knower.name}: powers: the library has no power called '{known.name[:60]}'.")


def _knowers(state: State, since: State | None) -> Iterable[Character | Enemy]:
    if since is None or state.characters is not since.characters:
        yield from state.characters.values()
    if since is None or state.enemies is not since.enemies:
        yield from state.enemies.values()


def missing_names(
    entry: Power | Condition | Item, powers: Collection[str], conditions: Collection[str], enemies: Collection[str]
) -> Iterator[str]:
    known = {"power": powers, "condition": conditions, "enemy": enemies}
    for kind, name, place in references(entry):
        if name not in known[kind]:
            yield f"{place}: the {'bestiary' if kind == 'enemy' else 'library'} has no {kind} called '{name}'."


def check_uses(powers: Mapping[str, Power]) -> None:
    """Refuse a power that leads back to itself by `use`, or down too long a chain. `powers` are by name."""
    depths: dict[str, int] = {}

    def depth_of(chain: list[str]) -> int:
        name = chain[-1]
        if name in chain[:-1]:
            raise refusal(chain[chain.index(name) :], "it leads back to itself")
        if name not in depths and len(chain) <= limits.USES_DEEP + 1:
            used = (one for step in powers[name].steps for one in step.powers_used if one in powers)
            depths[name] = max((1 + depth_of([*chain, one]) for one in used), default=0)
        if len(chain) - 1 + depths.get(name, 0) > limits.USES_DEEP:
            raise refusal(chain, f"powers may use each other {limits.USES_DEEP} deep, and this goes deeper")
        return depths[name]

    def refusal(chain: list[str], fault: str) -> Refusal:
        place = next(one.place for one in references(powers[chain[0]]) if one[:2] == ("power", chain[1]))
        return Refusal(f"{chain[0]}: {place}: {fault}: {' → '.join(chain)}.")

    for name in powers:
        depth_of([name])


def _check_word(field: str, word: str, words: Collection[str]) -> None:
    if word not in words:
        raise Refusal(f"{field}: there is no {word[:60]!r}.")


def _check_text_and_tags(entry: Power | Condition) -> None:
    check_text("text", entry.text, limits.NOTES)
    for tag in entry.tags:
        check_name("A tag", tag)


def _check_price(price: Price) -> None:
    for field in price.__struct_fields__:
        if field not in ("checks", "item"):
            check_number(field, getattr(price, field))
    check_number("class", price.checks, 0, 100)
    check_text("item", price.item)


def _check_roll(roll: PowerRoll) -> None:
    _check_word("kind", roll.kind, ROLLS)
    check_number("bonus", roll.bonus, -100, 100)
    check_text("with", roll.stat)
    if "against" in ROLLS[roll.kind].fields:
        check_number("against", roll.against, 1, 1_000)
    elif roll.against:
        raise Refusal("against: an attack is rolled against Evasion, not a number.")
    for field, spelled in (("stat", "with"), ("half", "half"), ("bonus", "bonus"), ("edge", "edge")):
        if getattr(roll, field) and field not in ROLLS[roll.kind].fields:
            takers = (word.noun for word in ROLLS.values() if field in word.fields)
            raise Refusal(f"{spelled}: only {listed(takers, 'or')} has this.")


def _check_range(power: Power) -> None:
    check_number("range", power.range or 0, 0, limits.ZONES)
    if power.area and not TARGETS[power.targets].up_to:
        groups = (targets for targets, word in TARGETS.items() if word.up_to)
        raise Refusal(f"area: there is an area only when the targets are {listed(groups, 'or')}.")


def _check_windup(power: Power) -> None:
    check_number("windup", power.windup, 0, 1_000)
    check_number("broken_by", power.broken_by)
    if power.broken_by and not power.windup:
        raise Refusal("broken_by: only a power with a wind-up can be broken.")
    if power.windup and WHENS[power.when].during_hit:
        raise Refusal("windup: a power that comes during a hit cannot wait.")


def _check_test(test: TargetTest | None) -> None:
    if test is None:
        return
    for field in ("has", "lacks", "tag", "untagged"):
        check_text(field, getattr(test, field))
    check_number("below", test.below, 0, 100)
    check_number("hp", test.hp or 0)
    if test.tag and test.tag == test.untagged:
        raise Refusal(f"untagged: nobody both is and is not tagged {test.tag}.")
    if test.has and test.has == test.lacks:
        raise Refusal(f"lacks: nobody both has and lacks {test.has}.")
    if isinstance(test, StepTest):
        check_number("margin", test.margin, 0, 1_000)
        if isinstance(test.face, int):
            check_number("face", test.face, 0, 20)


def _check_modifier(field: str, amount: int | str, is_flat: bool) -> None:
    if isinstance(amount, int):
        check_bonus(field, amount)
        return
    if is_flat:
        raise Refusal(f"{field}: it is a number, never dice.")
    check_dice(field, amount)
    if parse_dice(amount).labelled:
        raise Refusal(f"{field}: it has a label, and a modifier has no type.")


def _check_powers(names: Sequence[str], most: int) -> None:
    check_number("powers: their number", len(names), 0, most)
    for name in names:
        check_name("powers: a name", name)


def _check_unrolled(steps: Sequence[Step], holder: str) -> None:
    for number, step in enumerate(steps, 1):
        if step.to == "zone":
            raise Refusal(f"step {number}: to: {holder} is aimed at no zone.")
        if step.on != "success":
            raise Refusal(f"step {number}: on: {holder} makes no roll.")
        if step.test and (step.test.face or step.test.margin):
            raise Refusal(f"step {number}: if: {holder} makes no roll.")


def _check_steps(steps: Sequence[Step], during_hit: bool = False) -> None:
    if len(steps) > limits.STEPS:
        raise Refusal(f"steps: the limit is {limits.STEPS}, and this has {len(steps):,}.")
    for number, step in enumerate(steps, 1):
        with within(f"step {number}"):
            _check_step(step)
            if STEPS[step.do].during_hit and not during_hit:
                whens = listed((when for when, word in WHENS.items() if word.during_hit), "or")
                raise Refusal(f"do: '{step.do}' works only during a hit, in a power whose when is {whens}.")


def _check_step(step: Step) -> None:
    _check_word("do", step.do, offered_steps())
    takes = STEPS[step.do].fields
    for field in step.__struct_fields__:
        if getattr(step, field) and field not in ("do", "to", "on", "test", *takes):
            raise Refusal(f"{field}: a step that does '{step.do}' has none.")
        if not getattr(step, field) and takes.get(field):
            raise Refusal(f"{field}: a step that does '{step.do}' needs one.")
    if step.to == "zone" and "condition" not in takes:
        raise Refusal(f"to: only a condition can be put on a zone or ended there, and this step does '{step.do}'.")
    if step.amount:
        _check_amount("amount", step.amount)
    check_number("rounds", step.rounds, 0, 1_000)
    if step.rounds and step.until:
        raise Refusal("until: a condition lasts for rounds, or until a moment, and not both.")
    if "half" in takes and bool(step.amount) == step.half:
        raise Refusal(f"amount: a step that does '{step.do}' has an amount or half, and not both.")
    with within("if"):
        _check_test(step.test)
    _check_powers(step.powers, limits.STEPS)
    for field in ("type", "condition", "clock", "enemy", "power"):
        check_text(field, getattr(step, field))
    check_text("text", step.text, limits.LINE)


def _check_amount(field: str, text: str) -> None:
    with within(field):
        check_text("It", text, limits.DICE_TEXT)
        dice = amount_dice(text, dict.fromkeys(AMOUNT_WORDS, 1), weapon="1d6", dealt=1)
        if dice.labelled:
            raise Refusal("it has a label. Only damage has a type, and each type takes a step of its own.")
        if max(dice.most, -dice.least) > limits.NUMBER:
            raise Refusal(f"it is limited to {limits.NUMBER:,}.")


def _check_always(power: Power) -> None:
    if any(step.do != "apply" for step in power.steps):
        raise Refusal("steps: a power that is always on can only apply conditions.")
    if power.is_aimed and power.targets not in (fixed := targets_for("always")):
        raise Refusal(f"targets: nobody chooses for a power that is always on, so use {listed(fixed, 'or')}.")
    for field in ("roll", "uses", "recharge", "boost", "windup", "most"):
        if getattr(power, field):
            raise Refusal(f"{field}: a power that is always on has none.")
    _check_unrolled(power.steps, "a power that is always on")
    if power.cost != Price():
        raise Refusal("cost: a power that is always on has none.")
