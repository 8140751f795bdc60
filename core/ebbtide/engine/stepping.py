"""Rolling a power's amounts and taking its steps, each where its `on` and its `if` hold.

A casting's `verdicts` are in the order of the targets that are given here.
"""

from mypy_extensions import i64

from ebbtide import limits
from ebbtide.engine.condition import SAVE
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.power import NO_DICE, ON_FAILURE, ON_SUCCESS, Step, Verdict
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import NOWHERE


def falls_on(casting: Casting, step: Step, who: Fighter, verdict: Verdict) -> bool:
    """Say whether a step is taken now, for a target with this verdict."""
    if not step.on & verdict.outcome:
        is_left = casting.power.can_be_halved if step.once else step.survives_a_save()
        if not (is_left and is_halved(casting, step, verdict)):
            return False
    test = step.test
    return test is None or (test.holds_of_roll(verdict) and test.holds_of(casting.owner if step.to_self else who))


def is_halved(casting: Casting, step: Step, verdict: Verdict) -> bool:
    """Say whether they have saved for half against a step that is for those who fail."""
    return casting.power.half and verdict.outcome == ON_FAILURE and step.on == ON_SUCCESS


def roll_amounts(scene: Scene, casting: Casting, steps: list[Step], targets: list[Fighter]) -> None:
    """Roll the amounts that are known to be needed. Any other is rolled when its step is reached."""
    power = casting.power
    if power.is_plain:
        _roll(scene, casting, steps)
    elif power.roll == SAVE:
        # They come before the saves, so only the targets themselves can rule one out.
        _roll(scene, casting, [one for one in steps if one.formula is None and may_fall(casting, one, targets)])
    else:
        _roll(scene, casting, [one for one in steps if one.formula is None and _falls(casting, one, targets)])


def take_steps(scene: Scene, casting: Casting, steps: list[Step], targets: list[Fighter]) -> None:
    """Take the steps in order, each on every target that it falls on."""
    power = casting.power
    if power.is_plain and not power.roll and len(targets) == 1:
        # Most are spends, which have nothing to weigh.
        for step in steps:
            step.take(scene, casting, casting.owner if step.once else targets[0], False)
        return
    for step in steps:
        if step.is_landed_by_another():
            continue
        if not power.is_plain:
            due = [one for one in step.parts or [step] if not casting.rolled & (1 << one.index)]
            _roll(scene, casting, [one for one in due if _falls(casting, one, targets)])
        if step.once:
            _take_once(scene, casting, step, targets)
        elif step.is_joint:
            reached = [one for at, one in enumerate(targets) if falls_on(casting, step, one, _verdict(casting, at))]
            if reached:
                step.take_jointly(scene, casting, reached)
        else:
            _take_on_each(scene, casting, step, targets)


def _take_once(scene: Scene, casting: Casting, step: Step, targets: list[Fighter]) -> None:
    for at, target in enumerate(casting.owner.alone if step.to_zone and not targets else targets):
        casting.verdict = _verdict(casting, at)
        if _has_a_part_for(casting, step, target):
            zone = target.zone if casting.zone is NOWHERE else casting.zone
            if not step.to_zone:
                step.take(scene, casting, casting.owner, False)
            elif zone is not NOWHERE:
                step.take(scene, casting, scene.grounds[zone.index], False)
            return


def _take_on_each(scene: Scene, casting: Casting, step: Step, targets: list[Fighter]) -> None:
    scene.begin_together(len(targets))
    for at, target in enumerate(targets):
        verdict = _verdict(casting, at)
        casting.verdict = verdict
        try:
            if _has_a_part_for(casting, step, target):
                step.take(scene, casting, target, is_halved(casting, step, verdict))
        except Waiting:
            scene.host.defer()
    scene.end_together()


def _has_a_part_for(casting: Casting, step: Step, target: Fighter) -> bool:
    if falls_on(casting, step, target, casting.verdict):
        return True
    for part in step.parts:
        if falls_on(casting, part, target, casting.verdict):
            return True
    return False


def _verdict(casting: Casting, at: i64) -> Verdict:
    """Return the verdict on the target at this index. Where one roll is for all, it is the first."""
    return casting.verdicts[at if casting.has_a_verdict_each else i64(0)]


def _falls(casting: Casting, step: Step, targets: list[Fighter]) -> bool:
    return any([falls_on(casting, step, one, _verdict(casting, at)) for at, one in enumerate(targets)])


def may_fall(casting: Casting, step: Step, targets: list[Fighter]) -> bool:
    """Say whether any of them passes a step's test, whatever is rolled."""
    test = step.test
    return test is None or any([test.holds_of(one) for one in (casting.owner.alone if step.to_self else targets)])


def _roll(scene: Scene, casting: Casting, steps: list[Step]) -> None:
    scene.begin_together(len(steps))
    for step in steps:
        try:
            if step.dice is not NO_DICE:
                formula = step.formula
                dice = step.dice if formula is None else formula(min(casting.dealt, limits.NUMBER))
                casting.amounts[step.index] = scene.roll(casting.owner, dice)
                casting.rolled |= 1 << step.index
        except Waiting:
            scene.host.defer()
    scene.end_together()
