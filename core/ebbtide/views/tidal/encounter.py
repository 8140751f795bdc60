"""Tidal Blades on the encounter sheet: the difficulty levels, defences and drains."""

from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter, Objective
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.names import signed
from ebbtide.model.state import State
from ebbtide.rules.tidal.difficulty import enemy_changes, read_party, scaling_at
from ebbtide.rules.tidal.drains import drain_in_words
from ebbtide.views.common.blocks import REST, Block, Stack, Style, Text, Ticks
from ebbtide.views.common.game import EncounterPart, Scaled
from ebbtide.views.common.page_parts import grid, section


class TidalEncounter(EncounterPart):
    def __init__(self, state: State) -> None:
        self.state, self.live = state, read_party(state)

    def tags(self, encounter: Encounter) -> list[str]:
        return ["Raid"] * encounter.raid

    def opening(self) -> list[Block]:
        return [_levels(self.state, self.live)]

    def scaled(self, enemy: Enemy) -> Scaled:
        scalings = [scaling_at(self.state, level) for level in LEVELS]
        rows = [
            ("HP", *(str(scaling.hp(enemy.hp)) for scaling in scalings)),
            ("Accuracy", *(signed(enemy.accuracy + scaling.accuracy) for scaling in scalings)),
        ]
        titles = ("", *(level.title() for level in LEVELS))
        styles: list[Style] = ["strong" if level == self.live.level else "body" for level in LEVELS]
        table = grid(rows, (36, 24, 32, 22, 36), titles, ("label", *styles), padding=0.8)
        return Scaled(table, self.live.hp(enemy.hp), max(scaling.hp(enemy.hp) for scaling in scalings))

    def enemy_figures(self, enemy: Enemy, scaled: bool) -> list[str]:
        accuracy = [] if scaled else [f"Accuracy {signed(enemy.accuracy)}"]
        return [*accuracy, f"Evasion {enemy.evasion}", f"Armor {enemy.armor}"]

    def enemy_lines(self, enemy: Enemy) -> list[Text]:
        return [Text(drain_in_words(drain), lead=drain.name) for drain in enemy.drains]

    def character_figures(self, character: Character) -> list[str]:
        return [f"Evasion {character.tidal.evasion}", f"Armor {character.tidal.armor}"]

    def rewards(self, objective: Objective) -> list[str]:
        pool = {"lowest": "in their lowest pool", "all": "in every pool"}.get(objective.pool, objective.pool.title())
        return [f"Each regains {objective.points} {pool}"] if objective.points else []


def _levels(state: State, live: Scaling) -> Stack:
    rows = [
        (
            Ticks((("", level == live.level),)),
            level.title(),
            enemy_changes(scaling_at(state, level)),
            f"{rules.drain_low}–{rules.drain_high}%",
            rules.advice,
        )
        for level in LEVELS
        for rules in [state.rules.tidal.difficulty.levels[level]]
    ]
    table = grid(rows, (12, 46, 104, 46, REST), ("", "Level", "Enemies", "Drain", ""), ("body", "strong"), padding=0.8)
    return section("Difficulty", table, aside=f"Now {str(live.level).title()}: {live.cause}")
