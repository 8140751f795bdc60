import msgspec
import pytest
from msgspec.structs import replace

from ebbtide.model.changes import Change, applied, changes_between
from tests.staging import staged


def test_a_change_is_one_field(table):
    before = table.state
    table.do("Bo heal 1")
    assert changes_between(before, table.state) == (Change(("characters", "2", "hp"), 22, 23),)


@pytest.mark.parametrize("line", ["Ana delete", "end", "add 2 Brine Stalker", "stash set prism 0", "Ana contact Mara"])
def test_changes_lead_there_and_back_even_through_json(line):
    table = staged()
    before = table.state
    table.do(line)
    changes = msgspec.json.decode(msgspec.json.encode(changes_between(before, table.state)), type=list[Change])
    assert applied(before, changes) == replace(table.state, last_id=before.last_id)
    back = applied(table.state, [change.flipped() for change in reversed(changes)])
    assert back == replace(before, last_id=table.state.last_id)


@pytest.mark.parametrize("path", [("characters", "99", "hp"), ("characters", "1", "wings"), ("moon", "1")])
def test_a_change_that_does_not_fit_is_an_error(table, path):
    with pytest.raises(ValueError, match="do not fit"):
        applied(table.state, [Change(path, 1, 2)])
