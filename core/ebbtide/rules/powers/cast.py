"""The move that casts a known power."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine import actions, costs
from ebbtide.engine.fighter import Casting
from ebbtide.engine.reach import range_of
from ebbtide.engine.targets import TOO_FAR, is_chosen, out_of_reach
from ebbtide.engine.zone import NOWHERE
from ebbtide.loading.powers import use_of
from ebbtide.loading.standing import fighter_of, powers_at_hand
from ebbtide.model.character import Character, pools_of
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import library_of
from ebbtide.model.power import CAST_BY_CHOICE, Power
from ebbtide.model.power_words import price_in_words
from ebbtide.model.state import Combatant, State
from ebbtide.model.vocabulary import WHENS
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, flag
from ebbtide.moves.questions import Option
from ebbtide.narration.phrases import aimed_at
from ebbtide.refusal import Refusal
from ebbtide.rules.common import aiming
from ebbtide.rules.common.d20_options import D20_OPTIONS, give_to_d20s
from ebbtide.rules.common.distances import ANYWAY, close_in, has_zones, too_far, zones_here
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import ANY_NUMBER, COMBATANT, combatants, must_stand
from ebbtide.rules.common.waste import keeps_instead, only_mends, waste_of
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
    name = args.get("power") or first_power(state, args.get("item", ""))
    return next((pair for pair in known if pair[0].name == name), None)


def first_power(state: State, item: str) -> str:
    """Return the power that using an item casts: the first of its own that is cast at all. It may have none."""
    library = library_of(state)
    powers = map(library.power, entry.powers if (entry := library.item(item)) else ())
    return next((power.name for power in powers if power and power.when in CAST_BY_CHOICE), "")


def _aimable(state: State, args: Args) -> Sequence[Option]:
    """A zone stands for its id below 0."""
    named = _named(state, args)
    zones = zones_here(state, args) if named and named[0].is_aimed_at_a_zone else []
    return (
        [*(Option(-one.value, one.name) for one in zones), *combatants(state, args)]
        if zones
        else combatants(state, args)
    )


def _rolls(state: State, args: Args, kind: str) -> bool:
    """Say whether it is a character's roll of this kind, in a game with pools to spend on it."""
    named, can_spend = _named(state, args), pools_of(state.party.games) and args["who"] in state.characters
    return bool(can_spend and named and named[0].roll and named[0].roll.kind == kind)


def _has_a_d20(state: State, args: Args) -> bool:
    named = _named(state, args)
    return bool(named and (named[0].roll or any(step.power or step.powers for step in named[0].steps)))


def _has_boost(state: State, args: Args) -> bool:
    named = _named(state, args)
    return bool(named and named[0].boost and args["who"] in state.characters)


def can_be_wasted(state: State, owner: Combatant, power: str) -> bool:
    """Say whether casting it uses up an item that only heals, restores or cures."""
    ways = (one.power for one in fighter_of(state, owner).castings)
    return any(one.name == power and one.supply >= 0 and only_mends(one) for one in ways)


def _overruled(state: State, args: Args) -> str:
    """Return what `anyway` does for this cast, as the label of its box, or nothing."""
    named, owner = _named(state, args), state.find(args.get("who", 0))
    if named and owner and can_be_wasted(state, owner, named[0].name):
        return "Even if wasted or out of range" if has_zones(state) else "Even if wasted"
    return ANYWAY.label if has_zones(state) else ""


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
    Pick(name="targets", label="On", options=_aimable, noun="combatant", many=ANY_NUMBER, optional=True),
    Number(name="plus", keyword="plus", label="Boosts", most=limits.BOOSTS, optional=True, applies=_has_boost),
    replace(flag("aim", "Aim"), applies=lambda state, args: _rolls(state, args, "attack")),
    replace(flag("boost", "Spirit Boost"), applies=lambda state, args: _rolls(state, args, "spell")),
    *(replace(option, applies=_has_a_d20) for option in D20_OPTIONS),
    replace(ANYWAY, applies=lambda state, args: bool(_overruled(state, args)), wording=_overruled),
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
    item: str = "",
    anyway: bool = False,
    **d20: Any,
) -> None:
    """What the GM gives to the d20 goes to the power's own roll, which for a save is each target's.

    An `item` that is used up on its user, such as a tonic, can be given to an ally instead.
    """
    args = {"who": who, "power": power}
    named = _named(table.state, args)
    assert named
    owner, (written, rank) = table[who], named
    table.title = f"{owner.name} {'casts' if isinstance(owner, Character) and not item else 'uses'} {item or power}"
    if plus and not _has_boost(table.state, args):
        raise Refusal(f"{owner.name} cannot boost {power}.")
    for wanted, word, kind in ((aim, "aim", "attack"), (boost, "boost", "spell")):
        if wanted and not (_rolls(table.state, args, kind) and any(game.buy(table, who, word) for game in table.games)):
            raise Refusal(f"'{word}' is for a character's {kind} roll in Tidal Blades, and {power} has none.")
    if any(d20.values()) and not _has_a_d20(table.state, args):
        raise Refusal(f"{power} has no d20 to give that to.")
    give_to_d20s(table, **d20)
    with playing(table) as host:
        casting = casting_named(host[who], power, item)
        if reason := unready(casting):
            raise Refusal(reason)
        use = use_of(casting.power)
        entry = library_of(table.state).item(use.item)
        is_given = entry and entry.used_up and written.targets == "self" and set(targets) - {who}
        if plus or is_given:
            written = replace(written, targets="ally") if is_given else written
            how: dict[str, Any] = {"rank": rank, "boosts": plus, "item": use.item, "supply": use.supply}
            sheet = host[who].sheet.owner
            assert isinstance(sheet, Character | Enemy)
            casting = Casting(host.loaded.loader.power(written, sheet, **how), host[who], casting.usage)
        aim_and_cast(host, casting, targets, anyway)


def aim_and_cast(host: TableHost, casting: Casting, named: tuple[int, ...], anyway: bool = False) -> None:
    """Choose a power's targets, close in on them and cast it. Nothing is paid if its owner is stopped on the way."""
    table, scene, owner, power = host.table, host.scene, casting.owner, casting.power
    check_affordable(host, casting)
    owner.ignores_range = anyway
    named = aiming.aim_at_a_zone(host, casting, named)
    aimed, zone = aiming.aim(host, casting, named), casting.zone
    if zone is not NOWHERE and not (aimed or any(step.to_zone for step in power.steps)):
        raise Refusal(f"There is nobody in {zone.name} to cast {power.name} on.")
    if zone is NOWHERE and not aimed:
        raise Refusal(_nobody_for(host, casting))
    if waste := waste_of(host, casting, aimed):
        if power.supply >= 0 and not anyway:
            raise Refusal(f"{use_of(power).item} would be {waste}. It is kept. Add 'anyway' to a typed line to use it.")
        if power.supply < 0 and keeps_instead(table, owner.id, power.name, "None of its targets needs it now"):
            return
    table.title += (
        f" on {zone.name}" if zone.id else aimed_at(host.actor(owner), [*filter(None, map(host.actor, aimed))])
    )
    scene.awaits_verdict, moved = True, owner.moved
    sought = [scene.grounds[zone.index]] if zone.id else [one for one in aimed if one is not owner]
    if not close_in(host, owner, sought, range_of(owner, power)):
        return
    if owner.moved != moved:
        if unready(casting) or costs.unaffordable(scene, casting):
            table.announce(owner.id, "is stopped on the way.")
            scene.conclude(False)
            return
        aimed = aimed if named or is_chosen(casting) else aiming.aim(host, casting)
    actions.cast(scene, casting, aimed)


def _nobody_for(host: TableHost, casting: Casting) -> str:
    """Say that there is no target, and how far the nearest is if only that stands in the way."""
    owner, power = casting.owner, casting.power
    far = [one for one in host.scene.in_order() if one.hp and out_of_reach(casting, one) == TOO_FAR]
    if not far:
        return f"There is nobody to cast {power.name} on."
    nearest = min(far, key=lambda one: owner.zone.distance_to(one.zone))
    if is_chosen(casting):
        return too_far(host, owner, [nearest], range_of(owner, power))
    return f"Nobody is within range {range_of(owner, power)} for {power.name}. Move first, or add 'anyway'."
