"""Bringing fighters into a fight: squads, their initiative, reinforcements and summons."""

from mypy_extensions import i64

from ebbtide import limits
from ebbtide.engine.auras import light_auras
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter, Place
from ebbtide.engine.host import Entrant, Waiting
from ebbtide.engine.order import insert
from ebbtide.engine.positions import reveal_zone
from ebbtide.engine.power import NO_DICE
from ebbtide.engine.scene import Scene
from ebbtide.engine.sheet import Sheet, Squad
from ebbtide.engine.timers import start_waiting_rounds
from ebbtide.engine.zone import NOWHERE


def scaled_hp(base: i64, percent: i64) -> i64:
    """Scale HP by a fight's difficulty, rounding half up, to at least 1."""
    return max(1, (base * (100 + percent) + 50) // 100)


def entrant_for(who: Fighter) -> Entrant:
    return Entrant(who.alone, None, 1, 0, 1)


def count_out(scene: Scene, squads: list[Squad]) -> list[int]:
    """Return how many each squad has, rolling for those whose number is dice."""
    counts: list[int] = []
    scene.begin_together(len(squads))
    for squad in squads:
        try:
            counts.append(scene.roll(scene.nobody, squad.count))
        except Waiting:
            scene.host.defer()
    scene.end_together()
    return counts


def muster(scene: Scene, squads: list[Squad], counts: list[int], separately: bool, scaled: bool) -> list[Entrant]:
    """Make the squads' foes. Like enemies share a roll for initiative, and a boss has one for each action."""
    # The hidden are numbered last, or the gaps would give them away.
    made = [[] if _is_unseen(scene, one) else _recruit(scene, one, counts[at], scaled) for at, one in enumerate(squads)]
    entrants: list[Entrant] = []
    for at, squad in enumerate(squads):
        foes = _recruit(scene, squad, counts[at], scaled) if _is_unseen(scene, squad) else made[at]
        for member in range(len(foes) if separately else 1):
            for action in range(1, squad.sheet.actions + 1):
                members = foes[member].alone if separately else foes
                entrants.append(Entrant(members, squad, len(foes), member + 1 if separately else 0, action))
    return entrants


def take_places(scene: Scene, entrants: list[Entrant]) -> None:
    """Roll each initiative that is not given, and put them in the order."""
    scene.begin_together(len(entrants))
    for entrant in entrants:
        try:
            if not entrant.is_given:
                entrant.total = scene.host.roll_initiative(entrant)
        except Waiting:
            scene.host.defer()
    scene.end_together()
    for entrant in entrants:
        for who in entrant.members:
            place = _new_place(scene, who, entrant.action, entrant.total, scene.round - 1)
            index = insert(scene, place)
            # Whoever arrives above the current turn has missed this round.
            if scene.turn is not scene.nowhere and scene.turn in scene.order[index:]:
                place.begun = place.ended = scene.round
    _have_come(scene, entrants)


def reinforce(scene: Scene) -> None:
    """Bring in the squads that are due in this round, as far as the fight has room, unless the GM holds them back."""
    due = [squad for squad in scene.squads if squad.round == scene.round]
    if not due or not scene.host.lets_arrive(due):
        return
    squads: list[Squad] = []
    counts: list[int] = []
    for at, wanted in enumerate(count_out(scene, due)):
        count = _room_for(scene, due[at].sheet, wanted, sum(counts))
        if count:
            squads.append(due[at])
            counts.append(count)
    entrants = muster(scene, squads, counts, False, True)
    take_places(scene, entrants)
    if scene.tells:
        for entrant in entrants:
            if entrant.action == 1:
                members = entrant.members
                scene.host.tell(Event("reinforced", scene.nobody, what=members[0].sheet.name, targets=members))


def summon(scene: Scene, who: Fighter, name: str, wanted: i64) -> None:
    """Bring in foes on their side, who act right after the turn that they are in, or else after their next one.

    Those that a hazard or a zone brings roll for initiative.
    """
    sheet = scene.host.enemy_named(name)
    is_fighting = scene.in_fight and (who.in_play or not who.id)
    if is_fighting and who.summoned_in == scene.move:
        return
    if sheet is None or not is_fighting:
        if scene.tells:
            scene.host.tell(Event("summoned", who, what=name, outcome="unknown" if is_fighting else "no fight"))
        return
    count = _room_for(scene, sheet, wanted, 0)
    if not count:
        return
    entrants = muster(scene, [Squad(sheet, NO_DICE, 0, False, who.is_friendly, who.zone.id)], [count], True, True)
    for entrant in entrants:
        # They set nothing off in the move that brings them, or summons could go on for ever.
        entrant.members[0].summoned_in = scene.move
    if who.id:
        _follow(scene, _next_place(scene, who), entrants)
    else:
        take_places(scene, entrants)
    if scene.tells:
        foes = [entrant.members[0] for entrant in entrants if entrant.action == 1]
        scene.host.tell(Event("summoned", who, what=name, targets=foes))


def _follow(scene: Scene, leader: Place, entrants: list[Entrant]) -> None:
    for index, entrant in enumerate(entrants):
        place = _new_place(scene, entrant.members[0], entrant.action, leader.initiative, leader.ended)
        scene.order.insert(leader.index + 1 + index, place)
    _have_come(scene, entrants)


def _is_unseen(scene: Scene, squad: Squad) -> bool:
    return squad.is_hidden or scene.hides(scene.starting_zone(squad.zone, squad.is_ally))


def _room_for(scene: Scene, sheet: Sheet, wanted: i64, promised: i64) -> i64:
    """Return how many of them the fight can hold, and tell if that is not all."""
    room = max(0, limits.COMBATANTS - len(scene.characters) - len(scene.foes) - promised)
    if wanted > room and scene.tells:
        scene.host.tell(Event("no room", scene.nobody, what=sheet.name, amount=wanted - room))
    return min(wanted, room)


def _recruit(scene: Scene, squad: Squad, count: i64, scaled: bool) -> list[Fighter]:
    sheet = squad.sheet
    is_scaled = scaled and not squad.is_ally
    hp = scaled_hp(sheet.hp, scene.hp_percent if is_scaled else i64(0))
    zone = scene.starting_zone(squad.zone, squad.is_ally)
    foes: list[Fighter] = []
    for _nth in range(count):
        if scene.recruited == len(scene.recruits):
            scene.recruits.append(Fighter(sheet, scene.tells))
        foe = scene.recruits[scene.recruited]
        scene.recruited += 1
        foe.take_up(sheet)
        foe.id = scene.new_id()
        foe.hp = foe.max_hp = hp
        foe.accuracy += scene.added_accuracy if is_scaled else i64(0)
        foe.zone = zone
        foe.is_veiled = scene.hides(zone) and not squad.is_hidden
        foe.is_hidden = squad.is_hidden or foe.is_veiled
        foe.is_friendly = squad.is_ally
        foe.in_play = False
        foes.append(foe)
    scene.host.welcome(foes)
    return foes


def _new_place(scene: Scene, who: Fighter, action: i64, initiative: i64, last_round: i64) -> Place:
    """Give them the place for one of their actions. With the first, they come into play."""
    if action == 1:
        _come_into_play(scene, who)
    if action > len(who.places):
        who.places.append(Place(who))
    place = who.places[action - 1]
    place.bit = 1 << (action - 1)
    place.take_up(scene.new_id(), initiative, last_round)
    return place


def _come_into_play(scene: Scene, who: Fighter) -> None:
    while len(who.places) > who.sheet.actions:
        who.places.pop()
    if who.zone is NOWHERE:
        who.zone = scene.layout.party
    if who.in_play:
        return
    who.in_play = True
    scene.count_in(who)
    if who.is_character:
        _add_by_age(scene.characters, who)
    else:
        _add_by_age(scene.foes, who)
        _add_by_age(scene.everyone, who)


def _add_by_age(fighters: list[Fighter], who: Fighter) -> None:
    index: i64 = len(fighters)
    while index and fighters[index - 1].id > who.id and fighters[index - 1].is_character == who.is_character:
        index -= 1
    if index == len(fighters):
        fighters.append(who)
    else:
        fighters.insert(index, who)


def _have_come(scene: Scene, entrants: list[Entrant]) -> None:
    scene.reordered()
    for entrant in entrants:
        if entrant.members[0].effects:
            start_waiting_rounds(scene, entrant.members[0])
        if scene.grounds and entrant.members[0].is_character:
            reveal_zone(scene, entrant.members[0].zone)
    if scene.has_auras() or scene.grounds:
        light_auras(scene)


def _next_place(scene: Scene, who: Fighter) -> Place:
    """Return the place of the turn that they are in, or else of their next one."""
    if scene.turn.who is who and scene.turn.ended < scene.round:
        return scene.turn
    first = who.places[0]
    for place in who.places:
        if place.ended < first.ended or (place.ended == first.ended and place.index < first.index):
            first = place
    return first
