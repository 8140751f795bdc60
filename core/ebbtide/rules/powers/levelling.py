"""Raising a character's Tier, with the new maxima and the power that it offers."""

from collections.abc import Iterator
from functools import partial

from ebbtide.model.library import powers_known
from ebbtide.model.state import State
from ebbtide.model.value import read
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Maximum
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Choice, Option, Typed
from ebbtide.refusal import Refusal
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.powers.teaching import teach

MOVES = Moves("Roster")


def _unknown(state: State, who: int) -> Iterator[Option]:
    known = {power.id for power, _ in powers_known(state, state.characters[who])} if who in state.characters else ()
    for power in sorted(state.powers.values(), key=lambda power: power.name):
        if power.id not in known:
            yield Option(power.id, power.name)


def _learnable(state: State, args: Args) -> list[Option]:
    return list(_unknown(state, args.get("who", 0)))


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
    tier = table.character(who).tier + 1
    table.title = f"{table[who].name} reaches Tier {tier}"
    table.edit(who, tier=tier)
    maxima = [Maximum("hp", "HP", ("hp",), ("max_hp",))]
    maxima += [maximum for game in table.games for maximum in game.maxima(table, tier)]
    changes = table.ask.each(maxima, partial(_raise, table, who))
    table.announce(who, f"reaches Tier {tier}.", " · ".join(filter(None, changes)))
    if options := tuple(_unknown(table.state, who)):
        choice = Choice(label="Learn a power?", who=who, word="learn", options=(Option(0, "None"), *options), default=0)
        if power := table.ask(choice):
            teach(table, power, who)


def _raise(table: MoveContext, who: int, maximum: Maximum) -> str:
    had, label = read(table[who], maximum.most), f"Max {maximum.name}"

    def parse(text: str) -> int:
        most = Number(name=maximum.word, label=label).parse(text, table.state)
        if most < had:
            raise Refusal(f"{label} is {had} already, and a new Tier does not lower it.")
        return most

    most = table.ask(Typed(label=label, who=who, word=maximum.word, detail=maximum.hint, parse=parse, default=str(had)))
    table.write(who, maximum.most, most)
    table.write(who, maximum.now, read(table[who], maximum.now) + most - had)
    return f"{label} {had} → {most}" if most != had else ""
