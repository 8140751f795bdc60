"""What one action in the log shows of the powers and the targets that a character favours."""

from collections.abc import Iterator

from ebbtide.engine.costs import NOTHING, unaffordable, unready
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import ACTION
from ebbtide.engine.scene import Scene
from ebbtide.loading.powers import use_of
from ebbtide.loading.standing import as_loaded
from ebbtide.loading.tactics import CAST, SPREADING, TOUGHEST
from ebbtide.model.state import State
from ebbtide.policy import aiming
from ebbtide.policy.favourites import other_targets


def choices_in(state: State, who: int, cast: str, targets: list[int]) -> Iterator[tuple[str, bool]]:
    """Yield each habit that had its chance, and whether it was followed. `cast` is the power's name, if it was one.

    They come in the order in which the policy weighs them, so none after the one that was followed has a chance.
    """
    loaded = as_loaded(state)
    scene, actor = loaded.scene, loaded[who]
    if len(targets) == 1 and (target := scene.find(targets[0])).id and not target.is_friendly:
        toughest, rest = other_targets(scene, actor)
        if toughest:
            yield TOUGHEST, target in toughest
        if rest and target not in toughest:
            yield SPREADING, target in rest
    names = sorted({one.power.name for one in actor.castings if _is_a_choice(scene, one, cast)})
    # A turn that went on healing shows nothing of the others.
    for name in names if not cast or cast in names else ():
        yield CAST + name, name == cast
        if name == cast:
            return


def _is_a_choice(scene: Scene, casting: Casting, cast: str) -> bool:
    """Say whether it could have been their action, and is neither for someone in need nor paid for with goods."""
    power, purpose = casting.power, aiming.purpose_of(casting.power)
    if power.when != ACTION or power.costs_goods or use_of(power).item:
        return False
    if purpose not in (aiming.TO_DAMAGE, aiming.FOR_SOMETHING_ELSE):
        return False
    if unready(casting) != NOTHING or unaffordable(scene, casting) != NOTHING:
        return False
    target: Fighter = aiming.weakest_enemy(scene) if aiming.harms(power) else casting.owner
    return power.name == cast or any(step.would_change(scene, target) for step in power.steps)
