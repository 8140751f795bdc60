"""Whether a power that happens by itself is taken, and on whom."""

from ebbtide.engine.costs import NOTHING, has_cost, pay, unaffordable, unready
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import AT_NO_TIME, OTHER, WHEN_ASKED
from ebbtide.engine.scene import Scene
from ebbtide.engine.stepping import may_fall
from ebbtide.engine.targets import candidates, given_targets, is_chosen


def is_on_offer(scene: Scene, casting: Casting) -> bool:
    """Say whether its owner would be asked about it, if its moment came now."""
    is_asked = casting.reaction == WHEN_ASKED and has_cost(casting.power)
    return is_asked and unready(casting) == NOTHING and unaffordable(scene, casting) == NOTHING


def has_a_target(scene: Scene, casting: Casting, other: Fighter) -> bool:
    """Say whether anyone passes its test and that of some step, and there is an `other` if it needs one."""
    power = casting.power
    if power.is_plain and power.only is None and power.targets != OTHER:
        return True
    reached = candidates(scene, casting) if is_chosen(casting) else given_targets(scene, casting, other)
    # Steps that wait for a hit to land are tested then.
    if not reached or power.is_plain or power.afterwards is not None:
        return len(reached) > 0
    return any([may_fall(casting, step, reached) for step in power.steps])


def take_up(scene: Scene, casting: Casting, other: Fighter) -> list[Fighter]:
    """Offer a trigger that is ready, if it has a cost. If it is taken, pay for it and return its targets."""
    power = casting.power
    if casting.reaction == AT_NO_TIME or not has_a_target(scene, casting, other):
        return []
    if has_cost(power):
        if unaffordable(scene, casting) != NOTHING:
            return []
        if casting.reaction == WHEN_ASKED and not scene.host.pays_for(casting, other):
            return []
    targets = scene.host.aim(casting) if is_chosen(casting) else given_targets(scene, casting, other)
    if targets:
        pay(scene, casting)
        if scene.tells:
            scene.host.tell(Event("used", casting.owner, targets=targets, power=power))
    return targets
