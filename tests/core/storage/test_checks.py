"""Damage that opening does not look for, and `ebbtide check` finds."""

from random import Random

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.moves.editing import editing
from ebbtide.storage.faults import Damaged
from ebbtide.storage.inspection import check_file
from ebbtide_gui.startup.main import main
from tests.spoiling import cut, scramble, sql

HIDDEN = {
    "UPDATE history SET throws = '[' WHERE id = 1": "entry 1 of its history cannot be read",
    "UPDATE history SET lines = '[7]' WHERE id = 1": "entry 1 of its history cannot be read",
    "UPDATE history SET changes = replace(changes, '12', '13') WHERE id = 1": "entry 1 .* does not follow",
    "UPDATE history SET changes = '[[[], 1, 2]]' WHERE id = 1": "entry 1 .* does not follow",
    "UPDATE characters SET hp = 6 WHERE name = 'Bo'": "entry 3 .* does not follow",
    "DELETE FROM history WHERE id = 3": "place in the history",
    "UPDATE history SET changes = json_replace(changes, '$[0][1]', -5) WHERE id = 1": "cannot be played .*HP must be",
    "UPDATE history_words_content SET c0 = 'other words'": "scrambled",
    "INSERT INTO portraits VALUES ('abc', x'00')": "portraits is scrambled",
}


@pytest.mark.parametrize("statement", HIDDEN)
def test_check_finds(played, statement):
    sql(played, statement)
    before = played.read_bytes()
    with pytest.raises(Damaged, match=HIDDEN[statement]):
        check_file(played)
    assert played.read_bytes() == before


def test_opening_leaves_the_old_history_to_the_full_check(played):
    scramble(played, "history_by_session")
    Campaign.open(played).close()
    with pytest.raises(Damaged, match="scrambled"):
        check_file(played)


def test_random_damage_is_refused_or_harmless(played, tmp_path):
    whole, random, refused = played.read_bytes(), Random(1), 0
    used = [index for index, byte in enumerate(whole) if byte]
    for number in range(60):
        spoiled = bytearray(whole)
        for index in random.sample(used, 3):
            spoiled[index] = random.randrange(256)
        (path := tmp_path / f"{number}.ebbtide").write_bytes(spoiled)
        try:
            check_file(path)
        except Refusal:
            refused += 1
        try:
            with Campaign.open(path) as campaign:
                campaign.recent(10)
                campaign.undo()
                campaign.do("note Still here")
        except Refusal:
            pass
    assert refused > 30


def test_the_check_command_works_beside_an_open_window(campaign, capsys):
    for line in ("Bo set hp 5", "Ana aim", "undo"):
        campaign.do(line)
    assert main(["check", str(campaign.path)]) == 0
    assert capsys.readouterr().out == (
        "Test.ebbtide is sound: 5 characters, 4 enemies, 0 encounters, 1 move and 1 undone.\n"
    )


def test_the_check_command_names_the_newest_good_backup(played, tmp_path, capsys):
    cut(played, 5000)
    assert main(["check", str(played)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    [backup] = tmp_path.glob("home/Backups/*/*.ebbtide")
    assert line.startswith("Test.ebbtide is damaged")
    assert line.endswith(str(backup))


def test_check_finds_an_index_that_does_not_match_its_table(played):
    swapped = "UPDATE sqlite_master SET sql = replace(sql, '(session', '(label') WHERE name = 'history_by_session'"
    sql(played, "PRAGMA writable_schema=ON", swapped)
    with pytest.raises(Damaged, match="missing from index history_by_session"):
        check_file(played)


def test_check_follows_a_long_text_that_was_stored_in_pieces(campaign):
    ana = campaign.state.roster[0].id
    for ending in ("ebbs", "turns", "floods"):
        was = campaign.state.characters[ana]
        campaign.play(editing(was, replace(was, notes="The tide waits. " * 40 + f"Then it {ending}.")))
    assert campaign.undo().changes[0].is_piece
    summary = check_file(campaign.path)
    assert (summary.moves, summary.undone) == (2, 1)
    campaign.close()
    sql(campaign.path, "UPDATE history SET changes = replace(changes, 'turns', 'stays') WHERE id = 2")
    with pytest.raises(Damaged, match="entry 2 of its history does not follow"):
        check_file(campaign.path)
