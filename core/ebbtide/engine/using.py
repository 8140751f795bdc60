"""The steps that play another power, or an attack with the owner's weapon."""

from ebbtide import limits
from ebbtide.engine.actions import strike
from ebbtide.engine.casting import play
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import SELF, Power, Step
from ebbtide.engine.reach import is_within, range_of, range_of_arm
from ebbtide.engine.rolls import ASK_SKILL, begin_attack
from ebbtide.engine.scene import Scene
from ebbtide.engine.trial import Trial
from ebbtide.engine.windups import wind_up


class Use(Step):
    """Plays one of its `powers` on the same targets, unpaid. Where there are several, its amount picks."""

    def __init__(self) -> None:
        super().__init__()
        self.is_joint = True

    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        self.take_jointly(scene, casting, who.alone)

    def take_jointly(self, scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
        owner = casting.owner
        if not _has_room(scene):
            return
        power = self.powers[self.pick(scene, casting, targets) if len(self.powers) > 1 else 0]
        # The steps that follow may still need the roll of the power that this is a step of.
        held, owner.trial = owner.trial, Trial(scene.tells)
        try:
            if power is None:
                _attack(scene, casting, targets)
            else:
                _play(scene, casting, power, targets)
        finally:
            owner.trial = held

    def pick(self, scene: Scene, casting: Casting, targets: list[Fighter]) -> int:
        return casting.amounts[self.index] - 1

    def is_harmful(self) -> bool:
        return any([power is None or power.is_harmful for power in self.powers])


class Choose(Use):
    """Plays the one of its `powers` that the owner chooses. The likely one is the first that would change anything."""

    def pick(self, scene: Scene, casting: Casting, targets: list[Fighter]) -> int:
        useful = [at for at, power in enumerate(self.powers) if _is_of_use(scene, power, casting.owner, targets)]
        return scene.host.choose_mode(casting, self.powers, useful[0] if useful else 0)


def _is_of_use(scene: Scene, power: Power | None, owner: Fighter, targets: list[Fighter]) -> bool:
    if power is None:
        return True
    for step in power.steps:
        for one in owner.alone if step.once or power.targets == SELF else targets:
            if (power.only is None or power.only.holds_of(one)) and step.would_change(scene, one):
                return True
    return False


def _has_room(scene: Scene) -> bool:
    """Count one more use. Powers that each use several others could otherwise go on for hours."""
    if scene.uses_in != scene.move:
        scene.uses_in, scene.uses = scene.move, 0
    scene.uses += 1
    if scene.uses == limits.USES_IN_A_MOVE + 1 and scene.tells:
        scene.host.tell(Event("too many uses", scene.nobody, amount=limits.USES_IN_A_MOVE))
    return scene.uses <= limits.USES_IN_A_MOVE


def _attack(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    owner = casting.owner
    for target in targets if owner.sheet.arms else []:
        if (
            target.hp
            and target is not owner
            and is_within(owner, target.zone, range_of_arm(owner, owner.sheet.arms[0]))
        ):
            begin_attack(scene, owner, target, "")
            casting.dealt += strike(scene, owner, target, owner.sheet.arms[0], ASK_SKILL)


def _play(scene: Scene, casting: Casting, power: Power, targets: list[Fighter]) -> None:
    owner, only = casting.owner, power.only
    aimed = targets if power.is_aimed and power.targets != SELF else owner.alone
    aimed = [
        one
        for one in aimed
        if (one.hp or one is owner or not power.is_harmful) and (only is None or only.holds_of(one))
    ]
    if scene.grounds:
        aimed = [one for one in aimed if is_within(owner, one.zone, range_of(owner, power))]
    if not aimed:
        return
    used = Casting(power, owner, Usage())
    used.zone = casting.zone
    used.dealt, used.has_sustained = casting.dealt, casting.has_sustained
    if scene.is_muted:
        used.hit = casting.hit
    if scene.tells:
        scene.host.tell(Event("led to", owner, what=power.name, targets=aimed))
    if not wind_up(scene, used, aimed):
        play(scene, used, aimed)
    casting.dealt, casting.has_sustained = used.dealt, used.has_sustained
