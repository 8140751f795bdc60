"""What must be true of a power or a condition. Each refusal names the field at fault, as a share file spells it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ebbtide import limits
from ebbtide.model.amounts import amount_dice
from ebbtide.model.bounds import check_bonus, check_name, check_number, check_text
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import library_of
from ebbtide.model.names import listed
from ebbtide.model.power import AMOUNT_WORDS, GUARDS, Condition, Power, PowerRoll, Price, Step
from ebbtide.model.power_shapes import targets_for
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
    if power.targets == "other" and not WHENS[power.when].other:
        with_another = (when for when, word in WHENS.items() if word.other)
        raise Refusal(f"targets: there is an 'other' only when it is {listed(with_another, 'or')}.")
    if power.roll:
        with within("roll"):
            _check_roll(power.roll)
    _check_steps(power.steps)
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
        check_bonus(f"modifies: {number}", getattr(condition.modifies, number))
    with within("tick"):
        _check_steps(condition.steps)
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
        entries: list[Power | Condition] = [*state.powers.values(), *state.conditions.values()]
        conditions = {condition.name for condition in library.conditions.values()}
        for entry in entries:
            if fault := next(missing_names(entry, conditions, enemies), ""):
                raise Refusal(f"{entry.name}: {fault}")
    for knower in _knowers(state, None if moved else since):
        for known in knower.powers:
            if (power := library.power(known.name)) is None or power.name != known.name:
                raise Refusal(f"{knower.name}: powers: the library has no power called '{known.name[:60]}'.")


def _knowers(state: State, since: State | None) -> Iterable[Character | Enemy]:
    if since is None or state.characters is not since.characters:
        yield from state.characters.values()
    if since is None or state.enemies is not since.enemies:
        yield from state.enemies.values()


def missing_names(entry: Power | Condition, conditions: set[str], enemies: set[str]) -> Iterator[str]:
    if isinstance(entry, Power) and entry.needs and entry.needs not in conditions:
        yield f"needs: the library has no condition called '{entry.needs}'."
    for number, step in enumerate(entry.steps, 1):
        place = f"{'' if isinstance(entry, Power) else 'tick: '}step {number}"
        if step.condition and step.condition not in conditions:
            yield f"{place}: condition: the library has no condition called '{step.condition}'."
        if step.enemy and step.enemy not in enemies:
            yield f"{place}: enemy: the bestiary has no enemy called '{step.enemy}'."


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
    for field, spelled in (("stat", "with"), ("half", "half"), ("bonus", "bonus")):
        if getattr(roll, field) and field not in ROLLS[roll.kind].fields:
            takers = (word.noun for word in ROLLS.values() if field in word.fields)
            raise Refusal(f"{spelled}: only {listed(takers, 'or')} has this.")


def _check_steps(steps: Sequence[Step]) -> None:
    if len(steps) > limits.STEPS:
        raise Refusal(f"steps: the limit is {limits.STEPS}, and this has {len(steps):,}.")
    for number, step in enumerate(steps, 1):
        with within(f"step {number}"):
            _check_step(step)


def _check_step(step: Step) -> None:
    _check_word("do", step.do, offered_steps())
    takes = STEPS[step.do].fields
    for field in step.__struct_fields__:
        if getattr(step, field) and field not in ("do", "to", *takes):
            raise Refusal(f"{field}: a step that does '{step.do}' has none.")
        if not getattr(step, field) and takes.get(field):
            raise Refusal(f"{field}: a step that does '{step.do}' needs one.")
    if step.amount:
        _check_amount("amount", step.amount)
    check_number("rounds", step.rounds, 0, 1_000)
    if step.rounds and step.until:
        raise Refusal("until: a condition lasts for rounds, or until a moment, and not both.")
    for field in ("type", "condition", "enemy"):
        check_text(field, getattr(step, field))
    check_text("text", step.text, limits.LINE)


def _check_amount(field: str, text: str) -> None:
    with within(field):
        check_text("It", text, limits.DICE_TEXT)
        dice = amount_dice(text, dict.fromkeys(AMOUNT_WORDS, 1))
        if dice.labelled:
            raise Refusal("it has a label. Only damage has a type, and each type takes a step of its own.")
        if max(dice.most, -dice.least) > limits.NUMBER:
            raise Refusal(f"it is limited to {limits.NUMBER:,}.")


def _check_always(power: Power) -> None:
    if any(step.do != "apply" for step in power.steps):
        raise Refusal("steps: a power that is always on can only apply conditions.")
    if power.is_aimed and power.targets not in (fixed := targets_for("always")):
        raise Refusal(f"targets: nobody chooses for a power that is always on, so use {listed(fixed, 'or')}.")
    for field in ("roll", "uses", "recharge", "boost"):
        if getattr(power, field):
            raise Refusal(f"{field}: a power that is always on has none.")
    if power.cost != Price():
        raise Refusal("cost: a power that is always on has none.")
