"""Editing house rules, and saying what they are. Each edit returns the move that makes it, which checks the result."""

from collections.abc import Iterator
from typing import Any
from unicodedata import category

from ebbtide.model.bounds import check_name
from ebbtide.model.house_rules import house_rules_for, rule_at, ruleset_with, tables_of
from ebbtide.model.names import caseless
from ebbtide.model.ruleset import OPTIONAL_RULES
from ebbtide.model.ruleset_checks import ROLLED_EFFECTS
from ebbtide.model.state import State
from ebbtide.model.value import Path, read
from ebbtide.model.visible import known_goods
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.views.common.house_tables import Grid, Line
from ebbtide.views.common.house_values import Setting, range_shown
from ebbtide.views.registry import VIEWS
from ebbtide.views.rulebook.house_grids import SWITCHES, grids_of
from ebbtide.views.tidal.house_grids import SIZED_EFFECTS

_EDGES = ("low", "high")
_NEW: dict[str, dict[str, Any]] = {
    "spend": {"pool": "spirit", "cost": 1, "effect": "note"},
    "fruit": {"refills": {"spirit": {"percent": 50, "points": 0}}},
    "condition": {},
}


def changes_in_words(state: State) -> list[str]:
    """A sentence for each house rule of the games that are on: `Aim Carefully: cost is 2 (normally 1).`"""
    if not state.party.house_rules:
        return []
    grids = grids_of(state)
    return [*(change for grid in grids for change in changes_in(state, grid)), *_unlisted(state, grids)]


def changes_in(state: State, grid: Grid) -> Iterator[str]:
    if grid.banded:
        ours, shipped = ([*map(range_shown, read(rules, grid.path))] for rules in (state.rules, ruleset_with({})))
        if ours != shipped:
            yield f"{grid.title}: the rows are {', '.join(ours)} (normally {', '.join(shipped)})."
    for index, line in enumerate(grid.lines):
        settings = [cell for cell in line.cells if isinstance(cell, Setting)]
        if grid.banded:
            settings = [setting for setting in settings if setting.path[-1] not in _EDGES]
        if settings and settings[0].default is None:
            name = f"{grid.title}, {ours[index]}" if grid.banded else f"{line.name} is a custom {grid.noun}"
            yield f"{name}: {_summary(settings) or 'a reminder only'}."
        yield from (_change(setting, setting.value) for setting in settings if setting.changed)


def edit(state: State, setting: Setting, typed: Any) -> Call:
    """Set one value. The neighbour of a table's edge follows it, and a new effect gets the size that it needs."""
    tables, value = tables_of(state.rules), setting.read(typed, known_goods(state))
    *above, field = setting.path
    if ".".join(map(str, setting.path)) in OPTIONAL_RULES.values():
        return call("preset", rule=above[-1], switch="on" if value else "off")
    row = read(tables, tuple(above))
    _put(tables, setting.path, value)
    if field in _EDGES and isinstance(above[-1], int):
        rows, step = read(tables, tuple(above[:-1])), 1 if field == "high" else -1
        if 0 <= above[-1] + step < len(rows):
            rows[above[-1] + step]["low" if field == "high" else "high"] = value + step
    if field == "effect":
        row["dice"] = (row["dice"] or "1d6") if value in ROLLED_EFFECTS else ""
        row["amount"] = (row["amount"] or 2) if value in SIZED_EFFECTS else 0
        row["allies"] = 0 if value == "insight" else max(row["allies"], int(value == "strike"))
    if value == setting.default:
        return _move(state, tables, f"Reset {setting.label}")
    return _move(state, tables, f"House rule: {_change(setting, value).removesuffix('.')}")


def add(state: State, grid: Grid, name: str = "") -> Call:
    """Add a spend, fruit or condition with this name, or cut the widest row of a banded table in two."""
    tables = tables_of(state.rules)
    table = read(tables, grid.path)
    if grid.banded:
        row = max(table, key=lambda row: row["high"] - row["low"])
        if row["low"] == row["high"]:
            raise Refusal(f"{grid.title} has no row wide enough to cut in two.")
        middle = (row["low"] + row["high"]) // 2
        index = table.index(row)
        table[index : index + 1] = [row | {"high": middle}, row | {"low": middle + 1}]
        return _move(state, tables, f"House rule: add a row to {grid.title}")
    name = " ".join(name.split())
    check_name(f"The name of a {grid.noun}", name)
    # Letters, their marks and numbers: a regular expression's \w would drop the vowels of काम.
    key = " ".join("".join(sign if category(sign)[0] in "LMN" else " " for sign in caseless(name)).split())
    if not key or key[0].isdigit():
        raise Refusal(f"The name of a {grid.noun} must start with a letter, so that it can be typed in a move line.")
    if key in table:
        raise Refusal(f"'{key}' already means {table[key]['name']}. Choose another name.")
    table[key] = {"name": name} | _NEW[grid.noun]
    return _move(state, tables, f"House rule: add the {grid.noun} {name}")


def remove(state: State, grid: Grid, line: Line) -> Call:
    """Remove what was added, or a row of a banded table; the row beside it takes over its range."""
    tables = tables_of(state.rules)
    table, key = read(tables, grid.path), line.path[-1]
    row = table.pop(key)
    if not isinstance(key, int):
        return _move(state, tables, f"House rule: remove the {grid.noun} {line.name}")
    table[max(0, key - 1)].update({"high": row["high"]} if key else {"low": row["low"]})
    return _move(state, tables, f"House rule: remove a row of {grid.title}")


def reset(state: State, grid: Grid) -> Call:
    tables = tables_of(state.rules)
    if grid.path:
        _put(tables, grid.path, read(tables_of(ruleset_with({})), grid.path))
    else:
        for setting in grid.settings:
            if setting.changed:
                _put(tables, setting.path, setting.default)
    return _move(state, tables, f"Reset {grid.title.removeprefix('★ ')}")


def reset_all(state: State) -> Call:
    """A game that is turned off keeps its house rules."""
    shipped = tables_of(ruleset_with({}))
    return _move(
        state, tables_of(state.rules) | {part: shipped[part] for part in _parts(state)}, "Reset all house rules"
    )


def _parts(state: State) -> list[str]:
    return ["common", *(part for game in state.party.games for part in VIEWS[game].rule_tables)]


def _move(state: State, tables: dict[str, Any], title: str) -> Call:
    """It names only the rules that differ from those in force."""
    old, new, shown = state.party.house_rules, house_rules_for(tables), tables_of(state.rules)
    changed = {path: value for path, value in new.items() if old.get(path) != value}
    seen = {path: rule_at(shown, path) for path in changed}
    return call("house rules", house_rules=changed, title=title, seen=seen, dropped=sorted(old.keys() - new.keys()))


def _put(tables: dict[str, Any], path: Path, value: Any) -> None:
    holder = read(tables, path[:-1])
    holder[path[-1]] = value
    if path[-2:-1] == ("refills",) and not any(value.values()):
        del holder[path[-1]]


def _change(setting: Setting, value: Any) -> str:
    if value and setting.label in SWITCHES.values():
        return f"{setting.label}."
    if setting.kind == "text":
        return f"{setting.label} is “{value}”."
    normally = "" if setting.default is None else f" (normally {setting.shown(setting.default)})"
    return f"{setting.label} is {setting.shown(value)}{normally}."


def _summary(settings: list[Setting]) -> str:
    parts = []
    for setting in settings:
        what, shown = setting.label.rpartition(": ")[2], setting.shown(setting.value)
        if (setting.value or setting.kind == "dice" or what == "cost") and shown != "nothing":
            parts.append({"switch": what, "choice": shown, "goods": shown}.get(setting.kind, f"{what} {shown}"))
    return "; ".join(parts)


def _unlisted(state: State, grids: list[Grid]) -> Iterator[str]:
    """What only a share file can change, such as the name of a shipped spend."""
    paths = [path for grid in grids for path in (*(one.path for one in grid.settings), *(x.path for x in grid.lines))]
    listed = {".".join(map(str, path)) + "." for path in paths if path}
    for path, value in sorted(house_rules_for(tables_of(state.rules)).items()):
        covered = any(one.startswith(f"{path}.") or f"{path}.".startswith(one) for one in listed)
        if not covered and path.partition(".")[0] in _parts(state):
            yield f"{path.partition('.')[2].replace('.', ' › ').replace('_', ' ').capitalize()} is {value}."
