"""Skill checks: a d20 and the skill's die against 15."""

from msgspec import Struct

from ebbtide.dice.expression import Dice, die
from ebbtide.model.character import TOP_RANK, Character
from ebbtide.model.in_force import roll_modifiers
from ebbtide.model.names import counted, signed
from ebbtide.model.power import Edge
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Option, Roll
from ebbtide.rules.common.edges import d20_with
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


SKILL = Pick(name="skill", label="Which skill?", options=_skills, noun="skill", default=0)


@MOVES.add(
    "skill",
    "Skill check",
    SKILL,
    Pick(name="item", keyword="with", label="With item", options=_items, noun="item", optional=True),
    Number(name="against", keyword="against", label="Against", most=1_000, optional=True),
    actor=CHARACTER,
    tested=True,
    aliases=("skill check",),
    key="J",
)
def skill_check(table: MoveContext, who: int, skill: str | int, item: str = "", against: int | None = None) -> None:
    name = f"{skill} check" if isinstance(skill, str) else "skill check"
    table.title = f"{table[who].name}'s {name}"
    result, twists = roll_skill(table, who, name[0].upper() + name[1:], skill, item, against)
    table.ask.conclude("success" if result.success else "failure")
    verb = "passes" if result.success else "fails"
    table.say(who, f"{verb} their {name}" + (f", with {' and '.join(twists)}." if twists else "."), result.working)


def roll_skill(
    table: MoveContext,
    who: int,
    label: str,
    skill: str | int,
    item: str = "",
    against: int | None = None,
    kind: str = "check",
    edges: frozenset[Edge] = frozenset(),
    bonus: int = 0,
) -> tuple[Result, list[str]]:
    """Returns how it went, and its Bonuses and Setbacks in words."""
    rules, character = table.rules.dwindle, table.character(who)
    terms = terms_of(rules, character, skill, item, against)
    added = [(label, bonus)] * bool(bonus) + roll_modifiers(table.state, character, kind)
    d20, own = d20_with(edges), die(rules.sides(terms.rank)) if terms.rank else Dice()
    dice = d20.plus(own).plus(Dice((), sum(amount for _, amount in added)))
    sums = [f"{signed(amount)} {name}" for name, amount in added]
    notes = [f"{item} raises the die"] * bool(item) + [f"+{terms.penalty} to the target for Trauma"] * bool(
        terms.penalty
    )
    rolled = table.ask.throw(
        Roll(
            label=label,
            who=who,
            dice=dice,
            read=lambda total: "success" if total >= terms.target else "failure",
            good=("success",),
            aim="to succeed",
            detail=" · ".join([*sorted(edge.title() for edge in edges), *sums, *notes, f"reach {terms.target}"]),
            shows_outcomes=False,
        )
    )
    # Of several d20s, only the one that is kept can be a Bonus or a Setback.
    d20s = len(d20.sides)
    faces = (d20.total(rolled.faces[:d20s]), *rolled.faces[d20s:]) if rolled.faces else ()
    shown = list(zip(faces, (20, *own.sides), strict=False))
    counts = (sum(face == sides for face, sides in shown), "Bonus", "Bonuses"), (faces.count(1), "Setback", "")
    working = " ".join([" + ".join(f"d{sides} {face}" for face, sides in shown), *sums])
    total = f" = {rolled.total}" if terms.rank or added else ""
    working = f"{working}{total}, to reach {terms.target}" if faces else f"Called as a {rolled.outcome}"
    return Result(rolled.outcome == "success", working), [counted(*count) for count in counts if count[0]]
