"""All that a campaign file's format consists of, in terms that can be compared."""

import msgspec

from ebbtide.model.entry import Entry
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import State
from ebbtide.storage.upgrades import current_format
from tests.party import DATA
from tests.spoiling import sql

# None of these is stored: every field is written out, whatever its default.
_UNSTORED = ("title", "description", "default", "required", "minItems")


def folder_of(number=None):
    return DATA / "formats" / str(number or current_format())


def shapes(campaign):
    """The schema of this file, and the JSON of the model. House rules are paths into `Ruleset`, so it counts too."""
    # The tables behind the word index are SQLite's own affair.
    statements = sql(campaign, "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB '*words_*'")
    return {
        "schema": {name: " ".join(statement.split()) for name, statement in sorted(statements)},
        "values": value_shapes(),
    }


def value_shapes():
    _, values = msgspec.json.schema_components([State, Entry, Ruleset])
    return {name: _bare(shape) for name, shape in sorted(values.items())}


def _bare(shape):
    if isinstance(shape, list):
        return [_bare(inner) for inner in shape]
    if not isinstance(shape, dict):
        return shape
    bare = {key: _bare(inner) for key, inner in shape.items() if key not in _UNSTORED}
    if "properties" in shape:
        bare["properties"] = {field: _bare(inner) for field, inner in shape["properties"].items()}
    return bare


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))
