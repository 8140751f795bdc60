"""XP, the group's Tier, and what comes back by itself."""

from msgspec.structs import replace

from ebbtide.engine.rests import fill_class
from ebbtide.model.character import TOP_RANK, Character, Rank
from ebbtide.model.purse import LOOT, Purse
from ebbtide.model.state import State
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number
from ebbtide.moves.questions import Typed
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import CHARACTER, CHARACTERS
from ebbtide.rules.dwindle.check import set_rank

MOVES = Moves("XP")
XP_AWARD = Number(name="xp", keyword="xp", label="XP for each", only=("loot",))
LOOT_AWARD = Number(name="gain", keyword="gain", label="Loot found", only=("loot",))
_POINTS = Number(name="points", label="How much XP?", least=1)


def change_xp(table: MoveContext, who: int, points: int) -> str:
    before = table.character(who).dwindle.xp
    if before + points < 0:
        raise Refusal(f"That takes {-points} XP; {table[who].name} has {before}.")
    table.write(who, ("dwindle", "xp"), before + points)
    return f"XP {before} → {before + points}"


@MOVES.add("xp", "Award XP", _POINTS, actor=CHARACTERS)
def award_xp(table: MoveContext, who: tuple[int, ...], points: int) -> None:
    for one in who:
        table.announce(one, f"gains {points} XP.", change_xp(table, one, points))


@MOVES.add("contribute", "Give XP to the team", _POINTS, actor=CHARACTER)
def contribute(table: MoveContext, who: int, points: int) -> None:
    paid, before = change_xp(table, who, -points), table.party.team_xp
    table.edit_party(team_xp=before + points)
    table.announce(who, f"gives the team {points} XP.", f"{paid} · team XP {before} → {before + points}")


@MOVES.add("team xp", "Set team XP", Number(name="points", label="Team XP"))
def set_team_xp(table: MoveContext, points: int) -> None:
    table.announce(0, f"Team XP is set to {points}.", f"{table.party.team_xp} → {points}")
    table.edit_party(team_xp=points)


@MOVES.add("raise tier", "Buy the next Tier", aliases=("buy tier",))
def raise_tier(table: MoveContext) -> None:
    tier, held = table.party.tier, table.party.team_xp
    if tier == TOP_RANK:
        raise Refusal(f"The group is at the top Tier, {TOP_RANK}.")
    price = table.rules.dwindle.tier_xp[tier - 1]
    if held < price:
        raise Refusal(f"Tier {tier + 1} costs {price} team XP; the team has {held}.")
    table.edit_party(tier=tier + 1, team_xp=held - price)
    table.announce(0, f"The group reaches Tier {tier + 1}.", f"Team XP {held} → {held - price}")


def with_ranks_fitted(state: State, before: Character, after: Character) -> Character:
    """Of ranks written in by hand: none passes the group's Tier, and one that is held is bought."""
    tier, had = state.party.tier, before.dwindle.all_ranks
    # A resource that is renamed is still the one in its place.
    if len(before.dwindle.resources) == len(after.dwindle.resources):
        had |= {new.name: old for old, new in zip(before.dwindle.resources, after.dwindle.resources, strict=True)}
    for resource, rank in after.dwindle.all_ranks.items():
        was = had.get(resource, Rank())
        if rank.now > max(was.now, tier) or rank.bought > max(was.bought, tier):
            raise Refusal(f"A rank is at most the group's Tier, which is {tier}. Raise the Tier first.")
        if rank.now > rank.bought:
            level = rank.bought if rank.bought < was.bought else rank.now
            after = write(after, after.dwindle.path_to(resource), replace(rank, now=level, bought=level))
    return after


def refresh(table: MoveContext, who: int) -> None:
    """At the start of a game session."""
    with playing(table) as host:
        fill_class(host.scene, host[who])
        changes = [host.changes()]
    if table.rules.dwindle.refresh_each_session:
        character = table.character(who)
        for resource in character.dwindle.all_ranks:
            changes.append(set_rank(table, who, resource, character.full_rank(resource, table.party.tier)))
    if any(changes):
        table.announce(who, "is refreshed.", " · ".join(filter(None, changes)))


def award_loot(table: MoveContext) -> Purse:
    def amount(param: Number) -> int:
        typed = Typed(
            label=param.label, word=param.keyword, parse=lambda text: param.parse(text, table.state), default="0"
        )
        return int(table.ask(typed))

    found, xp = table.ask.each((LOOT_AWARD, XP_AWARD), amount)
    if xp:
        award_xp(table, tuple(character.id for character in table.state.present), xp)
    return {LOOT: found} if found else {}
