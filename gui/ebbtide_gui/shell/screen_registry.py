"""Every screen on the rail, in its order there. A new screen is one entry.

Each imports its screen when it is first wanted, so that the launch loads only the one that it opens on.
"""

from collections.abc import Callable

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.workspace import Workspace

Build = Callable[[Controller], Workspace]
Load = Callable[[], Build]
SCREENS: dict[str, Load] = {}
ICONS: dict[str, str] = {}


def _screen(name: str, icon: str) -> Callable[[Load], Load]:
    ICONS[name] = icon
    return lambda load: SCREENS.setdefault(name, load)


@_screen("Play", "sword-cross")
def _play() -> Build:
    from ebbtide_gui.screens.fight.workspace import FightWorkspace

    return FightWorkspace


@_screen("Roster", "account-group")
def _roster() -> Build:
    from ebbtide_gui.screens.roster.workspace import RosterWorkspace

    return RosterWorkspace


@_screen("Prep", "map-outline")
def _prep() -> Build:
    from ebbtide_gui.screens.prep.workspace import PrepWorkspace

    return PrepWorkspace


@_screen("Library", "creation")
def _library() -> Build:
    from ebbtide_gui.screens.library.workspace import LibraryWorkspace

    return LibraryWorkspace


@_screen("Story", "book-open-page-variant")
def _story() -> Build:
    from ebbtide_gui.screens.story.workspace import StoryWorkspace

    return StoryWorkspace


@_screen("Forge", "anvil")
def _forge() -> Build:
    from ebbtide_gui.screens.forge.workspace import ForgeWorkspace

    return ForgeWorkspace


@_screen("Dwindle", "dice-multiple")
def _dwindle() -> Build:
    from ebbtide_gui.screens.dwindle.workspace import DwindleWorkspace

    return DwindleWorkspace


@_screen("Log", "history")
def _log() -> Build:
    from ebbtide_gui.screens.log.workspace import LogWorkspace

    return LogWorkspace


@_screen("Rules", "scale-balance")
def _rules() -> Build:
    from ebbtide_gui.screens.rules.workspace import RulesWorkspace

    return RulesWorkspace
