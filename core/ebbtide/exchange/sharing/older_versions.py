"""A share file of an older version holds the values of that format, and is upgraded as a campaign is."""

from contextlib import suppress
from typing import Any

import msgspec

from ebbtide.model.changes import Change
from ebbtide.model.formats.chain import UPGRADES
from ebbtide.model.formats.upgrade import Upgrade

_KINDS = {
    "character": "Character",
    "contacts": "*Contact",
    "encounter": "Encounter",
    "enemies": "*Enemy",
    "powers": "*Power",
    "conditions": "*Condition",
    "house_rules": "HouseRules",
    "campaign": "State",
}
# What is too odd to upgrade stays as it is, for the checks that follow to refuse by name.
_ODD = (LookupError, TypeError, AttributeError, ValueError, msgspec.ValidationError)


def in_newest_version(data: bytes, version: int) -> bytes:
    file: dict[str, Any] = msgspec.json.decode(data)
    while upgrade := UPGRADES.get(version):
        with suppress(*_ODD):
            _upgrade_history(upgrade, file["campaign"], file["history"])
        for key in _KINDS.keys() & file.keys():
            with suppress(*_ODD):
                file[key] = upgrade.value(_KINDS[key], file[key])
        version += 1
    return msgspec.json.encode(file | {"version": version})


def _upgrade_history(upgrade: Upgrade, state: Any, history: list[dict[str, Any]]) -> None:
    for undone, in_order in ((False, history[::-1]), (True, history)):
        entries = [entry for entry in in_order if entry.get("undone", False) == undone]
        stored = [msgspec.convert(entry["changes"], list[Change]) for entry in entries]
        for entry, changes in zip(entries, upgrade.history(state, stored, undone), strict=True):
            entry["changes"] = changes
