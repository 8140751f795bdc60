"""Raising a character's Tier, with the new maxima and the power that it offers."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import copies_of, library_of, powers_known
from ebbtide.model.names import some
from ebbtide.model.power import Power
from ebbtide.model.power_words import power_in_words
from ebbtide.model.recalling import recalled
from ebbtide.model.state import State
from ebbtide.model.tiers import has_own_tiers
from ebbtide.model.value import read
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Maximum
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Choice, Option, Typed
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import bring_in
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.powers.teaching import teach

MOVES = Moves("Roster")
# The catalogue's tag for a power that is meant for enemies.
ENEMY_TAG = "enemy"


def _unknown(state: State, who: int) -> list[Power]:
    known = {power.id for power, _ in powers_known(state, state.characters[who])} if who in state.characters else ()
    return sorted((power for power in state.powers.values() if power.id not in known), key=lambda power: power.name)


def worth_offering(state: State, who: int) -> list[Power]:
    """Return the library's powers that they lack, but for those that only enemies know or are meant to."""
    ours = _names_known(state.characters)
    known_to_enemies = map(library_of(state).power, _names_known(state.enemies))
    theirs = copies_of(state, filter(None, known_to_enemies))
    return [
        power
        for power in _unknown(state, who)
        if power.name in ours or not (power.name in theirs or ENEMY_TAG in power.tags)
    ]


@recalled
def _names_known(sheets: Mapping[int, Character | Enemy]) -> set[str]:
    return {known.name for one in sheets.values() for known in one.powers}


def _options(state: State, powers: Iterable[Power]) -> list[Option]:
    return [Option(power.id, power.name, power_in_words(power, state.party.games)) for power in powers]


def _learnable(state: State, args: Args) -> list[Option]:
    """A line may name any power, even one that is not offered."""
    return [Option(power.id, power.name) for power in _unknown(state, args.get("who", 0))]


def new_maximum(word: str, name: str) -> Number:
    """The word that answers for a maximum ahead of time, as in `Ana level up hp 24`."""
    return Number(name=word, keyword=word, label=f"New Max {name}", only=("level up",))


OFFERS = (
    new_maximum("hp", "HP"),
    Pick(
        name="learn",
        keyword="learn",
        label="A power to learn",
        options=_learnable,
        noun="new power",
        only=("level up",),
    ),
)


@MOVES.add("level up", "Level up", actor=CHARACTER, aliases=("levels up",), yields=True)
def level_up(table: MoveContext, who: int) -> None:
    """What a maximum gains, they have at once. A maximum that is left alone stays."""
    _raise_tier(table, who)
    named = table.state.powers.get(table.ask.ahead("learn", who))
    if options := _options(table.state, [named] if named else worth_offering(table.state, who)):
        choice = Choice(label="Learn a power?", who=who, word="learn", options=(Option(0, "None"), *options), default=0)
        if power := table.ask(choice):
            teach(table, power, who)


@MOVES.add("level up together", "Level up the party", typed=False)
def level_up_together(
    table: MoveContext, maxima: Mapping[int, Mapping[str, int]], learn: Mapping[int, str], arriving: dict[str, Any]
) -> None:
    """Level up each character in `maxima`, which has their new ones by word. `learn` names their new powers.

    `arriving` are the arguments of `bring in`, if any of those powers is not in the library yet.
    """
    for who, given in maxima.items():
        _raise_tier(table, who, given)
    if arriving:
        bring_in(table, **arriving)
    for who, name in learn.items():
        if not (power := library_of(table.state).power(name)):
            raise Refusal(f"{name} is no longer in the library.")
        teach(table, power.id, who)
    table.title = f"Level up {some([table[who].name for who in maxima], 3)}"


def _maxima(table: MoveContext, tier: int) -> list[Maximum]:
    return [
        Maximum("hp", "HP", ("hp",), ("max_hp",)),
        *(one for game in table.games for one in game.maxima(table, tier)),
    ]


def _raise_tier(table: MoveContext, who: int, given: Mapping[str, int] | None = None) -> None:
    """Raise their Tier and their maxima, which are asked for unless they are `given`."""
    tier = table.character(who).tier + 1
    rises = f"reaches Tier {tier}" if has_own_tiers(table.party) else "levels up"
    table.title = f"{table[who].name} {rises}"
    table.edit(who, tier=tier)
    changes = table.ask.each(_maxima(table, tier), partial(_raise, table, who, given))
    table.announce(who, f"{rises}.", " · ".join(filter(None, changes)))


def _raise(table: MoveContext, who: int, given: Mapping[str, int] | None, maximum: Maximum) -> str:
    had, label = read(table[who], maximum.most), f"Max {maximum.name}"

    def parse(text: str) -> int:
        most = Number(name=maximum.word, label=label).parse(text, table.state)
        if most < had:
            raise Refusal(f"{label} is {had} already, and a new Tier does not lower it.")
        return most

    question = Typed(label=label, who=who, word=maximum.word, detail=maximum.hint, parse=parse, default=str(had))
    most = table.ask(question) if given is None else parse(str(given.get(maximum.word, had)))
    table.write(who, maximum.most, most)
    table.write(who, maximum.now, read(table[who], maximum.now) + most - had)
    return f"{label} {had} → {most}" if most != had else ""
