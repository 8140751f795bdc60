"""Skill checks: a d20 and the skill's die against 15."""

from msgspec import Struct

from ebbtide.dice.expression import Dice, die
from ebbtide.model.character import TOP_RANK, Character
from ebbtide.model.names import counted
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Option, Roll
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.trauma import trauma_penalty

MOVES = Moves("Actions")


class Terms(Struct, frozen=True):
    """The rank of the skill's die, and the number to reach. `penalty` is the part of that which is for Trauma."""

    rank: int
    target: int
    penalty: int


def terms_of(
    rules: DwindleRules, character: Character, skill: str | int, item: str = "", against: int | None = None
) -> Terms:
    rank = min(TOP_RANK, (character.dwindle.skills[skill] if isinstance(skill, str) else skill) + bool(item))
    penalty = trauma_penalty(rules, character)
    return Terms(rank, (rules.skill_target if against is None else against) + penalty, penalty)


def _skills(state: State, args: Args) -> list[Option]:
    """A skill on the sheet by its name, or any die by its rank."""
    rules, user = state.rules.dwindle, state.characters.get(args.get("who", 0))
    skills = sorted(user.dwindle.skills.items()) if user else []
    return [
        *(Option(name, name, rules.die_name(rank) if rank else "") for name, rank in skills),
        Option(0, "Unskilled"),
        *(Option(rank, rules.die_name(rank), f"rank {rank}") for rank in range(1, TOP_RANK + 1)),
    ]


def _items(state: State, args: Args) -> list[Option]:
    user = state.characters.get(args.get("who", 0))
    return [Option(name, name) for name in dict.fromkeys(item.name for item in (user.items if user else ()))]


@MOVES.add(
    "skill",
    "Skill check",
    Pick(name="skill", label="Which skill?", options=_skills, noun="skill", default=0),
    Pick(name="item", keyword="with", label="With item", options=_items, noun="item", optional=True),
    Number(name="against", keyword="against", label="Against", most=1_000, optional=True),
    actor=CHARACTER,
    tested=True,
    aliases=("skill check",),
    key="J",
)
def skill_check(table: MoveContext, who: int, skill: str | int, item: str = "", against: int | None = None) -> None:
    rules, character = table.rules.dwindle, table.character(who)
    name = f"{skill} check" if isinstance(skill, str) else "skill check"
    terms = terms_of(rules, character, skill, item, against)
    rank, target, penalty = terms.rank, terms.target, terms.penalty
    dice = die(20).plus(die(rules.sides(rank)) if rank else Dice())
    table.title = f"{character.name}'s {name}"
    notes = [f"{item} raises the die"] * bool(item) + [f"+{penalty} to the target for Trauma"] * bool(penalty)
    rolled = table.ask.throw(
        Roll(
            label=name[0].upper() + name[1:],
            who=who,
            dice=dice,
            read=lambda total: "success" if total >= target else "failure",
            good=("success",),
            aim="to succeed",
            detail=" · ".join([*notes, f"reach {target}"]),
            shows_outcomes=False,
        )
    )
    table.ask.conclude(rolled.outcome)
    bonuses = sum(face == sides for face, sides in zip(rolled.faces, dice.sides, strict=False))
    twists = [counted(bonuses, "Bonus", "Bonuses")] * bool(bonuses) + [counted(rolled.faces.count(1), "Setback")] * (
        1 in rolled.faces
    )
    working = " + ".join(f"d{sides} {face}" for face, sides in zip(rolled.faces, dice.sides, strict=False))
    verb = "passes" if rolled.outcome == "success" else "fails"
    text = f"{verb} their {name}" + (f", with {' and '.join(twists)}." if twists else ".")
    total = f" = {rolled.total}" if rank else ""
    table.say(who, text, f"{working}{total}, to reach {target}" if working else "")
