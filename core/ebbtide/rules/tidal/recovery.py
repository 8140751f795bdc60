"""Points coming back: fruit, loot and objectives."""

from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.engine.rests import recover
from ebbtide.loading.rules import refills_of
from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.encounter import Objective
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import STAR_BERRY, LootRow
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Choice, Option, Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.holding import pay_goods, within_reach
from ebbtide.rules.common.targets import CHARACTER, allies
from ebbtide.rules.common.waste import keeps_instead
from ebbtide.rules.tidal.galley import eat_berry
from ebbtide.rules.tidal.pools import lowest_pools, regain

MOVES = Moves("Recovery")


def _fruits(state: State, args: Args) -> list[Option]:
    eater = state.characters.get(args.get("who", 0))
    held = within_reach(state, eater.id) if eater else {}
    none = f"Neither {eater.name if eater else 'the eater'} nor the stash has any"
    rules = state.rules.tidal
    # The berry, if there is one, comes after the fruits.
    return [
        Option(key, name, f"{held.get(name, 0)} left", "" if held.get(name) else f"{none} {name}.")
        for key, name in zip((*rules.fruits, STAR_BERRY), rules.foods, strict=False)
    ]


@MOVES.add(
    "eat",
    "Eat a fruit",
    Pick(
        name="fruit",
        label="Which fruit?",
        options=_fruits,
        noun="fruit",
        none="There is no fruit in their purse or the stash.",
    ),
    Pick(
        name="friend",
        keyword="with",
        label="Share with",
        options=allies,
        noun="ally",
        optional=True,
        yields=True,
        applies=lambda state, args: args.get("fruit") == STAR_BERRY,
    ),
    actor=CHARACTER,
    aliases=("eats",),
)
def eat(table: MoveContext, who: int, fruit: str, friend: int = 0) -> None:
    if fruit not in table.rules.tidal.fruits:
        eat_berry(table, who, friend)
        return
    if friend:
        raise Refusal(f"Only the galley's {STAR_BERRY} can be shared.")
    recovery = table.rules.tidal.fruits[fruit]
    with playing(table) as host:
        recover(host.scene, host[who], refills_of(recovery))
        changes = host.changes()
    is_wasted = recovery.refills and not changes and within_reach(table.state, who).get(recovery.name)
    if not (is_wasted and keeps_instead(table, who, f"the {recovery.name}", "There is nothing to regain")):
        pay_goods(table, who, {recovery.name: 1}, "Eating")
        table.announce(who, f"eats the {recovery.name}.", changes or "Nothing to regain")


def eat_if_food(table: MoveContext, who: int, name: str) -> bool:
    fruit = next((option.value for option in _fruits(table.state, {}) if option.name == name), None)
    if fruit is not None:
        eat(table, table.character(who).id, fruit)
    return fruit is not None


def reward(table: MoveContext, objective: Objective) -> None:
    for character in table.state.in_play if objective.points else ():
        if changes := regain(table, character.id, objective.pool, objective.points):
            table.announce(character.id, "is rewarded.", changes)


def band(row: LootRow) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def roll_loot(table: MoveContext) -> Purse:
    rows = table.rules.tidal.loot
    roll = Roll(label="Loot", dice=die(20), read=lambda face: next(band(row) for row in rows if face <= row.high))
    rolled = table.ask.throw(roll)
    row = next(row for row in rows if band(row) == rolled.outcome)
    table.announce(0, f"The roll for loot is {rolled.total or rolled.outcome}.")
    table.ask.each(table.state.present, lambda character: _recover_from_loot(table, character, row))
    return row.goods


def loot_pools(character: Character, row: LootRow) -> list[Pool]:
    """The pools that a character may put this row's recovery in."""
    return list(POOLS) if row.chooses else lowest_pools(character)


def _recover_from_loot(table: MoveContext, character: Character, row: LootRow) -> None:
    rolled = table.ask.roll(parse_dice(row.recovers), "Recovery", character.id) if row.recovers else None
    lowest = lowest_pools(character)
    if not lowest:
        table.announce(character.id, "has nothing to recover.")
        return
    pool, points = lowest[0], character.tidal.pools
    if len(pools := loot_pools(character, row)) > 1:
        options = tuple(Option(one, one.title(), f"{points[one].now}/{points[one].most}") for one in pools)
        pool = table.ask(
            Choice(label="Recover in which pool?", who=character.id, word="pool", options=options, default=pool)
        )
    change = regain(table, character.id, pool, points[pool].most if rolled is None else rolled)
    gained = table.character(character.id).tidal.pools[pool].now - points[pool].now
    table.announce(character.id, f"recovers {gained} {pool.title()}.", change or "It was full")
