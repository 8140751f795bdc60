"""What is remembered between launches: recent campaigns, the look, keys and the window's place."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from ebbtide.folders import data_folder

MOST_RECENT = 10
TEXT_SIZES = (90, 100, 110, 125, 150)


class Preferences:
    """A value that is missing or damaged reads as its default."""

    def __init__(self) -> None:
        self._settings = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else default

    def blob(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def forget(self, key: str) -> None:
        self._settings.remove(key)

    @property
    def theme(self) -> str:
        return self.text("theme", "system")

    @property
    def text_size(self) -> int:
        return next((size for size in TEXT_SIZES if str(size) == self.text("text_size")), 100)

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").split("\0") if line]

    def note_opened(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent if other != path)]
        self.keep("recent", "\0".join(map(str, paths[:MOST_RECENT])))
        self._settings.sync()
