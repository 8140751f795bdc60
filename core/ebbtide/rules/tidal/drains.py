"""A raid boss's attacks on the pools."""

from msgspec.structs import replace

from ebbtide.model.enemy import Drain
from ebbtide.model.fight import Foe
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANT, must_stand, present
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


_VICTIMS = Pick(name="victims", label="From whom?", options=present, noun="character", many=ANY_NUMBER, optional=True)


@MOVES.add(
    "drain",
    "Drain",
    Pick(name="index", label="Which drain?", options=_drains, noun="drain", default=0),
    _VICTIMS,
    actor=COMBATANT,
    ready=_can_drain,
    suits=lambda state, who: bool(drains_of(state, who)),
    aliases=("drains",),
    key="X",
)
def use_drain(table: MoveContext, who: int, index: int, victims: tuple[int, ...] = ()) -> None:
    drain = drains_of(table.state, who)[index]
    table.title = f"{table[who].name} uses {drain.name}"
    if not victims and drain.targets == "everyone":
        victims = tuple(character.id for character in table.state.in_play if character.hp)
    elif not victims:
        how_many = (1, 1) if drain.targets == "one" else ANY_NUMBER
        victims = replace(_VICTIMS, many=how_many).ask(table.ask, table.state, {})
    if drain.targets == "one" and len(victims) > 1:
        raise Refusal(f"{drain.name} takes from one character.")
    with playing(table) as host:
        use(host, who, host[who].sheet.drains[index], victims)
