"""What a killed campaign should hold, worked out from the victim's reports alone."""

import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.storage.backups import backups_of
from ebbtide.storage.inspection import check_file


def digest(state):
    plain = msgspec.to_builtins(replace(state, last_id=0), str_keys=True)
    return sha256(msgspec.json.encode(plain, order="deterministic")).hexdigest()


class Ledger:
    """The states that the history should hold, and which of them is the present."""

    def __init__(self, state):
        self.states, self.at = [digest(state)], 0
        self.ever = set(self.states)
        self.backups = set()

    def after(self, deed):
        if deed in ("undo", "redo", "backup"):
            return self.states, self.at + {"undo": -1, "redo": 1, "backup": 0}[deed]
        return [*self.states[: self.at + 1], deed], self.at + 1

    def record(self, deed):
        self.states, self.at = self.after(deed)
        self.ever.add(self.states[self.at])

    def settle(self, path, in_progress):
        """Return whether the deed in progress is `absent` or `whole`. Anything else fails an assertion."""
        with Campaign.open(path) as campaign:
            summary = check_file(path)
            found = digest(campaign.state), summary.moves, summary.moves + summary.undone
            assert all(campaign.portrait(one.digest) for one in campaign.state.attachments.values()), "a file is gone"
        outcome = "absent"
        if found != (self.states[self.at], self.at, len(self.states) - 1):
            assert in_progress, "a move that was done is gone"
            self.record(in_progress)
            assert found == (self.states[self.at], self.at, len(self.states) - 1), "a move is gone or half made"
            outcome = "whole"
        for backup in set(backups_of(path)) - self.backups:
            assert digest(check_file(backup.path).state) in self.ever, "a backup holds what never was"
            self.backups.add(backup)
        return outcome


class OldFile:
    """An older file must be just as it was, or else just as an undisturbed upgrade leaves it, and backed up."""

    def __init__(self, fixture, folder):
        self.fixture = fixture
        undisturbed = shutil.copyfile(fixture, folder / "Undisturbed.ebbtide")
        self.before = _everything_in(undisturbed)
        Campaign.open(undisturbed).close()
        self.after = _everything_in(undisturbed)

    def settle(self, path):
        found, backups = _everything_in(path), [_everything_in(backup.path) for backup in backups_of(path)]
        assert found in (self.before, self.after), "an upgrade is half made"
        assert all(backup == self.before for backup in backups), "a backup is not the old file"
        assert backups or found == self.before, "it was upgraded without a backup"
        # Whatever the kill left lying about must not stop the next try.
        Campaign.open(path).close()
        assert _everything_in(path) == self.after, "the next upgrade went differently"
        return "absent" if found == self.before else "whole"


def _everything_in(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
        # Each upgrade draws another identity.
        rows = (f"SELECT {'id' if name == 'identity' else '*'} FROM {name}" for name, _ in tables)
        questions = ["PRAGMA user_version", "PRAGMA integrity_check", *rows]
        return tables, [database.execute(question).fetchall() for question in questions]
