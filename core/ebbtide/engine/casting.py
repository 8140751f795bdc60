"""Playing a power that is paid for: its roll, its amounts and its steps, in the order that their dice are asked for."""

from ebbtide.engine.condition import ATTACK, SAVE, SPELL
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.power import NO_DICE, ON_HIT, Step
from ebbtide.engine.rolls import ASK_SKILL, begin_attack, roll_spell, roll_to_act, save_against
from ebbtide.engine.scene import Scene
from ebbtide.engine.steps import Damage, deal
from ebbtide.engine.trial import CRITICAL_HIT


def perform(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Roll for a power and take its steps. A tested cast's verdict is whether it works on its first target."""
    power, owner = casting.power, casting.owner
    begin_use(casting)
    if power.roll == ATTACK:
        for target in targets:
            attack_with(scene, casting, target)
        finish_attacks(scene, casting)
        return
    if power.roll == SPELL:
        works = roll_spell(scene, owner, power)
        casting.is_critical = owner.trial.outcome == CRITICAL_HIT
        scene.conclude(works)
        if scene.tells and owner.trial.was_rolled():
            scene.host.tell(Event("spell", owner, what=power.name, trial=owner.trial))
        if not works:
            return
    elif power.roll != SAVE:
        scene.conclude(True)
    if power.has_amounts:
        _roll_amounts(scene, casting, power.steps)
    if power.roll == SAVE:
        targets = _roll_saves(scene, casting, targets)
    if targets:
        _take_steps(scene, casting, power.steps, targets)


def begin_use(casting: Casting) -> None:
    """Forget what the last use of this power rolled."""
    casting.drained = 0
    casting.has_hit = False
    casting.is_critical = False


def attack_with(scene: Scene, casting: Casting, target: Fighter) -> bool:
    """Make a power's attack on one target, with the steps that fall on them. Say whether it hit."""
    power, owner = casting.power, casting.owner
    trial = begin_attack(scene, owner, target, power.name)
    trial.add(power.name, power.bonus)
    hits = roll_to_act(scene, owner, ASK_SKILL)
    scene.conclude(hits)
    if scene.tells:
        scene.host.tell(Event("attack", owner, target, power.name, trial=trial))
    if not hits:
        return False
    casting.has_hit = True
    casting.is_critical = trial.outcome == CRITICAL_HIT
    scene.set_off(ON_HIT, owner, target)
    _roll_amounts(scene, casting, power.each)
    _take_steps(scene, casting, power.each, target.alone)
    # An attack that deals nothing of its own still carries the dice that were readied for it.
    if trial.extra_damage and not any([isinstance(step, Damage) for step in power.each]):
        deal(scene, casting, [], target, False, True)
    return True


def finish_attacks(scene: Scene, casting: Casting) -> None:
    """Take the steps that happen once, if any of a power's attacks hit."""
    once = casting.power.once
    if casting.has_hit and once:
        _roll_amounts(scene, casting, once)
        _take_steps(scene, casting, once, casting.owner.alone)


def _roll_amounts(scene: Scene, casting: Casting, steps: list[Step]) -> None:
    scene.begin_together(len(steps))
    for step in steps:
        try:
            if step.dice is not NO_DICE:
                casting.amounts[step.index] = scene.roll(casting.owner, step.dice)
        except Waiting:
            scene.host.defer()
    scene.end_together()


def _roll_saves(scene: Scene, casting: Casting, targets: list[Fighter]) -> list[Fighter]:
    """Return the targets that the power still reaches, some of whom have saved for half."""
    power = casting.power
    reached: list[Fighter] = []
    scene.begin_together(len(targets))
    for target in targets:
        try:
            trial = save_against(scene, target, casting.owner, power)
            scene.conclude(not target.has_saved)
            if scene.tells and trial.was_rolled():
                outcome = "failed" if not target.has_saved else "half" if power.half else "saved"
                scene.host.tell(Event("save", target, casting.owner, power.name, outcome, trial=trial))
            if not target.has_saved or (power.half and power.can_be_halved):
                reached.append(target)
        except Waiting:
            scene.host.defer()
    scene.end_together()
    return reached


def _take_steps(scene: Scene, casting: Casting, steps: list[Step], targets: list[Fighter]) -> None:
    """Take the steps in order, each on everyone reached."""
    had_saves = casting.power.roll == SAVE
    for step in steps:
        if step.once:
            step.take(scene, casting, casting.owner, False)
            continue
        scene.begin_together(len(targets))
        for target in targets:
            halved = had_saves and target.has_saved
            try:
                if not halved or step.survives_a_save():
                    step.take(scene, casting, target, halved)
            except Waiting:
                scene.host.defer()
        scene.end_together()
