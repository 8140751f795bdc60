"""What a treasure rolls on and what a power ticks go with them to another campaign."""

import json
from hashlib import sha256

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared
from ebbtide.model.story.links import Link, links_in
from ebbtide.moves.editing import bringing_in
from ebbtide.session.transfer import take_in
from ebbtide.views.story.rolls import TableCall
from ebbtide.views.story.table_rolls import results_of, rolling_as_called
from tests.party import party_state
from tests.playing import Playing, changing
from tests.storytelling import SHARED, captioned


def named(collection, name):
    (found,) = (one for one in collection.values() if one.name == name)
    return found


def write(table, **texts):
    notes = [Note(table.state.last_id + at, name, "Tables", text) for at, (name, text) in enumerate(texts.items(), 1)]
    table.do(bringing_in(table.state, tuple(notes), "Notes", (), None))


@pytest.fixture
def source():
    table = Playing(party_state())
    write(table, Wreckage=f"{SHARED}- `dice: [[Gems]]`\n", Gems="- [[Pearl]]\n", Plot="The mayor did it.")
    table.do(
        "new item Pearl: Costs 3 Common.", "encounter Cove 1 Reef Crab", "treasure add Wreckage to Reef Crab table"
    )
    table.do("clock Alarm 6", "clock Tide 4", "clock Doom 8", "clock Patrol 2", "tick Alarm 2")
    table.do(
        "new power Shriek: Tick Alarm by 1.", "new power Flood: All enemies. 1 damage.", "teach Shriek to Reef Crab"
    )
    state, cove = table.state, named(table.state.encounters, "Cove")
    table.do(changing(named(state.clocks, "Alarm"), power=named(state.powers, "Flood").id, text="hush"))
    table.do(changing(named(state.clocks, "Patrol"), encounter=cove.id), changing(cove, notes="Watch [[Tide]]."))
    return table


def cove_of(source):
    return encoded(packed(source.state, named(source.state.encounters, "Cove"), lambda digest: None))


def brought(table, data, replacing=False):
    plan = plan_share(table.state, decoded("cove.json", data), replacing)
    if plan.intake.changes_anything:
        table.do(plan.intake.move)
    return {one.name: one.fate for one in plan.arrivals}


def crabs_treasure(table):
    directory, (find,) = Directory(table.state), named(table.state.enemies, "Reef Crab").treasure
    rolling = rolling_as_called(directory, directory.find(find.name), TableCall(Link(find.name), 1, ""))
    (link,) = (piece for piece in results_of(rolling, lambda dice: 1)[0].pieces if isinstance(piece, Link))
    return directory.follow(link)[0]


def test_an_encounter_brings_its_tables_and_clocks_and_no_others(source):
    brought(there := Playing(State()), cove_of(source))
    state = there.state
    assert {one.name: is_shared(one) for one in state.notes.values()} == {"Wreckage": False, "Gems": False}
    assert crabs_treasure(there).price.common == 3
    assert {one.name: (one.filled, one.size) for one in state.clocks.values()} == {
        "Alarm": (0, 6),
        "Tide": (0, 4),
        "Patrol": (0, 2),
    }
    assert named(state.clocks, "Alarm").power == named(state.powers, "Flood").id
    assert named(state.clocks, "Patrol").encounter == named(state.encounters, "Cove").id
    assert (
        set(brought(there, cove_of(source)).values())
        == set(brought(source, cove_of(source)).values())
        == {"already here"}
    )


@pytest.mark.parametrize(("ours", "name"), [(None, "pearl.svg"), (b"<svg/>", "pearl.svg"), (b"ours", "pearl 2.svg")])
def test_a_table_brings_its_pictures_and_replaces_none(source, tmp_path, ours, name):
    images = {sha256(image).hexdigest(): image for image in (b"<svg/>", b"the mayor")}
    key = source.state.last_id
    files = (
        Attachment(key + at, *one)
        for at, one in enumerate(zip(("pearl.svg", "mayor.png"), "AB", images, strict=True), 1)
    )
    source.do(bringing_in(source.state, tuple(files), "Pictures", (), None))
    source.do(changing(named(source.state.notes, "Gems"), text="- [[Pearl]]\n\n![[A/pearl.svg|80]]\n"))
    data = encoded(packed(source.state, named(source.state.encounters, "Cove"), images.get))
    file = decoded("cove.json", data)
    assert list(file.portraits.values()) == [b"<svg/>"]
    with Campaign.create(tmp_path / "B.ebbtide") as there:
        if ours:
            mine = Attachment(1, "pearl.svg", "Ours", *there.add_attachments([ours]))
            there.play(bringing_in(there.state, (mine,), "Ours", (), None))
        take_in(there, plan_share(there.state, file).intake, file)
    with Campaign.open(tmp_path / "B.ebbtide") as there:
        gems = named(there.state.notes, "Gems")
        shown, _ = Directory(there.state).follow(list(links_in(gems.text))[-1], gems)
        assert (shown.name, there.portrait(shown.digest)) == (name, b"<svg/>")
        assert {there.portrait(one.digest) for one in there.state.attachments.values()} == {
            b"<svg/>",
            ours or b"<svg/>",
        }
        assert not plan_share(there.state, file).intake.changes_anything
    with pytest.raises(Refusal, match=r"pearl\.svg is not a picture that is in the file"):
        decoded("cove.json", encoded(replace(file, portraits={})))


def test_namesakes_stay_as_they_are_and_the_treasure_follows_what_came_with_it(source):
    write(there := Playing(State()), Wreckage="- `dice: [[Gems]]`\n", Gems="- Glass\n")
    there.do("new item Pearl: Costs 9 Common.", "clock Alarm 3", "tick Alarm 1")
    mine = there.state
    fates = brought(there, cove_of(source))
    assert [fates[name] for name in ("Wreckage 2", "Gems 2", "Pearl 2", "Alarm")] == [*["renamed"] * 3, "yours stays"]
    assert crabs_treasure(there).price.common == 3
    assert all(there.state.entity(key) == one for key, one in (mine.notes | mine.clocks | mine.items).items())
    assert set(brought(there, cove_of(source)).values()) == {"already here", "yours stays"}
    brought(there := Playing(mine), cove_of(source), replacing=True)
    alarm = named(there.state.clocks, "Alarm")
    assert (len(there.state.notes), crabs_treasure(there).price.common, alarm.filled, alarm.size) == (2, 3, 1, 6)


def test_a_treasure_follows_its_note_to_a_new_title(source):
    source.do(changing(named(source.state.notes, "Wreckage"), name="Flotsam"))
    assert crabs_treasure(source).name == "Pearl"


def test_a_players_file_has_no_table_no_hidden_clock_and_no_metadata(source):
    def sent():
        ana = source.state.characters[source["Ana"].id]
        state = replace(source.state, characters={ana.id: replace(ana, portrait=sha256(photo).hexdigest())})
        return packed(state, ana, lambda digest: photo if digest else None)

    photo = captioned("JPEG")
    source.do("new power Call: Summon 1 Reef Crab.", "teach Call to Ana")
    assert not any(word in encoded(sent()) for word in (b"Alarm", b"Flood", b"Pearl", b"Wreckage"))
    source.do(changing(named(source.state.clocks, "Alarm"), shown=True))
    assert json.loads(encoded(sent()))["clocks"] == [{"name": "Alarm", "size": 6, "shown": True}]
    (portrait,) = decoded("ana.json", encoded(sent())).portraits.values()
    assert b"hush" not in portrait


@pytest.mark.parametrize(
    "part, things, cause",
    [
        ("clocks", [{"name": "Alarm", "size": 99}], "Alarm.*segments"),
        ("clocks", [{"name": "Alarm"}, {"name": "ALARM"}], "Two of its clocks"),
        ("notes", [{"name": "Gems", "folder": "../up"}], "not a folder"),
    ],
)
def test_an_unsound_clock_or_note_is_refused(part, things, cause):
    with pytest.raises(Refusal, match=cause):
        decoded("a.json", json.dumps({"format": "ebbtide", "version": 3, "kind": "powers", part: things}).encode())
