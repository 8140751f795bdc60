"""One stat block as it is gathered, whatever it was written in, and the rows that some of them make."""

import re
from collections.abc import Sequence

from msgspec import Struct

from ebbtide import limits
from ebbtide.exchange.spreadsheets.attack_words import Strike, attacks_a_round, best_bonus, strike_in, strikes_in
from ebbtide.exchange.spreadsheets.cells import Number
from ebbtide.exchange.spreadsheets.columns import COLUMNS_OF, Column, titled
from ebbtide.exchange.spreadsheets.grid import Grid, gathered, guarded
from ebbtide.exchange.spreadsheets.headings import meaning
from ebbtide.exchange.spreadsheets.lists import Names, Powers
from ebbtide.model.changes import plain
from ebbtide.model.enemy import ROLES
from ebbtide.model.names import some
from ebbtide.model.power import Known
from ebbtide.model.state import State

_OTHER_LABELS = {"melee": "Attack", "ranged": "Attack", "att": "Attack", "modifier": "Initiative"}
_NUMBER = re.compile(r"[+\-−–]?\d|d\d")
_BONUS = re.compile(r"[+\-−–]? ?\d+")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_SOME_ATTACKS = rf"({'|'.join(_NUMBERS)}|[1-8]) (?:[\w-]+ ){{0,3}}?attacks?\b"
_MAKES_ATTACKS = re.compile(rf"\bmakes? {_SOME_ATTACKS}(?:(?:,|,? and) {_SOME_ATTACKS})*", re.IGNORECASE)
_HIT_DICE = re.compile(r"\b(?:HD|Hit Dice):? (?:[^,;()\n]{1,12}\((\d+) ?hp\)|(\d+d\d+(?: ?[+-] ?\d+)?))", re.IGNORECASE)
# Where no die is named, hit dice are d8s.
_BARE_HIT_DICE = re.compile(r"\b(?:HD|Hit Dice):? ([1-9]\d?)([+-]\d\d?)?(?![\w/.-]\d|[\w/])")
_THAC0 = re.compile(r"\bTHAC[0O]:? (\d\d?)\b(?: ?\[([+\-−–]?\d+)\])?", re.IGNORECASE)
_FIRST = ("Name", "Role", "HP", "Armor", "Evasion", "Accuracy", "Initiative", "Actions")


def column_for(label: str) -> Column | None:
    """Return the column that a stat block's label means."""
    return meaning("enemies", _OTHER_LABELS.get(label.lower(), label)) if len(label) < 40 else None


def fits(column: Column, text: str) -> bool:
    """Say whether this can be the column's value. `Actions` over a list, or `Type: beast`, is something else."""
    if isinstance(column.form, Number):
        return bool(_NUMBER.match(text))
    if column.title == "Role":
        return text.lower() in ROLES
    is_list = isinstance(column.form, Names) and column.title != "Powers"
    return bool(text) and (is_list or column.title in ("Name", "Notes", "Attack", "Damage"))


class Ability(Struct, frozen=True):
    """Something that is no attack. One that `is_ours` was written by Ebbtide, and may have flavour `text`."""

    name: str
    sentence: str
    text: str = ""
    rank: int = 1
    is_ours: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.name}.", self.sentence, self.text)))


class Block:
    """`cells` are by the titles of our columns, and `labels` say what the stat block called each."""

    def __init__(self, name: str = "") -> None:
        self.cells: dict[str, str] = {"Name": name}
        self.labels: dict[str, str] = {}
        self.strikes: list[Strike] = []
        self.notes: list[str] = []
        self.abilities: list[Ability] = []
        self.powers: list[Known] = []
        self._attack_named = ""

    @property
    def can_fight(self) -> bool:
        """Whether it says enough to be a stat block."""
        return "HP" in self.cells or "Evasion" in self.cells

    def add_field(self, label: str, text: str) -> bool:
        """Take a labelled value, such as `Armor Class` and `12`. Returns False if its words should be kept too."""
        column = column_for(label)
        if not column or not fits(column, text):
            return False
        title = column.title
        if title in ("Attack", "Damage"):
            return self._add_attacks(title, text)
        if title == "Notes":
            self.notes.append(text)
        elif isinstance(column.form, Names) and title in self.cells:
            self.cells[title] += f"; {text}"
        elif self.cells.get(title):
            return False
        else:
            # `+2 (12)` is a bonus and what it gives without rolling.
            bonus = _BONUS.match(text) if title == "Initiative" and "d" not in text else None
            self.cells[title], self.labels[title] = bonus[0] if bonus else text, label
        return True

    def add_ability(self, name: str, sentence: str) -> None:
        """Take something that it can do. An attack's words go to the notes too, since it has no place for a rider."""
        if strike := strike_in(name, sentence):
            self.strikes.append(strike)
        elif name.lower().startswith("multiattack") and (found := _MAKES_ATTACKS.search(sentence)):
            counts = re.findall(_SOME_ATTACKS, found[0].lower())
            times = sum(int(one) if one.isdigit() else _NUMBERS.index(one) + 1 for one in counts)
            self.cells.setdefault("Actions", f"{times} attacks")
        else:
            self.add_other_ability(Ability(name, sentence))
            return
        self.notes.append(f"{name}. {sentence}")

    def add_other_ability(self, ability: Ability) -> None:
        """Keep an ability's words in the notes, until it is learnt as a power."""
        self.notes.append(str(ability))
        self.abilities.append(ability)

    def learn(self, ability: Ability, known: Known) -> None:
        self.notes.remove(str(ability))
        self.abilities.remove(ability)
        if all(one.name != known.name for one in self.powers):
            self.powers.append(known)

    def row(self) -> dict[str, str]:
        """Return its cells, by our columns' titles."""
        cells = dict(self.cells)
        if "HP" not in cells and (rolled := _HIT_DICE.search("\n".join(self.notes))):
            cells["HP"] = rolled[1] or rolled[2]
        if "HP" not in cells and (rolled := _BARE_HIT_DICE.search("\n".join(self.notes))):
            cells["HP"] = f"{rolled[1]}d8{rolled[2] or ''}"
        if (bonus := best_bonus(self.strikes)) is not None:
            cells.setdefault("Accuracy", f"{bonus:+}")
        if to_hit := _THAC0.search("\n".join(self.notes)):
            # The roll that hits Armor Class 0, which is 19 when it is counted upwards.
            cells.setdefault("Accuracy", to_hit[2] or f"{19 - int(to_hit[1]):+}")
        if (actions := attacks_a_round(self.strikes)) > 1:
            cells.setdefault("Actions", str(actions))
        for number, attack in enumerate(dict.fromkeys(one.attack for one in self.strikes), 1):
            values = {"Attack": attack.name, "Damage": attack.damage, "Damage Type": attack.damage_type}
            cells |= {numbered(title, number): value for title, value in values.items() if value}
        if self.powers:
            cells["Powers"] = Powers().show(plain(self.powers))
        if self.notes:
            cells["Notes"] = "\n".join(self.notes)
        return cells

    def _add_attacks(self, title: str, text: str) -> bool:
        """`Attack` may give a bonus, a name whose `Damage` follows, or whole attacks."""
        if title == "Attack" and re.fullmatch(r"[+\-−]\d+", text):
            self.cells.setdefault("Accuracy", text)
            return True
        words = f"{self._attack_named} {text}{' damage' * text.isdigit()}" if title == "Damage" else text
        strikes = strikes_in(words)
        self._attack_named = text if title == "Attack" and not strikes else ""
        self.strikes += strikes
        return False


def numbered(title: str, number: int) -> str:
    return title if number == 1 else f"{title} {number}"


def grid_of(source: str, blocks: Sequence[Block], state: State) -> Grid:
    """Return a row for each block, under our own headings."""
    rows = [block.row() for block in blocks[: limits.IMPORT_ROWS + 1]]
    titles = sorted(dict.fromkeys(title for row in rows for title in row), key=_place)
    records = [titles, *([guarded(row.get(title, "")) for title in titles] for row in rows)]
    return Grid(source, gathered(source, records), notes=tuple(_remarks(blocks, state)), of_stat_blocks=True)


def _place(title: str) -> tuple[int, ...]:
    """Figures come first, then each attack and drain, then lists, and the notes last."""
    column = meaning("enemies", title)
    assert column
    if column.record:
        return 1, column.record[0] == "drains", int(column.record[1]), column.path[-1] != "name"
    return (0, _FIRST.index(title)) if title in _FIRST else (2, title == "Notes", COLUMNS_OF["enemies"].index(column))


def _remarks(blocks: Sequence[Block], state: State) -> list[str]:
    def named(chosen: list[Block]) -> str:
        return f" ({some([one.cells['Name'][:40] for one in chosen], 3)})" if len(blocks) > 1 else ""

    evading, aiming = (blocks if titled("enemies", title).is_in(state) else () for title in ("Evasion", "Accuracy"))
    remarks = []
    if labels := {
        one.labels["Evasion"] for one in evading if one.labels.get("Evasion", "evasion").lower() != "evasion"
    }:
        remarks.append(f"Read '{min(labels)}' as Evasion.")
    if several := [one for one in blocks if one.cells.get("Actions", "").endswith(" attacks")]:
        remarks.append(f"Each attack of a Multiattack became an action of its own{named(several)}.")
    if any(_THAC0.search(line) for one in aiming if "Accuracy" not in one.cells for line in one.notes):
        remarks.append("Read THAC0 as the Accuracy, where no attack has a bonus of its own.")
    if counted := [one for one in blocks if "Actions" not in one.cells and attacks_a_round(one.strikes) > 1]:
        remarks.append(f"Each attack of a round became an action of its own{named(counted)}.")
    if uneven := [one for one in aiming if len({strike.bonus for strike in one.strikes} - {None}) > 1]:
        remarks.append(f"The attacks have different bonuses to hit, and the best became the Accuracy{named(uneven)}.")
    if kept := [*dict.fromkeys(ability.name[:40] for one in blocks for ability in one.abilities)]:
        remarks.append(f"Kept as text in the notes, for you to play by hand: {some(kept, 8)}.")
    return remarks
