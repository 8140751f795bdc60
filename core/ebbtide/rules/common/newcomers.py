"""Enemies that nobody planned for: the next room, someone made up on the spot, and a name for one of a crowd."""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.model.bounds import check_name
from ebbtide.model.character import Character
from ebbtide.model.encounter import Squad
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.names import exact, unused_name
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, Args, Number, Pick, Text
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import ALLY, COUNT, HIDDEN, INITIATIVE, SEPARATELY
from ebbtide.rules.common.distances import ARRIVING_IN
from ebbtide.rules.common.fights import ENCOUNTER, begin_fight, can_start, improvised_enemies, mark_played, unprepared
from ebbtide.rules.common.initiative import bring_on, enlist
from ebbtide.rules.common.targets import COMBATANT

MOVES = Moves("Comings and goings")


def _fighting_or_able_to(table: MoveContext) -> None:
    if table.state.fight is None:
        can_start(table)


@MOVES.add(
    "add encounter",
    "Add an encounter",
    ENCOUNTER,
    INITIATIVE,
    SEPARATELY,
    ARRIVING_IN,
    ready=_fighting_or_able_to,
    yields=True,
)
def add_encounter(
    table: MoveContext, encounter: int, initiative: int | None = None, separately: bool = False, zone: int = 0
) -> None:
    """Its round 1 is this round. With no fight running, it starts."""
    added = table.state.encounters[encounter]
    if table.state.fight is None:
        begin_fight(table, added, separately, initiative=initiative)
        return
    now, own = table.fight.round, table.fight.encounter
    table.title = f"Add {added.name}"
    table.say(0, f"{added.name} joins the fight.")
    for squad in added.squads:
        enlist(table, table.state.enemies[squad.enemy], added.tweaks)
    # Its own zones stay behind: it comes in the `zone`, or where this fight's enemies start.
    squads = [replace(squad, zone=zone) for squad in added.squads]
    later = (replace(squad, round=now + squad.round - 1) for squad in squads if squad.round > 1)
    # The top of this round has passed, so a hazard that was due then strikes at the next.
    hazards = (replace(hazard, round=now + max(1, hazard.round - 1)) for hazard in added.hazards)
    table.edit_fight(
        encounter=replace(
            own,
            squads=(*own.squads, *later),
            hazards=(*own.hazards, *hazards),
            objectives=(*own.objectives, *added.objectives),
            raid=own.raid or added.raid,
        )
    )
    bring_on(table, [squad for squad in squads if squad.round == 1], initiative, separately)
    mark_played(table, encounter)


def _number(name: str, least: int = -limits.NUMBER) -> Number:
    return Number(name=name, keyword=name, label=name.title(), least=least, optional=True)


@MOVES.add(
    "add new",
    "Add someone unprepared",
    COUNT,
    Text(name="name", label="Who is it?", is_a_person=True),
    Number(name="hp", keyword="hp", label="How many HP?", least=1, default=Enemy(0, "").hp),
    Amount(name="damage", keyword="damage", label="What damage do they deal?", default=Attack().damage),
    _number("evasion"),
    _number("armor", least=0),
    _number("accuracy"),
    INITIATIVE,
    HIDDEN,
    ALLY,
    ARRIVING_IN,
    ready=_fighting_or_able_to,
    yields=True,
)
def add_new(
    table: MoveContext,
    name: str,
    hp: int,
    damage: Dice,
    count: int = 1,
    initiative: int | None = None,
    hidden: bool = False,
    ally: bool = False,
    zone: int = 0,
    **numbers: int,
) -> None:
    """The numbers are the GM's for this very fight, so difficulty does not scale them. With no fight, one starts."""
    check_name("A name", name)
    enemy = replace(Enemy(table.new_id(), name, hp=hp, attacks=(Attack(damage=str(damage)),)), **numbers)
    squad = Squad(enemy.id, count, hidden=hidden, ally=ally, zone=zone)
    if table.state.fight is None:
        begin_fight(table, replace(unprepared(), squads=(squad,)), initiative=initiative, made_up=enemy)
        return
    enlist(table, enemy)
    table.title = f"Add {count} × {name}"
    bring_on(table, [squad], initiative, scaled=False)
    table.say(0, f"{name} joins the fight." if count == 1 else f"{count} × {name} join the fight.")


def _keepable(state: State, args: Args) -> list[Option]:
    """Of two with one name, the later. Any one of them in the fight names its kind."""
    latest = {enemy.name: enemy for enemy in improvised_enemies(state)}
    return [
        Option(
            enemy.id,
            enemy.name,
            f"{enemy.hp} HP",
            aliases=tuple(foe.name for foe in state.foes if foe.enemy == enemy.id),
        )
        for enemy in latest.values()
    ]


@MOVES.add(
    "bestiary keep",
    "Keep in the bestiary",
    Pick(
        name="enemy",
        label="Keep whom?",
        options=_keepable,
        noun="unprepared enemy",
        none="Everyone in this fight and the last is in the bestiary already.",
    ),
    yields=True,
)
def keep_enemy(table: MoveContext, enemy: int) -> None:
    kept = next(one for one in improvised_enemies(table.state) if one.id == enemy)
    name = unused_name(kept.name, (other.name for other in table.state.enemies.values()))
    table.put(replace(kept, name=name))
    table.say(0, f"{name} is kept in the bestiary.")


@MOVES.add("rename", "Rename", Text(name="name", label="To what?", is_a_person=True), actor=COMBATANT, yields=True)
def rename(table: MoveContext, who: int, name: str) -> None:
    check_name("A name", name)
    if any(exact(other.name) == exact(name) for other in table.state.combatants):
        raise Refusal(f"Someone here is already called {name}.")
    table.title = f"Rename {table[who].name} to {name}"
    table.say(who, f"is called {name}" + (" from here on." if isinstance(table[who], Character) else " in this fight."))
    table.edit(who, name=name)
