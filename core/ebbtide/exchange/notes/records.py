"""What each export wrote, remembered beside the settings.

An export only reads its campaign, and puts nothing but the story into its folder, so the record can be in neither.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from ebbtide.exchange.disk import write_bytes
from ebbtide.exchange.notes.folder import digest_of, place_of
from ebbtide.folders import data_folder


class Synced(Struct, frozen=True):
    """A file as it was when it last agreed with the note or attachment `id`. `ours` says that an export made it."""

    id: int
    digest: str
    text: str | None = None
    ours: bool = False


class Record(Struct, frozen=True):
    """The last export to the folder at `place`. `pending` has the files that it may not have lived to write.

    `stamp` tells this export from every other, and `played` is when the campaign had made its last move.
    """

    place: str
    players: bool
    stamp: str
    played: int
    files: dict[str, Synced]
    pending: dict[str, Synced] = {}


class Records(Struct, frozen=True):
    """The records of the campaign with this `identity`, which is at `path` and made its last move at `played`."""

    identity: str
    path: Path
    played: int

    def of(self, place: str) -> Record | None:
        return _read(self._file(place))

    def all(self) -> list[Record]:
        return [record for file in sorted(self._file("").parent.glob("*.json")) if (record := _read(file))]

    def save(self, record: Record) -> None:
        mark, file = _players_mark(record.place), self._file(record.place)
        for folder in (mark.parent, file.parent):
            folder.mkdir(parents=True, exist_ok=True)
        write_bytes(file, msgspec.json.encode(record))
        if record.players:
            mark.touch()
        else:
            mark.unlink(missing_ok=True)

    def forget(self, place: str) -> None:
        self._file(place).unlink(missing_ok=True)
        _players_mark(place).unlink(missing_ok=True)

    def of_release_1_1(self, root: Path) -> dict[str, str]:
        """The digest of each file that release 1.1 wrote there. It did not record whom they were for."""
        name = digest_of(os.fsencode(f"{self.path.resolve()}\n{os.path.realpath(root)}"))[:32]
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode((data_folder() / "exports" / name).read_bytes(), type=dict[str, str])
        return {}

    def _file(self, place: str) -> Path:
        return data_folder() / "exports" / _short(self.identity) / f"{_short(place)}.json"


def is_for_players(folder: Path) -> bool:
    """Whether any campaign has exported to this folder for its players."""
    return _players_mark(place_of(folder)).exists() and folder.is_dir()


def _players_mark(place: str) -> Path:
    return data_folder() / "exports" / "players" / _short(place)


def _short(text: str) -> str:
    return digest_of(text.encode())[:32]


def _read(file: Path) -> Record | None:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode(file.read_bytes(), type=Record)
    return None
