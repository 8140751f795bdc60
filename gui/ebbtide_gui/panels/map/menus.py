"""Menus of the library's terrain, traps and hazards."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import condition_in_words, power_in_words
from ebbtide_gui.widgets.buttons import Menu


def tick(menu: Menu, text: str, ticked: bool, on_pick: Callable[[], object], tip: str = "") -> None:
    action = menu.add(text, on_pick, tip=tip)
    action.setCheckable(True)
    action.setChecked(ticked)


def offer_entries(
    menu: Menu, entries: Sequence[Power | Condition], tag: str, chosen: Collection[str], toggle: Callable[[str], object]
) -> None:
    """List those that have the tag or are chosen, with the rest of the library one step further in."""
    rest = [one for one in entries if tag not in one.tags and one.name not in chosen]
    names = {one.name for one in rest}

    def add(to: Menu, entry: Power | Condition) -> None:
        words = power_in_words(entry) if isinstance(entry, Power) else condition_in_words(entry)
        tick(to, entry.name, entry.name in chosen, partial(toggle, entry.name), words or entry.text)

    for entry in entries:
        if entry.name not in names:
            add(menu, entry)
    if rest:
        more = menu.submenu("Others in the library")
        for entry in rest:
            add(more, entry)
