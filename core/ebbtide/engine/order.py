"""The turn order: who may act, who has acted, and taking a place in it."""

from mypy_extensions import i64

from ebbtide.engine.condition import SKIPS_TURN
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter, Place
from ebbtide.engine.scene import Scene


def can_act(place: Place) -> bool:
    return not place.is_gone and place.who.hp > 0


def takes_a_turn(place: Place) -> bool:
    return can_act(place) and not place.who.traits & SKIPS_TURN


def turn_lost_to(who: Fighter) -> str:
    """Return the name of the condition that costs them their turn, if they have one."""
    return who.name_of(SKIPS_TURN)


def waiting(scene: Scene) -> list[Place]:
    """Return the places that have not had their turn in this round, in order."""
    return [place for place in scene.order if place.ended < scene.round]


def coming_up(scene: Scene) -> list[Place]:
    """Return who goes after whoever is up, as things stand: the rest of this round, and then the next."""
    places = [place for place in scene.order if place is not scene.turn and takes_a_turn(place)]
    later = [place for place in places if place.ended < scene.round]
    gone_early = [place for place in later if place.early == scene.round]
    soon = [place for place in later if place.early != scene.round]
    return soon + [place for place in places if place.ended >= scene.round] + gone_early


def show_themself(scene: Scene, who: Fighter) -> None:
    """Bring them out of hiding, if they are hidden and their zone is not."""
    if who.is_hidden and not scene.hides(who.zone):
        who.is_hidden = who.is_veiled = False
        if scene.tells:
            scene.host.tell(Event("revealed", who))


def take_action(scene: Scene, who: Fighter) -> None:
    """Remember that they have acted, if the turn is theirs. It is a reminder, never a limit."""
    if scene.turn.who is who:
        scene.turn.acted = scene.round


def act_early(scene: Scene, who: Fighter) -> None:
    """Use their action now, along with another's turn, so that their own is passed over."""
    if scene.turn.who is who:
        take_action(scene, who)
        return
    for place in waiting(scene):
        if place.who is who and place.early < scene.round:
            place.early = scene.round
            return


def insert(scene: Scene, place: Place) -> i64:
    """Put a place where its initiative belongs, and return its index. A tie goes to whoever was there first."""
    order = scene.order
    index: i64 = 0
    while index < len(order) and order[index].initiative >= place.initiative:
        index += 1
    order.insert(index, place)
    return index


def set_initiative(scene: Scene, place: Place, total: i64) -> None:
    scene.order.pop(place.index)
    place.initiative = total
    insert(scene, place)
    scene.reordered()


def move_beside(scene: Scene, place: Place, other: Place, after: bool) -> None:
    """Put a place just before or after another, with the same initiative."""
    scene.order.pop(place.index)
    scene.order.insert(scene.order.index(other) + (1 if after else 0), place)
    place.initiative = other.initiative
    scene.reordered()
