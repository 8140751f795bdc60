"""The JSON Schema of share files. `python -m ebbtide.exchange.sharing.schema` prints it."""

import json
from typing import Any

import msgspec

from ebbtide.exchange.sharing.share_file import VERSION, ShareFile


def share_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(ShareFile)
    # Docstrings are for the code's readers, and rewording one must not change the format.
    for definition in schema["$defs"].values():
        definition.pop("description", None)
    title = f"An Ebbtide share file, version {VERSION}"
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}


if __name__ == "__main__":
    print(json.dumps(share_schema(), indent=1))
