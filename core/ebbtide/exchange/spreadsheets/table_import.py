"""Working out what a sheet would do to a campaign, row by row, before anything is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.catalogue import powers_for
from ebbtide.exchange.intake import Intake, cap_note, tier_note
from ebbtide.exchange.sharing.kept_secrets import sheet_with_our_secrets
from ebbtide.exchange.spreadsheets.cells import DASHES, one_line, quoted
from ebbtide.exchange.spreadsheets.columns import COLUMNS_OF, LINE_OF_NOTES, Kind
from ebbtide.exchange.spreadsheets.defaults import Defaults, idle_guards
from ebbtide.exchange.spreadsheets.furniture import LIKE_TOTALS, furniture
from ebbtide.exchange.spreadsheets.grid import Grid, Row, too_many_rows
from ebbtide.exchange.spreadsheets.layout import Layout, best_sheet, find_layout, kind_for, upright
from ebbtide.exchange.spreadsheets.packed_columns import unpacked
from ebbtide.exchange.spreadsheets.rows import RowReader, shown
from ebbtide.exchange.spreadsheets.sheet_fields import Listed, fields_of
from ebbtide.forecast.progress import Watch
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.invariants import check_entity
from ebbtide.model.names import counted, exact, fold, listed, namesakes, some
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import blank_character

Fate = Literal["new", "updated", "unchanged", "problem", "skipped"]
NOUNS: dict[Kind, str] = {"characters": "character", "enemies": "enemy"}
_LIBERTIES_TOLD = 12
# A party's sheet is short and must be exact. In a longer one, as in a bestiary, one slip should not block the rest.
_LARGEST_PARTY = 20
_PLAYERS_ENEMY_COLUMNS = {("name",), ("vulnerabilities",)}


class Problem(Struct, frozen=True):
    """`row` is a row's number, or 0 for the sheet; `index` is a column's, or -1 for the row."""

    row: int
    index: int
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class RowPlan(Struct, frozen=True, gc=False):
    """By the index of the column, `was` holds what an update replaces, and `liberties` what a cell was read as.

    `odd` holds why a cell could not be read, where its words went to the notes instead.
    """

    row: Row
    fate: Fate
    entity: Listed | None = None
    was: dict[int, str] | None = None
    liberties: dict[int, str] | None = None
    odd: dict[int, str] | None = None


class TablePlan(Struct, frozen=True):
    """`top_rank` is the highest rank that the sheet asks for. `remarks` say what was left out or guessed."""

    source: str
    rows: tuple[RowPlan, ...]
    problems: tuple[Problem, ...]
    remarks: tuple[str, ...]
    top_rank: int
    _intake: Intake

    def count(self, fate: Fate) -> int:
        return sum(row.fate == fate for row in self.rows)

    def intake(self) -> Intake:
        """All or nothing: refuses if there is any problem."""
        if not self.problems:
            return self._intake
        first, rest = self.problems[0], self.problems[1:]
        more = "".join(f" Also {problem}" for problem in rest[:2])
        more += f" And {counted(len(rest) - 2, 'more problem')}." * (len(rest) > 2)
        raise Refusal(f"{self.source}{',' if first.row else ':'} {first}{more} Nothing was imported.")


class FirstReading(Struct, frozen=True):
    """`grid` is the `sheet` of `grids` that was chosen, turned on its side if need be."""

    grids: Sequence[Grid]
    sheet: int
    grid: Grid
    layout: Layout
    plan: TablePlan


def first_reading(state: State, grids: Sequence[Grid], kind: Kind | None, watch: Watch | None = None) -> FirstReading:
    """The likeliest sheet and columns, and a raised Tier if the ranks need one."""
    grids = [unpacked(grid) for grid in grids]
    turned = [upright(grid) for grid in grids]
    sheet = turned.index(grid := best_sheet(turned, kind))
    if len(grids) > 1:
        others = some([quoted(one.sheet) for one in turned if one is not grid])
        grid = replace(grid, notes=(*grid.notes, f"Read the sheet {quoted(grid.sheet)}, and not {others}."))
    layout = find_layout(state, grid, kind_for(grid, kind))
    return FirstReading(grids, sheet, grid, layout, plan_table(state, grid, layout, watch=watch))


def plan_sheets(state: State, grids: Sequence[Grid], kind: Kind) -> TablePlan:
    """Plan an import with nobody to ask."""
    reading = first_reading(state, grids, kind)
    if (other := reading.layout.kind) != kind:
        has = "stat blocks" if reading.grid.of_stat_blocks else "headings"
        raise Refusal(f"{reading.grid.source} has the {has} of {other}, not {kind}. Nothing was imported.")
    return reading.plan


def plan_table(
    state: State, grid: Grid, layout: Layout, raise_tier: bool = True, watch: Watch | None = None
) -> TablePlan:
    body = layout.body(grid)
    if len(body) > limits.IMPORT_ROWS:
        raise too_many_rows(grid.source)
    planner = _Planner(state, grid, layout, raise_tier)
    problems = list(planner.column_problems())
    rows = []
    for done, row in enumerate(body):
        if watch and not done % 100:
            watch(done / len(body))
        rows.append(RowPlan(row, "skipped") if problems else planner.plan(row))
    rows = planner.without_odd_columns(rows)
    if grid.doubt:
        problems.insert(0, Problem(0, -1, "", grid.doubt))
    plan = _whole_plan(planner, rows, problems + planner.problems, raise_tier)
    if not plan.problems:
        with suppress(Refusal):
            return replace(plan, _intake=plan.intake().tried_out())
    # Trying the move checks every row at once. Only if that fails is it worth finding which.
    rows = [planner.checked(row) for row in rows]
    return _whole_plan(planner, rows, problems + sorted(planner.problems, key=lambda one: one.row), raise_tier)


def _whole_plan(planner: "_Planner", rows: list[RowPlan], problems: list[Problem], raise_tier: bool) -> TablePlan:
    state, grid, layout = planner.state, planner.grid, planner.layout
    remarks = (*grid.notes, *planner.remarks(rows))
    notes = [
        f"{fate.title()}: {some(names)}."
        for fate in ("new", "updated", "unchanged")
        if (names := [row.entity.name for row in rows if row.entity and row.fate == fate])
    ]
    party, top_rank = None, planner.reader.top_rank
    if top_rank > state.party.tier:
        party = replace(state.party, tier=top_rank) if raise_tier else None
        notes.append(tier_note(top_rank, state.party.tier) if raise_tier else cap_note(state.party.tier))
    entities = tuple(row.entity for row in rows if row.entity and row.fate != "unchanged")
    title = f"Import {counted(len(entities), NOUNS[layout.kind], layout.kind)} from {grid.source}"
    known = {power.name for one in entities for power in one.powers}
    wanted = [power for power in grid.powers if power.name in known]
    read = [replace(power, id=key) for key, power in enumerate(wanted, planner.last_id + 1)]
    if read:
        remarks += (f"Read as new powers: {some([one.name for one in read])}.",)
    if added := powers_for(state, entities, read):
        remarks += (f"Added from the catalogue: {some([one.name for one in added])}.",)
    intake = Intake(state, title, (*entities, *read, *added), (*notes, *remarks), party)
    return TablePlan(grid.source, tuple(rows), tuple(problems), remarks, top_rank, intake)


class _Planner:
    def __init__(self, state: State, grid: Grid, layout: Layout, raise_tier: bool) -> None:
        self.state, self.grid, self.layout = state, grid, layout
        self.headings, self.body = layout.headings(grid), layout.body(grid)
        self.header = grid.rows[layout.header] if layout.header >= 0 else None
        placed = [(index, one) for index, one in enumerate(layout.columns) if one]
        self.columns = [(index, one) for index, one in placed if one is not LINE_OF_NOTES]
        self.labels = {at: self.headings[at] or grid.column_name(at) for at, one in placed if one is LINE_OF_NOTES}
        # Columns of a game that is off are stored, but not spoken of in that game's words.
        self.unplayed = [index for index, one in placed if not one.is_in(state)]
        self.forgiving = layout.kind == "enemies" or len(self.body) > _LARGEST_PARTY
        self.reader = RowReader(
            grid.offering_powers(state),
            self.columns,
            COLUMNS_OF[layout.kind],
            not raise_tier,
            grid.hides_errors,
            self.forgiving,
        )
        self.name_index = self.reader.index.get(("name",), -1)
        self.known: dict[str, Listed] = {exact(one.name): one for one in getattr(state, layout.kind).values()}
        self.blank: Listed = blank_character(state, "") if layout.kind == "characters" else Enemy(0, "")
        self.last_id = state.last_id
        self.seen: dict[str, int] = {}
        self.problems: list[Problem] = []
        # Words that are only kept do not tell who is somebody.
        read = replace(layout, columns=tuple(None if one is LINE_OF_NOTES else one for one in layout.columns))
        self.furniture = furniture(read, layout.heading_rows(grid), self.body, self.known)
        self.renamed: dict[int, str] = {}
        if self.forgiving and self.name_index >= 0:
            self._tell_apart()
        self.namesakes = namesakes(map(self.name_in, self.body), self.known)
        self.defaults = Defaults(state, layout.kind, self.blank)

    def _tell_apart(self) -> None:
        """Number each later row of one name, and leave out one that only repeats another or has no name."""
        rows = [(self.name_in(row), row) for row in self.body if row.number not in self.furniture]
        taken, seen, times = {name for name, _ in rows}, set(), Counter[str]()
        for name, row in rows:
            if not name:
                if len(rows) > _LARGEST_PARTY and 2 * len(taken) > len(rows):
                    self.furniture[row.number] = "nobody, since it has no name"
            elif row.cells in seen:
                self.furniture[row.number] = "a repeat"
            else:
                seen.add(row.cells)
                times[name] += 1
                while times[name] > 1 and row.number not in self.renamed:
                    if (numbered := f"{name[:190]} ({times[name]})") in taken:
                        times[name] += 1
                    else:
                        self.renamed[row.number] = numbered
                        taken.add(numbered)

    def place(self, number: int, index: int) -> str:
        """`row 4, Max Focus`."""
        heading = (self.headings[index][:40] or self.grid.column_name(index)) if index >= 0 else ""
        return ", ".join(filter(None, (self.grid.row_name(number) if number else "", heading)))

    def column_problems(self) -> Iterator[Problem]:
        number = self.header.number if self.header else 0
        if self.name_index < 0:
            found = some([quoted(heading) for heading in self.headings if heading], 5)
            yield Problem(0, -1, "", "there is no Name column." + f" The headings are {found}." * bool(found))
        for index, column in self.columns:
            if (other := self.reader.index[column.path]) != index and not column.joins:
                both = _both(self.grid.column_name(index), self.grid.column_name(other))
                yield Problem(number, index, self.place(number, index), f"{both} are both {column.title}. Keep one.")

    def name_in(self, row: Row) -> str:
        return self.renamed.get(row.number) or exact(one_line(row.cell(self.name_index))[: limits.NAME + 1])

    def plan(self, row: Row) -> RowPlan:
        if row.number in self.furniture:
            return RowPlan(row, "skipped")
        name = self.name_in(row)
        meant = self.namesakes[name]
        key = meant[0] if len(meant) == 1 else name
        before = self.known.get(key)
        base = before or replace(self.blank, id=self.last_id + 1, name="?")
        entity, causes = self.reader.read(row, base, new=before is None)
        if not fold(name):
            causes = {self.name_index: "the name is missing."} | {at: why for at, why in causes.items() if at >= 0}
        elif len(meant) > 1:
            causes[self.name_index] = f"{quoted(name)} could be {listed(meant[:5], 'or')}. Spell it as one of them."
        elif self.seen.setdefault(key, row.number) != row.number:
            causes[self.name_index] = f"{quoted(name)} is in row {self.seen[key]} too. Two rows cannot have one name."
        if self.header and len(row.cells) > self.header.width and not any(self.layout.columns[self.header.width :]):
            causes = {-1: "there are more cells than headings. Put quotation marks round text that holds a separator."}
        if causes or entity is None:
            self.problems += [
                Problem(row.number, index, self.place(row.number, index), cause)
                for index, cause in sorted(causes.items())
            ]
            return RowPlan(row, "problem")
        liberties, odd = self.reader.liberties, self.reader.odd
        if self.labels:
            entity = replace(entity, notes=self._with_lines(entity.notes, row))
        if row.number in self.renamed:
            liberties[self.name_index] = name
        if before is None:
            self.last_id += 1
            entity = replace(entity, name=name) if row.number in self.renamed else entity
            self.defaults.add(entity, self.reader.given, self.reader.with_dice)
            return RowPlan(row, "new", entity, None, liberties, odd)
        # The players' export has no Secrets column, and none of the secrets in its notes either.
        if isinstance(before, Character) and isinstance(entity, Character) and ("secrets",) not in self.reader.index:
            entity = sheet_with_our_secrets(self.state, before, entity)
        if isinstance(before, Enemy) and isinstance(entity, Enemy) and set(self.reader.index) == _PLAYERS_ENEMY_COLUMNS:
            entity = _with_unrevealed(before, entity)
        if entity == before:
            return RowPlan(row, "unchanged", entity, None, liberties, odd)
        return RowPlan(row, "updated", entity, dict(self.replaced(before, entity)), liberties, odd)

    def _with_lines(self, notes: str, row: Row) -> str:
        """Add a line for each cell that is only kept. It replaces the line that an earlier import gave its heading."""
        cells = [(label, cell) for at, label in self.labels.items() if (cell := row.cell(at)) and cell not in DASHES]
        lines = [f"{label}: {one_line(cell)}" for label, cell in cells]
        outdated = () if ("notes",) in self.reader.given else tuple(f"{label}: " for label, _ in cells)
        kept = [line for line in notes.split("\n") if line in lines or not line.startswith(outdated)] if notes else []
        return "\n".join((*kept, *(line for line in lines if line not in kept)))

    def without_odd_columns(self, rows: list[RowPlan]) -> list[RowPlan]:
        """Make problems of the odd cells in a column where most are odd, since it must mean something else."""
        counts = Counter(index for one in rows for index in one.odd or ())
        wrong = {at for at, odd in counts.items() if 2 * odd > sum(bool(one.row.cell(at)) for one in rows)}
        if not wrong or self.grid.of_stat_blocks:
            return rows
        problems = [
            Problem(one.row.number, index, self.place(one.row.number, index), cause)
            for one in rows
            for index, cause in (one.odd or {}).items()
            if index in wrong
        ]
        self.problems = sorted([*self.problems, *problems], key=lambda one: one.row)
        return [one if wrong.isdisjoint(one.odd or ()) else RowPlan(one.row, "problem") for one in rows]

    def checked(self, plan: RowPlan) -> RowPlan:
        try:
            if plan.entity:
                check_entity(plan.entity)
        except Refusal as refusal:
            self.problems.append(Problem(plan.row.number, -1, self.place(plan.row.number, -1), str(refusal)))
            return RowPlan(plan.row, "problem")
        return plan

    def replaced(self, before: Listed, after: Listed) -> Iterator[tuple[int, str]]:
        old, new, tier = fields_of(before), fields_of(after), max(self.state.party.tier, self.reader.top_rank)
        for index, column in self.columns:
            if (was := shown(old, column, tier)) != shown(new, column, tier):
                yield index, str(was)

    def remarks(self, rows: Sequence[RowPlan]) -> Iterator[str]:
        if self.grid.across:
            yield "The names run across the top, so the table was turned on its side."
        if self.layout.two_rows:
            yield "The headings were read from two rows."
        if self.body and not self.header:
            yield "There are no headings, so the first row was read as somebody."
        read = [note[5:-1] for at, note in self.layout.notes if note.startswith("Read ") and at not in self.unplayed]
        if read:
            yield f"Read {listed(read)}."
        if self.unplayed and not self.grid.of_stat_blocks:
            unused = [
                quoted(self.headings[at]) if self.headings[at] else self.grid.column_name(at) for at in self.unplayed
            ]
            yield f"Stored, but used only by a game that is off: {some(unused, 8)}."
        if noted := [quoted(label) for at, label in self.labels.items() if at not in dict(self.layout.notes)]:
            yield f"Kept in the notes, each after its heading: {some(noted, 40)}."
        yield from self.defaults.remarks()
        yield from idle_guards(self.state, [one.entity for one in rows if one.entity and one.fate != "unchanged"])
        if odd := [(one.row, index) for one in rows for index in one.odd or ()]:
            cells = [f"{quoted(row.cell(index))} ({self.place(row.number, index)})" for row, index in odd[:40]]
            more = [f"{len(odd) - 40:,} more"] if len(odd) > 40 else []
            yield f"Could not be read, so the words went to the notes: {listed([*cells, *more])}."
        if self.renamed:
            yield f"Numbered, since an earlier row has the name: {some([*self.renamed.values()])}."
        yield from (note for _, note in self.layout.notes if not note.startswith("Read "))
        if not self.body:
            yield "There are no rows under the headings."
        if self.grid.hides_errors and any(not one.row.cell(index) for one in rows for index, _ in self.columns):
            yield "Empty cells changed nothing, since in XLS they may be errors. To clear values, save it as XLSX."
        unknown = [index for index, column in enumerate(self.layout.columns) if not column]
        filled = {index for index in unknown if any(one.row.cell(index) for one in rows if one.fate != "skipped")}
        left = [
            quoted(heading) if heading else self.grid.column_name(index)
            for index, heading in enumerate(self.headings)
            if not self.layout.columns[index] and (heading or index in filled) and index not in dict(self.layout.notes)
        ]
        if left:
            yield f"Not imported: {'the unknown column' + 's' * (len(left) > 1)} {some(left, 40)}."
        alike = {fold(name): name for name in self.known}
        new = (name for name, meant in self.namesakes.items() if name and not meant)
        if pairs := [f"{name} beside {twin}" for name in new if (twin := alike.setdefault(fold(name), name)) != name]:
            yield f"Added as new, since the spelling differs: {some(pairs)}."
        added = {one.entity.name: one.row for one in rows if one.entity and one.fate == "new"}
        bare = [name for name, row in added.items() if len(row.cells) - row.cells.count("") == 1]
        if 0 < len(bare) < len(rows):
            yield f"Added with nothing but a name: {some(bare)}."
        for name in filter(LIKE_TOTALS.fullmatch, added):
            yield f"Took {quoted(name)} for a name, since none of its numbers adds up those above it."
        skipped = defaultdict(list)
        titles = self.grid.rows[: max(self.layout.header - self.layout.two_rows, 0)]
        for number, what in (dict.fromkeys((row.number for row in titles), "a title") | self.furniture).items():
            skipped[what].append(self.grid.row_name(number))
        yield from (f"Not imported: {_both(*names)}, taken for {what}." for what, names in skipped.items())
        taken = [(one.row, *liberty) for one in rows if one.liberties for liberty in one.liberties.items()]
        taken = [one for one in taken if one[1] != self.name_index and one[1] not in self.unplayed]
        for row, index, meant in taken[:_LIBERTIES_TOLD]:
            yield f"Read {quoted(row.cell(index))} as {meant} ({self.place(row.number, index)})."
        if len(taken) > _LIBERTIES_TOLD:
            yield f"And {counted(len(taken) - _LIBERTIES_TOLD, 'more cell')} read in such ways."


def _both(*places: str) -> str:
    """`rows 2 and 5`, from `row 2` and `row 5`."""
    return f"{places[0].split()[0]}{'s' * (len(places) > 1)} {some([place.split()[1] for place in places])}"


def _with_unrevealed(mine: Enemy, theirs: Enemy) -> Enemy:
    """Keep the vulnerabilities that the players' sheet leaves out, since they have not learnt them."""
    kept = (one for one in mine.vulnerabilities if one in theirs.vulnerabilities or one in mine.unrevealed)
    return replace(theirs, vulnerabilities=tuple(dict.fromkeys((*kept, *theirs.vulnerabilities))))
