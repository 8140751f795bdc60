from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from ebbtide.model.encounter import Encounter
from ebbtide.model.zone import Box, Zone, neighbours
from ebbtide.model.zone_checks import check_zones
from ebbtide.views.map.boxes import boxes_of
from ebbtide.views.map.drawing import drawn
from ebbtide.views.map.for_players import players_map, players_prepared_map
from ebbtide.views.map.grid import cells_of
from ebbtide.views.map.maps import fight_map, prepared_map
from ebbtide.views.map.parts import Map, MapZone, Token
from tests.mapping import harbour, prepared_harbour
from tests.playing import named

SHAPES = {
    "row": lambda key, count: [key - 1],
    "ring": lambda key, count: [key % count + 1],
    "hub": lambda key, count: [1],
    "apart": lambda key, count: [],
}


def zones_in(shape, count):
    joins = SHAPES[shape]
    return [
        Zone(key, f"Z{key}", tuple(to for to in joins(key, count) if to not in (0, key))) for key in range(1, count + 1)
    ]


def overlap(a, b):
    across = max(a.left, b.left) < min(a.left + a.width, b.left + b.width)
    return across and max(a.top, b.top) < min(a.top + a.height, b.top + b.height)


def assert_tidy(zones, boxes):
    check_zones(Encounter(1, "A", zones=tuple(replace(one, box=boxes[one.id]) for one in zones)))
    assert not any(overlap(*pair) for pair in combinations(boxes.values(), 2))


def who_is_where(shown):
    return {zone.name: [token.name for token in zone.tokens] for zone in shown.zones}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("count", [1, 2, 3, 5, 8, 13, 200])
def test_zones_lie_on_the_map_and_apart(shape, count):
    zones = zones_in(shape, count)
    assert_tidy(zones, boxes_of(zones))


@pytest.mark.parametrize("shape, most", [("row", 30), ("ring", 30), ("hub", 9)])
def test_joined_zones_touch(shape, most):
    for count in range(1, most + 1):
        near = neighbours(zones_in(shape, count))
        cells = cells_of(near)
        assert all(abs(cells[a][axis] - cells[b][axis]) <= 1 for a in near for b in near[a] for axis in (0, 1)), count


def test_a_new_zone_leaves_the_others_in_their_order():
    for count in range(1, 20):
        before, after = (cells_of(neighbours(zones_in("row", size))) for size in (count, count + 1))
        assert len({(after[key][0] - x, after[key][1] - y) for key, (x, y) in before.items()}) == 1


def test_new_zones_find_room_among_dragged_ones():
    random = Random(1)
    for count in (2, 4, 9, 60):
        zones = zones_in("row", count)
        zones[0] = replace(zones[0], box=Box(random.randrange(500), random.randrange(500), 400, 300))
        assert_tidy(zones, boxes_of(zones))
        assert boxes_of(zones, on_picture=True)[1] == zones[0].box


@pytest.mark.parametrize("size", [(620, 420), (320, 200), (1920, 1080)])
def test_sixty_tokens_fit_in_one_zone_and_a_boss_is_bigger(size):
    tokens = tuple(Token(key, "Crab", "enemy", "boss" if key == 7 else "standard", share=1) for key in range(60))
    zone = drawn(Map((MapZone(1, "Deck", Box(0, 0, 300, 400), tokens=tokens),)), *size).zones[0]
    faces = {one.token.id: one.face for one in zone.tokens}
    assert len(faces) == 60 and faces[7].width > 1.5 * faces[8].width > 6
    assert not any(overlap(*pair) for pair in combinations(faces.values(), 2))
    assert all(one.left + one.width <= zone.rect.width for one in faces.values())
    assert all(one.top + one.height <= zone.rect.height for one in faces.values())


def test_prep_shows_where_each_side_starts():
    state = prepared_harbour().state
    shown = prepared_map(state, next(one for one in state.encounters.values() if one.name == "A"))
    assert who_is_where(shown) == {"Dock": ["The party"], "Deck": ["Reef Crab"], "Mast": ["Brine Stalker"]}


def test_distances_are_from_whoever_is_up_or_chosen():
    state = harbour().state
    assert [zone.note for zone in fight_map(state).zones][1:] == ["1 away", "2 away"]
    from_mast = fight_map(state, named(state, "Brine Stalker").id)
    assert [zone.note for zone in from_mast.zones] == ["2 away", "1 away", "Brine Stalker is here"]


def test_what_is_hidden_changes_nothing_on_the_players_map():
    plain, secretive = harbour(), harbour()
    secretive.do("zone Hold next to Deck hidden holding Slippery", "zone Deck with Net")
    for table in (plain, secretive):
        table.do("zone Shore next to Dock")
    secretive.do("Brine Stalker place Hold")
    plain.do("Brine Stalker damage 500")
    assert players_map(secretive.state) == players_map(plain.state)
    assert who_is_where(fight_map(secretive.state))["Hold"] == ["Brine Stalker"]


def test_the_players_see_a_trap_once_it_has_sprung():
    table = harbour()
    table.do("zone Deck with Net", "Cy move Deck rolled 3")
    assert [one.label for one in players_map(table.state).zones[1].features] == ["Net (spent)"]


def test_tokens_that_look_alike_are_told_apart_and_hidden_ones_tell_nothing():
    def marks(shown):
        return {one.name: one.initials or one.tag for zone in shown.zones for one in zone.tokens}

    table = harbour()
    table.do("new character Bram", "Bram join initiative 3", "add new Ghoul hp 5 hidden initiative 2")
    assert marks(fight_map(table.state)).items() >= {
        *{"Bo": "Bo", "Bram": "Br", "Cy": "C", "Reef Crab 2": "R2", "Ghoul": "G", "Brine Stalker": ""}.items()
    }
    assert marks(players_map(table.state))["Reef Crab 2"] == "2"
    table.do('add new "The Widow" hp 5 initiative 1')
    assert marks(fight_map(table.state))["The Widow"] == "W"


def test_a_hidden_zone_leaves_no_gap_in_a_map_arranged_by_hand():
    def theirs(*zones):
        shown = players_prepared_map(harbour().state, Encounter(1, "A", zones=zones))
        return [zone.box for zone in shown.zones]

    west, east = Zone(1, "West", box=Box(0, 0, 280, 500)), Zone(2, "East", box=Box(680, 0, 280, 500))
    between = Zone(3, "Vault", hidden=True, box=Box(340, 0, 280, 500))
    assert theirs(west, east, between) == theirs(west, replace(east, box=between.box))


def test_a_zone_that_no_way_leads_to_says_so_in_prep_and_in_the_fight():
    table = harbour()
    table.do("zone Deck remove", "encounter A zone Deck remove")
    for shown in (fight_map(table.state), prepared_map(table.state, table["A"])):
        assert [zone.name for zone in shown.zones if zone.note == "cut off"] == ["Mast"]


def test_the_gms_map_measures_round_a_hidden_zone_for_a_character_and_through_it_for_an_enemy(begin):
    ring = "zone Bank, Span, Gate, Tower", "zone Culvert next to Bank next to Tower hidden", "place enemies in Tower"
    fight = begin("encounter Ambush add Reef Crab", *(f"encounter Ambush {line}" for line in ring))

    def notes(name):
        return {zone.name: zone.note for zone in fight_map(fight.state, fight[name].id).zones}

    assert (notes("Bo")["Tower"], notes("Reef Crab 1")["Bank"]) == ("3 away", "2 away")
