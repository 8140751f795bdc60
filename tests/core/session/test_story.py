from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from ebbtide.model.note import Note
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import call
from ebbtide.session.recap import enemies_met, recap_of
from ebbtide.session.story import Story
from ebbtide.views.player_copies import players_story
from ebbtide.views.player_view import player_view
from ebbtide.views.story.blocks import every_block, plain
from ebbtide.views.story.reading import read, ticked
from tests.playing import Playing, changing
from tests.storytelling import SHARED, note_at, with_notes

START = "start Ambush level medium rolled 20 18 16 14 12 5 1"


def told(campaign, players):
    return {part.heading: part.lines for part in recap_of(campaign, players=players).parts}


def play(campaign, *lines):
    for line in lines:
        campaign.do(line, dice=Random(1))


@pytest.fixture
def ambushed(campaign):
    play(campaign, "encounter Ambush add 2 Reef Crab", "encounter Ambush add Brine Stalker hidden", START)
    return campaign


def test_a_recap_tells_the_evening_without_the_bookkeeping(ambushed):
    play(ambushed, "Bo set hp 2", "Cy aim", "Ed set hp 0", "undo", "note The duke did it")
    play(ambushed, "Reef Crab 1 damage 99", "Reef Crab 2 damage 99", "end", "loot rolled 9", "Ana owes Old Pell 3")
    play(ambushed, "new session")
    players, gms = told(ambushed, True), told(ambushed, False)
    assert players == {
        "Scene 2": (
            "The party fought 2 × Reef Crab, and won in 1 round.",
            "Bo was down to 2 of 26 HP in the fight with Reef Crab.",
            "The party found 10 Common, 3 Prism, 1 Spice.",
        ),
        "Debts": ("Ana Marín went into debt to Old Pell, for 3 checks.",),
    }
    assert gms.keys() - players.keys() == {"The GM's notes"}
    assert "Brine Stalker (hidden)" in gms["Scene 2"][0]


def test_a_recap_names_the_enemy_that_dealt_the_fall(ambushed):
    play(ambushed, "Bo set hp 1", "Cy set hp 1", "Ed set hp 1", "Reef Crab 1 attack Cy rolled 19 6")
    play(ambushed, "Brine Stalker attack Bo rolled 19", "Ed damage 9")
    assert told(ambushed, True)["Scene 2"][1:] == (
        "Cy fell to Reef Crab.",
        "Ed fell in a fight.",
        "Bo fell to Brine Stalker.",
    )
    assert "Bo fell to Brine Stalker in Ambush." in told(ambushed, False)["Scene 2"]
    play(ambushed, "Brine Stalker hide")
    assert "Bo fell to something unseen." in told(ambushed, True)["Scene 2"]


def test_an_enemy_that_hides_again_is_not_told_of_and_the_others_keep_their_names(ambushed):
    play(ambushed, "Brine Stalker reveal", "Reef Crab 1 hide", "Brine Stalker hide")
    assert [turn.name for turn in player_view(ambushed.state).order if turn.side == "enemy"] == ["Reef Crab 2"]
    play(ambushed, "end")
    assert told(ambushed, True)["Scene 2"] == ("The party fought Reef Crab for 1 round.",)
    assert list(enemies_met(ambushed)) == ["Reef Crab"]


def test_a_long_note_edited_all_evening_is_not_stored_whole_each_time(campaign):
    random = Random(1)
    text = "".join(f"Line {number} of the plan: {random.random()}\n" for number in range(1_500))
    campaign.play(call("save", entity=Note(0, "Plan", text=text)))
    empty = campaign.path.stat().st_size
    for sitting in range(100):
        note, at = note_at(campaign.state, "Plan"), random.randrange(len(text))
        campaign.play(editing(note, replace(note, text=f"{note.text[:at]}a word{note.text[at:]}"), str(sitting)))
        assert len(msgspec.json.encode(campaign.next_undo())) < 1_000
    assert campaign.path.stat().st_size - empty < 4 * len(text)
    for _ in range(100):
        campaign.undo()
    assert note_at(campaign.state, "Plan").text == text


@pytest.mark.parametrize("name", ["Bo", "Reef Crab", "Ambush", "Pell"])
def test_a_link_follows_the_rename_of_whatever_it_leads_to(name):
    table = Playing(with_notes({"Plan": f"[[{name}]], [[{name.lower()}|them]] and `[[{name}]]`"}))
    table.do("encounter Ambush", "Ana contact Pell")
    table.do(changing(table[name], name="Kelp"))
    assert note_at(table.state, "Plan").text == f"[[Kelp]], [[Kelp|them]] and `[[{name}]]`"


def test_links_follow_a_rename_by_a_line_or_an_import_in_every_text():
    table = Playing(with_notes({"Plan": "Ask [[Cy]]."}))
    table.do("encounter Ambush", "Ana contact Pell")
    table.do(changing(table["Bo"], notes="[[Cy]]", secrets="Owes [[Cy|her]]"))
    table.do(changing(table["Ambush"], notes="[[Cy]]", way_round="Bribe [[Cy]]"))
    table.do(changing(table["Pell"], notes="[[Cy]]"), changing(table["Reef Crab"], notes="[[Cy]]"))

    def texts():
        bo, ambush = table["Bo"], table["Ambush"]
        held = (bo.notes, bo.secrets, ambush.notes, ambush.way_round, table["Pell"].notes, table["Reef Crab"].notes)
        return " ".join((note_at(table.state, "Plan").text, *held))

    before = texts()
    table.do("Cy rename Cyra")
    assert texts() == before.replace("Cy", "Cyra")
    table.do(bringing_in(table.state, [replace(table["Cyra"], name="Odile")], "Import"))
    assert texts() == before.replace("Cy", "Odile")


def test_reversing_a_rename_brings_back_the_links_written_since(campaign):
    campaign.do("Bo rename Bob")
    renamed = campaign.next_undo().id
    campaign.play(call("save", entity=Note(0, "Plan", text="[[Bob]]")))
    campaign.reverse(renamed)
    assert note_at(campaign.state, "Plan").text == "[[Bo]]"


def test_a_link_follows_however_it_spells_the_name():
    table = Playing(with_notes({"Peña Straße": "", "Plan": "[[PEN\u0303A STRAßE]] [x](Pe%C3%B1a%20Stra%C3%9Fe.md)"}))
    table.do(changing(note_at(table.state, "Peña Straße"), name="Kelp"))
    assert note_at(table.state, "Plan").text == "[[Kelp]] [x](Kelp.md)"


def test_a_rename_does_not_capture_a_link_to_something_else():
    table = Playing(with_notes({"Plan": "[[Bo]] [[Inn#Cellar]]", "Inn": ""}))
    table.do(changing(note_at(table.state, "Inn"), name="Bo"))
    assert note_at(table.state, "Plan").text == "[[character:Bo]] [[Bo#Cellar]]"


def test_links_follow_a_move_to_another_folder():
    notes = {"Coast/Inn": "", "Coast/Map": "", "Coast/Quay": "[[Map]]", "Map": "", "Plan": "[[Coast/Inn]]"}
    table = Playing(with_notes(notes | {"Aside": "[[Inn]]"}))
    table.do(changing(note_at(table.state, "Coast/Quay"), folder=""))
    assert note_at(table.state, "Quay").text == "[[Coast/Map]]"
    table.do(call("move folder", folder="Coast", to="Shore"))
    texts = [note_at(table.state, path).text for path in ("Quay", "Plan", "Aside")]
    assert texts == ["[[Shore/Map]]", "[[Inn]]", "[[Inn]]"]


def test_search_keeps_up_with_edits_and_undo(campaign):
    story = Story(campaign)
    campaign.play(call("save", entity=Note(0, "Inn", text="Señora Peña keeps it. 深海の鐘")))

    def found(text):
        return [one.title for one in story.search(text) if isinstance(one.thing, Note)]

    assert (found("pena SEN"), found("海の"), found('"pe OR (')) == (["Inn"], ["Inn"], [])
    campaign.play(changing(note_at(campaign.state, "Inn"), text="Shut."))
    assert (found("pena"), found("shut")) == ([], ["Inn"])
    campaign.undo()
    assert (found("pena"), found("shut")) == (["Inn"], [])


def test_ticking_a_box_changes_nothing_else():
    text = "---\na: b\n---\n```\n- [ ] code\n```\r\n- [x] one\n- [ ] two [ ] \n"
    one, two = (block.level for block in read(text.partition("b\n---\n")[2]) if block.kind == "item")
    assert ticked(ticked(text, one), two) == text.replace("[x] one", "[ ] one").replace("[ ] two", "[x] two")


def test_the_players_copy_follows_each_kind_of_edit():
    table = Playing(with_notes({"Bell": f"{SHARED}![[Verse]]", "Verse": "Ding"}))

    def after(path, **fields):
        table.do(changing(note_at(table.state, path), **fields))
        return [
            plain(block.spans) for block in every_block(next(iter(players_story(table.state).handouts.values())).blocks)
        ]

    assert after("Verse", text="Dong") == []
    assert after("Verse", text=f"{SHARED}Dong") == ["Verse", "Dong"]
    assert after("Verse", text=f"{SHARED}Ding") == ["Verse", "Ding"]
    assert after("Verse", name="Rhyme") == ["Rhyme", "Ding"]
    assert after("Rhyme", text="Ding") == []
