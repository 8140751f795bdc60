"""An item as a sentence: `Costs 3 Prism. Casts Spark. 2 charges a Long Rest.`"""

from collections.abc import Collection, Iterable

from ebbtide.model.item import Find, Item, WeaponDice
from ebbtide.model.library import library_of
from ebbtide.model.names import counted, listed
from ebbtide.model.power_words import PERIOD, condition_in_words, power_in_words
from ebbtide.model.prices import cost_in_words
from ebbtide.model.quoting import name_in_words, quoted_name
from ebbtide.model.state import GAME_KEYS, State
from ebbtide.model.vocabulary import ITEM_FIELDS

_PLAIN_DICE = frozenset("0123456789d+-")


def item_in_words(item: Item, games: Collection[str] = GAME_KEYS) -> str:
    """Return the sentence that reads back as this item. One that does nothing and has no price has none."""
    cost = cost_in_words(item.price, games)
    sentences = [
        cost and ITEM_FIELDS["price"].said(coins=cost),
        weapon_in_words(item.weapon) if item.weapon else "",
        item.conditions and ITEM_FIELDS["conditions"].said(worn=listed(map(name_in_words, item.conditions))),
        item.powers and ITEM_FIELDS["powers"].said(cast=listed(map(name_in_words, item.powers))),
        supply_in_words(item),
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def weapon_in_words(weapon: WeaponDice) -> str:
    is_plain = _PLAIN_DICE.issuperset(weapon.damage) and weapon.damage[0].isdigit()
    dice = weapon.damage if is_plain else quoted_name(weapon.damage)
    reach = f"at range {weapon.range}" * bool(weapon.range)
    return ITEM_FIELDS["weapon"].said(dice=dice, type=name_in_words(weapon.type), reach=reach)


def supply_in_words(item: Item) -> str:
    """Say how it runs out, if it does."""
    if not item.charges:
        return ITEM_FIELDS["used_up"].sentence * item.used_up
    words = ITEM_FIELDS["charges"].said(count=item.charges.count, per=PERIOD[item.charges.per])
    return words.replace("charges", "charge") if item.charges.count == 1 else words


def what_it_does(state: State, item: Item) -> list[str]:
    """Return a line for each thing that it does, with its powers and conditions spelled out, as a card needs."""
    library, games = library_of(state), state.party.games
    lines = [f"{weapon_in_words(item.weapon)}."] if item.weapon else []
    for condition in filter(None, map(library.condition, item.conditions)):
        does = condition_in_words(condition, games=games) or condition.text
        lines.append(_under(condition.name, item, "While worn", does or f"{condition.name}."))
    for power in filter(None, map(library.power, item.powers)):
        lines.append(_under(power.name, item, "Use", power_in_words(power, games) or power.text))
    return [*lines, f"{supply_in_words(item)}."] if item.runs_out else lines


def _under(name: str, item: Item, usual: str, does: str) -> str:
    return f"{usual if name == item.name else name}: {does}"


def treasure_in_words(treasure: Iterable[Find]) -> str:
    """`2d6 Common, Pearl Ring and a roll on Wreckage`."""
    return listed(map(_find_in_words, treasure))


def _find_in_words(find: Find) -> str:
    if not find.is_table:
        return find.name if find.count == "1" else f"{find.count} {find.name}"
    rolls = counted(int(find.count), "roll") if find.count.isdigit() else f"{find.count} rolls"
    return f"{'a roll' if find.count == '1' else rolls} on {find.name}"
