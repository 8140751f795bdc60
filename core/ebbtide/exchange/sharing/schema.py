"""The JSON Schema of share files. `python -m ebbtide.exchange.sharing.schema` prints it."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from ebbtide.exchange.sharing.share_file import VERSION, ShareFile
from ebbtide.model.vocabulary import ROLLS, TARGETS, WHENS, offered_steps


def share_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(ShareFile)
    # Docstrings are for the code's readers, and rewording one must not change the format.
    for definition in schema["$defs"].values():
        definition.pop("description", None)
    _list_words(schema["$defs"]["Step"], do=offered_steps())
    _list_words(schema["$defs"]["PowerRoll"], kind=ROLLS)
    for power in ("Power", "SharedPower"):
        _list_words(schema["$defs"][power], when=WHENS, targets=TARGETS)
    title = f"An Ebbtide share file, version {VERSION}"
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}


def _list_words(definition: dict[str, Any], **fields: Iterable[str]) -> None:
    """Limit each of these text fields to the vocabulary's words."""
    for field, words in fields.items():
        del definition["properties"][field]["type"]
        definition["properties"][field] = {"enum": sorted(words), **definition["properties"][field]}


if __name__ == "__main__":
    print(json.dumps(share_schema(), indent=1))
