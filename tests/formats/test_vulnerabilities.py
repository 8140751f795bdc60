"""An enemy's two lists become one. Release 1.1 made the fixture: both were edited, and the last edit was undone."""

import json

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.share_file import decoded, read_share_file
from ebbtide.session.transfer import create_whole
from tests.formats.shapes import folder_of
from tests.formats.test_formats import copied

FIXTURE = "2-vulnerabilities"


def imported(fixture, tmp_path):
    create_whole(path := tmp_path / "New.ebbtide", read_share_file(folder_of(fixture) / "campaign.json"))
    return path


@pytest.mark.parametrize("bring", [copied, imported])
def test_every_step_of_undo_and_redo_has_the_words_of_both_lists(tmp_path, bring):
    with Campaign.open(bring(FIXTURE, tmp_path)) as campaign:
        [paused] = campaign.state.party.paused.values()
        assert [one.vulnerabilities for one in paused.fight.bestiary.values()] == [("Nets", "Fire", "holy water")]
        campaign.redo()
        seen = []
        while campaign.state.enemies:
            [eel] = campaign.state.enemies.values()
            seen.append((eel.vulnerabilities, eel.notes.endswith("Then it bites.")))
            campaign.undo()
    assert list(dict.fromkeys(seen)) == [
        (("Nets", "Fire", "cold"), True),
        (("Nets", "Fire", "holy water"), True),
        (("Nets", "fire"), True),
        (("Nets", "fire"), False),
        (("Nets",), False),
    ]


def bestiary(version, **lists):
    file = {"format": "ebbtide", "version": version, "kind": "bestiary", "enemies": [{"id": 1, "name": "Eel", **lists}]}
    return decoded("eel.json", json.dumps(file).encode())


@pytest.mark.parametrize("version", [2, 3])
def test_a_share_file_may_give_either_list(version):
    assert bestiary(version, vulnerable=["fire"]).enemies[0].vulnerabilities == ("fire",)
    assert bestiary(version, vulnerable=["fire"], vulnerabilities=["Nets"]).enemies[0].vulnerabilities == (
        "Nets",
        "fire",
    )


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("lists", [{"vulnerable": "fire"}, {"vulnerable": ["fire"], "vulnerabilities": "Nets"}])
def test_a_list_that_is_only_a_word_is_refused_and_not_spelled_out(version, lists):
    with pytest.raises(Refusal, match="vulnerab"):
        bestiary(version, **lists)
