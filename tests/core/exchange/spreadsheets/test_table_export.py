import csv
import io
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from ebbtide import Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.sources import read_sheets, sheets_in
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.table_export import export_table, players_table, table_of
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.state import Party, State
from tests.party import DATA, party_state

pytestmark = pytest.mark.flushes
FORMULAS = ["=1+1", "+Bo", "-Cy", "@Di", "'=Ed", "'Tis", "-", "007", "TRUE", "_x0041_"]


def without_ids(entities):
    return [replace(entity, id=0) for _, entity in sorted(entities.items())]


def holding(*characters):
    return State(Party("Test"), {one.id: one for one in characters}, last_id=len(characters))


@pytest.mark.parametrize(("kind", "file"), [("characters", "party.csv"), ("enemies", "enemies.csv")])
def test_an_export_starts_with_the_sample_files_columns(kind, file):
    sample = list(csv.reader(io.StringIO((DATA / file).read_text(encoding="utf-8"))))
    assert [[str(cell) for cell in row[: len(sample[0])]] for row in table_of(party_state(), kind)] == sample
    assert table_of(State(), kind) == table_of(party_state(), kind)[:1]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("kind", ["characters", "enemies"])
def test_the_sample_campaign_goes_out_and_comes_back(importing, tmp_path, kind, ending):
    state, path = sample_state(), tmp_path / f"out.{ending}"
    export_table(state, kind, path, for_excel=True)
    again = importing().take(path.read_bytes(), kind)
    assert without_ids(getattr(again.state, kind)) == without_ids(getattr(state, kind))
    assert "Not imported" not in again.log
    assert not plan_sheets(state, read_sheets(path), kind).intake().changes_anything


def test_a_rank_above_a_lowered_tier_is_exported_as_it_rolls_and_not_lost():
    state = replace(party_state(), party=Party("Test", tier=2))
    headings, ana, *_ = rows = table_of(state, "characters")
    assert (ana[headings.index("Class Rank")], ana[headings.index("Bought Class")]) == (2, 3)
    assert not plan_sheets(state, sheets_in("out", delimited_bytes(rows)), "characters").intake().changes_anything


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_name_like_a_formula_stays_text(importing, tmp_path, ending):
    state = holding(*(Character(key, name, notes=name, initiative=-2) for key, name in enumerate(FORMULAS, 1)))
    export_table(state, "characters", path := tmp_path / f"out.{ending}")
    if ending == "xlsx":
        cells = load_workbook(path).active["A"][1:]
        assert {cell.data_type for cell in cells} == {"s"}
        assert [cell.value for cell in cells[:4]] == FORMULAS[:4]
    else:
        cells = [cell for row in csv.reader(io.StringIO(path.read_text())) for cell in row]
        assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-2"}
    assert importing().take(path.read_bytes()).state.characters == state.characters


WORDS = st.text("ab1é漢,;:\\\"'=+-@|() ", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=60)
@given(WORDS, st.lists(WORDS, max_size=3), st.dictionaries(WORDS, st.integers(-9, 9), max_size=3))
def test_awkward_text_survives(name, words, stats):
    items = (*map(own_weapon, words), *map(Holding, words))
    one = Character(1, name, items=items, stats=stats, notes="\n".join(words))
    enemy = Enemy(1, name, attacks=(), tags=tuple(words))
    for kind, entity in (("characters", one), ("enemies", enemy)):
        data = delimited_bytes(table_of(State(**{kind: {1: entity}}), kind))
        assert plan_sheets(State(), sheets_in("out", data), kind).intake().entities == (entity,)


def test_notes_too_long_for_a_workbook_are_not_cut(importing, tmp_path):
    state = holding(Character(1, "Fen", notes="x" * 100_000))
    with pytest.raises(Refusal, match=r"Fen, Notes: .* Export as CSV"):
        export_table(state, "characters", tmp_path / "out.xlsx")
    export_table(state, "characters", tmp_path / "out.csv")
    assert importing().take((tmp_path / "out.csv").read_bytes()).state.characters == state.characters


def test_a_failed_export_harms_nothing(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Refusal, match="No space left"):
        export_table(party_state(), "characters", path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


def test_an_export_never_replaces_a_campaign(campaign, tmp_path):
    campaign.close()
    before = campaign.path.read_bytes()
    (renamed := tmp_path / "renamed.csv").write_bytes(before)
    for path in (campaign.path, renamed):
        with pytest.raises(Refusal, match="never replaces"):
            export_table(party_state(), "characters", path)
        assert path.read_bytes() == before


def test_all_that_dwindle_keeps_goes_out_and_comes_back(importing, table, tmp_path):
    table.do("game tidal off", "Ana gets 3 Torch", 'Ana gets "Lens ×2"', "Ana background Sailor")
    table.do("Ana resource Arrows 2", "Ana use Arrows rolled 1", 'Ana owes Odo "safe passage"', "Ana owes Pell 3")
    table.do("Ana buy 1 for Skiff rolled 5", "Ana break Bo rolled 15 1", "game tidal on")
    export_table(table.state, "characters", tmp_path / "out.csv")
    again = importing().take((tmp_path / "out.csv").read_bytes(), "characters")
    assert without_ids(again.state.characters) == without_ids(table.state.characters)


def test_the_players_sheet_comes_back_without_taking_the_secrets_away(importing):
    notes = "Owes Pell %%and means to run%%"
    state = holding(Character(1, "Bo", notes=notes, secrets="A spy"))
    theirs = delimited_bytes(players_table(state, "characters", {}))
    assert importing(state).take(theirs).state.characters == state.characters
    bo = importing(state).take(theirs.replace(b"Owes", b"Paid"))["Bo"]
    assert (bo.notes.startswith("Paid Pell"), "means to run" in bo.notes, bo.secrets) == (True, True, "A spy")
    ours = delimited_bytes(table_of(state, "characters"))
    assert importing(state).take(ours.replace(notes.encode(), b"Paid"))["Bo"].notes == "Paid"
