"""The move that casts a known power."""

from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine import actions
from ebbtide.engine.fighter import Casting
from ebbtide.loading.standing import fighter_of, powers_at_hand
from ebbtide.model.character import Character
from ebbtide.model.power import CAST_BY_CHOICE, Power
from ebbtide.model.power_words import price_in_words
from ebbtide.model.state import State
from ebbtide.model.vocabulary import WHENS
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, flag
from ebbtide.moves.questions import Option
from ebbtide.narration.phrases import aimed_at
from ebbtide.refusal import Refusal
from ebbtide.rules.common import aiming
from ebbtide.rules.common.d20_options import D20_OPTIONS, give_to_d20s
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANT, combatants, must_stand
from ebbtide.rules.powers.usage import casting_named, check_affordable, unready

MOVES = Moves("Actions")


def _known(state: State, args: Args) -> list[Option]:
    """By name, which a waiting cast can hold on to while the list changes."""
    owner = state.find(args.get("who", 0))
    if owner is None:
        return []
    options, fighter = [], fighter_of(state, owner)
    for power, _ in powers_at_hand(state, owner):
        by_itself = f"{power.name} is not cast. {WHENS[power.when].name}, it happens by itself."
        barred = unready(casting_named(fighter, power.name)) if power.when in CAST_BY_CHOICE else by_itself
        cost = price_in_words(power.cost, state.party.games) if isinstance(owner, Character) else ""
        options.append(Option(power.name, power.name, cost, barred))
    return options


def _named(state: State, args: Args) -> tuple[Power, int] | None:
    owner = state.find(args.get("who", 0))
    known = powers_at_hand(state, owner) if owner else []
    return next((pair for pair in known if pair[0].name == args.get("power")), None)


def _rolls(state: State, args: Args, kind: str) -> bool:
    named = _named(state, args)
    return bool(named and named[0].roll and named[0].roll.kind == kind and args["who"] in state.characters)


def _has_a_d20(state: State, args: Args) -> bool:
    named = _named(state, args)
    return bool(named and (named[0].roll or any(step.power or step.powers for step in named[0].steps)))


def _has_boost(state: State, args: Args) -> bool:
    named = _named(state, args)
    return bool(named and named[0].boost and args["who"] in state.characters)


def _casts(state: State, who: int) -> bool:
    owner = state.find(who)
    return owner is not None and any(power.when in CAST_BY_CHOICE for power, _ in powers_at_hand(state, owner))


def _can_cast(table: MoveContext, who: int) -> None:
    must_stand(table, who)
    if not powers_at_hand(table.state, table[who]):
        raise Refusal(f"{table[who].name} knows no power. Teach them one from the Library.")


@MOVES.add(
    "cast",
    "Cast a power",
    Pick(name="power", label="Which power?", options=_known, noun="known power", none="None of their powers is ready."),
    Pick(name="targets", label="On", options=combatants, noun="combatant", many=ANY_NUMBER, optional=True),
    Number(name="plus", keyword="plus", label="Boosts", most=limits.BOOSTS, optional=True, applies=_has_boost),
    replace(flag("aim", "Aim"), applies=lambda state, args: _rolls(state, args, "attack")),
    replace(flag("boost", "Spirit Boost"), applies=lambda state, args: _rolls(state, args, "spell")),
    *(replace(option, applies=_has_a_d20) for option in D20_OPTIONS),
    actor=COMBATANT,
    ready=_can_cast,
    suits=_casts,
    tested=True,
    aim="to work",
    aliases=("casts",),
    key="O",
)
def cast(
    table: MoveContext,
    who: int,
    power: str,
    targets: tuple[int, ...] = (),
    plus: int = 0,
    aim: bool = False,
    boost: bool = False,
    **d20: Any,
) -> None:
    """What the GM gives to the d20 goes to the power's own roll, which for a save is each target's."""
    args = {"who": who, "power": power}
    named = _named(table.state, args)
    assert named
    owner, (written, rank) = table[who], named
    table.title = f"{owner.name} {'casts' if isinstance(owner, Character) else 'uses'} {power}"
    if plus and not _has_boost(table.state, args):
        raise Refusal(f"{owner.name} cannot boost {power}.")
    for wanted, word, kind in ((aim, "aim", "attack"), (boost, "boost", "spell")):
        if wanted and not (_rolls(table.state, args, kind) and any(game.buy(table, who, word) for game in table.games)):
            raise Refusal(f"'{word}' is for a character's {kind} roll in Tidal Blades, and {power} has none.")
    if any(d20.values()) and not _has_a_d20(table.state, args):
        raise Refusal(f"{power} has no d20 to give that to.")
    give_to_d20s(table, **d20)
    with playing(table) as host:
        casting = casting_named(host[who], power)
        if plus:
            casting = Casting(
                host.loaded.loader.power(written, owner, rank=rank, boosts=plus), host[who], casting.usage
            )
        check_affordable(host, casting)
        aimed = aiming.aim(host, casting, targets)
        if not aimed:
            raise Refusal(f"There is nobody to cast {power} on.")
        table.title += aimed_at(host.actor(host[who]), [*filter(None, map(host.actor, aimed))])
        host.scene.awaits_verdict = True
        actions.cast(host.scene, casting, aimed)
