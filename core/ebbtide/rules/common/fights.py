"""Starting a fight from a prepared encounter, awarding its objectives, and ending it."""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine.arrivals import entrant_for
from ebbtide.engine.turns import start_fight
from ebbtide.loading.standing import is_won
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Aftermath, Fight, Scaling
from ebbtide.model.item import Find
from ebbtide.model.item_words import treasure_in_words
from ebbtide.model.library import enlisted
from ebbtide.model.names import counted
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.value import write
from ebbtide.model.visible import visible_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, kept_while
from ebbtide.moves.questions import Option, Positional
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import SEPARATELY
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.holding import STASH, receive
from ebbtide.rules.common.initiative import at_initiative, leave_paused_effects, muster
from ebbtide.rules.common.scenes import begin_scene, end_scene
from ebbtide.rules.common.targets import ANY_NUMBER, present
from ebbtide.rules.common.treasure import gather_spoils
from ebbtide.rules.common.turns import in_a_fight

MOVES = Moves("Fights")


@kept_while("encounters")
def encounters(state: State, args: Args) -> list[Option]:
    return [
        Option(key, one.name, "" if one.has_enemies else "no enemies") for key, one in sorted(state.encounters.items())
    ]


def _objectives(state: State, args: Args) -> list[Option]:
    return [
        Positional(index, objective.name, barred=f"{objective.name} is already awarded." if objective.awarded else "")
        for index, objective in enumerate(state.fight.encounter.objectives if state.fight else ())
    ]


def improvised_enemies(state: State) -> list[Enemy]:
    """Those of this fight and the last that the bestiary does not have."""
    last = state.party.aftermath.improvised if state.party.aftermath else ()
    met = {enemy.id: enemy for enemy in last} | (state.fight.bestiary if state.fight else {})
    return [enemy for key, enemy in sorted(met.items()) if key not in state.enemies]


def mark_played(table: MoveContext, encounter: int) -> None:
    if encounter in table.state.encounters:
        table.edit_party(played=table.party.played | {encounter: table.party.session})


def unprepared() -> Encounter:
    return Encounter(0, "Unprepared fight")


def can_start(table: MoveContext) -> None:
    if table.state.fight:
        raise Refusal(f"{table.state.fight.name} is still running. End it first, or pause it.")
    if not table.state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, before a fight.")


ENCOUNTER = Pick(
    name="encounter", label="Which encounter?", options=encounters, noun="encounter", none="No encounter is prepared."
)
_WITH = Pick(
    name="fighters",
    keyword="with",
    label="With",
    options=present,
    noun="character",
    many=ANY_NUMBER,
    optional=True,
    yields=True,
)


def _has_enemies(state: State, args: Args) -> bool:
    """Say whether the encounter has enemies, or while none is chosen, whether any has."""
    return any(one.has_enemies for key, one in state.encounters.items() if args.get("encounter", key) == key)


@MOVES.add("start", "Start a fight", ENCOUNTER, replace(SEPARATELY, applies=_has_enemies), _WITH, ready=can_start)
def start(table: MoveContext, encounter: int, separately: bool = False, fighters: tuple[int, ...] = ()) -> None:
    begin_fight(table, table.state.encounters[encounter], separately, fighters)


@MOVES.add("improvise", "Start an unprepared fight", _WITH, ready=can_start)
def improvise(table: MoveContext, fighters: tuple[int, ...] = ()) -> None:
    begin_fight(table, unprepared(), fighters=fighters)


def begin_fight(
    table: MoveContext,
    encounter: Encounter,
    separately: bool = False,
    fighters: tuple[int, ...] = (),
    initiative: int | None = None,
    made_up: Enemy | None = None,
) -> None:
    """Without `fighters`, it is everyone present. `initiative` is the enemies', and one `made_up` is not scaled."""
    table.title = f"Start {encounter.name}"
    is_empty = encounter.id and not encounter.has_enemies
    table.say(0, f"{encounter.name} begins.", "It has no enemies. Add any as you go" if is_empty else "")
    if table.party.shop:
        table.edit_party(shop=0, shop_shown=False)
    end_scene(table, keep_readied=True)
    begin_scene(table, table.party.scene + 1, table.party.scene_name)
    party = [character.id for character in table.state.present if not fighters or character.id in fighters]
    scaling = Scaling()
    for game in table.games:
        scaling = game.scaling(table, scaling, party)
    for who in party:
        leave_paused_effects(table, who)
    fight = Fight(table.new_id(), encounter, scaling)
    for squad in encounter.squads:
        fight = enlisted(table.state, fight, made_up or table.state.enemies[squad.enemy], encounter.tweaks)
    table.set_fight(fight)
    mark_played(table, encounter.id)
    with playing(table) as host:
        foes = muster(
            host, (squad for squad in encounter.squads if squad.round == 1), separately, not made_up, len(party)
        )
        start_fight(host.scene, [*(entrant_for(host[who]) for who in party), *at_initiative(foes, initiative)])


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
        tuple(enemy for enemy in improvised_enemies(state) if enemy.id in fight.bestiary),
    )
    table.edit_party(aftermath=aftermath)
    # It may have begun in an earlier game session, or under a format that kept no such mark.
    mark_played(table, fight.encounter.id)
    gather_spoils(table)
    if table.party.spoils or table.party.dropped:
        finds = (*table.party.spoils, *(Find(one.name, str(one.quantity)) for one in table.party.dropped))
        table.say(0, f"Treasure waits for the loot: {treasure_in_words(finds)}."[: limits.LINE])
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
    for good, count in goods.items():
        receive(table, STASH, good, count)
    table.say(0, f"Objective met: {objective.name}.", f"{described(goods)} to the stash" if goods else "")
    for game in table.games:
        game.reward(table, objective)
