"""Every way in which the model differs from format 2 is declared. A failure here says what to add, and where."""

import json
import pkgutil
from importlib import import_module
from typing import get_args

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ebbtide.model.entry import Entry
from ebbtide.model.formats import format_2, format_3
from ebbtide.model.formats.differences import DroppedField, NewCollection, NewField, Rewrite
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import State
from ebbtide.storage.tables import ROW_TABLES, history
from tests.formats.shapes import folder_of, plain, value_shapes

RELEASED = json.loads((folder_of(2) / "shapes.json").read_text(encoding="utf-8"))["values"]
# No house rule can replace one of these whole, so a new key always comes from the shipped tables.
NEVER_WHOLE = {"Ruleset", *format_2.LAYOUT.holds["Ruleset"].values()}
# The rewrite of a character makes holdings of these. Our `Item` is the library's, which is new.
REMADE, MOVED = {"Item"}, {("TidalSheet", "weapons")}
WHERE = (
    "In DIFFERENCES, in your topic's file in core/ebbtide/model/formats/format_3/ (a new file is like events.py, and "
    "is listed in __init__.py):\n"
)


def classes_in(hint, found):
    if isinstance(hint, type) and issubclass(hint, Struct) and hint.__name__ not in found:
        found[hint.__name__] = hint
        for field in fields(hint):
            classes_in(field.type, found)
    for inner in get_args(hint):
        classes_in(inner, found)
    return found


CLASSES = classes_in(State | Entry | Ruleset, {})


def declared(word):
    return [one for one in format_3.DIFFERENCES if isinstance(one, word)]


def default_of(field):
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return "<what older ones get>" if default is msgspec.NODEFAULT else json_in_python(plain(default))


def json_in_python(value):
    return repr(value).replace("'", '"')


def widens(shape, released):
    """Whether all that fitted the released shape still fits."""
    if "anyOf" in released:
        return all(widens(shape, one) for one in released["anyOf"])
    if "anyOf" in shape:
        return any(widens(one, released) for one in shape["anyOf"])
    if "enum" in released:
        return shape == {"type": "string"} or set(released["enum"]) <= set(shape.get("enum", ()))
    return shape.keys() == released.keys() and all(
        widens(shape[key], inner) if isinstance(inner, dict) else shape[key] == inner for key, inner in released.items()
    )


def test_each_new_dropped_or_changed_field_is_declared():
    shapes, wanted = value_shapes(), []
    new = {(one.kind, one.name) for one in declared(NewField)} | {
        ("State", one.name) for one in declared(NewCollection)
    }
    dropped = {(one.kind, one.name) for one in declared(DroppedField)} | MOVED
    rewritten = {one.kind for one in declared(Rewrite)}
    for kind in RELEASED.keys() & CLASSES.keys() - REMADE:
        ours = {field.encode_name: field for field in fields(CLASSES[kind])}
        if "prefixItems" in RELEASED[kind]:
            # Stored as a list, which may stop short of any field that has a default.
            released = RELEASED[kind]["prefixItems"]
            assert shapes[kind]["prefixItems"][: len(released)] == released, f"{kind} may only grow at its end."
            assert not any(field.required for field in list(ours.values())[len(released) :]), f"{kind} needs defaults."
            continue
        released = RELEASED[kind]["properties"]
        rewrite = "HouseRules" if kind in NEVER_WHOLE else kind
        for name, field in ours.items():
            if kind == "Entry" and name not in history.c:
                continue
            if name not in released:
                if (kind, name) not in new and kind not in NEVER_WHOLE and not (kind == "State" and name in ROW_TABLES):
                    wanted.append(f'add NewField("{kind}", "{name}", {default_of(field)})')
            elif not widens(shapes[kind]["properties"][name], released[name]) and rewrite not in rewritten:
                wanted.append(f'add Rewrite("{rewrite}", a_function), since the type of {kind}.{name} changed')
        for name in released.keys() - ours.keys():
            if (kind, name) not in dropped:
                wanted.append(f'add DroppedField("{kind}", "{name}"), after a Rewrite that keeps what it held')
    for kind, name in new:
        is_new = kind in RELEASED and name not in RELEASED[kind]["properties"]
        if not is_new or name not in CLASSES[kind].__struct_encode_fields__:
            wanted.append(f"remove the line for {kind}.{name}: only a new field of a format 2 kind needs one")
    assert not wanted, WHERE + "\n".join(sorted(wanted))


def test_each_new_collection_is_declared_with_its_columns():
    listed = {one.name: one.columns for one in declared(NewCollection)}
    for name in ROW_TABLES.keys() - format_2.LAYOUT.json_columns.keys():
        row_table = ROW_TABLES[name]
        columns = {
            one.name: list if one.name in row_table.nested else one.type.python_type
            for one in row_table.table.c
            if one.name != "id"
        }
        found = {key: kind if kind in (int, str, bool) else list for key, kind in listed.get(name, {}).items()}
        spelled = ", ".join(f'"{key}": {kind.__name__}' for key, kind in columns.items())
        assert found == columns, f'{WHERE}have NewCollection("{name}", {{{spelled}}})'


def test_each_new_value_is_spelled_out_as_the_model_would_store_it():
    """Otherwise a change made after the upgrade would not follow from the ones before it."""
    in_json = {(table.kind.__name__, name) for table in ROW_TABLES.values() for name in table.nested}
    for one in declared(NewField):
        for field in fields(CLASSES.get(one.kind, State)):
            if field.encode_name == one.name:
                stored = plain(msgspec.convert(one.value, field.type, str_keys=True))
                line = f'{WHERE}have NewField("{one.kind}", "{one.name}", {json_in_python(stored)}'
                assert one.value == stored, f"{line})"
                if (one.kind, one.name) in in_json and isinstance(one.value, int | str):
                    assert one.as_json, f"{line}, as_json=True)"


def test_each_topic_is_listed():
    for topic in pkgutil.iter_modules(format_3.__path__):
        for one in import_module(f"{format_3.__name__}.{topic.name}").DIFFERENCES:
            assert format_3.DIFFERENCES.count(one) == 1, f"List {topic.name} once in format_3/__init__.py."


def kind_of(shape):
    """`*Foe` for a list or a table of foes, and "" for a shape that holds no class."""
    if "$ref" in shape:
        return shape["$ref"].rpartition("/")[2]
    if "anyOf" in shape:
        return max(map(kind_of, shape["anyOf"]))
    inner = shape.get("items") or shape.get("additionalProperties")
    return f"*{kind}" if inner and (kind := kind_of(inner)) else ""


def test_the_released_layout_says_where_each_kind_stands():
    for kind in RELEASED.keys() - {"Entry", "RecordedCall"}:
        held = {name: kind_of(shape) for name, shape in RELEASED[kind].get("properties", {}).items() if kind_of(shape)}
        if kind == "Party":
            held["house_rules"] = "HouseRules"
        assert format_2.LAYOUT.holds.get(kind, {}) == held
