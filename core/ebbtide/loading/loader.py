"""Characters, enemies and encounters as the engine's sheets, squads and hazards."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import is_
from typing import Any, NamedTuple

from msgspec.structs import replace

from ebbtide.dice.notation import parse_dice
from ebbtide.engine import power as powers
from ebbtide.engine import sheet as sheets
from ebbtide.engine.condition import NEVER, Effect
from ebbtide.loading.conditions import Conditions, guards_of
from ebbtide.loading.dice import arm_for, dice_for
from ebbtide.loading.powers import Use, loaded_power, names_a_weapon
from ebbtide.loading.rules import RANKS, loaded_rules
from ebbtide.model.amounts import numbers_of
from ebbtide.model.carrying import attacks_of, entries_of, uses_of, worn
from ebbtide.model.character import Character, pools_of
from ebbtide.model.encounter import Hazard, Squad
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.holdings import Holdings
from ebbtide.model.library import Library, library_of
from ebbtide.model.names import caseless
from ebbtide.model.power import CAST_BY_CHOICE, Condition, Known, Power, Usage
from ebbtide.model.recalling import recalled
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import GAME_KEYS, Combatant, Party, State
from ebbtide.model.tiers import as_rated
from ebbtide.model.written_as_powers import drain_power, hazard_power, spend_effect, spend_power, without_an_owner

# The rules give no dice for bare hands, so it is the least that a hit can do.
UNARMED = Attack("Unarmed", "1")
_IMPORTANCE = {"elite": sheets.ELITE, "boss": sheets.BOSS}
_NO_POWERS: Mapping[str, Power] = {}


class _Holder(NamedTuple):
    """Whose a power is: what it shares with the powers that it uses, and those of them that are loaded so far."""

    owner: Combatant | Enemy | None
    copies: Mapping[str, Power]
    numbers: Mapping[str, Any]
    is_nobody: bool
    used: dict[str, powers.Power]


class Loader:
    """Makes the engine's objects under one library and one set of rules, and keeps them while their sources stand."""

    def __init__(self, library: Library, rules: Ruleset, games: Sequence[str], tier: int) -> None:
        self.library, self.ruleset, self.games = library, rules, games
        self._party = Party(games=tuple(key for key in GAME_KEYS if key in games), tier=tier)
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

    def grants(self) -> Iterable[Condition]:
        """Return the conditions that may give someone a power."""
        return (condition for condition in self.library.conditions.values() if condition.powers)

    def power(
        self, written: Power, owner: Combatant | Enemy | None, copies: Mapping[str, Power] = _NO_POWERS, **how: Any
    ) -> powers.Power:
        """Return a power as this owner has it. `how` are the other fields of a `Use`.

        The powers that it uses are looked for first among a fight's `copies`, and are at its own rank.
        """
        rated = as_rated(self._party, owner) if isinstance(owner, Character) else None
        numbers = numbers_of(rated, how.pop("rank", 1))
        is_nobody = how.get("sort") in ("hazard", "terrain")
        return self._loaded(written, (), _Holder(owner, copies, numbers, is_nobody, {}), **how)

    def _loaded(self, one: Power, chain: tuple[str, ...], holder: _Holder, **how: Any) -> powers.Power:
        """`chain` names the powers that use this one."""
        owner, used = holder.owner, holder.used
        names = dict.fromkeys(name for step in one.steps for name in step.powers_used)
        for name in names:
            if name not in used:
                # A fight's copy may outlive a power that it used, or close a circle with one that was edited.
                found = None if name in chain else holder.copies.get(name) or self.library.power(name)
                used[name] = self._loaded(replace(found or Power(0, name), name=name), (*chain, name), holder)
        use = Use(
            without_an_owner(one) if holder.is_nobody else one,
            pays=isinstance(owner, Character),
            cause=self.cause(owner.name if owner and how.get("sort") != "tick" else "", one.name),
            weapon=self._weapon(owner) if names_a_weapon(one) else None,
            used=tuple(used[name] for name in names),
            **holder.numbers,
            **how,
        )
        if use not in self._powers:
            self._powers[use] = loaded_power(use, self.conditions, self.games)
        return self._powers[use]

    def spend(self, key: str, payer: Character) -> powers.Power:
        spend = self.ruleset.tidal.spends[key]
        return self.power(spend_power(spend), payer, sort="spend", gives=spend_effect(key, spend, payer.name))

    def tick(self, effect: Effect, bearer: sheets.Sheet, is_expiry: bool = False) -> powers.Power:
        """Return a condition's tick, or what it does as it runs out, as a power of its bearer's."""
        ticking, owner = effect.condition.source, bearer.owner
        assert isinstance(ticking, Condition) and isinstance(owner, Character | Enemy)
        steps = ticking.expiry if is_expiry else ticking.steps
        written = Power(0, ticking.name, when="turn start", targets="self", steps=steps)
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
            made.temp_hp, made.windups = one.temp_hp, list(self._windups(one, made, copies))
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
        return sheets.Squad(self.enemy(state, enemy), count, squad.round, squad.hidden, squad.ally, squad.zone)

    def hazards(self, hazards: Iterable[Hazard]) -> list[sheets.Hazard]:
        """Return those that the games which are on have something for."""
        known = (one for one in hazards if not one.from_library or self.library.power(one.name))
        return [self.hazard(one) for one in known if one.harms == "hp" or pools_of(self.games)]

    def hazard(self, one: Hazard) -> sheets.Hazard:
        written = (self.library.power(one.name) if one.from_library else None) or hazard_power(one)
        return sheets.Hazard(self.power(written, None, sort="hazard"), one.round, one.every * one.repeats, one)

    def _kept(self, key: int, sources: tuple[object, ...]) -> sheets.Sheet | None:
        known, made = self._sheets.get(key, ((), None))
        return made if all(map(is_, known, sources)) else None

    def _known(
        self, owner: Character | Enemy, copies: Mapping[str, Power], used: Mapping[str, Usage], holdings: Holdings
    ) -> list[sheets.Known]:
        """Return what they know, what their items grant, and then all that a condition could grant them."""
        known = {one.name: one for one in owner.powers}
        lent = self._lent(holdings, known) if holdings else []
        at_hand = {*known, *(name for name, _, _ in lent)}
        granted: dict[str, list[int]] = {}
        for condition in self.grants():
            for name in (name for name in condition.powers if name not in at_hand):
                granted.setdefault(name, []).append(self.conditions.named(condition.name).number)

        def loaded(one: Known, written: Power, item: str, supply: int) -> sheets.Known:
            usage = used.get(one.name, Usage())
            power = self.power(written, owner, copies, rank=one.rank, item=item, supply=supply)
            made = sheets.Known(power, usage.times, usage.spent)
            made.reaction, made.granted_by = powers.REACTIONS[one.reaction], granted.get(one.name, [])
            return made

        every = [(one, "", -1) for one in owner.powers] + [(Known(name), item, supply) for name, item, supply in lent]
        every += [(Known(name), "", -1) for name in granted]
        return [
            loaded(one, written, item, supply)
            for one, item, supply in every
            if (written := copies.get(one.name) or self.library.power(one.name)) and self.is_played(written)
        ]

    def _lent(self, holdings: Holdings, known: Collection[str]) -> list[tuple[str, str, int]]:
        """Return each power that their items grant, with the item and its supply. A trigger is had only once."""
        items, lent, had = entries_of(self.library, holdings), [], set(known)
        supplies = [item.name for item in items if item.runs_out]
        for item in items:
            for power in filter(None, map(self.library.power, item.powers)):
                if power.name not in had or power.when in CAST_BY_CHOICE:
                    had.add(power.name)
                    lent.append((power.name, item.name, supplies.index(item.name) if item.runs_out else -1))
        return lent

    def _equip(self, sheet: sheets.Sheet, holdings: Holdings) -> None:
        """Give a sheet the conditions that its items hold, and the uses that are left in them."""
        for name, item in worn(self.library, holdings).items() if holdings else ():
            sheet.worn.append(self.conditions.worn(name, item.name, sheet.id))
            sheet.moments |= powers.AURA
        for item in entries_of(self.library, holdings):
            if item.runs_out:
                per = powers.PERIODS[item.charges.per] if item.charges else NEVER
                sheet.supplies.append(sheets.Supply(item.name, per))
                sheet.uses_left.append(sheets.Points(*uses_of(self.library, item, holdings)))
                sheet.has_uses_a_round |= per == powers.PER_ROUND

    def _windups(self, one: Combatant, sheet: sheets.Sheet, copies: Mapping[str, Power]) -> Iterator[powers.WindUp]:
        owner = sheet.owner
        assert isinstance(owner, Character | Enemy)
        for windup in one.windups:
            if written := copies.get(windup.power) or self.library.power(windup.power):
                rank = next((known.rank for known in owner.powers if known.name == windup.power), 1)
                power = self.power(written, owner, copies, rank=rank, boosts=windup.boosts)
                yield powers.WindUp(power, windup.round, list(windup.targets), windup.zone)

    def _weapon(self, owner: Combatant | Enemy | None) -> Attack | None:
        """Return their first usable weapon or attack."""
        if not isinstance(owner, Character):
            return (owner.attacks or (UNARMED,))[0] if isinstance(owner, Enemy) else None
        weapons, is_tidal = [one for one in owner.weapons if not one.stowed], self.rules.all_roll
        usable = (one for one in weapons if not (one.jammed if is_tidal else one.broken))
        arms = (Attack(one.name, one.deals if is_tidal else one.damage, one.damage_type, one.range) for one in usable)
        return next(arms, None if weapons and is_tidal else UNARMED)

    def _character(self, one: Character) -> sheets.Sheet:
        made, tidal = (
            sheets.Sheet(one.id, one.name, one.hp, one.max_hp, self._known(one, {}, one.used, one.items), one),
            one.tidal,
        )
        self._equip(made, one.items)
        made.is_character = made.is_friendly = True
        made.is_away, made.has_surged = one.attendance != "present", tidal.surged
        made.initiative, made.guards, made.speed = one.initiative, guards_of(one), one.speed
        made.accuracy, made.species_accuracy = tidal.accuracy, tidal.species_accuracy
        made.evasion, made.armor = tidal.evasion, tidal.armor
        made.spirit, made.focus, made.species_bonus = tidal.spirit_rating, tidal.focus_rating, tidal.species_bonus
        made.stats, made.skills = _also_in_lower_case(one.stats), _also_in_lower_case(one.dwindle.skills)
        made.pools = [sheets.Points(tidal.pools[pool].now, tidal.pools[pool].most) for pool in pools_of(self.games)]
        if self.has_ranks:
            tier = self.rules.tier
            made.ranks = [sheets.Points(one.rank(resource, tier), tier) for resource in RANKS]
            made.trauma_penalty = self.ruleset.dwindle.trauma_penalty(one)
        made.owner, made.tags = one, {caseless(one.species)}
        if arm := self._weapon(one):
            made.arms = [arm_for(arm.name, arm.damage, arm.damage_type, self.cause(one.name, ""), arm.range)]
        return made

    def _foe(self, foe: Foe, enemy: Enemy | None, copies: Mapping[str, Power]) -> sheets.Sheet:
        assert enemy
        made = self._enemy(foe, enemy, copies, foe.used)
        made.max_hp, made.is_hidden, made.is_friendly = foe.max_hp, foe.hidden, foe.ally
        made.arms[0].range = foe.range
        return made

    def _enemy(
        self, one: Foe | Enemy, enemy: Enemy, copies: Mapping[str, Power], used: Mapping[str, Usage]
    ) -> sheets.Sheet:
        made = sheets.Sheet(one.id, one.name, one.hp, one.hp, self._known(enemy, copies, used, one.items), one)
        self._equip(made, one.items)
        cause = self.cause(enemy.name, "")
        made.importance, made.actions = _IMPORTANCE.get(enemy.role, 0), enemy.actions
        made.initiative, made.guards, made.speed = enemy.initiative, guards_of(enemy), one.speed
        made.accuracy, made.evasion, made.armor = one.accuracy, one.evasion, one.armor
        made.owner, made.tags, made.stats = enemy, set(map(caseless, enemy.tags)), _also_in_lower_case(enemy.stats)
        attacks = attacks_of(enemy, one.items) or (UNARMED,)
        made.arms = [arm_for(arm.name or "Attack", arm.damage, arm.damage_type, cause, arm.range) for arm in attacks]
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
