"""Moving from a phone, and what a seat may know of the map."""

import json
from contextlib import closing
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from ebbtide import Refusal
from ebbtide.model.zone import Box
from ebbtide.seats.keys import TELEVISION
from ebbtide.seats.lines import NOT_NOW
from ebbtide.views.map.picture import kept_picture
from tests.mapping import START, prepared_harbour, zone_of
from tests.phoning import Phone, Served
from tests.playing import writing

HIDDEN = (
    "new condition Miasma: -1 accuracy.",
    "new power Pitfall: When someone enters the zone. 3 times a scene. 1 damage.",
    "encounter A zone Oubliette next to Dock hidden holding Miasma with Pitfall",
    "encounter A zone Mast with Pitfall",
    "encounter A add Fold Leviathan",
    "encounter A place Fold Leviathan in Oubliette",
)
SECRETS = ("Oubliette", "Miasma", "Pitfall", "Leviathan")


def serve(path, *secrets):
    served = Served(path, prepared_harbour().state)
    served.do("encounter A place Brine Stalker in Mast", "teach Wave to Di", "teach Shove to Di", *secrets)
    return served


@pytest.fixture
def harbour(tmp_path):
    with closing(serve(tmp_path / "A.ebbtide", *HIDDEN)) as served:
        served.do(START + " 1")
        yield served


def everything_sent(served):
    phones = [Phone(served.hosting.link(who)) for who in (TELEVISION, *served.session.state.characters)]
    return b" ".join(one.request(page)[1] for one in phones for page in ("view", "story", "recaps")).decode()


def leaks(served):
    sent = everything_sent(served)
    return [word for word in SECRETS if word in sent]


def where(served, name):
    return zone_of(served.session.state, name)


def test_a_player_moves_as_far_as_their_speed_and_sees_who_is_in_range(harbour):
    di = harbour.phone("Di")
    assert [way["line"] for way in di.view["map"]["ways"]] == ["", '"Di" move "Deck"', ""]
    assert di.view["map"]["words"][1:] == [
        "No enemy is in range.",
        "In range if you close in: Reef Crab 1 and Reef Crab 2.",
    ]
    assert di.move("Di move Mast") == (409, {"refusal": "That is 2 zones away, and Di can move 1."})
    assert di.move("Di move Deck")[0] == 200
    assert di.view["map"]["words"] == ["You have no movement left.", "In range: Reef Crab 1 and Reef Crab 2."]
    assert di.move("Di move Dock")[0] == 409
    refusal = "Brine Stalker is 1 zone away. The range is 0, and Di has moved."
    assert di.move("Di attack Brine Stalker") == (409, {"refusal": refusal})
    for line in ("Di attack Brine Stalker anyway", "Di place Mast", "Cy move Deck", "reveal zone Mast"):
        assert di.move(line)[0] == 403
    assert where(harbour, "Di") == "Deck"


def test_a_zone_that_is_picked_in_a_prompt_is_held_to_their_speed_too(harbour):
    di = harbour.phone("Di")
    di.move("Di move")
    assert [one["name"] for one in di.prompt["questions"][0]["options"]] == ["Deck", "Mast"]
    assert di.answer([1])[0] == 409
    assert where(harbour, "Di") == "Dock"


def test_a_table_with_hidden_things_answers_as_one_without(harbour, tmp_path):
    def heard(served, line):
        di = served.phone("Di")
        reply, view = di.move(line), di.view
        prompt = view["prompt"] and view["prompt"] | {"id": ""}
        if prompt:
            di.answer(cancel=True)
        return reply, prompt, view["map"], view["party"]

    lines = ("move", "move Oub", "cast Wave", "cast Wave on Oub", "maneuver Cy", "maneuver Cy to Oub", "attack")
    lines += ("attack Brine Stalker", "cast Shove on Reef Crab 1 toward Oub", "attack Fold", "move Mast")
    with closing(serve(tmp_path / "B.ebbtide")) as plain:
        plain.do(START)
        for line in lines:
            assert heard(harbour, f"Di {line}") == heard(plain, f"Di {line}"), line


def test_nobody_is_walked_through_a_hidden_short_cut(harbour):
    harbour.do("zone Nest next to Mast", "zone Oubliette next to Nest", "Brine Stalker place Nest", "Di set speed 3")
    di = harbour.phone("Di")
    assert di.view["map"]["drawing"]["zones"][-1]["zone"]["note"] == "3 away"
    di.move("Di move")
    assert [one["note"] for one in di.prompt["questions"][0]["options"]] == ["1 away", "2 away", "3 away"]
    di.answer(cancel=True)
    assert di.move("Di attack Brine Stalker") == (200, {"waiting": True})
    di.answer(cancel=True)
    assert di.move("Di move Nest") == (200, {"waiting": False})
    # The trap is on the long way round.
    assert (where(harbour, "Di"), leaks(harbour)) == ("Nest", ["Pitfall"])
    assert di.move("Di move Mast") == (409, {"refusal": "Di has no movement left until their next turn."})
    harbour.gm(harbour.session.undo)
    harbour.do("Di attack Brine Stalker rolled 2")
    assert (where(harbour, "Di"), leaks(harbour)) == ("Nest", ["Pitfall"])


def test_the_gm_walks_a_character_through_a_hidden_zone_only_if_no_way_leads_round(harbour):
    harbour.do("zone Nest next to Oubliette", "Di move Nest")
    assert where(harbour, "Di") == "Nest" and "Oubliette" in leaks(harbour)


def test_a_maneuver_an_area_and_a_push_offer_only_the_zones_that_are_known(harbour):
    def offered():
        assert leaks(harbour) == []
        return [one["name"] for one in di.prompt["questions"][0]["options"]]

    harbour.do("zone Attic, Loft", "zone Attic next to Dock", "zone Loft next to Deck", "zone Oubliette next to Deck")
    di = harbour.phone("Di")
    di.move("Di maneuver Cy")
    assert offered() == ["Deck", "Attic"]
    di.answer([1])
    assert where(harbour, "Cy") == "Attic"
    di.move("Di cast Wave")
    assert offered()[:2] == ["Dock", "Deck"]
    di.move("Di cast Shove on Reef Crab 1 rolled 15")
    assert offered() == ["Dock", "Mast", "Loft"]
    di.answer([2])
    assert (where(harbour, "Di"), where(harbour, "Reef Crab 1")) == ("Deck", "Loft")


def test_a_hidden_enemys_hold_on_their_speed_still_counts(harbour):
    harbour.do("new condition Mired: -1 speed.", "new power Drag: Range 3. Mired for 2 rounds on the zone.")
    harbour.do("teach Drag to Fold Leviathan", "Fold Leviathan cast Drag on Dock")
    assert harbour.phone("Di").move("Di move Deck") == (409, {"refusal": NOT_NOW})


def test_no_seat_is_sent_a_hidden_zone_or_a_trap_until_it_is_found(harbour):
    harbour.do("new power Reek: Range 3. Miasma for 2 rounds on the zone.", "teach Reek to Fold Leviathan")
    for line in (
        "Fold Leviathan cast Reek on Dock",
        "Reef Crab 1 place Oubliette",
        "Reef Crab 1 move Dock",
        "Reef Crab 2 move Oubliette",
        "Fold Leviathan attack Bo anyway rolled 2",
        "Brine Stalker hide",
        "Brine Stalker move Deck",
        "Brine Stalker move Mast",
        "Bo check 10",
        "Bo attack Reef Crab 1 rolled 2",
        *["next"] * 22,
    ):
        harbour.do(line)
        assert leaks(harbour) == [], line
    harbour.do("end fight")
    assert leaks(harbour) == []
    harbour.gm(harbour.session.undo)
    harbour.do("Bo move Mast")
    assert leaks(harbour) == ["Pitfall"]
    harbour.do("reveal zone Oubliette")
    assert leaks(harbour) == list(SECRETS)


def test_a_zone_that_is_hidden_again_leaves_the_results(harbour):
    harbour.do("zone Attic next to Dock", "Bo move Attic", "Bo move Dock")
    assert "Attic" in json.dumps(harbour.phone("Cy").view["results"])
    harbour.do("zone Attic hidden")
    assert "Attic" not in everything_sent(harbour)


def test_the_player_is_not_asked_where_a_hidden_enemy_is_pushed(harbour):
    harbour.do("new power Gale: All enemies. Push 1.", "teach Gale to Di", "zone Attic next to Deck")
    harbour.do("Reef Crab 1 place Mast", "Reef Crab 2 place Mast", "Fold Leviathan place Deck", "Fold Leviathan hide")
    assert harbour.phone("Di").move("Di cast Gale") == (200, {"waiting": True})
    assert leaks(harbour) == []


def test_the_pixels_of_a_hidden_zone_are_not_sent(tmp_path):
    def red_in(data):
        return max(Image.open(BytesIO(data)).getchannel("R").tobytes()) > 200

    picture, file = Image.new("RGB", (200, 100), "blue"), BytesIO()
    picture.paste("red", (160, 70, 180, 90))
    picture.save(file, "PNG")
    with closing(serve(tmp_path / "A.ebbtide", *HIDDEN)) as served:
        digest = served.gm(served.campaign.add_portrait, kept_picture("map.png", file.getvalue()))
        zones = served["A"].zones
        zones = (*zones[:-1], replace(zones[-1], box=Box(700, 600, 300, 400)))
        for field, value in (("picture", digest), ("zones", zones)):
            served.gm(served.campaign.play, writing(served["A"], (field,), value))
        served.do(START + " 1")
        bo = served.phone("Bo")
        assert bo.request(f"picture/{digest}")[0] == 404
        assert not red_in(bo.request(f"picture/{bo.view['map']['picture']}")[1])
        served.do("reveal zone Oubliette")
        assert red_in(bo.request(f"picture/{bo.view['map']['picture']}")[1])


def test_a_player_can_heal_an_ally_that_is_hurt(harbour):
    harbour.do("new power Mend: One ally. Heal 2.", "teach Mend to Di", "add new Otter hp 9 damage 1 ally initiative 1")
    harbour.do("Otter set hp 4")
    assert harbour.phone("Di").move("Di cast Mend on Otter")[0] == 200
    assert harbour["Otter"].hp == 6


def test_a_powers_button_follows_where_the_others_stand(harbour):
    def barred():
        return next(one["barred"] for one in harbour.phone("Di").view["me"]["powers"] if one["title"] == "Salve")

    harbour.do("new power Salve: Everyone else. Range 0. 1 damage.", "teach Salve to Di", "zone Attic next to Dock")
    harbour.do("Di place Attic")
    assert barred() == "Nobody is within range 0 for Salve."
    harbour.do("Bo move Attic")
    assert barred() == ""


def test_only_the_gm_is_told_that_a_hidden_zone_cuts_a_range_short(harbour):
    harbour.do("zone Tunnel hidden", "zone Tunnel next to Dock", "zone Far next to Tunnel", "zone Mid next to Mast")
    harbour.do("zone Far next to Mid", "Cy set range 2", "Cy set speed 0", "Reef Crab 1 place Far")
    refusal = harbour.phone("Cy").move("Cy attack Reef Crab 1")[1]["refusal"]
    assert refusal == "Reef Crab 1 is 4 zones away. The range is 2, and Cy has no speed."
    with pytest.raises(Refusal, match="not counted through a hidden zone"):
        harbour.do("Cy attack Reef Crab 1")
