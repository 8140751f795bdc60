"""The tables that treasure rolls on. They are in notes, which the rules cannot read, so they go with the call."""

from contextlib import suppress

from msgspec.structs import replace

from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal
from ebbtide.rules.common.treasure import waiting


def with_treasure_tables(state: State, call: Call) -> Call:
    """Return a call that awards treasure with the tables that it needs, and any other as it is."""
    if call.move not in ("loot", "treasure take") or "tables" in call.args:
        return call
    tables = {}
    for name in {find.name for find in waiting(state)[0] if find.is_table}:
        # Markdown is slow to import, and most loot needs none.
        from ebbtide.views.story.rolls import TableCall
        from ebbtide.views.story.table_rolls import rolling_as_called

        directory, link = Directory(state), Link(name)
        # The move itself says which tables it was not given.
        with suppress(Refusal):
            if note := directory.follow(link)[0]:
                args = rolling_as_called(directory, note, TableCall(link, 1, "")).args
                tables[name] = (args["title"], args["dice"], args["rows"]), args["inner"]
    return replace(call, args=call.args | {"tables": tables}) if tables else call
