"""Trauma boxes and healing progress."""

from ebbtide.dice.expression import die
from ebbtide.model.character import TRAUMA_BOXES, Character
from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number
from ebbtide.moves.questions import Offer
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import set_attendance
from ebbtide.rules.common.targets import CHARACTER

MOVES = Moves("Trauma")


def _has_a_free_box(table: MoveContext, who: int) -> None:
    if len(table.character(who).dwindle.trauma) == TRAUMA_BOXES:
        raise Refusal(f"All of {table[who].name}'s Trauma boxes are full.")


@MOVES.add("trauma", "Give a Trauma", actor=CHARACTER, ready=_has_a_free_box)
def give_trauma(table: MoveContext, who: int) -> None:
    table.title = table.title or f"{table[who].name} takes a Trauma"
    before = table.character(who)
    filled = before.dwindle.trauma
    box = rolled = table.ask.roll(die(TRAUMA_BOXES), "Trauma box", who, "If it is taken, the next free one")
    while box in filled:
        box = box % TRAUMA_BOXES + 1
    table.write(who, ("dwindle", "trauma"), tuple(sorted((*filled, box))))
    table.announce(who, f"takes a tier {table.rules.dwindle.trauma_tiers[box - 1]} Trauma.", f"d6 {rolled} · box {box}")
    follow_change(table, before)


def follow_change(table: MoveContext, before: Character) -> None:
    """Full healing progress mends, and the sixth Trauma retires, however they came about."""
    who = before.id
    if table.character(who).dwindle.healing > before.dwindle.healing:
        _mend(table, who)
    if len(before.dwindle.trauma) < len(table.character(who).dwindle.trauma) == TRAUMA_BOXES:
        table.announce(who, "has six Traumas, and leaves the story.")
        set_attendance(table, who, "retired")


def offer_trauma(table: MoveContext, who: int) -> None:
    has_room = len(table.character(who).dwindle.trauma) < TRAUMA_BOXES
    if has_room and table.ask.offer(Offer(label="Give a Trauma", who=who, word="trauma", detail="They fell to 0 HP")):
        give_trauma(table, who)


@MOVES.add(
    "healing",
    "Healing progress",
    Number(name="points", label="How much progress?", least=1, most=100, default=1),
    actor=CHARACTER,
)
def add_healing(table: MoveContext, who: int, points: int) -> None:
    before, full = table.character(who).dwindle.healing, table.rules.dwindle.healing_fills_at
    table.write(who, ("dwindle", "healing"), before + points)
    fills, left = divmod(before + points, full)
    filled = f" · it fills{f' {fills} times' * (fills > 1)}, and starts again at {left}" * bool(fills)
    table.announce(
        who, f"gains {points} healing progress.", f"{before} → {min(full, before + points)} of {full}{filled}"
    )
    _mend(table, who)


def _mend(table: MoveContext, who: int) -> None:
    """Each time the progress fills, tier 1 clears and the rest move down a tier. What is over carries on."""
    rules, sheet = table.rules.dwindle, table.character(who).dwindle
    fills, progress = divmod(sheet.healing, rules.healing_fills_at)
    table.write(who, ("dwindle", "healing"), progress)
    trauma = sheet.trauma
    for _ in range(min(fills, TRAUMA_BOXES**2)):
        trauma = _moved_down(rules, trauma)
    if trauma != sheet.trauma:
        table.write(who, ("dwindle", "trauma"), trauma)
        table.announce(
            who, "mends: tier 1 Traumas clear, and the others move down.", f"{len(sheet.trauma)} → {len(trauma)}"
        )


def _moved_down(rules: DwindleRules, trauma: tuple[int, ...]) -> tuple[int, ...]:
    tiers = sorted(set(rules.trauma_tiers))
    moved: list[int] = []
    for box in sorted(trauma, key=lambda box: rules.trauma_tiers[box - 1]):
        if index := tiers.index(rules.trauma_tiers[box - 1]):
            # Where a house rule leaves the lower tier too few boxes, the Trauma stays in its own.
            room = (*rules.trauma_boxes(tiers[index - 1]), *rules.trauma_boxes(tiers[index]))
            moved.append(next(free for free in room if free not in moved))
    return tuple(sorted(moved))
