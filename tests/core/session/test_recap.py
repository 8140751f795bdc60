"""The recap as a draft that the GM writes up and shares."""

import json
from random import Random

import pytest

from ebbtide import Campaign
from ebbtide.model.story.front_matter import split
from ebbtide.moves.move import call
from ebbtide.seats.story import SeatStory
from ebbtide.session.recap import drafting, recap_of
from ebbtide.views.recap import as_markdown
from tests.playing import changing
from tests.storytelling import note_at, with_notes

PLAN = "- [ ] They reach [[The Mint]]\n- [ ] A red herring\n\n> [!secret]\n> - [ ] The duke hears of it\n"
RECAP = "Recaps/Game session 1 recap"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create_from(
        tmp_path / "Heist.ebbtide", with_notes({"Plan": PLAN, "Places/The Mint": ""})
    ) as campaign:
        yield campaign


def play(campaign, *lines):
    for line in lines:
        campaign.do(line, dice=Random(1))


def tick(campaign, words, done=True):
    note, boxes = note_at(campaign.state, "Plan"), ("[ ] ", "[x] ") if done else ("[x] ", "[ ] ")
    text = note.text.replace(boxes[0] + words[:6], boxes[1] + words[:6])
    campaign.play(call("tick box", seen=note, text=text, words=words, done=done))


def draft(campaign):
    if move := drafting(campaign)[1]:
        campaign.play(move)
    return split(note_at(campaign.state, RECAP).text)[1]


def rewrite(campaign, old, new):
    note = note_at(campaign.state, RECAP)
    campaign.play(changing(note, text=note.text.replace(old, new)))


def test_the_draft_tells_each_scene_and_everything_once(campaign):
    play(campaign, "name scene The way in", "meet Oda", "tell The bell rings twice.", "note Oda lies")
    for words in ("They reach The Mint", "A red herring", "The duke hears of it"):
        tick(campaign, words)
    tick(campaign, "A red herring", done=False)
    play(
        campaign,
        "new scene The vault",
        "clock Alarm 4 shown",
        "clock Plot 6",
        "tick Alarm",
        "tick Alarm 3",
        "tick Plot",
    )
    play(campaign, "Ana buy 7 for a skiff from Oda debt rolled 4 1 3 2", "Bo gets Crowbar")
    play(campaign, "Bo level up", "Cy level up", "Bo and Cy xp 2")
    tier = campaign.state.present[1].tier
    assert (
        draft(campaign)
        == f"""## Scene 1: The way in

- The party met Oda.
- The bell rings twice.
- The party came to The Mint.
- They reach The Mint

## Scene 2: The vault

- Ana Marín bought a skiff.
- Bo took Crowbar.
- The clock Alarm filled.

## Levels and XP

- Bo and Cy reached Tier {tier}.
- Bo and Cy gained 2 XP each.

## What dwindled

- Ana Marín's Wealth ran out.

## Debts

- Ana Marín went into debt to Oda, for 3 checks.

> [!secret] For you alone
> - Oda lies
> - The duke hears of it
> - Plot stood at 1 of 6.
"""
    )
    unwritten = as_markdown(recap_of(campaign, players=True))
    assert "The bell rings twice." in unwritten
    assert [word for word in ("way in", "met Oda", "Mint", "duke", "Plot") if word in unwritten] == []


@pytest.mark.parametrize("reworded", ["One.", "Three."])
def test_opening_it_again_adds_what_is_new_and_keeps_what_was_written(campaign, reworded):
    play(campaign, "tell One.", "tell Two.", "tell Three.")
    draft(campaign)
    rewrite(campaign, reworded, "My own words.")
    play(campaign, "tell Four.")
    text = draft(campaign)
    assert (text.count("My own words."), text.count("Two."), text.count("Four."), reworded in text) == (1, 1, 1, False)
    assert drafting(campaign) == (1, None)


def test_once_shared_it_is_the_players_recap_and_stays_listed(campaign):
    play(campaign, "tell The bell rings.", "note The duke did it")
    draft(campaign)
    rewrite(campaign, "The bell rings.", "It *tolled*.")
    assert "rings" in SeatStory(campaign).recap().decode()
    play(campaign, "handout Game session 1 recap quietly", "new session")
    assert json.loads(SeatStory(campaign).recap()) == [{"heading": "Scene 1", "lines": ["It tolled."]}]
    play(campaign, "tell Dawn.")
    fetched = SeatStory(campaign).recaps()
    assert (json.loads(fetched)["earlier"], b"Dawn." in fetched) == (["Game session 1 recap"], True)
    assert as_markdown(recap_of(campaign, 1, players=True)).endswith("## Scene 1\n\n- It *tolled*.\n")


def test_a_fight_keeps_the_name_of_the_scene_that_it_began_in(campaign):
    play(campaign, "new scene The vault", "improvise", "add Reef Crab", "end")
    assert draft(campaign).startswith("## Scene 3: The vault\n")


def test_treasure_is_told_in_its_scene(campaign):
    play(campaign, "encounter Gate add Reef Crab", "treasure add 2 Pearl Comb to Gate", "start Gate")
    play(campaign, "Reef Crab damage 99", "end", "treasure take", "Bo gets 3 Torch")
    assert draft(campaign).splitlines()[3:] == ["- The party found 2 Pearl Comb.", "- Bo took 3 × Torch."]


def test_a_box_ticked_by_typing_counts_as_one_that_is_clicked(campaign):
    play(campaign, "new scene", "tell It rains")
    for old, new in (
        ("[ ] They", "[x] They"),
        ("[ ] A red", "[X] A red"),
        ("[X] A red", "[ ] A red"),
        ("[ ] The duke", "[x] The duke"),
        ("herring\n", "herring\n- [x] The key is wax\n"),
    ):
        note = note_at(campaign.state, "Plan")
        campaign.play(changing(note, text=note.text.replace(old, new)))
    told, _, secret = draft(campaign).partition("[!secret]")
    assert [words in told for words in ("They reach The Mint", "key is wax", "herring", "duke")] == [1, 1, 0, 0]
    assert "The duke hears of it" in secret


def test_a_clock_is_told_as_its_scene_left_it_and_a_hidden_one_once(campaign):
    play(campaign, "clock Tide 4", "tick Tide 2", "clock Tide 6 shown", "clock Plot 6 each scene", "tick Plot")
    play(campaign, "new scene", "clock Alarm 2 shown", "tick Alarm 2", "clock Alarm reset")
    assert [line for line in draft(campaign).splitlines() if "- " in line] == [
        "- Tide stood at 2 of 6.",
        "- The clock Alarm filled.",
        "> - Plot stood at 2 of 6.",
    ]


def test_resources_that_ran_out_are_named_together(campaign):
    play(campaign, "Ana use wealth rolled 1", "Ana use wealth rolled 1", *["Ana use class rolled 1"] * 3)
    assert "- Ana Marín's Wealth and Class ran out." in draft(campaign)
