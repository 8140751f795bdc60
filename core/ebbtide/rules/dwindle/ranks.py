"""Buying ranks of resources, skills and abilities, and the GM's own resources."""

from typing import get_args

from ebbtide.model.character import (
    RESOURCES,
    TOP_RANK,
    Ability,
    AbilityKind,
    Character,
    OwnResource,
    resource_name,
)
from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Number, Pick, Text, among, flag
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.consequences import write_in
from ebbtide.rules.common.holding import check_room
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.check import rank_of, set_rank
from ebbtide.rules.dwindle.growth import change_xp
from ebbtide.rules.dwindle.skills import Widened

MOVES = Moves("XP")


def _rank_now(state: State, character: Character, kind: str, name: str) -> int:
    if kind == "skill":
        return character.dwindle.skills.get(name, 0)
    if kind == "ability":
        return next(one.rank for one in character.dwindle.abilities if one.name == name)
    return character.rank(name, state.party.tier)


def _for_sale(state: State, character: Character, kind: str, name: str) -> Option:
    rank, tier = _rank_now(state, character, kind, name), state.party.tier
    title = resource_name(name) if kind == "resource" else name
    barred = ""
    if (kind, name) == ("resource", "class"):
        barred = "Class is not bought: it follows the group's Tier."
    elif kind == "skill" and rank == TOP_RANK:
        barred = f"{character.name}'s {title} is at the top rank, {TOP_RANK}."
    elif kind != "skill" and rank >= tier:
        barred = f"{character.name}'s {title} is {'at' if rank == tier else 'above'} the group's Tier, which is {tier}."
    key = name if kind == "resource" and name in RESOURCES else f"{kind}:{name}"
    return Option(key, title, f"{kind} · rank {rank} → {rank + 1}", barred, (f"{kind} {title}",) * (key != name))


def ranks_for_sale(state: State, args: Args) -> list[Option]:
    """One of the five resources is known by its key, and anything else as `skill:Thief`."""
    buyer = state.characters.get(args.get("who", 0))
    if buyer is None:
        return list(among(*RESOURCES)(state, args))
    things = (
        *(("resource", name) for name in buyer.dwindle.all_ranks),
        *(("ability", name) for name in dict.fromkeys(one.name for one in buyer.dwindle.abilities)),
        *(("skill", name) for name in state.rules.dwindle.skills_of(buyer)),
    )
    return [_for_sale(state, buyer, *thing) for thing in things]


@MOVES.add(
    "upgrade",
    "Buy a rank",
    Widened(
        name="resource",
        label="A rank of what?",
        options=ranks_for_sale,
        usual=among(*RESOURCES),
        noun="resource, skill or ability",
    ),
    actor=CHARACTER,
    aliases=("buy rank",),
)
def buy_rank(table: MoveContext, who: int, resource: str) -> None:
    """A rank that dwindled is bought back the same way."""
    kind, name = resource.split(":", 1) if ":" in resource else ("resource", resource)
    character = table.character(who)
    rank = _rank_now(table.state, character, kind, name)
    if resource == "armor" and not character.owns("armor"):
        check_room(table.state, character, 1)
    paid = change_xp(table, who, -table.rules.dwindle.rank_xp)
    change = f"{name} rank {rank} → {rank + 1}"
    if kind == "skill":
        table.write(who, ("dwindle", "skills", name), rank + 1)
    elif kind == "ability":
        index = [one.name for one in character.dwindle.abilities].index(name)
        table.write(who, ("dwindle", "abilities", index, "rank"), rank + 1)
    else:
        name, change = resource_name(name), set_rank(table, who, name, rank + 1)
    table.announce(who, f"buys a rank of {name}.", f"{change} · {paid}")


def _can_pay(table: MoveContext, who: int) -> None:
    price, held = table.rules.dwindle.rank_xp, table.character(who).dwindle.xp
    if held < price:
        raise Refusal(f"That takes {price} XP; {table[who].name} has {held}.")


@MOVES.add(
    "new ability",
    "Buy a new ability",
    Text(name="name", label="What is it called?"),
    Pick(
        name="kind",
        keyword="kind",
        label="What kind?",
        options=among(*get_args(AbilityKind)),
        noun="kind",
        default="text",
    ),
    actor=CHARACTER,
    ready=_can_pay,
    yields=True,
)
def buy_ability(table: MoveContext, who: int, name: str, kind: AbilityKind) -> None:
    abilities = table.character(who).dwindle.abilities
    if known := one_named(name, abilities, lambda one: one.name):
        raise Refusal(f"{table[who].name} has {known.name} already. Buy a rank of it instead.")
    table.write(who, ("dwindle", "abilities"), (*abilities, Ability(name, kind)))
    table.announce(who, f"buys the ability {name}, at rank 1.", change_xp(table, who, -table.rules.dwindle.rank_xp))


def _own_resources(state: State, args: Args) -> list[Option]:
    """Anyone's, so that the whole party spells Arrows alike."""
    return [Option(name, name) for name in sorted({own.name for one in state.roster for own in one.dwindle.resources})]


@MOVES.add(
    "resource",
    "Give a resource of your own",
    Name(name="name", label="What is the resource called?", suggestions=_own_resources),
    Number(
        name="rank",
        label="At which rank?",
        most=TOP_RANK,
        default=1,
        applies=lambda state, args: not args.get("remove"),
    ),
    flag("remove", "Take it away"),
    actor=CHARACTER,
    group="By hand",
    yields=True,
)
def give_resource(table: MoveContext, who: int, name: str, rank: int = 1, remove: bool = False) -> None:
    """It costs no XP. One that they have, even one of the five, is set to the rank."""
    before = table.character(who)
    sheet = before.dwindle
    known = one_named(name, sheet.all_ranks)
    if remove:
        if known is None or known in RESOURCES:
            raise Refusal(f"{before.name} has no resource of your own called {name}.")
        table.write(who, ("dwindle", "resources"), tuple(one for one in sheet.resources if one.name != known))
        table.announce(who, f"no longer has {known}.")
        return
    if known:
        table.announce(who, f"has {resource_name(known)} at rank {rank}.", f"{rank_of(table, who, known)} → {rank}")
        write_in(table, before, write(before, (*sheet.path_to(known), "now"), rank))
    else:
        table.announce(who, f"has {name} at rank {rank}.")
        own = OwnResource(name, rank, max(1, rank))
        write_in(table, before, write(before, ("dwindle", "resources"), (*sheet.resources, own)))
