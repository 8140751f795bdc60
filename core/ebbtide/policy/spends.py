"""The spends that a character makes in their turn. Each is weighed by what it does, whatever it is called."""

from mypy_extensions import i64

from ebbtide.engine.actions import cast
from ebbtide.engine.condition import AIMS, BOOSTS, HELPS, PIERCES, STOPS_HEALING
from ebbtide.engine.damage import most_hp
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.scene import Scene
from ebbtide.policy.reactions import Policy
from ebbtide.policy.style import AIM, ARMOR, BOOST, DAMAGE, HEALING, HELP, PIERCE, STRIKE, Spend, Style


def weigh_spends(policy: Policy, spends: list[Spend], target: Fighter, added: i64) -> None:
    """Make those of these spends that are wanted. The coming attack on `target`, or spell, has so much `added`."""
    importance = target.sheet.importance
    for spend in spends:
        may_want = importance >= spend.least_importance and spend.pool.now >= spend.least
        if may_want or (spend.habit.weight and spend.pool.now >= spend.cost):
            _weigh(policy, spend, target, added, may_want)


def least_importance(style: Style, spend: Spend) -> i64:
    """Return how important a target must be for the style to make a spend on it."""
    if spend.purpose in (HEALING, ARMOR, BOOST):
        return 0
    if spend.purpose == STRIKE or spend.allies > 1:
        return style.teamwork_from
    return style.infusion_from if spend.purpose == DAMAGE else 0


def face_to_hit(scene: Scene, who: Fighter, target: Fighter) -> i64:
    """Return the face that their attack needs, before any help."""
    return target.evasion() + scene.rules.must_exceed_by - who.attack_bonus()


def help_waiting(who: Fighter) -> i64:
    largest: i64 = 0
    if who.traits & HELPS:
        for effect in who.effects:
            if effect.traits & HELPS:
                largest = max(largest, effect.condition.amount)
    return largest


def _weigh(policy: Policy, spend: Spend, target: Fighter, added: i64, may_want: bool) -> None:
    scene, casting = policy.scene, spend.casting
    owner = casting.owner
    if (spend.raid_only and not scene.is_raid) or not owner.hp:
        return
    is_own = not spend.allies or spend.purpose == STRIKE
    bearer = owner if is_own else _next_ally(scene, owner, scene.turn.index)
    if bearer is scene.nobody or (spend.purpose == STRIKE and target is scene.nobody):
        return
    by_style = may_want and _is_wanted(policy, spend, bearer, target, added)
    if not (by_style or spend.habit.weight) or not _lacks(spend, bearer, target):
        return
    bearers = bearer.alone if spend.allies == (0 if is_own else 1) else _next_allies(scene, owner, spend.allies)
    for ally in bearers:
        if ally is not bearer and (ally is scene.nobody or not _lacks(spend, ally, target)):
            return
    if policy.takes(spend.habit, by_style):
        casting.against = target.id if spend.purpose == STRIKE else i64(0)
        policy.begin_move(spend.word, owner, bearers, casting, 0)
        cast(scene, casting, bearers)


def _next_ally(scene: Scene, who: Fighter, after: i64) -> Fighter:
    """Return the next standing character after this index in the order, or `nobody` once it comes round to `who`."""
    order = scene.order
    for _step in range(len(order)):
        after = after + 1 if after + 1 < len(order) else i64(0)
        ally = order[after].who
        if ally is who:
            break
        if ally.is_character and ally.hp and ally.in_play:
            return ally
    return scene.nobody


def _next_allies(scene: Scene, who: Fighter, count: i64) -> list[Fighter]:
    """Return so many standing characters, as they will next act. With too few, the last is `nobody`."""
    allies = [_next_ally(scene, who, scene.turn.index)]
    while len(allies) < count and allies[-1] is not scene.nobody:
        allies.append(_next_ally(scene, who, allies[-1].places[0].index))
    return allies


def _is_wanted(policy: Policy, spend: Spend, bearer: Fighter, target: Fighter, added: i64) -> bool:
    style, purpose = policy.style, spend.purpose
    if purpose in (HEALING, ARMOR):
        return policy.players[bearer.number].is_hurt()
    if purpose == BOOST:
        return -added >= style.aim_from
    if purpose in (STRIKE, DAMAGE) or spend.allies > 1:
        return True
    if purpose == PIERCE:
        return target.armor() >= style.precision_from
    needed = face_to_hit(policy.scene, bearer, target) - help_waiting(bearer) - added
    return needed >= (style.aim_from if purpose == AIM else style.assist_from)


def _lacks(spend: Spend, bearer: Fighter, target: Fighter) -> bool:
    """Say whether it would do anything for them. The same effect does not stack, and only the largest help applies."""
    purpose = spend.purpose
    if purpose == HEALING:
        return bearer.hp < most_hp(bearer) and not bearer.traits & STOPS_HEALING
    if purpose == HELP:
        return help_waiting(bearer) < spend.condition.amount
    if purpose in (AIM, PIERCE, BOOST):
        return not bearer.traits & spend.condition.traits & (AIMS | PIERCES | BOOSTS)
    return bearer.effect_like(spend.condition, target.id if purpose == STRIKE else i64(0)) is None
