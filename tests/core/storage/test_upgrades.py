"""What holds of any upgrade. These invent an older format, which called HP `health`, and the step from it."""

import subprocess
import sys

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.storage import upgrades
from ebbtide.storage.backups import backups_of, newest_good, restore
from ebbtide.storage.inspection import check_file
from tests.playing import named
from tests.spoiling import files_in, sql


def rename_column(operations):
    with operations.batch_alter_table("characters", recreate="always") as table:
        table.alter_column("health", new_column_name="hp")


def rename_health(operations):
    rename_column(operations)
    operations.execute("""UPDATE history SET changes = replace(changes, '"health"', '"hp"')""")


def remake_history(operations, **options):
    with operations.batch_alter_table("history", recreate="always", table_kwargs=options):
        pass


@pytest.fixture
def add_step(played, monkeypatch):
    sql(
        played,
        "ALTER TABLE characters RENAME hp TO health",
        """UPDATE history SET changes = replace(changes, '"hp"', '"health"')""",
    )
    monkeypatch.setattr(upgrades, "STEPS", list(upgrades.STEPS))
    return upgrades.STEPS.append


def test_an_older_file_is_backed_up_and_upgraded_with_its_history(played, add_step):
    [(old,)], rows = sql(played, "PRAGMA user_version"), sql(played, "SELECT * FROM characters")
    add_step(rename_health)
    add_step(lambda operations: remake_history(operations, sqlite_autoincrement=True))
    with Campaign.open(played) as campaign:
        assert named(campaign.state, "Bo").hp == 5
        campaign.undo()
        assert named(campaign.state, "Bo").hp == 12
    assert sql(played, "PRAGMA user_version") == [(old + 2,)]
    assert (check_file(played).moves, check_file(played).undone) == (2, 1)

    backup = newest_good(played)
    assert backup.reason == "upgrade"
    restore(backup, restored := played.with_name("Restored.ebbtide"))
    assert sql(restored, "PRAGMA user_version") == [(old,)]
    assert sql(restored, "SELECT * FROM characters") == rows


def test_reading_an_older_file_does_not_upgrade_it(played, add_step):
    add_step(rename_health)
    before = files_in(played.parent)
    with Campaign.open(played, read_only=True) as campaign:
        assert named(campaign.state, "Bo").hp == 5
    assert check_file(played).moves == 3
    assert files_in(played.parent) == before


FAULTY_STEPS = {
    "division by zero": lambda operations: (rename_health(operations), 1 / 0),
    "does not follow": rename_column,
    "would use an id twice": lambda operations: (rename_health(operations), remake_history(operations)),
    "HP must be": lambda operations: (rename_health(operations), operations.execute("UPDATE characters SET hp = -1")),
}


@pytest.mark.parametrize("cause", FAULTY_STEPS)
def test_a_failed_upgrade_changes_nothing(played, add_step, cause):
    add_step(FAULTY_STEPS[cause])
    before = files_in(played.parent)
    with pytest.raises(Refusal, match=f"could not be brought up to date: .*{cause}"):
        Campaign.open(played)
    assert files_in(played.parent) == before


def test_there_is_no_upgrade_without_a_backup(played, add_step, monkeypatch):
    add_step(rename_health)
    monkeypatch.setenv("EBBTIDE_HOME", str(played / "not a folder"))
    before = files_in(played.parent)
    with pytest.raises(Refusal, match="could not be backed up"):
        Campaign.open(played)
    assert files_in(played.parent) == before
    assert backups_of(played) == []


def test_alembic_is_not_loaded_for_a_current_file(played):
    script = "import sys, ebbtide; ebbtide.Campaign.open(sys.argv[1]).close(); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, played]).returncode == 0
