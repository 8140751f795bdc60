"""Characters or enemies as a spreadsheet that imports back unchanged."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ebbtide.exchange.disk import write_bytes
from ebbtide.exchange.spreadsheets.columns import EXPORTED, Kind
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.rows import shown, value_at
from ebbtide.exchange.spreadsheets.sheet_fields import fields_of
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.views.player_copies import players_character

Rows = list[list[str | int]]


def table_of(state: State, kind: Kind) -> Rows:
    """The headings, then a row each, oldest first. Second and later weapons and the like add columns at the end."""
    entities = [fields_of(entity) for _, entity in sorted(getattr(state, kind).items())]
    columns = list(EXPORTED[kind])
    for records in dict.fromkeys(column.record[:-1] for column in EXPORTED[kind] if column.record):
        firsts = [column for column in EXPORTED[kind] if column.record[:-1] == records]
        most = max((len(value_at(fields, records)) for fields in entities), default=0)
        columns += [column.numbered(number) for number in range(2, most + 1) for column in firsts]
    headings: list[str | int] = [column.title for column in columns]
    return [headings, *([shown(fields, column, state.party.tier) for column in columns] for fields in entities)]


def players_table(state: State, kind: Kind, met: Mapping[str, Sequence[str]]) -> Rows:
    """The sheets without their secrets; or of the enemies that have been `met`, what the players have learnt."""
    if kind == "enemies":
        learnt: Rows = [[name, "; ".join(known)] for name, known in met.items()]
        return [["Name", "Vulnerabilities"], *learnt]
    sheets = {key: players_character(state, one) for key, one in state.characters.items()}
    rows = table_of(replace(state, characters=sheets), kind)
    secrets = rows[0].index("Secrets")
    return [row[:secrets] + row[secrets + 1 :] for row in rows]


def export_table(state: State, kind: Kind, path: Path, for_excel: bool = False) -> None:
    write_table(table_of(state, kind), kind, path, for_excel)


def write_table(rows: Rows, kind: str, path: Path, for_excel: bool = False) -> None:
    """The name's ending picks XLSX, TSV or CSV. Excel takes text for UTF-8 only if it starts with a byte-order mark."""
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsm", ".ods", ".numbers", ".json", ".pdf"):
        raise Refusal(f"A spreadsheet is written as .csv, .tsv or .xlsx, not {ending}.")
    if ending == ".xlsx":
        from ebbtide.exchange.spreadsheets.workbook import workbook_bytes

        data = workbook_bytes(kind.title(), rows)
    else:
        data = codecs.BOM_UTF8 * for_excel + delimited_bytes(rows, "\t" if ending == ".tsv" else ",")
    write_bytes(path, data)
