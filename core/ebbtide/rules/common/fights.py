"""Starting a fight from a prepared encounter, awarding its objectives, and ending it."""

from msgspec.structs import replace

from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import Aftermath, Fight, Scaling
from ebbtide.model.names import counted
from ebbtide.model.purse import added, described
from ebbtide.model.state import State
from ebbtide.model.value import write
from ebbtide.model.visible import visible_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import SEPARATELY
from ebbtide.rules.common.initiative import character_entrant, enlist, muster, take_places
from ebbtide.rules.common.rounds import begin_round
from ebbtide.rules.common.scenes import begin_scene, between_fights, end_scene
from ebbtide.rules.common.turns import in_a_fight, pass_turn

MOVES = Moves("Fights")


def encounters(state: State, args: Args) -> list[Option]:
    return [Option(encounter.id, encounter.name) for _, encounter in sorted(state.encounters.items())]


def _objectives(state: State, args: Args) -> list[Option]:
    return [
        Positional(index, objective.name, barred=f"{objective.name} is already awarded." if objective.awarded else "")
        for index, objective in enumerate(state.fight.encounter.objectives if state.fight else ())
    ]


def is_won(state: State) -> bool:
    """No enemy stands, and none is still to come."""
    fight = state.fight
    return (
        fight is not None
        and not any(foe.hp and not foe.ally for foe in state.foes)
        and not any(squad.round > fight.round and not squad.ally for squad in fight.encounter.squads)
    )


def _can_start(table: MoveContext) -> None:
    between_fights(table)
    if not table.state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, before a fight.")


@MOVES.add(
    "start",
    "Start a fight",
    Pick(
        name="encounter",
        label="Which encounter?",
        options=encounters,
        noun="encounter",
        none="No encounter is prepared.",
    ),
    SEPARATELY,
    ready=_can_start,
)
def start(table: MoveContext, encounter: int, separately: bool = False) -> None:
    _begin(table, table.state.encounters[encounter], separately)


@MOVES.add("improvise", "Start an unprepared fight", ready=_can_start)
def improvise(table: MoveContext) -> None:
    _begin(table, Encounter(0, "Unprepared fight"), separately=False)


def _begin(table: MoveContext, encounter: Encounter, separately: bool) -> None:
    table.title = f"Start {encounter.name}"
    table.say(0, f"{encounter.name} begins.")
    end_scene(table, keep_readied=True)
    begin_scene(table, table.party.scene + 1)
    scaling = Scaling()
    for game in table.games:
        scaling = game.scaling(table, scaling)
    entrants = [character_entrant(table, character.id) for character in table.state.present]
    table.set_fight(Fight(table.new_id(), encounter, scaling))
    for squad in encounter.squads:
        enlist(table, table.state.enemies[squad.enemy])
    entrants += muster(table, [squad for squad in encounter.squads if squad.round == 1], separately)
    take_places(table, entrants)
    for game in table.games:
        game.fight_starts(table)
    begin_round(table)
    pass_turn(table)


@MOVES.add("end", "End the fight", ready=in_a_fight, aliases=("end fight",))
def end(table: MoveContext) -> None:
    """The scene's effects end, but its one roll for loot is still to be had."""
    fight, state = table.fight, table.state
    table.title = f"End {fight.name}"
    table.say(0, f"{fight.name} ends after {counted(fight.round, 'round')}.")
    aftermath = Aftermath(
        fight.id,
        fight.encounter.id,
        fight.name,
        fight.scaling,
        fight.round,
        is_won(state),
        fight.drained,
        state.capacity,
    )
    table.edit_party(aftermath=aftermath)
    table.set_fight(None)
    end_scene(table)


@MOVES.add(
    "award",
    "Award an objective",
    Pick(name="index", label="Which objective?", options=_objectives, noun="objective", none="No objective is open."),
    ready=in_a_fight,
)
def award(table: MoveContext, index: int) -> None:
    objective = table.fight.encounter.objectives[index]
    table.title = f"Award {objective.name}"
    table.set_fight(write(table.fight, ("encounter", "objectives", index), replace(objective, awarded=True)))
    goods = visible_goods(table.state, objective.goods)
    table.edit_party(stash=added(table.party.stash, goods))
    table.say(0, f"Objective met: {objective.name}.", f"{described(goods)} to the stash" if goods else "")
    for game in table.games:
        game.reward(table, objective)
