"""A raid boss's attacks on the pools."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ebbtide.loading.standing import hidden_by
from ebbtide.model.enemy import Drain
from ebbtide.model.fight import Foe
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import D20_OPTIONS, give_to_d20s
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANT, must_stand, present, untargetable
from ebbtide.rules.powers.usage import use

MOVES = Moves("Actions")


def drains_of(state: State, who: int) -> tuple[Drain, ...]:
    foe = state.find(who)
    return state.fight.bestiary[foe.enemy].drains if state.fight and isinstance(foe, Foe) else ()


def drain_in_words(drain: Drain) -> str:
    """`1d4 Focus from everyone, Spirit save 15, heals`."""
    pool = {"highest": "from the highest pool of", "all": "from every pool of"}.get(
        drain.pool, f"{drain.pool.title()} from"
    )
    whom = {"one": "one", "chosen": "those chosen", "everyone": "everyone"}[drain.targets]
    rating = "" if drain.save_with == "none" else f"{drain.save_with.title()} "
    return (
        f"{drain.amount} {pool} {whom}"
        + (f", {rating}save {drain.save}" if drain.save else "")
        + (", heals" if drain.heals else "")
    )


def _drains(state: State, args: Args) -> list[Option]:
    return [
        Positional(index, one.name, drain_in_words(one))
        for index, one in enumerate(drains_of(state, args.get("who", 0)))
    ]


def _can_drain(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    if not drains_of(table.state, who):
        raise Refusal(f"{table[who].name} has no drain. Write one for it in the bestiary.")


def _has_a_save(state: State, args: Args) -> bool:
    index = args.get("index", 0)
    return isinstance(index, int) and any(one.save for one in drains_of(state, args.get("who", 0))[index : index + 1])


_VICTIMS = Pick(name="victims", label="From whom?", options=present, noun="character", many=ANY_NUMBER, optional=True)


@MOVES.add(
    "drain",
    "Drain",
    Pick(name="index", label="Which drain?", options=_drains, noun="drain", default=0),
    _VICTIMS,
    *(replace(option, applies=_has_a_save) for option in D20_OPTIONS),
    actor=COMBATANT,
    ready=_can_drain,
    suits=lambda state, who: bool(drains_of(state, who)),
    aliases=("drains",),
    key="X",
)
def use_drain(table: MoveContext, who: int, index: int, victims: tuple[int, ...] = (), **d20: Any) -> None:
    give_to_d20s(table, **d20)
    drain = drains_of(table.state, who)[index]
    table.title = f"{table[who].name} uses {drain.name}"
    hidden = partial(hidden_by, table.state, table[who])
    if not victims and drain.targets == "everyone":
        victims = tuple(character.id for character in table.state.in_play if character.hp and not hidden(character))
    elif not victims:
        how_many = (1, 1) if drain.targets == "one" else ANY_NUMBER
        victims = replace(_VICTIMS, many=how_many).ask(table.ask, table.state, {})
    if drain.targets == "one" and len(victims) > 1:
        raise Refusal(f"{drain.name} takes from one character.")
    for victim in map(table.__getitem__, victims):
        if reason := untargetable(victim.name, hidden(victim)):
            raise Refusal(reason)
    with playing(table) as host:
        use(host, who, host[who].sheet.drains[index], victims)
