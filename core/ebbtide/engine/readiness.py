"""Whether a power that happens by itself is taken, and on whom."""

from ebbtide.engine.costs import NOTHING, has_cost, pay, unaffordable, unready
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import AT_NO_TIME, OTHER, WHEN_ASKED
from ebbtide.engine.reach import is_within, range_of
from ebbtide.engine.scene import Scene
from ebbtide.engine.stepping import may_fall
from ebbtide.engine.targets import candidates, given_targets, is_chosen
from ebbtide.engine.zone import NOWHERE


def is_on_offer(scene: Scene, casting: Casting) -> bool:
    """Say whether its owner would be asked about it, if its moment came now."""
    is_asked = casting.reaction == WHEN_ASKED and has_cost(casting.power)
    return is_asked and unready(casting) == NOTHING and unaffordable(scene, casting) == NOTHING


def has_a_target(scene: Scene, casting: Casting, other: Fighter) -> bool:
    """Say whether anyone passes its test and that of some step, and there is an `other` if it needs one."""
    power = casting.power
    if power.is_plain and power.only is None and power.targets != OTHER and not scene.grounds:
        return True
    reached = candidates(scene, casting) if is_chosen(casting) else given_targets(scene, casting, other)
    # Steps that wait for a hit to land are tested then.
    if not reached or power.is_plain or power.afterwards is not None:
        return len(reached) > 0
    return any([may_fall(casting, step, reached) for step in power.steps])


def take_up(scene: Scene, casting: Casting, other: Fighter) -> list[Fighter]:
    """Offer a trigger that is ready, if it has a cost. If it is taken, pay for it and return its targets."""
    power = casting.power
    owner = casting.owner
    if power.aims_at_zone:
        casting.zone = owner.zone if other.zone is NOWHERE or not owner.id else other.zone
        if not is_within(owner, casting.zone, range_of(owner, power)):
            return []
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
        if not owner.id:
            _spring(scene, casting, targets)
        elif scene.tells:
            scene.host.tell(Event("used", owner, targets=targets, power=power))
    return targets


def _spring(scene: Scene, casting: Casting, targets: list[Fighter]) -> None:
    """Tell that a zone's power goes off. It is spent, and so known to the players, once they have seen that."""
    if not all([one.is_hidden for one in targets]):
        casting.usage.is_spent = True
    if scene.tells:
        scene.host.tell(Event("sprung", casting.owner, what=casting.power.name, targets=targets))
