"""Which key makes which move. The registry gives each its first key, and the GM may change it."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtGui import QKeySequence

from ebbtide import Refusal
from ebbtide.model.state import State
from ebbtide.moves.move import Move
from ebbtide_gui.services.preferences import Preferences

# The keys of a combatant's first, second… power. Nearly every letter is a move's.
POWER_KEYS = {number: f"F{number + 1}" for number in range(1, 9)}


def power_key(number: int) -> str:
    """Its name among the keys."""
    return f"power {number}"


# What the screen does with these differs from the bare move, or is no move at all.
_OWN = {
    "loot": ("End and loot", "L"),
    "short rest": ("Rest", "Shift+R"),
    "clock": ("New clock or challenge", "Shift+L"),
    "tick": ("Tick a clock", "Shift+T"),
    "view": ("Change the view", "Shift+V"),
    "undo": ("Undo", "U"),
    "redo": ("Redo", "Shift+U"),
    **{power_key(number): (f"Cast power {number}", key) for number, key in POWER_KEYS.items()},
}
_FIXED = {*"0123456789", "Esc", "Return", "Enter", "Tab", "Up", "Down", "Backspace", "F1"}
_MENU_MODIFIERS = ("Ctrl+", "Alt+", "Meta+")


def character_keys(state: State) -> dict[int, str]:
    """The digit that selects each character. It stays theirs while anyone leaves or joins the fight."""
    return {character.id: digit for character, digit in zip(state.present, "12345678", strict=False)}


class Keys:
    def __init__(self) -> None:
        self.titles: dict[str, str] = {}
        self.defaults: dict[str, str] = {}
        self.bound: dict[str, str] = {}

    def load(self, offered: Iterable[Move]) -> None:
        moves = {move.name: (move.title, move.key) for move in offered if move.typed and (move.actor or move.key)}
        self.titles = {name: title for name, (title, _) in (moves | _OWN).items()}
        self.defaults = {name: key for name, (_, key) in (moves | _OWN).items()}
        preferences = Preferences()
        chosen = {
            name: key for name in self.titles if (key := preferences.text(_setting(name), "default")) != "default"
        }
        # A default gives way to a key that was chosen while its game was off.
        self.bound = {
            name: chosen.get(name, "" if key in chosen.values() else key) for name, key in self.defaults.items()
        }

    def shown(self, name: str) -> str:
        return _native(self.bound.get(name, ""))

    def rebind(self, name: str, key: str) -> None:
        """An empty key leaves the move without one."""
        if key in _FIXED or any(modifier in key for modifier in _MENU_MODIFIERS):
            raise Refusal(
                f"{key} is kept for selecting and for the menus. Use a letter or a sign, with or without Shift."
            )
        if holder := next((other for other, its in self.bound.items() if key and its == key and other != name), ""):
            raise Refusal(f"{key} is the key for {self.titles[holder]}. Clear or change that one first.")
        self.bound[name] = key
        Preferences().keep(_setting(name), key)

    def reset(self) -> None:
        Preferences().forget("keys")
        self.bound = dict(self.defaults)


@cache
def _native(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def _setting(name: str) -> str:
    return f"keys/{name.replace('/', '_')}"
