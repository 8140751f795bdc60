"""Naming an enemy in a line, and making one that the bestiary lacks."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from ebbtide.model.bounds import check_name
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.listing import Listing
from ebbtide.moves.params import Amount, Args, Number, Pick, kept_while
from ebbtide.moves.questions import Offer, Option, Typed
from ebbtide.moves.words import EXACT, FILLERS, Word, did_you_mean, mentions, spelled
from ebbtide.refusal import Refusal

# After `add`, these begin other moves.
_OTHER_MOVES = ("new", "encounter")
_HP = Number(name="hp", label="How many HP?", least=1, default=Enemy(0, "").hp)
_DAMAGE = Amount(name="damage", label="How much damage?", default=Attack().damage)


@kept_while("enemies")
def bestiary(state: State, args: Args) -> list[Option]:
    return [
        Option(enemy.id, enemy.name, f"{enemy.role.title()} · {enemy.hp} HP")
        for _, enemy in sorted(state.enemies.items())
    ]


class _Enemy(Pick, frozen=True, kw_only=True):
    """An enemy's id, or else the name that was typed, for `made_if_new`."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        found = mentions(words, self.options(state, args))
        rest = takewhile(lambda word: word.plain not in keywords and not word.plain[:1].isdigit(), words[1:])
        name = words[:1] if words[0].quoted else [words[0], *rest]
        # `Tithe Guard` only begins like Tithe Collector.
        goes_on = found and found[0].length < len(name) and name[found[0].length].plain not in FILLERS
        is_known = found and (found[0].closeness == EXACT or not goes_on)
        if is_known or words[0].plain in _OTHER_MOVES or not words[0].plain[:1].isalpha():
            return super().read(words, state, args, keywords)
        return spelled(name), len(name)

    def check(self, value: Any, state: State, args: Args) -> None:
        if isinstance(value, str):
            check_name("A name", value)
        else:
            super().check(value, state, args)


ENEMY = _Enemy(name="enemy", label="Which enemy?", options=bestiary, noun="enemy", none="The bestiary is empty.")


def made_if_new(table: MoveContext, enemy: int | str, may_be_made: bool = True) -> int:
    """Return the enemy's id. For a name that the bestiary lacks, offer to make it, and refuse if that is declined."""
    if isinstance(enemy, int):
        return enemy
    near = did_you_mean(enemy, Listing.of(bestiary(table.state, {})))
    unknown = f"There is no enemy called '{enemy[:60]}'.{near}"
    if not (may_be_made and table.ask.offer(Offer(label=f"Make {enemy}, for the bestiary", detail=unknown))):
        raise Refusal(unknown)
    hp, damage = table.ask.each((_HP, _DAMAGE), partial(_typed, table))
    table.put(made := Enemy(table.new_id(), enemy, hp=hp, attacks=(Attack(damage=str(damage)),)))
    table.say(0, f"New enemy: {enemy}.")
    return made.id


def _typed(table: MoveContext, param: Number | Amount) -> Any:
    return table.ask(
        Typed(label=param.label, parse=partial(param.parse, state=table.state), default=str(param.default))
    )
