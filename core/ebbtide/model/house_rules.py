"""Laying a campaign's house rules over the shipped tables."""

import tomllib
from collections.abc import Iterator, Mapping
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


def tables_of(rules: Ruleset) -> dict[str, Any]:
    """The rules in JSON's terms: a fresh copy, to edit and hand to `house_rules_for`."""
    tables: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(rules))
    return tables


def rule_at(tables: Mapping[str, Any], path: str) -> Any:
    """The value that a house rule with this dotted path would replace, or None."""
    value: Any = tables
    for step in path.split("."):
        value = value.get(step) if isinstance(value, Mapping) else None
    return value


def house_rules_for(tables: Mapping[str, Any]) -> dict[str, Any]:
    """The fewest house rules that give these tables, so that a value set back by hand is no house rule."""
    return dict(_departures(tables, tables_of(ruleset_with({})), ()))


def _departures(ours: Any, shipped: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if ours == shipped:
        return
    # A path can neither take a key away nor spell one that holds a dot, so such a table is replaced whole.
    tables = isinstance(ours, Mapping) and isinstance(shipped, Mapping)
    if tables and ours.keys() >= shipped.keys() and not any("." in key for key in ours):
        for key, value in ours.items():
            yield from _departures(value, shipped.get(key), (*path, key))
    else:
        yield ".".join(path), ours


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
