"""Laying a campaign's house rules over the shipped tables."""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from typing import Any

import msgspec

from ebbtide.model.ruleset import Ruleset
from ebbtide.model.ruleset_checks import check_ruleset
from ebbtide.refusal import Refusal
from ebbtide_resources import resource


def ruleset_with(house_rules: Mapping[str, Any]) -> Ruleset:
    """`ruleset_with({"tidal.spends.aim.cost": 2})`. Refuses house rules that could not be played."""
    return _overlaid(msgspec.json.encode(house_rules))


@cache
def _shipped() -> dict[str, Any]:
    return {
        part: tomllib.loads(resource(f"rules/{part}.toml").read_text(encoding="utf-8"))
        for part in Ruleset.__struct_fields__
    }


@lru_cache(maxsize=16)
def _overlaid(encoded: bytes) -> Ruleset:
    tables = deepcopy(_shipped())
    # Sorted, so that a whole table is laid down before a change to one of its values.
    for path, value in sorted(msgspec.json.decode(encoded).items()):
        *steps, last = path.split(".")
        table: Any = tables
        for step in steps:
            table = table.get(step) if isinstance(table, dict) else None
        if not steps or not isinstance(table, dict):
            raise Refusal(f"There is no rule called '{path[:80]}'.")
        table[last] = value
    try:
        rules = msgspec.convert(tables, Ruleset)
    except msgspec.ValidationError as error:
        raise Refusal(f"That house rule does not fit the rules: {error}.") from None
    check_ruleset(rules, msgspec.convert(_shipped(), Ruleset))
    return rules
