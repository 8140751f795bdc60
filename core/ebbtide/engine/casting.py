"""Playing a power that is paid for: its roll, its amounts and its steps, in the order that their dice are asked for."""

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, SAVE, SPELL
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.hits import Exchange, close_attack, may_be_answered, note_miss
from ebbtide.engine.host import Waiting
from ebbtide.engine.power import NO_DICE, ON_HIT, ON_SUCCESS, Verdict
from ebbtide.engine.rolls import ASK_SKILL, begin_attack, judge, needs_face, roll_spell, roll_to_act, save_against
from ebbtide.engine.scene import Scene
from ebbtide.engine.stepping import falls_on, roll_amounts, take_steps
from ebbtide.engine.steps import Damage, deal


def perform(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Use a power afresh."""
    begin_use(casting, 0)
    play(scene, casting, targets)


def begin_use(casting: Casting, dealt: i64) -> None:
    """Forget what the last use of this power did. A trigger begins with what its hit has `dealt`."""
    casting.drained = 0
    casting.dealt = dealt
    casting.has_sustained = False


def play(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Roll for a power and take its steps. A tested cast's verdict is whether it works on its first target."""
    power, owner = casting.power, casting.owner
    if power.roll == ATTACK:
        for at, target in enumerate(targets):
            attack_with(scene, casting, target, at)
        finish_attacks(scene, casting, targets)
        return
    casting.rolled = 0
    if power.roll == SPELL:
        roll_spell(scene, owner, power, targets[0] if len(targets) == 1 else scene.nobody)
        works = judge(casting.verdicts[0], owner.trial)
        scene.conclude(works)
        if scene.tells and owner.trial.was_rolled():
            scene.host.tell(Event("spell", owner, what=power.name, trial=owner.trial))
        if not works and power.is_plain:
            return
    elif power.roll != SAVE and not _only_uses_another(casting):
        scene.conclude(True)
    if power.has_amounts:
        roll_amounts(scene, casting, power.steps, targets)
    if power.roll == SAVE:
        _roll_saves(scene, casting, targets)
    take_steps(scene, casting, power.steps, targets)
    scene.conclude(True)


def attack_with(scene: Scene, casting: Casting, target: Fighter, at: i64) -> None:
    """Make a power's attack on its target at this index, with the steps that fall on them."""
    power, owner = casting.power, casting.owner
    trial = begin_attack(scene, owner, target, power.name)
    trial.add(power.name, power.bonus)
    trial.edges |= power.edges
    trial.needs_face = needs_face(scene, power)
    roll_to_act(scene, owner, ASK_SKILL)
    # While its steps are taken this is the only target, so its verdict comes first.
    _make_room(casting, at + 1)
    _swap_with_first(casting.verdicts, at)
    casting.has_a_verdict_each, casting.rolled = False, 0
    hits = judge(casting.verdicts[0], trial)
    scene.conclude(hits)
    if scene.tells:
        scene.host.tell(Event("attack", owner, target, power.name, trial=trial))
    before = casting.dealt
    if hits:
        target = _land_attack(scene, casting, target)
    else:
        note_miss(scene, owner, target)
        if not power.is_plain:
            roll_amounts(scene, casting, power.each, target.alone)
            take_steps(scene, casting, power.each, target.alone)
    close_attack(scene, owner, target, casting.dealt - before if hits else i64(0))
    _swap_with_first(casting.verdicts, at)


def finish_attacks(scene: Scene, casting: Casting, attacked: list[Fighter]) -> None:
    """Take the steps that happen once, by how the attacks on these went."""
    once = casting.power.once
    casting.has_a_verdict_each = True
    if once and (not casting.power.is_plain or _any_works(casting, len(attacked))):
        roll_amounts(scene, casting, once, attacked)
        take_steps(scene, casting, once, attacked)


def _land_attack(scene: Scene, casting: Casting, target: Fighter) -> Fighter:
    """Take the steps of an attack that has hit, and return who took it."""
    power, owner, verdict = casting.power, casting.owner, casting.verdicts[0]
    roll_amounts(scene, casting, power.each, target.alone)
    answered, exchange = casting.hit, None
    if may_be_answered(scene):
        parts = [one for one in power.each if isinstance(one, Damage) and falls_on(casting, one, target, verdict)]
        amount: i64 = sum([casting.amounts[part.index] for part in parts if part.formula is None])
        exchange = Exchange(scene, owner, target, amount, play)
        exchange.meet(len(parts) > 0, False)
        target, casting.hit = exchange.victim, exchange.hit
    scene.set_off(ON_HIT, owner, target, 0)
    casting.has_landed = False
    take_steps(scene, casting, power.each, target.alone)
    # An attack that deals nothing of its own still carries what was readied for it, and what has joined it.
    if not casting.has_landed and (owner.trial.extra_damage or (exchange is not None and exchange.hit.parts)):
        casting.verdict = verdict
        deal(scene, casting, [], target, True)
    casting.hit = answered
    if exchange is not None:
        exchange.finish()
    return target


def _roll_saves(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    power = casting.power
    _make_room(casting, len(targets))
    casting.has_a_verdict_each = True
    scene.begin_together(len(targets))
    for at, target in enumerate(targets):
        try:
            trial = save_against(scene, target, casting.owner, power)
            works = judge(casting.verdicts[at], trial)
            scene.conclude(works)
            if scene.tells and trial.was_rolled():
                outcome = "failed" if works else "half" if power.half else "saved"
                scene.host.tell(Event("save", target, casting.owner, power.name, outcome, trial=trial))
        except Waiting:
            scene.host.defer()
    scene.end_together()


def _make_room(casting: Casting, count: i64) -> None:
    while len(casting.verdicts) < count:
        casting.verdicts.append(Verdict())


def _swap_with_first(verdicts: list[Verdict], at: i64) -> None:
    verdicts[0], verdicts[at] = verdicts[at], verdicts[0]


def _any_works(casting: Casting, count: i64) -> bool:
    for at in range(count):
        if casting.verdicts[at].outcome & ON_SUCCESS:
            return True
    return False


def _only_uses_another(casting: Casting) -> bool:
    """Say whether it opens with a `use`, whose roll is then the one that says whether it works."""
    steps = casting.power.steps
    return not casting.power.is_plain and steps[0].is_joint and steps[0].dice is NO_DICE
