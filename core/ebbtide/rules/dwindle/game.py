"""Everything that Dwindle adds to the common ground, registered in one place."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ebbtide.model.character import RESOURCES, Character
from ebbtide.model.event import Shift
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING, Game
from ebbtide.moves.move import Move
from ebbtide.moves.paper import PARTY, Cell
from ebbtide.moves.params import Number, flag
from ebbtide.moves.questions import Option
from ebbtide.rules.common import volleys
from ebbtide.rules.common.paper import number_cell
from ebbtide.rules.dwindle import (
    armor,
    attacks,
    check,
    debts,
    downtime,
    growth,
    paper,
    plot,
    ranks,
    skills,
    trauma,
    uses,
    wealth,
)


class Dwindle(Game):
    name = "Dwindle"
    offers = (
        Number(name="block", keyword="block", label="Points to block", only=HURTING),
        flag("trauma", "A Trauma at 0 HP", (*HURTING, "set", "resolve")),
        flag("debt", "Pay part and owe the rest", ("buy", "purchase")),
        flag("walk", "Walk away from a price that is met", ("buy", "purchase")),
        flag("pay", "Pay what was counted", ("count",)),
        flag("saves", "An enemy shakes off a condition", ("next",)),
        replace(skills.SKILL, keyword="skill", label="The skill that a power is rolled with", only=("cast",)),
        flag("narrator", "Who narrates a Setback", (*HURTING, "skill", "check", "saving throw")),
        growth.XP_AWARD,
        growth.LOOT_AWARD,
    )

    def moves(self, rules: Ruleset) -> Iterable[Move]:
        topics = (skills, uses, armor, wealth, debts, trauma, growth, ranks, plot, downtime)
        return [move for topic in topics for move in topic.MOVES]

    def moves_alone(self) -> Iterable[Move]:
        return [*attacks.MOVES, *volleys.MOVES]

    def fields(self, state: State, combatant: Combatant) -> Iterator[Option]:
        if isinstance(combatant, Character):
            for resource in RESOURCES:
                # Beside Tidal Blades, plain "armor" is the flat kind.
                short = () if resource == "armor" and state.plays("tidal") else (resource,)
                yield Option(f"dwindle.ranks.{resource}.now", f"{resource.title()} Rank", aliases=short)
                yield Option(f"dwindle.ranks.{resource}.bought", f"Bought {resource.title()}")
            yield Option("dwindle.xp", "XP")
            yield Option("dwindle.slots", "Slots")
            yield Option("dwindle.healing", "Healing")

    def paper_cells(self, state: State, character: Character) -> Iterable[Cell]:
        return paper.sheet_cells(character)

    def paper_ties(self, character: Character) -> Iterable[Cell]:
        return [paper.debts_cell(character.id)]

    def paper_party(self) -> Iterable[Cell]:
        return [number_cell(PARTY, "Team XP", ("team_xp",)), number_cell(PARTY, "Plot Points", ("plot_points",))]

    def tidied(self, state: State, before: Character, after: Character) -> Character:
        return growth.with_ranks_fitted(state, before, after)

    def sheet_changed(self, table: MoveContext, before: Character) -> None:
        trauma.follow_change(table, before)

    def stats(self, state: State, character: Character) -> dict[str, str]:
        skills = dict.fromkeys(state.rules.dwindle.skills_of(character), 0) | character.dwindle.skills
        return {name: state.rules.dwindle.die_name(rank) if rank else "" for name, rank in skills.items()}

    def went_down(self, table: MoveContext, who: int) -> None:
        trauma.offer_trauma(table, who)

    def choose_skill(self, table: MoveContext, who: int) -> int:
        return skills.choose_skill(table, who)

    def after_skill_check(self, table: MoveContext, who: int, backgrounds: int, setbacks: int) -> list[Shift]:
        return skills.pay_for_check(table, who, backgrounds, setbacks)

    def add_progress(self, table: MoveContext, who: int, points: int) -> None:
        trauma.add_healing(table, who, points)

    def shift_rank(self, table: MoveContext, who: int, resource: str, by: int) -> list[Shift]:
        character, tier = table.character(who), table.party.tier
        before = character.rank(resource, tier)
        after = max(0, min(before + by, character.full_rank(resource, tier)))
        has_changed = check.set_rank(table, who, resource, after)
        # A drain that finds nothing is still told by the name of what it tried.
        return [Shift(who, resource.title(), before, after)] if has_changed or by <= 0 else []

    def loot(self, table: MoveContext) -> Purse:
        return growth.award_loot(table)

    def pay_wealth(self, table: MoveContext, who: int, checks: int, what: str, seller: str, blind: bool) -> bool:
        return wealth.pay_for(table, who, checks, what, seller, blind)

    def scene_ends(self, table: MoveContext) -> None:
        prepared = [one.id for one in table.state.roster if any(item.prepared for item in one.items)]
        table.ask.each(prepared, lambda who: uses.keep_or_drop(table, who))

    def session_starts(self, table: MoveContext) -> None:
        for character in table.state.roster:
            if character.attendance != "retired":
                growth.refresh(table, character.id)

    def open_threads(self, state: State) -> Iterator[str]:
        for character in state.present:
            for debt in character.dwindle.debts:
                if debt.owed:
                    yield f"{character.name} owes {debt.creditor} {debt.in_words}."
