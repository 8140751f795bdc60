"""What is to be forecast: a party, a fight and a way of playing it."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.engine.snapshot import Snapshot
from ebbtide.forecast.games import enemies_roll
from ebbtide.loading.loader import Loader
from ebbtide.loading.snapshots import snapshot_of
from ebbtide.loading.tactics import Habits, style_named
from ebbtide.loading.zones import layout_of
from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import Fight, Level, Scaling
from ebbtide.model.library import enlisted
from ebbtide.model.ruleset import Style
from ebbtide.model.state import State
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.initiative import leave_paused_effects
from ebbtide.rules.common.scenes import end_scene
from ebbtide.rules.tidal.difficulty import read_party, scaling_at


class Scenario(Struct, frozen=True):
    """All that a run needs but its seed, as plain values that another process can be given.

    The `encounter` is the running fight's if the state has one, and otherwise it is still to be started.
    """

    state: State
    encounter: Encounter
    scaling: Scaling
    style: Style
    habits: Habits
    round_cap: int

    @property
    def characters(self) -> list[Character]:
        return self.state.in_play

    def with_its_copies(self) -> State:
        """Return the state with a fight that has its own copies of enemies and powers, as the encounter tweaks them."""
        if self.state.fight:
            return self.state
        fight = Fight(0, self.encounter)
        for squad in self.encounter.squads:
            fight = enlisted(self.state, fight, self.state.enemies[squad.enemy], self.encounter.tweaks)
        return replace(self.state, fight=fight)

    def opening(self, loader: Loader) -> Snapshot:
        """Return the moment from which each fight is played."""
        saved = snapshot_of(self.state, loader)
        saved.departed, saved.bystanders = saved.departed + saved.bystanders, []
        if self.state.fight is None:
            saved.in_fight, saved.is_raid = True, self.encounter.raid
            saved.hp_percent, saved.added_accuracy = self.scaling.hp_percent, self.scaling.accuracy
            begun = self.with_its_copies()
            saved.squads = [loader.squad(begun, squad) for squad in self.encounter.squads]
            saved.hazards = loader.hazards(self.encounter.hazards)
            saved.layout = layout_of(self.state, loader, self.encounter)
            saved.departed = []
        return saved


def running_fight(state: State, style: str, habits: Habits | None) -> Scenario:
    if state.fight is None:
        raise Refusal("No fight is running. Start one first.")
    if not state.in_play:
        raise Refusal("No character is in the fight, so there is nothing to forecast.")
    return scenario_of(state, state.fight.encounter, state.fight.scaling, style, habits)


def prepared_fight(
    state: State, encounter_id: int, style: str, habits: Habits | None, rested: bool, level: Level | None
) -> Scenario:
    """Return an encounter's scenario. Without a `level`, it is the one that the party reads as, after any rest."""
    state = ready_party(state, rested)
    encounter = state.encounters.get(encounter_id)
    if encounter is None:
        raise Refusal("That encounter is no longer in the campaign.")
    if all(squad.ally for squad in encounter.squads):
        raise Refusal(f"{encounter.name} has no enemies yet. Add some, and it can be forecast.")
    if not any(one.hp for one in state.in_play):
        raise Refusal("Every character is down, so there is no forecast until one is healed.")
    scaling = read_party(state) if enemies_roll(state) else Scaling()
    if level and scaling.level not in (level, None):
        scaling = scaling_at(state, level)
    return scenario_of(state, encounter, scaling, style, habits)


def scenario_of(state: State, encounter: Encounter, scaling: Scaling, style: str, habits: Habits | None) -> Scenario:
    rules, state = state.rules, replace(state, notes={}, attachments={})
    return Scenario(state, encounter, scaling, style_named(rules, style), dict(habits or {}), rules.forecast.round_cap)


def ready_party(state: State, rested: bool = False) -> State:
    """Return the campaign as a new fight would find it. Rested is after a Long Rest that also heals."""
    if not state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, for a forecast.")
    if state.fight:
        state = after(state, call("end"))
    if rested:
        state = after(state, call("long rest", heal=True))
    table = MoveContext(state, registry.registry_of(state).games, Ask(answerer=Faces(generator=Random(0))))
    end_scene(table, keep_readied=True)
    for character in state.present:
        leave_paused_effects(table, character.id)
    return table.state


def after(state: State, move: Call) -> State:
    return registry.play(state, move, Ask(answerer=Faces(generator=Random(0)))).state
