"""The comparison with release 1.1 notices a change."""

import pytest
from msgspec.structs import replace

from ebbtide.rules import registry
from tests.releases.compare import Comparison, main, old_moves, report
from tests.releases.unpacking import is_in_history


@pytest.mark.skipif(not is_in_history("1.1"), reason="git's history lacks release 1.1")
def test_a_planted_difference_is_found_in_each_move_that_has_it_and_in_no_other(monkeypatch, tmp_path, capsys):
    records, run = list(old_moves(1, 2)), registry.run
    honest = Comparison(records)

    def run_and_slip(table, move, call):
        run(table, move, call)
        if move.name == "next":
            table.state = replace(table.state, party=replace(table.party, team_xp=table.party.team_xp + 1))

    monkeypatch.setattr(registry, "run", run_and_slip)
    planted = Comparison(records)
    assert planted.unwanted - honest.unwanted == {("next", "party.team_xp"): planted.played["next"]}

    report(planted, tmp_path)
    record, _ = planted.examples["next", "party.team_xp"]
    saved = tmp_path / f"{record.seed}-{record.number}.pickle"
    assert saved.name in capsys.readouterr().out
    assert main(["--again", str(saved)]) == 1
    monkeypatch.undo()
    assert main(["--again", str(saved)]) == 0
