"""The Omni-Forge: commit → d20 → Focus reroll → Willpower Surge → d100 → Forge Recovery → saves."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.dice.terms import Term
from ebbtide.engine.condition import FORGE
from ebbtide.model.event import Event
from ebbtide.model.item import TOP_WEAPON_TIER, Holding
from ebbtide.model.names import counted
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.ruleset import Cost, ForgeFailure, ForgeRules
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, flag
from ebbtide.moves.questions import Offer, Option, Positional, Proposal, Roll, Share
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import D20_OPTIONS, give_to_d20s
from ebbtide.rules.common.holding import STASH, pay_goods, receive
from ebbtide.rules.common.targets import CHARACTER, must_stand
from ebbtide.rules.tidal.actions import BOOST, SPICE_USED, commit_spice, roll_check, tell_roll
from ebbtide.rules.tidal.overclocks import overclock
from ebbtide.rules.tidal.pools import offer, pay, price, regain, shortfall
from ebbtide.rules.tidal.spends import buy_for_the_roll

MOVES = Moves("Forge")
WORST_FIRST: tuple[ForgeFailure, ...] = ("shattered", "collapse", "unstable", "miracle")


class Stake(Struct, frozen=True):
    """What an attempt commits. `tax` is the part of `shells` that is Jump Tax."""

    tier: int
    shells: Purse
    tax: Purse


def stake_for(rules: ForgeRules, weapon: Holding, ultra: bool) -> Stake:
    if weapon.tier == TOP_WEAPON_TIER:
        raise Refusal(f"{weapon.name} is already Tier {TOP_WEAPON_TIER}.")
    if ultra and weapon.tier != 1:
        raise Refusal(f"An Ultra-Jump starts from Tier 1; {weapon.name} is Tier {weapon.tier}.")
    tier = TOP_WEAPON_TIER if ultra else weapon.tier + 1
    tax = rules.jump_tax if ultra else {}
    return Stake(tier, added(rules.tier_2 if tier == 2 else rules.tier_3, tax), tax)


def forge_target(state: State, who: int) -> int:
    """With heritages, it is the least total above the smith's failing band."""
    band = state.rules.tidal.forge_band(state.characters[who].species)
    return band.fails + 1 if band else state.rules.tidal.forge.target


def first_to_rise(weapons: tuple[Holding, ...], ultra: bool = False) -> int:
    below = 2 if ultra else TOP_WEAPON_TIER
    return next((index for index, one in enumerate(weapons) if one.tier < below and not one.shattered), 0)


def _weapons(state: State, args: Args) -> list[Option]:
    owner = state.characters.get(args.get("owner") or args.get("who", 0))
    return [Positional(index, one.name, f"Tier {one.tier}") for index, one in enumerate(owner.weapons if owner else ())]


def _owners(state: State, args: Args) -> list[Option]:
    return [
        Option(one.id, one.name, barred="" if one.weapons else f"{one.name} has no weapon to forge.")
        for one in state.roster
    ]


def better_dice(damage: str, tiers: int) -> str:
    """The first die goes up a size for each Tier gained. Past a d12, or with no die, each adds 1."""
    dice = parse_dice(damage)
    for _ in range(tiers):
        if dice.terms and isinstance(first := dice.terms[0], Term) and first.sides < 12:
            dice = replace(dice, terms=(replace(first, sides=first.sides + 2 - first.sides % 2), *dice.terms[1:]))
        else:
            dice = replace(dice, constant=dice.constant + 1)
    return str(dice)


_WEAPON = Pick(name="weapon", label="Weapon", options=_weapons, noun="weapon", optional=True, assumed=True)


_OWNER = Pick(
    name="owner", keyword="for", label="For", options=_owners, noun="character", optional=True, yields=True, first=True
)


@MOVES.add(
    "forge",
    "Forge",
    _WEAPON,
    _OWNER,
    flag("ultra", "Ultra-Jump"),
    BOOST,
    flag("allies", "Allies help"),
    SPICE_USED,
    *D20_OPTIONS,
    Number(name="against", keyword="against", label="Against", most=1_000, optional=True),
    actor=CHARACTER,
    ready=must_stand,
    tested=True,
)
def forge(
    table: MoveContext,
    who: int,
    weapon: int | None = None,
    ultra: bool = False,
    boost: bool = False,
    allies: bool = False,
    spice: int = 0,
    against: int | None = None,
    owner: int = 0,
    **d20: Any,
) -> None:
    """Concludes "success", or the row of the Failure Matrix before any save.

    Without a `weapon`, it is the first that can make the step. The roll, the pools and the shells are the
    smith's, even if the weapon has another `owner`.
    """
    rules, sheet = table.rules.tidal.forge, table.character(who).tidal
    owner = owner or who
    if not (weapons := table.character(owner).weapons):
        raise Refusal(f"{table[owner].name} has no weapon to forge.")
    weapon = first_to_rise(weapons, ultra) if weapon is None else weapon
    blade = weapons[weapon]
    named = blade.name if owner == who else f"{table[owner].name}'s {blade.name}"
    table.ask.concern(named)
    if blade.shattered:
        raise Refusal(f"{blade.name} is Shattered. Complete its Recovery Mission first.")
    stake = stake_for(rules, blade, ultra)
    from_stash = pay_goods(table, who, stake.shells, "An Ultra-Jump" if ultra else f"Tier {stake.tier}")
    table.announce(who, f"commits {described(stake.shells)} to forge {named} to Tier {stake.tier}.")
    if boost:
        buy_for_the_roll(table, who, "boost")
    bonuses = (
        ("Spirit", sheet.spirit_rating),
        ("Forge trait", sheet.forge_trait),
        commit_spice(table, who, spice),
        ("allies", _rally(table, who) if allies else 0),
        ("Ultra-Jump", -rules.ultra_penalty * ultra),
    )
    table.title = f"{table[who].name} forges {named}"
    band = table.rules.tidal.forge_band(table.character(who).species)
    target = forge_target(table.state, who) if against is None else against
    give_to_d20s(table, **d20)
    rolled = roll_check(table, who, FORGE, "Forge", target, *bonuses, excels_from=band.overclocks if band else 0)
    give_to_d20s(table)
    forged = Event("forged", table.actor(who), table.actor(owner), named, amount=stake.tier, rolled=rolled)
    if rolled.outcome != "failure":
        table.ask.conclude("success")
        tell_roll(table, forged)
        if band and rolled.outcome == "excels":
            overclock(table, owner, band, named)
        typed = Proposal(
            label="New damage dice",
            who=who,
            word="dice",
            parse=lambda text: str(parse_dice(text)),
            default=better_dice(blade.damage, stake.tier - blade.tier),
            stands=blade.damage,
            detail=f"It deals {blade.damage} at present",
        )
        _edit_weapon(table, owner, weapon, replace(blade, tier=stake.tier, damage=table.ask(typed)))
        return
    tell_roll(table, forged)
    failure = _resilience_save(table, who)
    table.ask.conclude(failure)
    _refund(table, who, _suffer(table, who, owner, weapon, stake, failure), from_stash)


def _rally(table: MoveContext, who: int) -> int:
    cost = table.rules.tidal.enhancements["allies"]
    helpers = sum(character.id != who for character in table.state.present)
    if not helpers:
        raise Refusal("No ally is present to help at the Forge.")
    table.announce(who, f"has the help of {counted(helpers, 'ally', 'allies')} at the Forge.", pay(table, who, cost))
    return helpers * cost.amount


def _resilience_save(table: MoveContext, who: int) -> ForgeFailure:
    rules = table.rules.tidal.forge

    def roll() -> ForgeFailure:
        def read(face: int) -> str:
            return next(row.result for row in rules.matrix if face <= row.high)

        rolled = table.ask.throw(Roll(label="Failure Matrix", who=who, dice=die(100), read=read, detail="00 is 100"))
        face = f"d100 {rolled.total}" if rolled.total else ""
        table.announce(who, f"rolls {rolled.outcome.title()} on the Failure Matrix.", face)
        return next(failure for failure in WORST_FIRST if failure == rolled.outcome)

    first = roll()
    recovery = table.rules.tidal.spends["recover"]
    stands = "the better one stands" if rules.keep_better_save else "the second roll stands"
    detail = f"{first.title()}. Roll the d100 again; {stands}"
    if first == "miracle" or not (paid := _offer_if_able(table, who, "recover", recovery, detail, first)):
        return first
    table.announce(who, f"uses {recovery.name}.", paid)
    second = roll()
    return max(first, second, key=WORST_FIRST.index) if rules.keep_better_save else second


def _suffer(table: MoveContext, who: int, owner: int, weapon: int, stake: Stake, failure: ForgeFailure) -> Purse:
    """Apply a row of the Failure Matrix with the saves that are taken, and return the shells that come back."""
    rules, saves = table.rules.tidal.forge, table.rules.tidal.enhancements
    blade = table.character(owner).weapons[weapon]
    if failure == "miracle":
        table.announce(who, "keeps every shell.", regain(table, who, "spirit", rules.miracle_spirit))
        return stake.shells
    if failure == "unstable":
        back = added({}, {shell: count * rules.tax_refund_percent // 100 for shell, count in stake.tax.items()})
        paid = back and _offer_if_able(table, who, "save", saves["unstable"], f"Get back {described(back)}", failure)
        lost = added(stake.tax, back, -1) if paid else stake.tax
        table.announce(who, f"loses {described(lost)}." if lost else "keeps every shell.", paid or "")
        return added(stake.shells, lost, -1)
    table.announce(who, f"loses {described(stake.shells)}.")
    if failure == "shattered" and not _team_save(table, who, saves["shattered"]):
        _edit_weapon(table, owner, weapon, replace(blade, shattered=True))
        table.announce(0, f"{blade.name} is Shattered and deals 1. A Recovery Mission opens.")
    elif paid := _offer_if_able(table, who, "save", saves["collapse"], f"{blade.name} is not Jammed", "collapse"):
        table.announce(who, f"keeps {blade.name} from jamming.", paid)
    else:
        _edit_weapon(table, owner, weapon, replace(blade, jammed=True))
        table.announce(0, f"{blade.name} is Jammed.")
    return {}


def _offer_if_able(table: MoveContext, who: int, word: str, cost: Cost, detail: str, failure: ForgeFailure) -> str:
    """The dice have fallen, so a line that asked for more than can be paid goes on without it."""
    if reason := shortfall(table, who, cost):
        table.announce(0, reason)
        return ""
    return offer(table, who, word, cost, detail, about=failure)


def _team_save(table: MoveContext, who: int, cost: Cost) -> bool:
    team = {character.id: character for character in [*table.state.present, table.character(who)]}
    caps = {key: character.tidal.pools[cost.pool].now for key, character in team.items()}
    if sum(caps.values()) < cost.cost:
        table.announce(0, f"{cost.name} costs {price(cost)}; the team has {sum(caps.values())}.")
        return False
    question = Offer(
        label=cost.name,
        who=who,
        word="save",
        cost=f"{price(cost)}, from the team",
        detail="It becomes Collapse",
        about="shattered",
    )
    if not table.ask.offer(question):
        return False
    even = dict.fromkeys(caps, 0)
    for _ in range(cost.cost):
        even[max(caps, key=lambda key: caps[key] - even[key])] += 1
    named = {key: points for (word, key), points in table.ask.taken.items() if word == "share"}
    share = Share(label=f"Who gives the {price(cost)}?", total=cost.cost, caps=caps, default=even)
    for giver, points in (share.accept(named) if named else table.ask(share)).items():
        table.announce(
            giver,
            f"gives {points} {cost.pool.title()} to save the weapon.",
            pay(table, giver, replace(cost, cost=points)),
        )
    table.announce(0, "The team turns Shattered into Collapse.")
    return True


def _refund(table: MoveContext, who: int, shells: Purse, from_stash: Purse) -> None:
    """What is lost came from the purse first, so the stash is paid back first."""
    for shell, count in shells.items():
        to_stash = min(count, from_stash.get(shell, 0))
        receive(table, STASH, shell, to_stash)
        receive(table, who, shell, count - to_stash)


def _edit_weapon(table: MoveContext, who: int, index: int, weapon: Holding) -> None:
    table.write(who, ("weapons", index), weapon)


def _mend_weapon(table: MoveContext, who: int, weapon: int | None, state: str, done: str) -> None:
    weapons = table.character(who).weapons
    broken = [index for index, one in enumerate(weapons) if getattr(one, state) and weapon in (None, index)]
    if not broken:
        raise Refusal(f"{table[who].name} has no such {state.title()} weapon.")
    _edit_weapon(table, who, broken[0], replace(weapons[broken[0]], **{state: False}))
    table.announce(who, f"{done} {weapons[broken[0]].name}.")


@MOVES.add("unjam", "Clear a Jam", _WEAPON, actor=CHARACTER)
def unjam(table: MoveContext, who: int, weapon: int | None = None) -> None:
    _mend_weapon(table, who, weapon, "jammed", "clears the Jam in")


@MOVES.add("mission", "Complete a Recovery Mission", _WEAPON, actor=CHARACTER, aliases=("recovery mission",))
def complete_mission(table: MoveContext, who: int, weapon: int | None = None) -> None:
    _mend_weapon(table, who, weapon, "shattered", "completes the Recovery Mission for")
