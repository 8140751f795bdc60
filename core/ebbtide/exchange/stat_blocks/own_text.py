"""Ebbtide's own stat block as text, which holds the cells of an export and so is read back whole.

Reef Crab
Role: Elite · HP: 14 · Armor: 1 · Evasion: 12 · Accuracy: 4 · Initiative: 0 · Actions: 1
Attack: Claw · Damage: 1d6+2 · Type: slashing
Power: Breaker · Does: One enemy. …
Notes: All the rest.
"""

import re
from collections import Counter
from collections.abc import Iterable

from ebbtide.exchange.spreadsheets.columns import EXPORTED, Column, titled
from ebbtide.exchange.spreadsheets.lists import Counts, Names, Powers
from ebbtide.exchange.spreadsheets.rows import power_called, shown
from ebbtide.exchange.stat_blocks.block import Ability, Block, numbered
from ebbtide.model.changes import plain
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import library_of
from ebbtide.model.power import Known
from ebbtide.model.power_words import power_in_words
from ebbtide.model.state import State
from ebbtide.model.visible import as_visible, visible_powers

_DOT, _DOES, _TEXT = " · ", " · Does: ", " · Text: "
_FIGURES = ("Role", "HP", "Armor", "Evasion", "Accuracy", "Initiative", "Actions")
_LISTS = [one.title for one in EXPORTED["enemies"] if isinstance(one.form, Names | Counts) and one.title != "Powers"]
# The columns of each kind of line, by the labels that it gives them.
_RECORDS = {
    first: {
        one.title.removeprefix(prefix): one
        for one in sorted(EXPORTED["enemies"], key=lambda one: one.title != first)
        if one.record[:1] == (field,)
    }
    for first, field, prefix in (("Attack", "attacks", "Damage "), ("Drain", "drains", "Drain "))
}
_START = re.compile(r"^(.+)\n\s*+(?=Role: \w+ · HP: \d)", re.MULTILINE)


def enemy_as_text(state: State, enemy: Enemy, *, whole: bool = True) -> str:
    """Write an enemy's stat block, secrets included. Unless it is `whole`, what only a game that is off uses is not."""
    fields, library = plain(enemy), library_of(state)

    def line(columns: Iterable[tuple[str, Column]]) -> str:
        cells = ((label, shown(fields, column, 0)) for label, column in columns if whole or column.is_in(state))
        return _DOT.join(f"{label}: {cell}" for label, cell in cells if cell != "")

    lines = [enemy.name, line((title, titled("enemies", title)) for title in _FIGURES)]
    for first, count in (("Attack", len(enemy.attacks)), ("Drain", len(enemy.drains))):
        for number in range(1, count + 1):
            lines.append(line((label, one.numbered(number)) for label, one in _RECORDS[first].items()))
    lines += [line([(title, titled("enemies", title))]) for title in _LISTS]
    for known in enemy.powers:
        power = library.power(known.name)
        if power and not whole:
            if not visible_powers(state, [(power, known.rank)]):
                continue
            power = as_visible(state, power)
        parts = ((_DOES, power_in_words(power)), (_TEXT, " ".join(power.text.split()))) if power else ()
        lines.append(f"Power: {Powers().show([plain(known)])}" + "".join(label + one for label, one in parts if one))
    return "\n".join(filter(None, (*lines, enemy.notes and f"Notes: {enemy.notes}")))


def own_blocks_in(text: str, state: State) -> list[Block]:
    """Read what `enemy_as_text` wrote, once or several times over. A line that was added by hand goes to the notes."""
    _, *parts = _START.split(text)
    here = {one.name: one for one in state.enemies.values()}
    blocks = [_block(name.strip(), rest, state) for name, rest in zip(parts[::2], parts[1::2], strict=True)]
    for block in blocks:
        # Whatever the text does not give is emptied, so that an enemy of this name ends up just as it is written.
        before = here.get(block.cells["Name"], Enemy(0, ""))
        titles = [*_LISTS, "Powers", "Notes"] if before.id else []
        for first, count in (("Attack", max(1, len(before.attacks))), ("Drain", len(before.drains))):
            titles += [numbered(one.title, at + 1) for one in _RECORDS[first].values() for at in range(count)]
        block.cells = dict.fromkeys(titles, "") | block.cells
    return blocks


def _block(name: str, text: str, state: State) -> Block:
    block, counts = Block(name), Counter[str]()
    head, _, notes = text.partition("\nNotes: ")
    for line in filter(None, map(str.strip, head.split("\n"))):
        label, _, value = line.partition(": ")
        first = "Attack" if label == "Damage" else label
        if label == "Role":
            block.cells |= _cells(line, _FIGURES)
        elif first in _RECORDS and counts[first] < 100:
            counts[first] += 1
            cells = _cells(line, _RECORDS[first])
            block.cells |= {numbered(_RECORDS[first][key].title, counts[first]): cell for key, cell in cells.items()}
        elif label in _LISTS:
            block.cells[label] = value
        elif label == "Power":
            _add_power(block, value, state)
        else:
            block.notes.append(line)
    block.notes[:0] = [notes.strip()] if notes.strip() else []
    return block


def _add_power(block: Block, line: str, state: State) -> None:
    """A power that the campaign or the catalogue has is meant by its name."""
    line, _, text = line.partition(_TEXT)
    cell, _, sentence = line.partition(_DOES)
    for known in Powers().read(cell, state.rules)[:1]:
        if called := power_called(state)(known["name"]):
            block.powers.append(Known(called, known["rank"]))
        else:
            block.add_other_ability(Ability(known["name"], sentence, text, known["rank"], is_ours=True))


def _cells(line: str, labels: Iterable[str]) -> dict[str, str]:
    _, *parts = re.split(rf"(?:^|{_DOT})({'|'.join(labels)}): ", line)
    return dict(zip(parts[::2], parts[1::2], strict=True))
