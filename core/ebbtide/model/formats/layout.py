"""Where each kind of value stands in one format, and how its rows are stored."""

from collections.abc import Iterable

from msgspec import Struct

from ebbtide.model.formats.differences import Difference, DroppedField, NewCollection, NewField


class Layout(Struct, frozen=True):
    """`holds` has, by kind and field, the kind found there. `*Foe` is a list of foes, or a table of them by key.

    By table of rows, `json_columns` are those that hold JSON, and `truth_columns` those that hold a truth as 0 or 1.
    """

    holds: dict[str, dict[str, str]]
    json_columns: dict[str, set[str]]
    truth_columns: dict[str, set[str]]

    def kind_within(self, kind: str, key: str) -> str:
        """Return the kind of what a value of this kind holds under a key, or "" if it is no kind of ours."""
        if kind == "HouseRules":
            kind = "Ruleset"
            for step in key.split("."):
                kind = self.kind_within(kind, step)
            return kind
        return kind[1:] if kind.startswith("*") else self.holds.get(kind, {}).get(key, "")

    def table_of(self, kind: str) -> str:
        """Return the table that has a row for each value of this kind, or "" if they are only stored inside others."""
        tables = {held.lstrip("*"): name for name, held in self.holds["State"].items()} | {"Entry": "history"}
        return tables.get(kind, "")

    def changed_by(self, differences: Iterable[Difference], holds: dict[str, dict[str, str]]) -> "Layout":
        """Return the next format's layout. `holds` is where its new kinds stand."""
        json_columns = {name: set(columns) for name, columns in self.json_columns.items()}
        truth_columns = {name: set(columns) for name, columns in self.truth_columns.items()}
        for one in differences:
            if isinstance(one, NewCollection):
                json_columns[one.name] = {name for name, kind in one.columns.items() if kind not in (int, str, bool)}
                truth_columns[one.name] = {name for name, kind in one.columns.items() if kind is bool}
            elif isinstance(one, NewField | DroppedField) and (table := self.table_of(one.kind)) in json_columns:
                json_columns[table].discard(one.name)
                truth_columns.setdefault(table, set()).discard(one.name)
                if isinstance(one, NewField) and one.is_json:
                    json_columns[table].add(one.name)
                elif isinstance(one, NewField) and isinstance(one.value, bool):
                    truth_columns[table].add(one.name)
        merged = {kind: self.holds.get(kind, {}) | holds.get(kind, {}) for kind in self.holds | holds}
        return Layout(merged, json_columns, truth_columns)
