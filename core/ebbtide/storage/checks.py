"""Testing a database, at three depths. Each raises `Unsound` at the first thing that is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from ebbtide.model.changes import Change, plain
from ebbtide.model.entry import Entry
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import check_playable
from ebbtide.storage import history
from ebbtide.storage.faults import Unsound
from ebbtide.storage.rows import Contents, read_contents
from ebbtide.storage.tables import ROW_TABLES, UNREADABLE, WORD_TABLES, bookmark, portraits, schema


def check_state(connection: Connection) -> Contents:
    """All but the history and the portraits, so that opening takes no longer as the years go by."""
    _check_schema(connection)
    for table in (*ROW_TABLES, bookmark.name):
        _check_pages(connection, f"quick_check({table})")
    return read_contents(connection)


def check_last_move(connection: Connection, cursor: int) -> None:
    """The entries of the next undo and redo. A move is written after these, so no campaign opens without them."""
    last = history.first_after(connection, cursor - 1, cursor) if cursor else None
    if cursor and (last is None or last.id != cursor):
        raise Unsound("its place in the history is lost")
    for entry in (last, history.first_after(connection, cursor, cursor)):
        if entry:
            history.whole(entry)


def first_unreadable_entry(connection: Connection) -> int | None:
    valid = " AND ".join(f"json_valid({name})" for name in history.NESTED)
    return connection.exec_driver_sql(f"SELECT min(id) FROM history WHERE NOT ({valid})").scalar()


def check_structure(connection: Connection, whole_log: bool = True) -> Contents:
    """Every page, index, key and JSON cell. SQLite does the work, so other threads run meanwhile.

    Without `whole_log`, an entry that cannot be read is let pass, as it is when a campaign opens.
    """
    contents = check_state(connection)
    _check_pages(connection, "integrity_check(1)")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unsound("its place in the history is lost")
    if whole_log and (key := first_unreadable_entry(connection)):
        raise Unsound(f"entry {key} of its history cannot be read")
    return contents


def check_old_copy(connection: Connection) -> int:
    """The pages of a copy of a file that has just passed its upgrade, in whatever format. Returns its revision."""
    _check_pages(connection, "integrity_check(1)")
    return int(connection.exec_driver_sql("SELECT revision FROM bookmark").scalar_one())


def check_everything(connection: Connection, whole_log: bool = True) -> Contents:
    """Also the search index, the portraits, and each step of undo and redo. For a copy: SQLite counts it a write."""
    contents = check_structure(connection, whole_log)
    connection.exec_driver_sql("INSERT INTO history_words(history_words) VALUES ('integrity-check')")
    _check_portraits(connection)
    state, cursor = contents.state, contents.cursor
    back, onward = history.done_since(connection, 0, cursor), history.undone(connection, cursor)
    with closing(back), closing(onward):
        done, undone = (back, onward) if whole_log else (_while_readable(back), _while_readable(onward))
        _replay(state, ((entry.id, [change.flipped() for change in reversed(entry.changes)]) for entry in done))
        _replay(state, ((entry.id, entry.changes) for entry in undone))
    return contents


def check_inert(connection: Connection) -> None:
    """A trigger or a view would run a stranger's SQL on our reads and writes."""
    found = connection.exec_driver_sql("SELECT type, name FROM sqlite_master WHERE type NOT IN ('table', 'index')")
    if stranger := found.first():
        raise _stranger(*stranger)


def _while_readable(entries: Iterator[Entry]) -> Iterator[Entry]:
    with suppress(Unsound):
        yield from entries


def _stranger(kind: object, name: object) -> Unsound:
    return Unsound(f"it holds the {kind} '{str(name)[:60]}', which Ebbtide did not make")


def _check_schema(connection: Connection) -> None:
    indexes = (index.name for table in schema.tables.values() for index in table.indexes)
    expected = {("table", name) for name in (*schema.tables, *WORD_TABLES)} | {("index", name) for name in indexes}
    rows = connection.exec_driver_sql("SELECT type, name, sql FROM sqlite_master")
    found = {
        (kind, name): str(sql)
        for kind, name, sql in rows
        if kind not in ("table", "index") or not str(name).startswith("sqlite_")
    }
    for kind, name in found.keys() - expected:
        raise _stranger(kind, name)
    for kind, name in expected - found.keys():
        raise Unsound(f"its {kind} '{name}' is missing")
    for name, table in schema.tables.items():
        columns = {row[1] for row in connection.exec_driver_sql(f"PRAGMA table_xinfo({name})")}
        if columns != set(table.c.keys()):
            raise Unsound(f"its table '{name}' has the wrong columns")
    if "AUTOINCREMENT" not in found["table", "history"]:
        raise Unsound("its history would use an id twice")


def _check_pages(connection: Connection, pragma: str) -> None:
    verdict = str(connection.exec_driver_sql(f"PRAGMA {pragma}").scalar())
    if verdict != "ok":
        raise Unsound(f"parts of it are missing or scrambled ({verdict.splitlines()[-1][:200]})")


def _check_portraits(connection: Connection) -> None:
    with connection.execute(select(portraits.c.digest, portraits.c.image)) as rows:
        if any(not isinstance(image, bytes) or sha256(image).hexdigest() != digest for digest, image in rows):
            raise Unsound("one of its portraits is scrambled")


def _replay(state: State, steps: Iterable[tuple[int, Iterable[Change]]]) -> None:
    """Each change must start from what the last one left, and the far end must be playable."""
    tree = plain(state)
    for key, changes in steps:
        if not all(_followed(tree, change) for change in changes):
            raise Unsound(f"entry {key} of its history does not follow from the moves around it")
    try:
        check_playable(msgspec.convert(tree, State, str_keys=True))
    except (Refusal, *UNREADABLE) as error:
        raise Unsound(f"its history leads to a campaign that cannot be played ({str(error).rstrip('.')})") from error


def _followed(tree: Any, change: Change) -> bool:
    for step in change.path[:-1]:
        tree = tree.get(step) if isinstance(tree, dict) else None
    if not change.path or not isinstance(tree, dict):
        return False
    found = tree.pop(change.path[-1], None)
    if change.is_piece:
        with suppress(LookupError, AttributeError, TypeError):
            tree[change.path[-1]] = change.written_into(found)
        return change.path[-1] in tree
    if change.after is not None:
        tree[change.path[-1]] = change.after
    return bool(found == change.before or _without_nones(found) == _without_nones(change.before))


def _without_nones(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _without_nones(inner) for key, inner in value.items() if inner is not None}
