"""A scene as it stood at one moment, and setting a scene to it. Play does that once, and a forecast for each fight."""

from mypy_extensions import i64

from ebbtide.engine.auras import light_auras
from ebbtide.engine.fighter import Fighter, Place
from ebbtide.engine.scene import Scene
from ebbtide.engine.sheet import Hazard, Sheet, Squad
from ebbtide.engine.zone import NO_LAYOUT, NOWHERE


class SavedPlace:
    """A place in the order, as `Place` has it. It is the `nth` of its fighter's."""

    def __init__(
        self, id: i64, who: i64, nth: i64, initiative: i64, begun: i64, acted: i64, ended: i64, early: i64, gone: bool
    ) -> None:
        self.id = id
        self.who = who
        self.nth = nth
        self.initiative = initiative
        self.begun = begun
        self.acted = acted
        self.ended = ended
        self.early = early
        self.is_gone = gone


class SavedPosition:
    """Where a fighter stands, by the zone's id, as `Fighter` has it."""

    def __init__(self, zone: i64, moved: i64, is_veiled: bool) -> None:
        self.zone = zone
        self.moved = moved
        self.is_veiled = is_veiled


class Snapshot:
    """Holds the sheets, oldest first. `bystanders` are characters not in play, and `departed` all who have left."""

    def __init__(self, characters: list[Sheet], bystanders: list[Sheet], foes: list[Sheet], last_id: i64) -> None:
        self.characters = characters
        self.bystanders = bystanders
        self.foes = foes
        self.last_id = last_id
        self.departed: list[Sheet] = []
        self.in_fight = False
        self.is_raid = False
        self.hp_percent: i64 = 0
        self.added_accuracy: i64 = 0
        self.squads: list[Squad] = []
        self.hazards: list[Hazard] = []
        self.drained: i64 = 0
        self.round: i64 = 1
        self.turn: i64 = 0
        self.order: list[SavedPlace] = []
        self.layout = NO_LAYOUT
        self.positions: dict[int, SavedPosition] = {}


def restore(scene: Scene, saved: Snapshot) -> None:
    """Make the scene as it was saved. Whoever it has already stays the same object, and so do their places."""
    scene.everyone.clear()
    scene.characters.clear()
    scene.foes.clear()
    for sheet in saved.characters:
        scene.characters.append(bring_in(scene, sheet, True))
    scene.everyone.extend(scene.characters)
    for sheet in saved.bystanders:
        scene.everyone.append(bring_in(scene, sheet, False))
    for sheet in saved.foes:
        scene.foes.append(bring_in(scene, sheet, True))
    scene.everyone.extend(scene.foes)
    for sheet in saved.departed:
        bring_in(scene, sheet, False)
    _restore_fight(scene, saved)


def next_fight(scene: Scene, saved: Snapshot) -> None:
    """Set the scene for a fight that has not started, with the characters as the last one left them."""
    scene.foes.clear()
    scene.everyone.clear()
    scene.everyone.extend(scene.characters)
    for who in scene.characters:
        who.first_down = 0
        who.leave_the_map()
        if who.auras:
            who.auras.clear()
            who.recount()
    _restore_fight(scene, saved)


def _restore_fight(scene: Scene, saved: Snapshot) -> None:
    scene.last_id = saved.last_id
    scene.in_fight = saved.in_fight
    scene.is_raid = saved.is_raid
    scene.hp_percent = saved.hp_percent
    scene.added_accuracy = saved.added_accuracy
    scene.drained = saved.drained
    scene.round = saved.round
    scene.expect(saved.squads, saved.hazards)
    scene.order.clear()
    for one in saved.order:
        scene.order.append(_restored(scene.by_id[one.who], one))
    scene.turn = scene.place_with(saved.turn)
    scene.reordered()
    if saved.layout is not NO_LAYOUT or scene.grounds:
        _restore_zones(scene, saved)
    scene.take_stock()
    if scene.has_auras() or scene.grounds:
        light_auras(scene)


def _restore_zones(scene: Scene, saved: Snapshot) -> None:
    layout, grounds = saved.layout, scene.grounds
    scene.layout = layout
    while len(grounds) > len(layout.zones):
        grounds.pop()
    for index, sheet in enumerate(layout.grounds):
        if index == len(grounds):
            grounds.append(Fighter(sheet, scene.tells))
        grounds[index].take_up(sheet)
        grounds[index].zone, grounds[index].in_play = layout.zones[index], True
    for place in scene.order if grounds else []:
        who = place.who
        position = saved.positions.get(who.id)
        if position is not None:
            who.zone, who.moved, who.is_veiled = scene.zone_with(position.zone), position.moved, position.is_veiled
        if who.zone is NOWHERE:
            who.zone = scene.starting_zone(0, who.is_friendly)


def bring_in(scene: Scene, sheet: Sheet, in_play: bool) -> Fighter:
    """Return the scene's fighter for a sheet, as the sheet has them."""
    who = scene.by_id.get(sheet.id)
    if who is None:
        who = Fighter(sheet, scene.tells)
        who.grounds = scene.grounds
        scene.by_id[sheet.id] = who
    who.take_up(sheet)
    who.in_play = in_play
    return who


def _restored(who: Fighter, saved: SavedPlace) -> Place:
    while len(who.places) <= saved.nth:
        who.places.append(Place(who))
    place = who.places[saved.nth]
    place.id = saved.id
    place.bit = 1 << saved.nth
    place.initiative = saved.initiative
    place.begun = saved.begun
    place.acted = saved.acted
    place.ended = saved.ended
    place.early = saved.early
    place.is_gone = saved.is_gone
    return place
