"""Where a heading can mean two things, or nothing, the cells under it decide. Each guess is said."""

import re
from collections.abc import Sequence

from ebbtide.exchange.spreadsheets.attack_words import strikes_in
from ebbtide.exchange.spreadsheets.cells import DASHES, Choice, Dice, Remarks, quoted
from ebbtide.exchange.spreadsheets.columns import (
    ATTACKS_IN_WORDS,
    COLUMNS_OF,
    DAMAGE_TAKEN,
    LINE_OF_NOTES,
    Column,
    Kind,
    titled,
)
from ebbtide.exchange.spreadsheets.headings import (
    SAYS_CURRENT,
    bare_points,
    heading_key,
    in_context,
    meaning,
    says_most,
)
from ebbtide.exchange.spreadsheets.lists import Powers
from ebbtide.exchange.spreadsheets.loose_cells import name_and_dice, says_nothing
from ebbtide.exchange.spreadsheets.rows import power_called, read_cell
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

_RANK = re.compile(r"[0-9.,+]+|1?[dD][0-9]+|[-–—]|spent|none", re.IGNORECASE)
_HAS_DICE = re.compile(r"\d ?[dw-] ?\d|\bd\d", re.IGNORECASE)
# Titles of ours that other sheets use for prose: what a monster does, a suit of armor, a list of skills.
_EVERYDAY_WORDS = ("Actions", "Role", "Armor", "Skills", "Stats", "Powers", "Purse", "Loot", "Healing", "Debt")
_HOW_MANY = re.compile(r"\b(each|qty|quantity|count|number|amount|how many)\b", re.IGNORECASE)
_COUNTS_ATTACKS, _FEW = re.compile(r"#|.*(#|s)$", re.IGNORECASE), re.compile("[1-8]([.,]0+)?")
_LONGEST_NAME = 60
# It has a letter, and is neither dice nor a sentence.
_NAME = re.compile(r"(?!\d*d\d)(?=.*[^\W\d_])(?!(\S+ ){3,}\S+[.!?]$)[^{}<>=;]*")
_A_DIE = re.compile(r"(\b|\d)[dDwW]\d")
_NOT_ATTACKS = re.compile(r"h(it)?.?(p|d)|treasure|loot|appear|number", re.IGNORECASE)


class Guesses:
    """`cells` holds some filled cells of each column, and `places` what the file calls each."""

    def __init__(
        self, state: State, kind: Kind, headings: Sequence[str], cells: Sequence[list[str]], places: Sequence[str]
    ) -> None:
        self.state, self.kind, self.headings, self.cells = state, kind, in_context(headings), cells
        self.names = [quoted(heading) if heading else place for heading, place in zip(headings, places, strict=True)]
        self.columns = [meaning(kind, heading) for heading in self.headings]
        self.notes: dict[int, str] = {}
        self.power_called = power_called(state)
        if kind == "characters":
            self._tell_ranks()
        self._take_bare_points_for_hp()
        self._tell_one_from_many()
        self._tell_now_from_most()
        self._tell_what_attack_means()
        self._tell_damage_from_wounds()
        self._leave_out_the_doubtful()
        self._leave_out_rare_damage()
        self._prefer_own_titles()
        self._find_attacks_in_words()
        self._find_the_names()
        self._tell_other_words()
        for index, column in enumerate(self.columns):
            if not column and self._is_kept_unread(index):
                self.columns[index] = LINE_OF_NOTES

    def _is_kept_unread(self, index: int) -> bool:
        """Whatever else a sheet says of an enemy goes to its notes, as the rest of a stat block does."""
        return self.kind == "enemies" and bool(self.headings[index])

    def _where(self, column: Column) -> list[int]:
        return [index for index, one in enumerate(self.columns) if one and one.path == column.path]

    def _take(self, index: int, column: Column | None, why: str = "") -> None:
        self.columns[index] = column
        name = self.names[index]
        unread = f"Kept {name} in the notes" if self._is_kept_unread(index) else f"Left out {name}"
        self.notes[index] = f"Read {name} as {column.title}." if column else f"{unread}: {why}."

    def _tell_ranks(self) -> None:
        """Plain `Class` and `Armor` each mean two things."""
        for index, heading in enumerate(self.headings):
            if (key := heading_key(heading)) in ("class", "armor") and (cells := self.cells[index]):
                rank, other = titled(self.kind, f"{key.title()} Rank"), self.columns[index]
                is_free = key == "class" or not (other and other.is_in(self.state))
                holds_dice = any("d" in cell.lower() for cell in cells)
                if not self._where(rank) and all(map(_RANK.fullmatch, cells)) and (is_free or holds_dice):
                    self.columns[index] = rank

    def _take_bare_points_for_hp(self) -> None:
        if self.kind == "characters" and not any(one and one.path[-1] in ("hp", "max_hp") for one in self.columns):
            for index, heading in enumerate(self.headings):
                if (title := bare_points(heading)) and not self._where(column := titled(self.kind, title)):
                    self._take(index, column)
        elif self.kind == "characters" and not self._where(most := titled(self.kind, "Max HP")):
            for index, heading in enumerate(self.headings[:-1]):
                if bare_points(heading) == most.title and index + 1 in self._where(titled(self.kind, "HP")):
                    self._take(index, most)

    def _tell_one_from_many(self) -> None:
        """Beside the HP of one, `Total HP` is that of them all where the sheet says how many there are."""
        rivals = self._where(titled(self.kind, "HP")) if self.kind == "enemies" else []
        totals = [index for index in rivals if "total" in heading_key(self.headings[index])]
        if len(rivals) > len(totals) and any(map(_HOW_MANY.search, self.headings)):
            for index in totals:
                self._take(index, None, "it seems to be that of a whole group")

    def _tell_what_attack_means(self) -> None:
        """Sheets put a name under `Attack`, or a bonus, or dice, or how many there are."""
        for index, heading in enumerate(self.headings):
            key, cells = heading_key(heading), [cell for cell in self.cells[index] if cell not in DASHES]
            if key not in ("attack", "attacks", "weapons") or not cells:
                continue
            if key == "attack" and all(re.fullmatch(r"[+-]\d+|0", cell) for cell in cells):
                meant = titled(self.kind, "Accuracy")
            elif self.kind == "enemies" and _COUNTS_ATTACKS.match(heading) and all(map(_FEW.fullmatch, cells)):
                meant = titled(self.kind, "Actions")
            elif all(_HAS_DICE.match(cell) for cell in cells):
                meant = titled(self.kind, "Damage")
            elif self._is_own_title(index) or all(map(_is_one_attack, cells)):
                continue
            else:
                self._take(index, None, "its cells do not each name one attack")
                continue
            if not self._where(meant):
                self._take(index, meant)
            elif not self._is_own_title(index):
                self.columns[index] = None

    def _tell_now_from_most(self) -> None:
        """Beside `Current HP`, plain `HP` is the maximum. An enemy keeps only that."""
        for column in COLUMNS_OF[self.kind]:
            rivals = self._where(column)
            current = [index for index in rivals if SAYS_CURRENT.search(self.headings[index])]
            most = next((one for one in COLUMNS_OF[self.kind] if one.path == column.most), None)
            if len(rivals) == 2 and len(current) == 1 and most and not self._where(most):
                self._take(next(index for index in rivals if index not in current), most)
            elif len(rivals) == 2 and (self.kind, column.title) == ("enemies", "HP"):
                lesser = current or [index for index in rivals if not says_most(self.headings[index])]
                if len(lesser) == 1:
                    self._take(lesser[0], None, "the bestiary keeps only full HP")

    def _tell_damage_from_wounds(self) -> None:
        """Where a weapon's dice stand elsewhere, plain numbers under `Damage` are what has been taken."""
        rivals = self._where(titled(self.kind, "Damage"))
        weapons = self._where(titled(self.kind, "Weapon" if self.kind == "characters" else "Attack"))
        with_dice = [index for index in (*rivals, *weapons) if any(map(_HAS_DICE.search, self.cells[index]))]
        if with_dice and (len(rivals) > 1 or all(self._names_its_dice(index) for index in with_dice)):
            for index in rivals:
                if index not in with_dice and heading_key(self.headings[index]) in ("damage", "dmg"):
                    self._take(index, DAMAGE_TAKEN if self.kind == "characters" else None, "it holds no dice")
        hp = [self._where(titled(self.kind, title)) for title in ("HP", "Max HP")] if self._where(DAMAGE_TAKEN) else []
        if hp and len(hp[0] + hp[1]) != 1:
            for index in self._where(DAMAGE_TAKEN):
                self._take(index, None, "HP is not worked out from it, unless there is just one column for HP")

    def _names_its_dice(self, index: int) -> bool:
        column = self.columns[index]
        try:
            return not (column and isinstance(column.form, Dice)) and all(map(name_and_dice, self.cells[index]))
        except Refusal:
            return False

    def _leave_out_the_doubtful(self) -> None:
        for index, column in enumerate(self.columns):
            cells = [cell for cell in self.cells[index] if cell not in DASHES and not says_nothing(cell)]
            if not column or not cells or column.path in (("name",), ("hp",), ("max_hp",)):
                continue
            if column.title in _EVERYDAY_WORDS or not (self._is_own_title(index) or column.title.endswith(" Rank")):
                misfits = [cell for cell in cells if not self._fits(column, cell)]
                # A slip in a number is a problem to mend, and no sign that the column is something else.
                is_a_guess = isinstance(column.form, Choice) and not self._is_own_title(index)
                if (is_a_guess or 2 * len(misfits) > len(cells)) and any(
                    re.search(r"[^\W\d_]{3}", cell) for cell in misfits
                ):
                    self._take(
                        index, None, f"cells such as {quoted(misfits[0])} are not what Ebbtide calls {column.title}"
                    )

    def _leave_out_rare_damage(self) -> None:
        """Under another word for Damage, a number in a few rows of many is something else, such as a book's page."""
        rows = max(map(len, self.cells), default=0)
        for index in self._where(titled(self.kind, "Damage")):
            cells = self.cells[index]
            if not self._is_own_title(index) and 10 * len(cells) < rows - 10 and all(map(str.isdigit, cells)):
                self._take(index, None, "it holds no dice, and is empty in nearly every row")

    def _fits(self, column: Column, cell: str) -> bool:
        try:
            value, _ = read_cell(column, cell, self.state.rules)
        except Refusal:
            return False
        return not isinstance(column.form, Powers) or any(self.power_called(one["name"]) for one in value)

    def _is_own_title(self, index: int) -> bool:
        column = self.columns[index]
        return column is not None and sorted(heading_key(column.title)) == sorted(heading_key(self.headings[index]))

    def _prefer_own_titles(self) -> None:
        """A column's own title wins over another word for it, and else the first does. Some can be joined instead."""
        own = {index for index in range(len(self.columns)) if self._is_own_title(index)}
        taken = {column.path for index, column in enumerate(self.columns) if column and index in own}
        for index, column in enumerate(self.columns):
            if column and index not in own and not column.joins:
                self.columns[index] = None if column.path in taken else column
                taken.add(column.path)

    def _find_attacks_in_words(self) -> None:
        """With no column for damage, an enemy's attacks are where most cells name some, with their dice."""
        if self.kind != "enemies" or any(one and one.record[:1] == ("attacks",) for one in self.columns):
            return
        armed = {
            index: sum(any(one.attack.name for one in strikes_in(cell)) for cell in cells if _A_DIE.search(cell))
            for index, cells in enumerate(self.cells)
            if self._is_prose(index) and not _NOT_ATTACKS.search(self.headings[index])
        }
        best = max(armed, key=lambda index: (armed[index], not self.columns[index]), default=None)
        if best is not None and 2 * armed[best] > max(map(len, self.cells)) and not self._where(ATTACKS_IN_WORDS):
            self._take(best, ATTACKS_IN_WORDS)

    def _is_prose(self, index: int) -> bool:
        """Whether it is unknown, or only bound for the notes, where the words of attacks go too."""
        column = self.columns[index]
        return not column or (isinstance(column.form, Remarks) and not self._is_own_title(index))

    def _find_the_names(self) -> None:
        """With no heading for them, they are the first column of short words that differ, left of the numbers."""
        name = titled(self.kind, "Name")
        if self._where(name):
            return
        free = [index for index, column in enumerate(self.columns) if not column and self._holds_names(index)]
        numbers = [index for index, cells in enumerate(self.cells) if self.columns[index] and cells[:1] < [":"]]
        called = [index for index in free if re.search("nam|nom|imi|naz|имя", self.headings[index], re.IGNORECASE)]
        leading = [index for index in free if not numbers or index < numbers[0]]
        players = self._where(titled(self.kind, "Player")) if self.kind == "characters" else []
        if found := called or leading or players or free:
            self._take(max(found, key=lambda index: len(set(self.cells[index]))), name)

    def _holds_names(self, index: int) -> bool:
        cells = self.cells[index]
        names = {cell for cell in cells if len(cell) <= _LONGEST_NAME and _NAME.fullmatch(cell)}
        # With no other column to go by, this may be a page of prose, some of whose lines are short.
        has_sentences = 10 * sum(len(cell) > _LONGEST_NAME or cell.endswith(".") for cell in cells) > len(cells)
        return 2 * len(names) > len(cells) and (any(self.columns) or not has_sentences)

    def _tell_other_words(self) -> None:
        """Say how each heading that is not our own was read."""
        for index, column in enumerate(self.columns):
            is_plain = not column or column.path[0] in ("name", "stats") or self._is_own_title(index)
            if not is_plain and index not in self.notes:
                self._take(index, column)


def _is_one_attack(cell: str) -> bool:
    try:
        return bool(name_and_dice(cell)) or (len(cell) <= _LONGEST_NAME and not re.search(r"[\d|;]", cell))
    except Refusal:
        return False
