"""The fighters' fixed numbers as arrays, so that each fight can look up whoever has its turn."""

from collections.abc import Mapping

import numpy as np

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.forecast.games import top_rank
from ebbtide.forecast.plan.arms import Arms, arm_of
from ebbtide.forecast.plan.arrays import Flags, Numbers, as_slice, flags, numbers, rough_mean
from ebbtide.forecast.plan.expectations import sort_actions
from ebbtide.forecast.plan.kits import Kit, Repertoire
from ebbtide.forecast.plan.library import GUARDS, Casting, Mark, guards_of, weapon_of
from ebbtide.forecast.plan.lineup import NOBODY, Lineup, Summons
from ebbtide.forecast.plan.vocabulary import check_words
from ebbtide.forecast.tactics import STANCE, Habits, Price, Tactics, is_among
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.power import When
from ebbtide.model.ruleset import Style
from ebbtide.model.state import State
from ebbtide.model.written_as_powers import healing_spend_power
from ebbtide.refusal import Refusal
from ebbtide.rules.tidal.powers import stat_of

Source = tuple[str, str]


class Plan:
    """Arrays are by fighter, with one more at the end for the seats of those who left.

    With no `encounter` it is the running fight's.
    """

    def __init__(
        self,
        state: State,
        encounter: Encounter | None,
        style: Style,
        habits: Habits | None = None,
        room: Mapping[Summons, int] | None = None,
    ) -> None:
        self.state, self.rules, self.top_rank = state, state.rules, top_rank(state)
        self._given = encounter, style, habits
        fight = None if encounter else state.fight
        played = fight.encounter if fight else encounter
        assert played
        for part in (*played.squads, *played.hazards):
            check_words(played.name, part)
        for spend in self.rules.tidal.spends.values():
            check_words(spend.name, spend)
        self.lineup = lineup = Lineup(state, played, fight)
        self.tactics = tactics = Tactics(self.rules, style, played.raid, habits)
        self.known = known = Repertoire(lineup, room or {}, self.top_rank > 0)
        self.fighters, self.seats = lineup.fighters, lineup.seats()
        self.party, self.size = len(lineup.characters), len(self.fighters)
        self.last_round = lineup.round + self.rules.forecast.round_cap - 1
        self.sitters = np.array([*(self.size if s.who == NOBODY else s.who for s in self.seats), self.size], np.int16)
        self.friendly = flags([*(one.friendly for one in self.fighters), False])
        self.sides = {side: (self.friendly[:-1] == side).nonzero()[0] for side in (False, True)}
        self.enemy_rows = as_slice(self.sides[False])
        self.has_allies = len(self.sides[True]) > self.party
        self.last_arrival = max((one.arrives for one in self.fighters if not one.friendly), default=0)

        self.spend_marks = {
            price.word: known.armor_mark(price.word, price.amount) for price in tactics.deeds if price.effect == "armor"
        }
        stance = self.rules.tidal.stance_armor
        self.stances = [known.armor_mark(STANCE, stance + more) for more in (0, tactics.stance.amount)]
        self.healing = {
            price.word: Casting(state, healing_spend_power(price.spend), known.sheets[: self.party], True)  # type: ignore[arg-type]
            for price in tactics.deeds
            if price.effect == "heal"
        }
        self.weapons = {side: weapon_of(state, side) for side in (False, True)}
        self._take_numbers()
        self._take_kits()
        self._arms: dict[tuple[int, ...], Arms] = {}
        self._stats: dict[str, Numbers] = {}
        self._take_party(style)
        self._take_choices()

    def of_another(self, encounter: Encounter) -> "Plan":
        return Plan(self.state, encounter, *self._given[1:])

    def with_more(self, summons: Summons) -> "Plan":
        """The same, with room for twice as many of these."""
        room = {kind: len(reserve) for kind, reserve in self.lineup.reserves.items()}
        if self.size >= limits.COMBATANTS:
            raise Refusal(
                f"{summons[0]} is summoned until the fight has {limits.COMBATANTS} combatants, which is too many "
                "to forecast. Limit the power's uses, or mark it to be left out."
            )
        room[summons] += min(room[summons], limits.COMBATANTS - self.size)
        return Plan(self.state, *self._given, room)

    def arms_in(self, round: int) -> Arms:
        """An enemy takes its attacks in turn, one a round."""
        turns = tuple(self.attack_in(who, round) for who in range(self.size))
        if turns not in self._arms:
            guarded = {name.partition(" ")[2] for name in self.numbers if name.startswith(GUARDS)}
            extras = [price.dice for price in (*self.tactics.deeds, self.tactics.elemental)]
            lowers = any(mark.changes.get("damage", 0) < 0 for mark in self.known.marks.values())
            arms = [arm_of(one.sheet, turn) or (Dice(), "") for one, turn in zip(self.fighters, turns, strict=True)]
            self._arms[turns] = Arms(arms, guarded, lowers or any(dice.least < 0 for dice in extras), self.sides[False])
        return self._arms[turns]

    def attack_in(self, who: int, round: int) -> int:
        sheet = self.fighters[who].sheet
        return (round - 1) % len(sheet.attacks) if isinstance(sheet, Enemy) and sheet.attacks else 0

    def stat(self, name: str) -> Numbers:
        """A rating or a stat, by fighter."""
        if name not in self._stats:
            self._stats[name] = self._each([stat_of(one, name)[1] for one in self.lineup.characters])
        return self._stats[name]

    def is_on_party(self, casting: Casting) -> bool | None:
        """Whether all of its targets are sure to be characters, or none is. None says that it depends."""
        if not casting.harms or casting.power.targets == "other":
            return None
        return False if casting.friendly else None if self.has_allies else True

    @property
    def left_out(self) -> tuple[str, ...]:
        """What this encounter has that is not played."""
        played = {price.word for price in self.tactics.deeds}
        shipped, raid = ruleset_with({}).tidal.spends, self.lineup.encounter.raid
        spends = [
            f"the spend {spend.name}"
            for word, spend in self.rules.tidal.spends.items()
            if word not in played and word not in shipped and (raid or not spend.raid_only)
        ]
        objectives = [f"the objective {one.name}" for one in self.lineup.encounter.objectives if not one.awarded]
        convergences = ["Convergences"] * (self.rules.tidal.convergence.on and self.party > 1)
        return (*self.known.left_out, *objectives, *spends, *convergences)

    def _each(self, values: list[int]) -> Numbers:
        """For the first so many fighters, and 0 for the rest."""
        return numbers([*values, *[0] * (self.size + 1 - len(values))])

    def _take_numbers(self) -> None:
        """`numbers` has only those that are not 0 for everyone throughout, so no fight pays for the others."""
        exceed = not self.rules.tidal.attack_meets_evasion
        sheets = [one.tidal for one in self.lineup.characters]
        others = [one.now or one.sheet for one in self.fighters[self.party :]]
        stats = [one for one in others if isinstance(one, Foe | Enemy)]
        self.numbers = {
            "evasion": self._each([one.evasion + exceed for one in sheets] + [one.evasion + exceed for one in stats]),
            "armor": self._each([one.armor for one in sheets] + [one.armor for one in stats]),
            "accuracy": self._each([s.accuracy + s.species_accuracy for s in sheets] + [s.accuracy for s in stats]),
        }
        for who, fighter in enumerate(self.fighters):
            for name in guards_of(fighter.sheet):
                self.numbers.setdefault(name, self._each([]))[who] = 1
        for mark in self.known.marks.values():
            for name in mark.changes:
                self.numbers.setdefault(name, self._each([]))
        lowered = any(mark.changes.get("armor", 0) < 0 for mark in self.known.marks.values())
        self.armor_may_be_negative = lowered or self.numbers["armor"].min() < 0

    def _take_kits(self) -> None:
        kits, kit_of = self.known.kits, self.known.kit_of
        self.kit_numbers = np.array([*(kit.number for kit in kit_of), len(kits)])
        self.castings = [casting for kit in kits for casting in (*kit.castings, *kit.drains)]
        self.kits_for: dict[When, list[Kit]] = {
            moment: [kit for kit in kits if kit.by_moment.get(moment)] for kit in kits for moment in kit.by_moment
        }
        self.waits_for = {moment: self._has(kits) for moment, kits in self.kits_for.items()}
        self.watched = self._has([*self.kits_for.get("below", ()), *self.kits_for.get("down", ())])
        self.has_lines = bool(self.watched.any())
        self.watches_party = bool(self.watched[: self.party].any())
        self.renewed_each_round = [
            (who, one.power.name)
            for who, kit in enumerate(kit_of)
            for one in kit.castings
            if one.power.uses and one.power.uses.per == "round"
        ]
        self.recharging = [kit for kit in kits if kit.recharging]
        timed = [*self.kits_for.get("turn start", ()), *self.kits_for.get("turn end", ())]
        if (busy := self._has([*timed, *self.recharging])).any():
            self.numbers["upkeep"] = busy.astype(np.int32)
        lines = [one.power for one in self.castings if one.power.when in ("below", "down")]
        self.lines_need = {power.needs for power in lines}
        self.minds_strikers = any(power.targets == "other" for power in lines)
        self.minds_harm = self.minds_strikers or "damaged" in self.kits_for
        self.auras = [(who, one) for who, kit in enumerate(kit_of) for one in kit.by_moment.get("always", ())]
        self.shares_auras = any(one.power.targets != "self" and one.each for _, one in self.auras)
        held = {self.known.mark_named(step.condition) for _, one in self.auras for step in one.power.steps}
        needed = {one.power.needs for _, one in self.auras} | {mark.name for mark in held}
        self.aura_marks: set[Mark] = {
            mark
            for mark in self.known.marks.values()
            if mark.name in needed or any(other.immunity in mark.changes for other in held)
        }
        ticks = [mark.tick for mark in self.known.marks.values() if mark.tick]
        steps = [step for casting in (*self.castings, *ticks) for step in casting.power.steps]
        self.has_triggers = any(moment not in ("action", "free", "always") for moment in self.kits_for)
        self.foes_may_rise = any(step.do == "heal" for step in steps) and self.has_triggers
        self.restores = any(step.do == "restore" and step.pool != "class" for step in steps)
        self.minds_order = bool(steps) or any(price.allies for price in self.tactics.deeds if price.effect == "armor")
        self.minds_order |= self.has_triggers or bool(self.lineup.fight)
        # Whether a fight can be decided, or a turn lost, other than by someone's action.
        self.is_eventful = bool(self.has_triggers or ticks or self.known.hazards or "stun" in self.numbers)
        # The numbers that give an attack an edge: 1 is advantage and 2 is not, and whether they are the target's.
        self.edges = [
            (name, 1 + name.endswith("disadvantage"), name.startswith("attacked"))
            for name in self.numbers
            if name.startswith("attack")
        ]
        self.foes_wait = any(one.effects for one in self.fighters[self.party :])
        names = {one.sheet.name for one in self.fighters if not one.friendly}
        self.lone_attacker: Source | None = (names.pop(), "") if len(names) == 1 else None

    def _has(self, kits: list[Kit]) -> Flags:
        return flags([*(kit in kits for kit in self.known.kit_of), False])

    def _take_party(self, style: Style) -> None:
        characters = self.lineup.characters
        self.floors = np.array(
            [[self.tactics.floor(one.tidal.pools[pool].most) for one in characters] for pool in POOLS], np.int32
        )
        self.maxima = np.array([[one.tidal.pools[pool].most for one in characters] for pool in POOLS], np.int32)
        weapons = [arm_of(one, 0) for one in characters]
        self.armed = flags(weapon is not None for weapon in weapons)
        self.weapon_means = np.array([rough_mean(weapon[0]) if weapon else 0 for weapon in weapons])
        self.mends_below = self._each([-(-one.max_hp * style.mend_below // 100) for one in characters])
        self.guards_below = self._each([-(-one.max_hp * style.stance_below // 100) for one in characters])
        self.worth = {
            foes: flags(
                [isinstance(o.sheet, Enemy) and not o.friendly and is_among(o.sheet.role, foes) for o in self.fighters]
            )
            for foes in {style.infusion, style.teamwork, style.heavy, "elites"}
        }

    def _take_choices(self) -> None:
        """Only what some fighter might choose in this fight is weighed in it."""
        tactics, kits = self.tactics, self.known.kits
        for who, kit in enumerate(kits[: self.party]):
            sort_actions(kit, who, self.numbers, self.friendly, self.weapon_means[who], self.stat)
        uses_class = [any(one.casting.power.cost.checks for one in kit.damaging) for kit in kits[: self.party]]
        self.needs_class = self._each([*uses_class]) > 0
        for kit in kits[: self.party]:
            kit.tending = [one for one in kit.tending if one.purpose == "heal" or any(uses_class)]
        self.party_choosers = [kit for kit in kits[: self.party] if kit.has_choices]
        self.foe_choosers = [kit for kit in kits[self.party :] if kit.has_choices]
        self.foes_act_freely = any(kit.by_moment.get("free") for kit in kits[self.party :])
        self.may_guard = bool(not self.armed.all() or tactics.style.stance_below or STANCE in tactics.learned)
        self.may_charge = self.worth[tactics.style.heavy].any() or tactics.elemental.word in tactics.learned
        self.readying = [price for price in tactics.readying if self._may_buy(price)]
        # In most fights one spend gives advantage, and only a weapon uses it. Then it need never be kept waiting.
        for_the_roll = [price for price in tactics.deeds if price.effect in ("advantage", "help")]
        own = [price for price in for_the_roll if price.effect == "advantage" or not price.allies]
        waits = any(effect.kind == "advantage" for one in self.fighters for effect in one.effects)
        is_lone = len(own) == 1 and own[0] in self.readying and own[0].effect == "advantage"
        self.lone_aim = own[0] if is_lone and not waits and not self.party_choosers and not self.has_triggers else None
        self.readying = [price for price in self.readying if price is not self.lone_aim]
        self.helping = [price for price in tactics.helping if self._may_buy(price)]

    def _may_buy(self, price: Price) -> bool:
        style = self.tactics.style
        if price.allies >= self.party or price.word in self.tactics.learned:
            return price.allies < self.party
        if price.effect in ("heal", "armor"):
            return style.mend_below > 0
        if price.is_teamwork or price.effect == "damage":
            return bool(self.worth[style.teamwork if price.is_teamwork else style.infusion].any())
        if price.effect == "pierce":
            given = {
                self.known.mark_named(s.condition) for one in self.castings for s in one.power.steps if s.condition
            }
            may_rise = self.foes_wait or self.is_eventful or any(mark.changes.get("armor", 0) > 0 for mark in given)
            armors = self.numbers["armor"].take(self.sides[False])
            return style.precision_armor > 0 and bool(may_rise or (armors >= style.precision_armor).any())
        return (style.aim_below if price.effect == "advantage" else style.assist_below) > 0
