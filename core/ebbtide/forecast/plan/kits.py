"""What each fighter can do, and everything that this can bring into the fight: conditions, ticks and summons."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
from msgspec import Struct

from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.library import Casting, Mark
from ebbtide.forecast.plan.lineup import Fighter, Lineup, Summons
from ebbtide.forecast.plan.vocabulary import check_words
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.enemy import Enemy
from ebbtide.model.in_force import condition_of
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Modifiers, Power, Step, When
from ebbtide.model.written_as_powers import ability_power, drain_power, hazard_power
from ebbtide.rules.tidal.overclocks import is_sure_critical

# Room is first made for so many uses of a summons that can be repeated.
_USUAL_SUMMONS = 3


class Damaging(Struct):
    """`worth` is its expected damage to each fighter."""

    casting: Casting
    worth: Numbers


class Kit:
    """The castings that like fighters share, each list in the order that they are known."""

    def __init__(self, number: int, fighter: Fighter) -> None:
        self.number, self.fighter = number, fighter
        self.by_moment: dict[When, list[Casting]] = defaultdict(list)
        self.drains: list[Casting] = []
        # A character's actions, by when they are chosen, and their attack's expected damage to each fighter.
        self.tending: list[Casting] = []
        self.once_a_fight: list[Casting] = []
        self.damaging: list[Damaging] = []
        self.attack_worth: Numbers = np.zeros(0)

    @property
    def castings(self) -> list[Casting]:
        return [casting for castings in self.by_moment.values() for casting in castings]

    @property
    def has_choices(self) -> bool:
        if isinstance(self.fighter.sheet, Character):
            return bool(self.by_moment.get("free") or self.tending or self.once_a_fight or self.damaging)
        return bool(self.by_moment.get("free") or self.by_moment.get("action") or self.drains)

    def with_only(self, is_kept: Callable[[Casting], bool]) -> "Kit":
        """Some of a character's choices."""
        kit = Kit(self.number, self.fighter)
        kit.by_moment["free"] = list(filter(is_kept, self.by_moment.get("free", ())))
        kit.tending, kit.once_a_fight = list(filter(is_kept, self.tending)), list(filter(is_kept, self.once_a_fight))
        kit.damaging, kit.attack_worth = [one for one in self.damaging if is_kept(one.casting)], self.attack_worth
        return kit

    @cached_property
    def recharging(self) -> list[Casting]:
        known = {casting.power.name: casting for casting in self.castings if casting.line[0] == "cast"}
        powers = (power for power, _ in self.fighter.powers if power.recharge and power.when != "below")
        return [known[power.name] for power in powers if power.name in known]


class Repertoire:
    """It adds the reserves to the lineup: as many as `room` says, or else as many as are likely to be called for.

    `left_out` names what this fight has that is not played, and `unplayed` those of them that happen by themselves.
    """

    def __init__(self, lineup: Lineup, room: Mapping[Summons, int], has_class: bool) -> None:
        self.lineup, self._has_class = lineup, has_class
        self.left_out: dict[str, None] = {}
        self.unplayed: list[str] = []
        self.marks: dict[Condition, Mark] = {}
        self.named: dict[str, list[Mark]] = defaultdict(list)
        self.steadfast = Mark(Condition(0, "steadfast"))
        self.sure: dict[Mark, None] = {}
        self._in_library: dict[str, Mark] = {}
        self._wanted: dict[Summons, int] = {}
        for fighter in lineup.fighters:
            self._survey(fighter)
        for fighter in lineup.fighters:
            for effect in fighter.effects:
                check_words(effect.name, effect)
                if (mark := self.mark_of(effect)) and is_sure_critical(effect):
                    self.sure[mark] = None
        for summons, count in self._wanted.items():
            lineup.reserve(summons, room.get(summons, count))
        self.sheets = [fighter.sheet for fighter in lineup.fighters]
        kits: dict[tuple[int, bool], Kit] = {}
        for fighter in lineup.fighters:
            if (fighter.sheet.id, fighter.friendly) not in kits:
                kits[fighter.sheet.id, fighter.friendly] = self._kit(len(kits), fighter)
        self.kits = list(kits.values())
        self.kit_of = [kits[fighter.sheet.id, fighter.friendly] for fighter in lineup.fighters]
        for mark in self.marks.values():
            if tick := mark.condition.tick:
                power = Power(0, mark.name, when=tick.at, targets="self", steps=tick.steps)
                mark.tick = Casting(self.lineup.state, power, self.sheets, True, source=("", mark.name))
                mark.tick.ticks = True
        self.hazards = [
            (hazard, Casting(lineup.state, hazard_power(hazard), self.sheets[:1], False, source=("", hazard.name)))
            for hazard in lineup.encounter.hazards
        ]

    def mark_named(self, name: str) -> Mark:
        if name not in self._in_library:
            self._in_library[name] = self._mark(library_of(self.lineup.state).condition(name) or Condition(0, name))
        return self._in_library[name]

    def mark_of(self, effect: Effect) -> Mark | None:
        if effect.kind == "armor":
            return self.armor_mark(effect.key, effect.amount)
        if effect.kind == "condition":
            return self._mark(condition_of(self.lineup.state, effect))
        return self.steadfast if effect.kind == "steadfast" else None

    def armor_mark(self, key: str, amount: int) -> Mark:
        """A Shield or a Stance. No condition of the library can have this name."""
        return self._mark(Condition(0, f"\n{key}", modifies=Modifiers(armor=amount)))

    def _mark(self, condition: Condition) -> Mark:
        if condition not in self.marks:
            check_words(condition.name, condition)
            self.marks[condition] = Mark(condition)
            self.named[condition.name].append(self.marks[condition])
            self._follow(condition.name, condition.steps, (False, True), repeats=True)
        return self.marks[condition]

    def _survey(self, fighter: Fighter) -> None:
        for power, _ in fighter.powers:
            if not power.forecast:
                self.left_out[f"{power.name}, which is marked to be left out"] = None
                self.unplayed += [power.name] * (power.when not in ("action", "free"))
                continue
            check_words(power.name, power)
            if power.needs:
                self.mark_named(power.needs)
            repeats = power.when not in ("below", "down", "fight start")
            self._follow(power.name, power.steps, (fighter.friendly,), repeats)

    def _follow(self, name: str, steps: tuple[Step, ...], sides: tuple[bool, ...], repeats: bool) -> None:
        for step in steps:
            if step.condition:
                self.mark_named(step.condition)
            elif step.do == "say":
                self.left_out[f"what {name} leaves to you (“{step.text[:60]}{'…' * (len(step.text) > 60)}”)"] = None
            elif step.do == "summon" and (enemy := self.lineup.enemy_named(step.enemy)):
                for side in sides:
                    is_new = (step.enemy, side) not in self._wanted
                    more = _USUAL_SUMMONS if repeats else int(step.amount) if step.amount.isdecimal() else 2
                    self._wanted[step.enemy, side] = min(12, self._wanted.get((step.enemy, side), 0) + max(1, more))
                    if is_new:
                        self._survey(Fighter(enemy, side, self.lineup.powers_of(enemy)))

    def _kit(self, number: int, fighter: Fighter) -> Kit:
        kit, sheet = Kit(number, fighter), fighter.sheet
        for power, rank in fighter.powers:
            if power.forecast:
                casting = self._casting(fighter, power, ("cast", power.name), rank)
                if power.boost and isinstance(sheet, Character):
                    casting.boosted = self._casting(fighter, power, casting.line, rank, boosts=1)
                kit.by_moment[power.when].append(casting)
        if isinstance(sheet, Enemy):
            for place, drain in enumerate(() if fighter.friendly else sheet.drains, 1):
                kit.drains.append(self._casting(fighter, drain_power(drain), ("drain", f"#{place}")))
                kit.drains[-1].feeds = drain.heals
            return kit
        for place, ability in enumerate(sheet.dwindle.abilities if self._has_class else (), 1):
            if (power := ability_power(ability)).steps:
                kit.by_moment["action"].append(self._casting(fighter, power, ("ability", f"#{place}"), ability.rank))
            else:
                self.left_out[f"{sheet.name}'s {ability.name}"] = None
        return kit

    def _casting(
        self, fighter: Fighter, power: Power, line: tuple[str, str], rank: int = 1, boosts: int = 0
    ) -> Casting:
        source = fighter.sheet.name, power.name
        casting = Casting(
            self.lineup.state, power, self.sheets, fighter.friendly, rank=rank, boosts=boosts, line=line, source=source
        )
        hurts = any(map(self._hurts, casting.aimed_steps)) or bool(power.roll and power.roll.kind != "spell")
        casting.harms = power.targets in ("enemy", "enemies", "other") or (power.targets == "chosen" and hurts)
        casting.by_character = isinstance(fighter.sheet, Character)
        return casting

    def _hurts(self, step: Step) -> bool:
        return step.do in ("damage", "drain") or (step.do == "apply" and self.mark_named(step.condition).hinders)
