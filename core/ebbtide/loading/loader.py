"""Characters, enemies and encounters as the engine's sheets, squads and hazards."""

from collections.abc import Iterable, Mapping, Sequence
from operator import is_
from typing import Any

from ebbtide.dice.notation import parse_dice
from ebbtide.engine import power as powers
from ebbtide.engine import sheet as sheets
from ebbtide.engine.condition import Effect
from ebbtide.loading.conditions import Conditions, guards_of
from ebbtide.loading.dice import arm_for, dice_for
from ebbtide.loading.powers import Use, loaded_power
from ebbtide.loading.rules import RANKS, loaded_rules
from ebbtide.model.amounts import numbers_of
from ebbtide.model.character import Character, pools_of
from ebbtide.model.encounter import Hazard, Squad
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.library import Library, library_of
from ebbtide.model.names import caseless
from ebbtide.model.power import Condition, Known, Power, Usage
from ebbtide.model.recalling import recalled
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.written_as_powers import drain_power, hazard_power, spend_effect, spend_power

# The rules give no dice for bare hands, so it is the least that a hit can do.
UNARMED = Attack("Unarmed", "1")
_IMPORTANCE = {"elite": sheets.ELITE, "boss": sheets.BOSS}
_NO_POWERS: Mapping[str, Power] = {}


class Loader:
    """Makes the engine's objects under one library and one set of rules, and keeps them while their sources stand."""

    def __init__(self, library: Library, rules: Ruleset, games: Sequence[str], tier: int) -> None:
        self.library, self.ruleset, self.games = library, rules, games
        self.has_ranks = "dwindle" in games
        self.conditions = Conditions(library)
        self.rules = loaded_rules(rules, games, tier, self.conditions)
        self._powers: dict[Use, powers.Power] = {}
        self._sheets: dict[int, tuple[tuple[object, ...], sheets.Sheet]] = {}

    def cause(self, enemy: str, name: str) -> int:
        """Return the number under which an enemy's power or attacks are tallied. Only a forecast tallies."""
        return 0

    def is_played(self, known: Power) -> bool:
        """Say whether a power is loaded at all. Only a forecast leaves any out."""
        return True

    def power(self, written: Power, owner: Combatant | Enemy | None, **how: Any) -> powers.Power:
        """Return a power as this owner has it. `how` are the other fields of a `Use`."""
        is_character = isinstance(owner, Character)
        numbers = numbers_of(owner if isinstance(owner, Character) else None, how.pop("rank", 1))
        cause = self.cause(owner.name if owner and how.get("sort") != "tick" else "", written.name)
        use = Use(written, pays=is_character, cause=cause, **numbers, **how)  # type: ignore[arg-type]
        if use not in self._powers:
            self._powers[use] = loaded_power(use, self.conditions, self.games)
        return self._powers[use]

    def spend(self, key: str, payer: Character) -> powers.Power:
        spend = self.ruleset.tidal.spends[key]
        return self.power(spend_power(spend), payer, sort="spend", gives=spend_effect(key, spend, payer.name))

    def tick(self, effect: Effect, bearer: sheets.Sheet) -> powers.Power:
        """Return a condition's tick as a power of its bearer's."""
        ticking, owner = effect.condition.source, bearer.source
        assert isinstance(ticking, Condition) and isinstance(owner, Character | Foe | Enemy)
        written = Power(0, ticking.name, when="turn start", targets="self", steps=ticking.steps)
        return self.power(written, owner, sort="tick", stacks=effect.stacks)

    def sheet(self, state: State, one: Combatant, places: Sequence[int] = ()) -> sheets.Sheet:
        """Return a combatant's sheet. `places` are the ids of their places in the order, oldest first."""
        fight = state.fight
        enemy = fight.bestiary[one.enemy] if fight and isinstance(one, Foe) else None
        copies = fight.powers if fight and enemy else _NO_POWERS
        sources = (one, enemy, copies)
        if (made := self._kept(one.id, sources)) is None:
            made = self._character(one) if isinstance(one, Character) else self._foe(one, enemy, copies)
            made.effects = [self.conditions.effect(state, effect, places) for effect in one.effects]
            # A timer's places are not known to a caller that gives none.
            if places or not any(effect.until.last for effect in one.effects):
                self._sheets[one.id] = sources, made
        return made

    def enemy(self, state: State, enemy: Enemy) -> sheets.Sheet:
        """Return the sheet of an enemy who is to come. A running fight's own copies come before the library's."""
        fight = state.fight
        enemy, copies = (fight.bestiary.get(enemy.id, enemy), fight.powers) if fight else (enemy, _NO_POWERS)
        if (made := self._kept(-enemy.id, (enemy, copies))) is None:
            made = self._enemy(enemy, enemy, copies, {})
            self._sheets[-enemy.id] = (enemy, copies), made
        return made

    def enemy_named(self, state: State, name: str) -> sheets.Sheet | None:
        everyone = (*(state.fight.bestiary.values() if state.fight else ()), *state.enemies.values())
        return next((self.enemy(state, enemy) for enemy in everyone if enemy.name == name), None)

    def squad(self, state: State, squad: Squad) -> sheets.Squad:
        enemy = (state.fight.bestiary if state.fight else {}).get(squad.enemy) or state.enemies[squad.enemy]
        count = dice_for(parse_dice(squad.how_many), f"How many ({enemy.name})")
        return sheets.Squad(self.enemy(state, enemy), count, squad.round, squad.hidden, squad.ally)

    def hazards(self, hazards: Iterable[Hazard]) -> list[sheets.Hazard]:
        """Return those that the games which are on have something for."""
        return [
            sheets.Hazard(self.power(hazard_power(one), None, sort="hazard"), one.round, one.repeats, one)
            for one in hazards
            if one.harms == "hp" or pools_of(self.games)
        ]

    def _kept(self, key: int, sources: tuple[object, ...]) -> sheets.Sheet | None:
        known, made = self._sheets.get(key, ((), None))
        return made if all(map(is_, known, sources)) else None

    def _known(
        self, owner: Character | Enemy, copies: Mapping[str, Power], used: Mapping[str, Usage]
    ) -> list[sheets.Known]:
        def loaded(known: Known, written: Power) -> sheets.Known:
            usage = used.get(known.name, Usage())
            return sheets.Known(self.power(written, owner, rank=known.rank), usage.times, usage.spent)

        found = ((known, copies.get(known.name) or self.library.power(known.name)) for known in owner.powers)
        return [loaded(known, written) for known, written in found if written and self.is_played(written)]

    def _character(self, one: Character) -> sheets.Sheet:
        made, tidal = sheets.Sheet(one.id, one.name, one.hp, one.max_hp, self._known(one, {}, one.used), one), one.tidal
        made.is_character = made.is_friendly = True
        made.is_away, made.has_surged = one.attendance != "present", tidal.surged
        made.initiative, made.guards = one.initiative, guards_of(one)
        made.accuracy, made.species_accuracy = tidal.accuracy, tidal.species_accuracy
        made.evasion, made.armor = tidal.evasion, tidal.armor
        made.spirit, made.focus, made.species_bonus = tidal.spirit_rating, tidal.focus_rating, tidal.species_bonus
        made.stats, made.skills = _also_in_lower_case(one.stats), _also_in_lower_case(one.dwindle.skills)
        made.pools = [sheets.Points(tidal.pools[pool].now, tidal.pools[pool].most) for pool in pools_of(self.games)]
        if self.has_ranks:
            tier = self.rules.tier
            made.ranks = [sheets.Points(one.rank(resource, tier), tier) for resource in RANKS]
            made.trauma_penalty = self.ruleset.dwindle.trauma_penalty(one)
        if self.rules.all_roll:
            arms = [Attack(arm.name, arm.deals, arm.damage_type) for arm in tidal.weapons if not arm.jammed]
            cause = self.cause(one.name, "")
            usable = arms[:1] if tidal.weapons else [UNARMED]
            made.arms = [arm_for(arm.name, arm.damage, arm.damage_type, cause) for arm in usable]
        return made

    def _foe(self, foe: Foe, enemy: Enemy | None, copies: Mapping[str, Power]) -> sheets.Sheet:
        assert enemy
        made = self._enemy(foe, enemy, copies, foe.used)
        made.max_hp, made.is_hidden, made.is_friendly = foe.max_hp, foe.hidden, foe.ally
        return made

    def _enemy(
        self, one: Foe | Enemy, enemy: Enemy, copies: Mapping[str, Power], used: Mapping[str, Usage]
    ) -> sheets.Sheet:
        made = sheets.Sheet(one.id, one.name, one.hp, one.hp, self._known(enemy, copies, used), one)
        cause = self.cause(enemy.name, "")
        made.importance, made.actions = _IMPORTANCE.get(enemy.role, 0), enemy.actions
        made.initiative, made.guards = enemy.initiative, guards_of(enemy)
        made.accuracy, made.evasion, made.armor = one.accuracy, one.evasion, one.armor
        attacks = enemy.attacks or (UNARMED,)
        made.arms = [arm_for(arm.name or "Attack", arm.damage, arm.damage_type, cause) for arm in attacks]
        made.drains = [self.power(drain_power(drain), enemy, sort="drain") for drain in enemy.drains]
        return made


_loader = recalled(Loader)
_games: dict[Sequence[str], Sequence[str]] = {}


def loader_of(state: State) -> Loader:
    """Return the loader for a state. It is made again only when the library, the rules or the group's Tier change."""
    games = _games.setdefault(state.party.games, state.party.games)
    return _loader(library_of(state), state.rules, games, state.party.tier)


def _also_in_lower_case(numbers: dict[str, int]) -> dict[str, int]:
    return {caseless(name): number for name, number in numbers.items()} | numbers
