"""An item's whole sentence, which ends in those of its own power and condition: `Used up. Use: Self. Heal 1d6.`"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.item import Item, ItemPrice
from ebbtide.model.item_words import item_in_words
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.quoting import stands_bare
from ebbtide.model.sentences.clauses import Fault, names_in
from ebbtide.model.sentences.reading import read_sentence
from ebbtide.model.state import State
from ebbtide.model.vocabulary import ITEM_FIELDS

# These begin the sentence of a power or a condition that has the item's name.
OWN_PART = re.compile(r"\b(use|when used|worn|while worn)\s*:", re.IGNORECASE)
_NEARLY = 0.75


class WholeItem(NamedTuple):
    """One of its `parts` that the library lacks has the id 0."""

    item: Item
    parts: list[Power | Condition]
    faults: list[Fault]


def own_parts(state: State, item: Item) -> list[Power | Condition]:
    """Return its first power and its first condition, where they have its name and say something."""
    library = library_of(state)
    power = library.power(item.name) if item.powers[:1] == (item.name,) else None
    condition = library.condition(item.name) if item.conditions[:1] == (item.name,) else None
    return [one for one in (power, condition) if one and one.id > 0 and entry_in_words(one, state.party.games)]


def whole_in_words(state: State, item: Item) -> str:
    games, parts = state.party.games, own_parts(state, item)
    for part in parts:
        field = _field_for(part)
        item = replace(item, **{field: getattr(item, field)[1:]})
    said = (f"{'Use' if isinstance(one, Power) else 'While worn'}: {entry_in_words(one, games)}" for one in parts)
    return " ".join(filter(None, (item_in_words(item, games), *said)))


def sections(state: State, text: str, item: Item) -> Iterator[tuple[int, str, Any]]:
    """Yield where each part of the text starts, its words, and the entry that they are about."""
    library, labels = library_of(state), list(OWN_PART.finditer(text))
    ends = [*(label.start() for label in labels), len(text)]
    yield 0, text[: ends[0]], item
    for label, end in zip(labels, ends[1:], strict=True):
        power, condition = library.power(item.name), library.condition(item.name)
        about = power or Power(0, item.name) if "use" in label[1].lower() else condition or Condition(0, item.name)
        yield label.end(), text[label.end() : end], about


def read_whole(state: State, text: str, over: Item) -> WholeItem:
    return _read_as_it_stands(state, put_in_order(state, text, over), over)


def put_in_order(state: State, text: str, over: Item) -> str:
    """Return a text with the item's own sentences first, and a label before the rest: `Heals 1d6. Used up.`

    One that can be read as it stands, or cannot be read either way, is returned as it is.
    """
    if len(text) > limits.SENTENCE:
        return text
    reading = partial(read_sentence, over=Item(0, over.name), names=names_in(state), games=state.party.games)
    sentences = re.split(r"(?<=\.)\s+", text.strip().removesuffix(".") + ".")
    item, _, faults = _read_as_it_stands(state, text, over)
    # A power has its cost first, so one at the very end is the item's price and not a charge for each use.
    ends_in_its_price = item.price == ItemPrice() != reading(sentences[-1]).entry.price
    if not faults and not ends_in_its_price:
        return text
    own = [one for one in sentences if not reading(one).faults]
    head, rest = " ".join(own), " ".join(one for one in sentences if one not in own)
    label = "" if OWN_PART.match(rest) else "Use: " if reading(head).entry.runs_out else "While worn: "
    ordered = f"{head} {label}{rest}"
    return text if _read_as_it_stands(state, ordered, over).faults else ordered


def without_description(state: State, text: str, over: Item) -> tuple[str, str]:
    """Return a text without the sentences that only describe the item, and those: `A key.`, `Opens the vault.`

    One with a number, or that opens as a rule does or nearly, stays to be read or refused.
    """
    if len(text) > limits.SENTENCE or not read_whole(state, text, over).faults:
        return text, ""
    label = OWN_PART.search(text)
    head, tail = (text[: label.start()], text[label.start() :]) if label else (text, "")
    openings = [way.partition("{")[0].strip() for one in ITEM_FIELDS.values() for way in (one.sentence, *one.also)]

    def describes(sentence: str) -> bool:
        if re.search(r"\d|\b(dis)?advantage\b", sentence) or not read_whole(state, sentence, over).faults:
            return False
        words = re.findall(r"[\w'’-]+", sentence) or [""]
        starts = ((" ".join(words[: len(one.split())]).lower(), one.lower()) for one in openings if one)
        is_a_slip = any(SequenceMatcher(None, *pair).ratio() > _NEARLY for pair in starts)
        return not is_a_slip and (words[0].lower() in ("a", "an", "the", "it") or stands_bare(words[0]))

    sentences = re.split(r"(?<=[.!?])\s+", head.strip())
    prose = [one for one in sentences if describes(one)]
    return " ".join([*(one for one in sentences if one not in prose), tail]), " ".join(prose)


def _read_as_it_stands(state: State, text: str, over: Item) -> WholeItem:
    names, games = names_in(state), state.party.games
    (_, head, _), *rest = sections(state, text, over)
    item, faults = read_sentence(head, over, names, games)
    parts: list[Power | Condition] = []
    for start, words, about in rest:
        field, end = _field_for(about), start + len(words)
        part, found = read_sentence(words, about, names, games)
        faults += (Fault(one.start + start, one.end + start, one.message) for one in found)
        if any(type(one) is type(part) for one in parts):
            faults.append(Fault(start, end, f"An item has one {field[:-1]} of its own. Join the two."))
        elif about.id and part != about and about.name not in getattr(over, field):
            taken = f"The library has another {field[:-1]} called {about.name}. Rename one of them, or delete that."
            faults.append(Fault(start, end, taken))
        parts.append(part)
        item = replace(item, **{field: tuple(dict.fromkeys((part.name, *getattr(item, field))))})
    return WholeItem(item, parts, faults)


def _field_for(part: Power | Condition) -> str:
    return "powers" if isinstance(part, Power) else "conditions"
