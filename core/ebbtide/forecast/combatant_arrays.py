"""The combatants' fixed numbers as arrays, so that each fight can look up whoever has its turn."""

from collections.abc import Iterable

import numpy as np

from ebbtide.dice.distribution import mean
from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.dice_sampler import Cup, Flags, Numbers
from ebbtide.forecast.games import top_rank
from ebbtide.forecast.lineup import Lineup
from ebbtide.forecast.tactics import Tactics
from ebbtide.model.character import POOLS, AbilityKind, Character
from ebbtide.model.enemy import Drain, Enemy
from ebbtide.model.ruleset import Style
from ebbtide.model.state import State
from ebbtide.rules.tidal.attacks import UNARMED


class Cast:
    """Arrays are by combatant, characters first. Those that only characters have stop after the last of them."""

    def __init__(self, state: State, lineup: Lineup, style: Style) -> None:
        self.lineup, self.rules, self.tier = lineup, state.rules, state.party.tier
        self.tactics = tactics = Tactics(self.rules, style, lineup.encounter.raid)
        characters, opponents = lineup.characters, lineup.opponents
        sheets = [character.tidal for character in characters]
        stats = [opponent.foe or opponent.enemy for opponent in opponents]
        self.party = len(characters)
        self.size = self.party + len(opponents)
        no_character = [False] * self.party

        exceed = not self.rules.tidal.attack_meets_evasion
        self.to_hit = _numbers(evasion + exceed for evasion in [s.evasion for s in sheets] + [s.evasion for s in stats])
        self.armor = [sheet.armor for sheet in sheets] + [one.armor for one in stats]
        self.accuracy = [sheet.accuracy + sheet.species_accuracy for sheet in sheets] + [s.accuracy for s in stats]
        self.hostile = _flags(no_character + [not opponent.ally for opponent in opponents])
        self.enemies = self.hostile.nonzero()[0]
        self.has_allies = any(opponent.ally for opponent in opponents)
        self.last_arrival = max((one.arrives for one in opponents if not one.ally), default=0)
        self.worth_infusion = _flags(no_character + [tactics.infuses(one.enemy.role) for one in opponents])
        self.worth_teamwork = _flags(no_character + [tactics.teams_up(one.enemy.role) for one in opponents])
        self.drains = _flags(no_character + [bool(one.enemy.drains) and not one.ally for one in opponents])

        self.max_hp = _numbers(character.max_hp for character in characters)
        self.tiers = _numbers(character.tier for character in characters)
        self.mends_below = _numbers(-(-character.max_hp * style.mend_below // 100) for character in characters)
        self.floors = np.array(
            [[tactics.floor(sheet.pools[pool].most) for sheet in sheets] for pool in POOLS], np.int32
        )
        weapons = [_weapon(character) for character in characters]
        self.armed = _flags(weapon is not None for weapon in weapons)
        self._weapons = [weapon or Dice() for weapon in weapons]
        self._cups: dict[tuple[Dice, ...], Cup] = {}

        able = style.abilities and top_rank(state) > 0
        blasts = [_best(character, "damage") if able else 0 for character in characters]
        self.blast = _numbers(
            rank if rank and rank > mean(weapon) else 0 for rank, weapon in zip(blasts, self._weapons, strict=True)
        )
        self.restore = _numbers(_best(one, "restore") if self.blast.any() else 0 for one in characters)
        self.rank_dice = _numbers((1, *self.rules.dwindle.rank_dice))

    def drain_in(self, who: int, round: int) -> Drain | None:
        """A boss drains in every round, and a lesser enemy in every other. Each takes its drains in turn."""
        if not self.drains[who]:
            return None
        enemy = self.lineup.opponents[who - self.party].enemy
        uses, resting = divmod(round - 1, 1 if enemy.role == "boss" else 2)
        return None if resting else enemy.drains[uses % len(enemy.drains)]

    def damage_in(self, round: int) -> Cup:
        """Everyone's damage dice. An enemy takes its attacks in turn, one a round."""
        dice = (*self._weapons, *(_attack(opponent.enemy, round) for opponent in self.lineup.opponents))
        if dice not in self._cups:
            self._cups[dice] = Cup(dice)
        return self._cups[dice]


def _weapon(character: Character) -> Dice | None:
    """The first that is not Jammed, as in play."""
    usable = [weapon.deals for weapon in character.tidal.weapons if not weapon.jammed]
    if not character.tidal.weapons:
        usable = [UNARMED.note]
    return parse_dice(usable[0]) if usable else None


def _attack(enemy: Enemy, round: int) -> Dice:
    return parse_dice(enemy.attacks[(round - 1) % len(enemy.attacks)].damage if enemy.attacks else UNARMED.note)


def _best(character: Character, kind: AbilityKind) -> int:
    return max((ability.rank for ability in character.dwindle.abilities if ability.kind == kind), default=0)


def _numbers(values: Iterable[int]) -> Numbers:
    return np.array(list(values), np.int32)


def _flags(values: Iterable[bool]) -> Flags:
    return np.array(list(values), np.bool_)
