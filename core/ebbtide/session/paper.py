"""The grid that takes an evening back from paper: what its cells would change, and keeping it until it is used."""

import re
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from ebbtide.campaign import Campaign
from ebbtide.flushing import replace_file
from ebbtide.folders import data_folder
from ebbtide.model.invariants import check_state
from ebbtide.model.names import some
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, call
from ebbtide.moves.paper import Cell, names_begun
from ebbtide.refusal import Refusal
from ebbtide.rules.common.paper import cell_name, cells_of
from ebbtide.rules.registry import registry_of

_LAST_NAME = re.compile(r"(?:^|[,;])\s*[+−-]?\s*(?:[0-9]+\s+)?([^,;]*)$")


class Typing(Struct, frozen=True):
    """What was typed in the cell of this `name`, and what the cell showed at the time."""

    text: str
    name: str
    over: str


class _Draft(Struct):
    """`revision` is the campaign's when the first cell was typed."""

    revision: int = 0
    cells: dict[str, Typing] = {}


class Reading(Struct, frozen=True):
    """What one cell would do, as lines of the log, or why it cannot."""

    lines: tuple[str, ...] = ()
    refusal: str = ""


class PaperGrid:
    """It starts with whatever was typed for this campaign and neither used nor cleared."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.refresh()
        try:
            self._draft = msgspec.json.decode(draft_path(campaign).read_bytes(), type=_Draft)
        except (OSError, msgspec.DecodeError):
            self._draft = _Draft()

    def refresh(self) -> None:
        """Take the cells from the campaign as it now is."""
        state = self._campaign.state
        self.cells = {cell.key: cell for cell in cells_of(state, registry_of(state).games)}

    @property
    def typed(self) -> dict[str, str]:
        return {key: self._draft.cells[key].text for key in self.cells if key in self._draft.cells}

    def name_of(self, cell: Cell) -> str:
        return cell_name(self._campaign.state, cell)

    def type(self, cell: Cell, text: str) -> None:
        if not self._draft.cells:
            self._draft.revision = self._campaign.revision
        if text.strip():
            self._draft.cells[cell.key] = Typing(text, self.name_of(cell), cell.shows(self._campaign.state))
        else:
            self._draft.cells.pop(cell.key, None)

    def readings(self) -> dict[str, Reading]:
        """Try each typed cell in turn. One that is refused is passed over, so that every fault shows at once."""
        state, found = self._campaign.state, {}
        games = registry_of(state).games
        for key, text in self.typed.items():
            table = MoveContext(state, games, Ask())
            try:
                self.cells[key].write(table, text.strip())
                check_state(table.state, state)
            except Refusal as refusal:
                found[key] = Reading(refusal=str(refusal))
            else:
                state, found[key] = table.state, Reading(tuple(map(str, table.lines)))
        return found

    def completions(self, cell: Cell, text: str) -> list[tuple[str, str]]:
        """Return each name that the end of a list could become, with the whole text that it makes."""
        if not (cell.names and (last := _LAST_NAME.search(text))):
            return []
        names = names_begun(last[1], cell.names(self._campaign.state))
        return [(name, text[: last.start(1)] + name) for name in names if name != last[1]]

    def changed_since(self) -> str:
        """Say what has happened to the campaign under what was typed, if anything has."""
        if not self._draft.cells or self._draft.revision == self._campaign.revision:
            return ""
        moved = []
        for key, typing in self._draft.cells.items():
            if key not in self.cells:
                moved.append(f"{typing.name} is gone, so '{typing.text}' is left out")
            elif (now := self.cells[key].shows(self._campaign.state)) != typing.over:
                moved.append(f"{typing.name} was {typing.over} and is now {now}")
        what = f": {some(moved, 4)}" if moved else ", but in none of the cells that you filled"
        return f"The campaign has changed since you began this{what}."

    def move(self) -> Call:
        return call("from paper", typed=self.typed)

    def clear(self) -> None:
        self._draft = _Draft()

    def keep(self) -> None:
        """Write what is typed beside the settings. An empty grid leaves no file."""
        path = draft_path(self._campaign)
        try:
            if self._draft.cells:
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, msgspec.json.encode(self._draft))
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"The grid cannot be kept in {path.parent}: {error.strerror}.") from None


def draft_path(campaign: Campaign) -> Path:
    return data_folder() / "From paper" / f"{sha256(campaign.identity.encode()).hexdigest()[:24]}.json"
