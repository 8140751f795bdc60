from random import Random

import pytest

import ebbtide
from ebbtide import Campaign, Refusal, limits
from ebbtide.moves.ask import Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.rules.registry import read_line
from ebbtide.storage.inspection import check_file
from tests.playing import changing, named
from tests.spoiling import sql


def hp(campaign, name):
    return named(campaign.state, name).hp


def test_the_public_surface(tmp_path):
    assert ebbtide.__all__ == ["Campaign", "Refusal", "__version__"]
    with Campaign.create(tmp_path / "Low Water.ebbtide", rules="dwindle", tier=2) as campaign:
        campaign.do("new character Ana")
        assert campaign.do("Ana damage 4", dice=Random(1))
    with Campaign.open(str(tmp_path / "Low Water.ebbtide"), read_only=True) as campaign:
        shown = campaign.show()
    assert (shown["name"], shown["games"], shown["tier"]) == ("Low Water", ["dwindle"], 2)
    assert shown["characters"][0]["hp"] == 6


@pytest.mark.parametrize("options", [{"rules": "chess"}, {"tier": 6}])
def test_a_refused_campaign_makes_no_file(tmp_path, options):
    with pytest.raises(Refusal):
        Campaign.create(tmp_path / "New.ebbtide", **options)
    assert not list(tmp_path.iterdir())


def test_undo_and_redo_survive_a_restart_and_redo_does_not_roll_again(campaign):
    start = campaign.state
    campaign.do("Bo damage 2d6")
    hurt = campaign.state
    campaign.close()
    with Campaign.open(campaign.path) as again:
        again.undo()
        assert again.state == start
        with pytest.raises(Refusal, match="nothing to undo"):
            again.undo()
    with Campaign.open(campaign.path) as again:
        again.redo()
        assert again.state == hurt
        with pytest.raises(Refusal, match="nothing to redo"):
            again.redo()


def test_an_id_is_never_used_twice(campaign):
    campaign.do("new character Fen")
    first = named(campaign.state, "Fen").id
    campaign.undo()
    campaign.close()
    with Campaign.open(campaign.path) as again:
        again.do("new character Gil")
        assert named(again.state, "Gil").id > first


def test_a_move_that_does_not_finish_stores_nothing(campaign, monkeypatch):
    state, before = campaign.state, campaign.path.read_bytes()
    with pytest.raises(Refusal):
        campaign.do("Bo set hp 999")
    with pytest.raises(Refusal, match="cannot be stored"):
        campaign.do("note caf\udce9")
    with pytest.raises(Unanswered):
        campaign.play(read_line(state, "Bo damage 2d6"))
    monkeypatch.setattr(MoveContext, "tell", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        campaign.do("Ana aim")
    assert campaign.state is state
    assert campaign.path.read_bytes() == before


def test_a_closed_campaign_refuses(campaign):
    campaign.close()
    campaign.close()
    for line in ("Bo set hp 5", "redo"):
        with pytest.raises(Refusal, match="is closed"):
            campaign.do(line)


def test_reverse_keeps_what_followed_or_names_the_conflict(campaign):
    full = hp(campaign, "Bo")
    for line in ("Bo set hp 5", "Ana set hp 4", "Ana set hp 3"):
        campaign.do(line)
    with pytest.raises(Refusal, match=f"'{campaign.next_undo().label}' changed the same thing later"):
        campaign.reverse(2)
    campaign.reverse(1)
    assert (hp(campaign, "Bo"), hp(campaign, "Ana")) == (full, 3)
    campaign.undo()
    assert hp(campaign, "Bo") == 5
    with pytest.raises(Refusal, match="is undone"):
        campaign.reverse(4)


def test_undo_through_an_entry_that_was_dropped_is_refused(campaign):
    for line in ("Bo set hp 5", "undo", "Bo set hp 4"):
        campaign.do(line)
    with pytest.raises(Refusal, match="no longer in the log"):
        campaign.undo_through(1)
    assert hp(campaign, "Bo") == 4


def test_undo_through_the_making_and_the_deleting_of_one_character(campaign):
    before = campaign.state.characters
    for line in ("Bo set hp 5", "new character Fen", "Fen set hp 1", "Fen delete"):
        campaign.do(line)
    campaign.undo_through(1)
    assert campaign.state.characters == check_file(campaign.path).state.characters == before


def test_portraits_are_addressed_by_content_up_to_the_limit(campaign):
    largest = bytes(limits.PORTRAIT_BYTES)
    with pytest.raises(Refusal, match="limited to 20 MB"):
        campaign.add_portrait(largest + b"!")
    assert campaign.portrait(campaign.add_portrait(largest)) == largest
    assert campaign.add_portrait(b"a face") == campaign.add_portrait(b"a face")
    assert campaign.portrait("unknown") is None


def test_a_picture_is_stored_with_the_move_that_uses_it_and_not_with_one_that_is_refused(campaign):
    bo, face = named(campaign.state, "Bo"), campaign.add_portrait(b"a strange face")
    with pytest.raises(Refusal, match="HP"):
        campaign.play(changing(bo, portrait=face, max_hp=-1))
    campaign.do("Ana aim")
    assert b"a strange face" not in campaign.path.read_bytes()
    campaign.play(changing(bo, portrait=face))
    with Campaign.open(campaign.path, read_only=True) as reader:
        assert reader.portrait(face) == b"a strange face"


@pytest.mark.parametrize("with_history", [True, False])
def test_save_a_copy(campaign, tmp_path, with_history):
    for notes, image in (("The butler did it", b"an old face"), ("", b"a new face")):
        campaign.play(changing(named(campaign.state, "Bo"), notes=notes, portrait=campaign.add_portrait(image)))
    path = tmp_path / "Copy.ebbtide"
    assert campaign.save_copy(path, with_history=with_history) == with_history
    assert check_file(path).moves == 2 * with_history
    assert [old in path.read_bytes() for old in (b"butler", b"an old face")] == [with_history] * 2
    with Campaign.open(path) as copy:
        assert copy.state == campaign.state
        assert copy.portrait(named(copy.state, "Bo").portrait) == b"a new face"
    for taken in (path, campaign.path):
        with pytest.raises(Refusal, match="already exists"):
            campaign.save_copy(taken)


def test_a_copy_of_a_campaign_with_a_damaged_history_is_sound_without_it(campaign, tmp_path):
    campaign.do("Bo set hp 5")
    campaign.close()
    sql(campaign.path, "UPDATE history SET changes = '['")
    with Campaign.open(campaign.path, read_only=True) as damaged:
        assert not damaged.save_copy(tmp_path / "Copy.ebbtide")
    assert check_file(tmp_path / "Copy.ebbtide").state == campaign.state
