"""What a fighter does by choice: cast a power, attack with a weapon, or take a Stance."""

from mypy_extensions import i64

from ebbtide.engine.blow import NO_HIT
from ebbtide.engine.casting import attack_with, begin_use, finish_attacks, perform, play
from ebbtide.engine.condition import ATTACK, Effect
from ebbtide.engine.costs import check_class, pay
from ebbtide.engine.damage import add_modifiers, land, roll_damage
from ebbtide.engine.dice import Arm
from ebbtide.engine.effects import place
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.hits import Exchange, close_attack, may_be_answered, note_miss
from ebbtide.engine.host import Waiting
from ebbtide.engine.order import act_early, show_themself, take_action
from ebbtide.engine.pools import buys
from ebbtide.engine.power import ACTION, ON_HIT
from ebbtide.engine.rolls import begin_attack, roll_to_act
from ebbtide.engine.scene import Scene
from ebbtide.engine.timers import until_next_turn
from ebbtide.engine.trial import CRITICAL_HIT, FAILURE, IN_A_VOLLEY
from ebbtide.engine.triggers import settle
from ebbtide.engine.windups import wind_up


def cast(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Pay for a power and play it, with all that it sets off. The caller has seen that it is ready and affordable."""
    power, owner = casting.power, casting.owner
    show_themself(scene, owner)
    if power.when == ACTION:
        take_action(scene, owner)
    pay(scene, casting)
    if scene.tells:
        scene.host.tell(Event("used", owner, targets=targets, power=power, zone=casting.zone))
    if not wind_up(scene, casting, targets):
        take_effect(scene, casting, targets)
    settle(scene)
    check_class(scene, casting)


def take_effect(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Play a power that was cast, now or some rounds ago."""
    if casting.power.roll == ATTACK and len(targets) > 1:
        _attack_each(scene, casting, targets)
    else:
        perform(scene, casting, targets)


def _attack_each(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Attack one target after another. What each attack sets off is played before the next, and may fell the owner."""
    begin_use(casting, 0)
    attacked: list[Fighter] = []
    for target in targets:
        if not casting.owner.hp:
            break
        attack_with(scene, casting, target, len(attacked))
        attacked.append(target)
        if target is not targets[-1]:
            settle(scene)
    finish_attacks(scene, casting, attacked)


def begin_swing(scene: Scene, who: Fighter, target: Fighter, heavy: bool) -> None:
    """Begin an attack with a weapon. The caller may add to their trial, and then rolls it with `swing`."""
    rules = scene.rules
    show_themself(scene, who)
    take_action(scene, who)
    trial = begin_attack(scene, who, target, "")
    if heavy:
        trial.add("Heavy", -rules.heavy_penalty)
        if buys(scene, who, rules.elemental, 0, True):
            trial.add_damage(rules.elemental_damage)
            if scene.tells:
                scene.host.tell(Event("charged", who))


def swing(scene: Scene, who: Fighter, target: Fighter, arm: Arm, skill: i64) -> bool:
    """Roll the attack that they have begun, and say whether it hits. If so, `roll_blow` and `land_attack` follow."""
    hits = roll_to_act(scene, who, skill)
    scene.conclude(hits)
    _announce(scene, who, target, arm)
    return hits


def roll_blow(scene: Scene, who: Fighter, arm: Arm) -> None:
    """Roll the damage of their latest roll, with what was readied for it."""
    trial = who.trial
    multiplier = scene.rules.critical_multiplier if trial.outcome == CRITICAL_HIT else i64(1)
    who.blow.begin(arm.name, arm.cause, multiplier, trial.pierces)
    scene.begin_together(len(arm.parts) + len(trial.extra_damage))
    roll_damage(scene, who, arm)
    if trial.has_extras:
        for extra in trial.extra_damage:
            roll_damage(scene, who, extra)
    scene.end_together()
    add_modifiers(scene, who)


def land_on_each(scene: Scene, targets: list[Fighter], by: Fighter, halved: bool) -> None:
    """Land one blow on several, each of whom reacts for themself."""
    scene.begin_together(len(targets))
    for target in targets:
        try:
            land(scene, target, by, by.blow, halved, NO_HIT)
        except Waiting:
            scene.host.defer()
    scene.end_together()


def attack(scene: Scene, who: Fighter, target: Fighter, arm: Arm, heavy: bool, skill: i64) -> None:
    """Make a whole attack with a weapon, to which nothing is added."""
    begin_swing(scene, who, target, heavy)
    strike(scene, who, target, arm, skill)
    settle(scene)


def strike(scene: Scene, who: Fighter, target: Fighter, arm: Arm, skill: i64) -> i64:
    """Roll and land the attack that they have begun, and return what it took."""
    if not swing(scene, who, target, arm, skill):
        return 0
    roll_blow(scene, who, arm)
    return land_attack(scene, who, target)


def land_attack(scene: Scene, who: Fighter, target: Fighter) -> i64:
    """Land the blow of their weapon's attack, after the reactions to it, and return what it took."""
    blow = who.blow
    if may_be_answered(scene):
        exchange = Exchange(scene, who, target, (blow.amount + sum(blow.others.values())) * blow.multiplier, play)
        exchange.hit.pierces = blow.pierces
        exchange.meet(True, blow.is_total)
        target = exchange.victim
        scene.set_off(ON_HIT, who, target, 0)
        taken = land(scene, target, who, blow, False, exchange.hit)
        exchange.finish()
    else:
        scene.set_off(ON_HIT, who, target, 0)
        taken = land(scene, target, who, blow, False, NO_HIT)
    close_attack(scene, who, target, taken)
    return taken


def volley(scene: Scene, attackers: list[Fighter], targets: list[Fighter]) -> None:
    """Have each foe attack their target with their first attack: every d20, then all the damage, then the hits."""
    for who in attackers:
        show_themself(scene, who)
        act_early(scene, who)
    scene.begin_together(len(attackers))
    for index, who in enumerate(attackers):
        try:
            begin_attack(scene, who, targets[index], "").occasion = IN_A_VOLLEY
            roll_to_act(scene, who, 0)
        except Waiting:
            scene.host.defer()
    scene.end_together()
    hitters = [who for who in attackers if who.trial.outcome != FAILURE]
    scene.begin_together(len(hitters))
    for who in hitters:
        try:
            roll_blow(scene, who, who.sheet.arms[0])
        except Waiting:
            scene.host.defer()
    scene.end_together()
    victims = list(dict.fromkeys(targets))
    scene.begin_together(len(victims))
    for victim in victims:
        try:
            # A target's hits land one after another, since what they spend on the first they lack for the next.
            for index, who in enumerate(attackers):
                if targets[index] is victim:
                    _announce(scene, who, victim, who.sheet.arms[0])
                    if who.trial.outcome != FAILURE:
                        land_attack(scene, who, victim)
        except Waiting:
            scene.host.defer()
    scene.end_together()


def take_stance(scene: Scene, who: Fighter) -> None:
    """Take a Defensive Stance until their next turn, with the offer of a better one."""
    rules = scene.rules
    take_action(scene, who)
    stance = rules.better_stance if buys(scene, who, rules.enhance_stance, 0, True) else rules.stance
    effect = Effect(stance, until_next_turn(scene, who), 1, 0)
    place(scene, who, effect)
    if scene.tells:
        scene.host.tell(Event("stance", who, amount=stance.armor))


def _announce(scene: Scene, who: Fighter, target: Fighter, arm: Arm) -> None:
    if scene.tells:
        scene.host.tell(Event("attack", who, target, arm.name, trial=who.trial))
    if who.trial.outcome == FAILURE:
        note_miss(scene, who, target)
        close_attack(scene, who, target, 0)
