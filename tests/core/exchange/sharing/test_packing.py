import json
import struct
from hashlib import sha256

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.pictures import check_portraits
from ebbtide.exchange.sharing.schema import share_schema
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.character import Rank
from ebbtide.model.contact import Contact
from ebbtide.model.state import Party, State
from ebbtide.moves.move import call
from ebbtide.session.transfer import create_whole, take_in, whole_campaign
from ebbtide.storage.history import LogQuery
from ebbtide_resources import resource
from tests.exchanging import png
from tests.party import DATA, party_state
from tests.playing import Playing, changing, named


def sent(state, what, portrait=lambda digest: None, **options):
    return decoded("shared.json", encoded(packed(state, what, portrait, **options)))


def brought(table, file, **options):
    table.do(plan_share(table.state, file, **options).intake.move)
    return table


def with_portrait(campaign, name, image):
    campaign.play(changing(named(campaign.state, name), portrait=campaign.add_portrait(image)))


@pytest.fixture
def ambush(table):
    table.do('encounter Ambush add 6 "Reef Crab"', 'encounter Ambush add 1 "Brine Stalker"')
    return sent(table.state, table["Ambush"])


def test_the_published_schema_is_the_one_in_use():
    published = resource("schemas/share-3.schema.json").read_text(encoding="utf-8")
    remedy = "python -m ebbtide.exchange.sharing.schema > resources/ebbtide_resources/schemas/share-3.schema.json"
    assert json.loads(published) == json.loads(json.dumps(share_schema())), f"Run {remedy}"


def test_the_schema_has_room_for_every_field_that_version_1_published():
    published = json.loads(resource("schemas/share-1.schema.json").read_text(encoding="utf-8"))["$defs"]
    ours = share_schema()["$defs"]
    # What version 1 called an item or a weapon is a holding, and all of a character's are in one list.
    ours |= dict.fromkeys(("Item", "Weapon"), ours["Holding"])
    del published["TidalSheet"]["properties"]["weapons"]
    for kind, shape in published.items():
        assert shape.get("properties", {}).keys() <= ours[kind].get("properties", {}).keys()


def test_a_character_arrives_with_portrait_and_contacts_as_one_undo(campaign, tmp_path):
    with_portrait(campaign, "Ana", png())
    campaign.play(changing(named(campaign.state, "Ana"), secrets="A spy"))
    campaign.play(call("save", entity=Contact(0, "Old Pell", "The docks", known_by=1)))
    ana = campaign.state.characters[1]
    campaign.do("Ana aim")
    file = sent(campaign.state, ana, campaign.portrait)
    with Campaign.create_from(tmp_path / "Other.ebbtide", State(Party("Other"), last_id=40)) as other:
        take_in(other, plan_share(other.state, file).intake, file)
        arrived = other.state.characters[41]
        assert arrived == replace(campaign.state.characters[1], id=41, secrets="", effects=())
        assert other.portrait(arrived.portrait) == png()
        assert (other.state.contacts[42].known_by, other.state.party.tier) == (41, 3)
        assert not plan_share(other.state, file).intake.changes_anything
        other.undo()
        assert other.state == State(Party("Other"), last_id=42)
    assert sent(campaign.state, ana, secrets=True).character.secrets == "A spy"


def test_ranks_may_be_capped_instead(table):
    other = brought(Playing(State()), sent(table.state, table["Ana"]), raise_tier=False)
    assert (other.state.party.tier, other["Ana"].dwindle.ranks["class"]) == (1, Rank(1, 3))


def test_an_encounter_brings_its_enemies_under_fresh_ids(ambush):
    other = brought(Playing(State(last_id=100)), ambush)
    assert [(squad.enemy, squad.count) for squad in other["Ambush"].squads] == [(101, 6), (102, 1)]
    assert [enemy.name for enemy in other.state.enemies.values()] == ["Reef Crab", "Brine Stalker"]


def test_a_taken_name_keeps_both_or_replaces(ambush):
    state = party_state()
    state = replace(state, enemies=state.enemies | {6: replace(state.enemies[6], hp=99)})
    both = brought(Playing(state), ambush)
    assert [both.state.enemies[squad.enemy].name for squad in both["Ambush"].squads] == ["Reef Crab 2", "Brine Stalker"]
    assert (both.state.enemies[6].hp, len(both.state.enemies)) == (99, 5)
    assert not plan_share(both.state, ambush).intake.changes_anything
    assert brought(Playing(state), ambush, replacing=True).state.enemies == party_state().enemies


def test_house_rules_are_laid_over_ours_or_replace_them():
    file = sent(State(Party(house_rules={"tidal.spends.aim.cost": 2})), "house rules")
    ours = State(Party(house_rules={"tidal.spends.aim.cost": 3, "dwindle.repair_cost": 5}))
    for replacing, repair in ((False, 5), (True, 2)):
        rules = brought(Playing(ours), file, replacing=replacing).state.rules
        assert (rules.tidal.spends["aim"].cost, rules.dwindle.repair_cost) == (2, repair)


def test_house_rules_that_clash_with_ours_can_only_replace_them():
    file = sent(State(Party(house_rules={"tidal.difficulty.high_above": 50})), "house rules")
    ours = State(Party(house_rules={"tidal.difficulty.low_below": 60}))
    with pytest.raises(Refusal, match="can replace yours, but do not fit beside them"):
        plan_share(ours, file)
    assert [arrival.fate for arrival in plan_share(ours, file, replacing=True).arrivals] == ["new", "dropped"]


def test_a_fight_with_an_id_that_was_never_given_is_refused(campaign):
    for line in ('encounter Ambush add "Reef Crab"', "start Ambush"):
        campaign.do(line)
    whole = json.loads(encoded(whole_campaign(campaign)))
    whole["campaign"]["fight"]["id"] = 2**63
    with pytest.raises(Refusal, match="in the fight has an id that is not its own"):
        decoded("all.json", json.dumps(whole).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_is_read(ambush, encoding):
    assert decoded("shared.json", encoded(ambush).decode().encode(encoding)) == ambush


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 3', '"version": 4', "made by a newer Ebbtide"),
        ('"ebbtide"', '"other"', "not a file that Ebbtide shared"),
        ('"hp": 10', '"hp": "ten"', r"Expected `int`, got `str` - at `\$.enemies\[0\].hp`"),
        ('"hp": 10', '"hp": 0', "Reef Crab: HP must be from 1"),
        ('"hp": 10', '"hq": 10', "unknown field `hq`"),
        ('"enemy": 6', '"enemy": 7', "needs an enemy that is not in the file"),
        ('"Brine Stalker"', '"Reef  Crab"', "one id or one name"),
        ('"hp": 10,', '"hp": 10', "not sound JSON"),
    ],
)
def test_a_file_is_validated_first(ambush, old, new, message):
    with pytest.raises(Refusal, match=f"shared.json cannot be brought in.*{message}"):
        decoded("shared.json", encoded(ambush).replace(old.encode(), new.encode()))


def test_house_rules_that_cannot_be_played_are_refused():
    with pytest.raises(Refusal, match="no rule called"):
        decoded("rules.json", b'{"format":"ebbtide","version":1,"kind":"house rules","house_rules":{"a.b":1}}')


HEADERS = {
    "png": png,
    "gif": lambda w, h: b"GIF89a" + struct.pack("<HH", w, h),
    "bmp": lambda w, h: b"BM" + bytes(16) + struct.pack("<ii", w, -h),
    "jpeg": lambda w, h: b"\xff\xd8\xff\xe0\0\4ab\xff\xc2\0\x0b\x08" + struct.pack(">HH", h, w) + b"\1\1\x11\0",
    "webp": lambda w, h: b"RIFF0000WEBPVP8 " + bytes(10) + struct.pack("<HH", w, h),
    "lossless webp": lambda w, h: b"RIFF0000WEBPVP8L" + bytes(5) + struct.pack("<I", w - 1 | h - 1 << 14),
    "extended webp": lambda w, h: b"RIFF0000WEBPVP8X" + bytes(8) + (w - 1 | h - 1 << 24).to_bytes(6, "little"),
}


def check_portrait(image):
    check_portraits({sha256(image).hexdigest(): image})


@pytest.mark.parametrize("header", HEADERS.values(), ids=HEADERS)
def test_a_portrait_may_have_50_megapixels_and_no_more(header):
    check_portrait(header(10_000, 5_000))
    with pytest.raises(Refusal, match="50 megapixels"):
        check_portrait(header(10_000, 5_001))


def test_a_portrait_is_a_picture_of_at_most_20_mb():
    check_portrait(png().ljust(20 * 2**20))
    for image, message in ((png().ljust(20 * 2**20 + 1), "20 MB"), (b"<svg/>", "not a PNG"), (png()[:18], "not a PNG")):
        with pytest.raises(Refusal, match=message):
            check_portrait(image)
    with pytest.raises(Refusal, match="digest"):
        check_portraits({"0" * 64: png()})


def test_a_whole_campaign_comes_back_with_its_fight_history_and_portraits(campaign, tmp_path):
    with_portrait(campaign, "Ana", png(2, 2))
    with_portrait(campaign, "Ana", png())
    for line in ('encounter Ambush add 2 "Reef Crab"', "start Ambush", "Ana aim", "next", "Bo damage 4", "undo"):
        campaign.do(line)
    create_whole(path := tmp_path / "Again.ebbtide", decoded("all.json", encoded(whole_campaign(campaign))))
    with Campaign.open(path) as again:
        assert again.state == campaign.state
        assert again.log(LogQuery()) == campaign.log(LogQuery())
        assert again.log(LogQuery(search="aim")) == campaign.log(LogQuery(search="aim")) != []
        assert again.redo().label == campaign.redo().label
        again.undo_through(2)
        assert again.portrait(again.state.characters[1].portrait) == png(2, 2)


def test_a_history_that_does_not_lead_to_the_campaign_makes_no_file(campaign, tmp_path):
    campaign.do("Bo damage 4")
    whole = replace(whole_campaign(campaign), campaign=party_state())
    with pytest.raises(Refusal, match="does not follow"):
        create_whole(tmp_path / "Again.ebbtide", whole)
    assert not list(tmp_path.glob("*Again*")) + list(tmp_path.glob("*.part"))


def test_a_version_1_file_always_reads():
    other = brought(Playing(State()), decoded("eel-pit.json", (DATA / "eel-pit.json").read_bytes()))
    eel, (squad,) = other["Gulper Eel"], other["Eel Pit"].squads
    assert (eel.role, eel.hp, eel.drains[0].pool, squad.enemy, squad.count) == ("elite", 30, "focus", eel.id, 2)
