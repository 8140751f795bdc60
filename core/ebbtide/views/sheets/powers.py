"""Powers and conditions on paper: as cards to cut out, and as lines on a summary or a stat block.

Where a power has an owner, its amounts and rolls are worked out with their numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from ebbtide.model.amounts import named_numbers, numbers_of, worked_out
from ebbtide.model.carrying import worn
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item
from ebbtide.model.library import damage_type, library_of, powers_known
from ebbtide.model.names import listed
from ebbtide.model.power import Condition, Power, PowerRoll, Price, Step
from ebbtide.model.power_words import (
    aim_in_words,
    boost_in_words,
    condition_in_words,
    guards_in_words,
    limits_in_words,
    power_in_words,
    price_in_words,
    roll_in_words,
    steps_in_words,
    when_in_words,
    windup_in_words,
)
from ebbtide.model.quoting import name_in_words
from ebbtide.model.state import State
from ebbtide.model.tiers import as_rated
from ebbtide.model.visible import as_visible, visible_powers
from ebbtide.views.chips import condition_motif, power_motif
from ebbtide.views.common.blocks import INDENT, REST, Block, Boxes, Card, Heading, Row, Sheet, Stack, Style, Text
from ebbtide.views.common.page_parts import band, dotted, grid, masthead, portrait_of, section
from ebbtide.views.player_copies import players_copy, with_players_library
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.items import printed_item

Owner = Character | Enemy
Sheeted = TypeVar("Sheeted", bound=Owner)
_ACROSS = 3
_CARD_HEIGHT = 128
_MOST_USE_BOXES = 10


def power_card(state: State, power: Power, owner: Owner | None = None, rank: int = 1) -> Card:
    power, games = _as_played(as_visible(state, power), as_rated(state.party, owner), rank), state.party.games
    facts = {
        "When": when_in_words(power),
        "Needs": name_in_words(power.needs),
        "Unless": name_in_words(power.unless),
        "Cost": price_in_words(power.cost, games),
        "Limit": limits_in_words(power),
        "Delay": windup_in_words(power),
        "On": aim_in_words(power),
        "Roll": _roll(state, power.roll, owner) if power.roll else "",
    }
    whose = dotted(owner.name if owner else "", f"rank {rank}" * (rank > 1))
    head: Block = Heading(power.name, whose, style="heading", motif=_motif(power))
    blocks = (
        Row((head, portrait_of(owner)), (REST, 15), gap=3) if isinstance(owner, Character) else head,
        *(
            Row((Text(label, "label"), Text(fact)), (30, REST), gap=2, middle=True)
            for label, fact in facts.items()
            if fact
        ),
        Text(steps_in_words(power), "strong"),
        *(Text(words) for words in [boost_in_words(power, games)] if words),
        *(Text(does, "small", lead=f"{name}:") for name, does in _conditions(state, [power])),
        *_described(power),
        *_use_boxes(power),
    )
    return Card(blocks, gap=3)


def condition_card(state: State, condition: Condition) -> Card:
    does = condition_in_words(condition, games=state.party.games) or "A reminder: it changes no number."
    head = Heading(condition.name, "Condition", style="heading", motif=condition_motif(condition) or "apply")
    return Card((head, Text(does, "strong"), *_described(condition)), gap=3)


def cards_sheet(state: State, characters: Sequence[Character] | None = None) -> Sheet:
    """The cards of these characters and of the conditions that they give; with None, of the whole library."""
    state = with_players_library(state)
    library = library_of(state)
    if characters is None:
        every = ((power, 1) for power in sorted(library.powers.values(), key=lambda one: one.name))
        cards = [power_card(state, power) for power, _ in visible_powers(state, every)]
        conditions = sorted(state.conditions.values(), key=lambda one: one.name)
    else:
        known = [(power, one, rank) for one in characters for power, rank in _known(state, one)]
        cards = [power_card(state, *three) for three in known]
        conditions = _conditions_of(state, (power for power, _, _ in known))
    return _to_cut_out(state, "Power cards", [*cards, *(condition_card(state, one) for one in conditions)])


def item_cards_sheet(state: State, items: Iterable[Item]) -> Sheet:
    """Return cards to hand over as these items are found or bought."""
    state = with_players_library(state)
    cards = [printed_item(state, players_copy(state, one), priced=False) for one in items]
    return _to_cut_out(state, "Item cards", cards, ", and keep each card until it is found or bought")


def _to_cut_out(state: State, title: str, cards: Iterable[Card], then: str = "") -> Sheet:
    cells: list[Block] = [replace(card, least=_CARD_HEIGHT) for card in cards]
    cells += [Text()] * (-len(cells) % _ACROSS)
    rows = tuple(Row(tuple(cells[first : first + _ACROSS]), gap=8) for first in range(0, len(cells), _ACROSS))
    head = masthead(state, title, f"Cut between the frames{then}")
    return sheet(state, title, (head, Stack(rows, gap=8)), most_zoom=1)


def without_enemies_powers(state: State) -> State:
    """Return the campaign without the powers that enemies know, and the conditions that only those give."""
    names = {known.name for enemy in state.enemies.values() for known in enemy.powers}
    powers = {key: power for key, power in state.powers.items() if power.name not in names}
    theirs = _conditions_of(state, (power for power in state.powers.values() if power.name in names))
    ours = _conditions_of(state, powers.values())
    conditions = {key: one for key, one in state.conditions.items() if one in ours or one not in theirs}
    return replace(state, powers=powers, conditions=conditions)


def powers_section(state: State, character: Character, blank: bool) -> list[Block]:
    rows: list[tuple[Block, Block]] = []
    for power, rank in _known(state, character):
        used = character.used.get(power.name)
        boxes = _use_boxes(power, 0 if blank or not used else used.times)
        name: Block = Text(lead=power.name, aside=f"rank {rank}" if rank > 1 else "", motif=_motif(power))
        if boxes:
            name = Row((name, *boxes), (REST, 9 if power.uses and power.uses.count == 1 else 44), gap=2, middle=True)
        rows.append((name, _with_own_text(_sentence(state, power, character, rank), power, "rule")))
    if not rows:
        return []
    for one in _conditions_of(state, (power for power, _ in _known(state, character))):
        if (does := _with_own_text(condition_in_words(one, games=state.party.games), one, "rule")).text:
            rows.append((Text(one.name, motif=condition_motif(one) or "apply"), does))
    return [band(section("Powers", grid(rows, (INDENT - 6, REST), padding=1)), pitch=0)]


def _known(state: State, owner: Owner) -> list[tuple[Power, int]]:
    return visible_powers(state, powers_known(state, owner))


def power_lines(state: State, owner: Owner) -> Iterator[Text]:
    known = _known(state, owner)
    for power, rank in known:
        words = _with_own_text(
            _sentence(state, power, owner, rank), power, "body" if isinstance(owner, Enemy) else "rule"
        )
        yield replace(words, lead=power.name, motif=_motif(power))
    for one in _conditions_of(state, (power for power, _ in known)):
        if (does := _with_own_text(condition_in_words(one, games=state.party.games), one, "small")).text:
            yield replace(does, lead=f"{one.name}:")


def ownerless_lines(state: State, names: Iterable[str]) -> Iterator[Text]:
    """Yield these traps or hazards of the library in full, and then the conditions that they give."""
    powers = list(filter(None, map(library_of(state).power, names)))
    for power in powers:
        words = _with_own_text(power_in_words(power, state.party.games), power, "body")
        yield replace(words, lead=power.name, motif="hazards")
    yield from (Text(does, "small", lead=f"{name}:") for name, does in _conditions(state, powers))


def hazard_remarks(state: State, name: str) -> Iterator[Text]:
    """Yield what a library hazard's own sentence leaves out: its text, the powers that it uses, and conditions."""
    if power := library_of(state).power(name):
        yield from _described(power)
        yield from ownerless_lines(state, dict.fromkeys(used for step in power.steps for used in step.powers_used))
        yield from (Text(does, "small", lead=f"{name}:") for name, does in _conditions(state, [power]))


def condition_lines(state: State, names: Iterable[str]) -> Iterator[Text]:
    for one in filter(None, map(library_of(state).condition, names)):
        words = _with_own_text(condition_in_words(one, games=state.party.games), one, "body")
        yield replace(words, lead=one.name, motif=condition_motif(one) or "apply")


def _with_own_text(rule: str, entry: Power | Condition, style: Style) -> Text:
    """Return what it does, and then in italics what the GM wrote of it."""
    words = f"{rule} {' '.join(entry.text.split())}".strip()
    return Text(words, style, stresses=((len(rule), len(words), "italic"),) if words != rule else ())


def guard_lines(state: State, owner: Owner) -> Iterator[Text]:
    if guards := guards_in_words(owner):
        yield Text(f"{guards}.")
    if names := [one.name for one in _own_auras(state, owner) if any(_figures([one]))]:
        yield Text(f"The figures here count {listed(names)}.", "small")


def with_auras(state: State, owner: Sheeted) -> Sheeted:
    """What their own `always` powers and worn items add is in every roll, so it is in the printed figures."""
    accuracy, evasion, armor = _figures(_own_auras(state, owner))
    own: Any = owner.tidal if isinstance(owner, Character) else owner
    own = replace(own, accuracy=own.accuracy + accuracy, evasion=own.evasion + evasion, armor=max(0, own.armor + armor))
    return replace(owner, tidal=own) if isinstance(owner, Character) else cast(Sheeted, own)


def _own_auras(state: State, owner: Owner) -> list[Condition]:
    always = (power for power, _ in powers_known(state, owner) if power.when == "always" and not power.needs)
    steps = (step for power in always for step in power.steps if power.targets != "enemies" or step.to == "self")
    immune = set(map(damage_type, owner.immune))
    library = library_of(state)
    on_them = (*_applied(state, steps), *filter(None, map(library.condition, worn(library, owner.items))))
    return [one for one in {one.id: one for one in on_them}.values() if damage_type(one.name) not in immune]


def _figures(conditions: Sequence[Condition]) -> tuple[int, int, int]:
    """An attack is a check too."""
    added = [one.modifies for one in conditions if not one.scope]
    return (
        sum(one.flat("accuracy") + one.flat("checks") for one in added),
        sum(one.evasion for one in added),
        sum(one.armor for one in added),
    )


def _sentence(state: State, power: Power, owner: Owner, rank: int) -> str:
    words = power_in_words(_as_played(power, as_rated(state.party, owner), rank), state.party.games)
    if power.roll is None:
        return words
    return words.replace(f"{roll_in_words(power.roll, state.party.games)}.", f"{_roll(state, power.roll, owner)}.", 1)


def _roll(state: State, roll: PowerRoll, owner: Owner | None) -> str:
    """`Attack (d20+7)` has the power's own bonus in it."""
    if isinstance(owner, Character):
        for game in views_of(state):
            if dice := game.power_roll(with_auras(state, owner), roll):
                return f"{roll_in_words(replace(roll, bonus=0))} ({dice})"
    return roll_in_words(roll, state.party.games)


def _as_played(power: Power, owner: Owner | None, rank: int) -> Power:
    if owner is None:
        return power
    numbers = numbers_of(owner if isinstance(owner, Character) else None, rank)

    def played(amount: str) -> str:
        return worked_out(amount, numbers) if named_numbers(amount, numbers) else amount

    power = replace(power, steps=tuple(replace(step, amount=played(step.amount)) for step in power.steps))
    if isinstance(owner, Enemy):
        return replace(power, cost=Price(hp=power.cost.hp), boost=None)
    return replace(power, boost=power.boost and replace(power.boost, adds=played(power.boost.adds)))


def _conditions_of(state: State, powers: Iterable[Power]) -> list[Condition]:
    return _applied(state, (step for power in powers for step in power.steps))


def _applied(state: State, steps: Iterable[Step]) -> list[Condition]:
    names = dict.fromkeys(step.condition for step in steps if step.do in ("apply", "stack"))
    return [condition for name in names if (condition := library_of(state).condition(name))]


def _conditions(state: State, powers: Iterable[Power]) -> list[tuple[str, str]]:
    """What each condition that they give does, so that the page can be played without the library."""
    return [
        (one.name, does)
        for one in _conditions_of(state, powers)
        if (does := condition_in_words(one, games=state.party.games))
    ]


def _motif(power: Power) -> str:
    return power_motif(power) or "powers"


def _described(entry: Power | Condition) -> list[Text]:
    return [Text(entry.text.strip(), "small")] if entry.text.strip() else []


def _use_boxes(power: Power, used: int = 0) -> list[Block]:
    if not power.uses or power.uses.per == "round" or power.uses.count > _MOST_USE_BOXES:
        return []
    return [Boxes(power.uses.count, min(used, power.uses.count), size=7)]
