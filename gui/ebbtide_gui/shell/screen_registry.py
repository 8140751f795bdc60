"""Every screen on the rail, in its order there. A new screen is one entry.

Each imports its screen when it is first shown, so that the launch loads only the one that it opens on.
"""

from collections.abc import Callable

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.workspace import Workspace

Build = Callable[[Controller], Workspace]
SCREENS: dict[str, Build] = {}
ICONS: dict[str, str] = {}


def _screen(name: str, icon: str) -> Callable[[Build], Build]:
    ICONS[name] = icon
    return lambda build: SCREENS.setdefault(name, build)


@_screen("Play", "sword-cross")
def _play(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.fight.workspace import FightWorkspace

    return FightWorkspace(controller)


@_screen("Roster", "account-group")
def _roster(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.roster.workspace import RosterWorkspace

    return RosterWorkspace(controller)


@_screen("Prep", "map-outline")
def _prep(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.prep.workspace import PrepWorkspace

    return PrepWorkspace(controller)


@_screen("Library", "creation")
def _library(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.library.workspace import LibraryWorkspace

    return LibraryWorkspace(controller)


@_screen("Story", "book-open-page-variant")
def _story(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.story.workspace import StoryWorkspace

    return StoryWorkspace(controller)


@_screen("Forge", "anvil")
def _forge(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.forge.workspace import ForgeWorkspace

    return ForgeWorkspace(controller)


@_screen("Dwindle", "dice-multiple")
def _dwindle(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.dwindle.workspace import DwindleWorkspace

    return DwindleWorkspace(controller)


@_screen("Log", "history")
def _log(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.log.workspace import LogWorkspace

    return LogWorkspace(controller)


@_screen("Rules", "scale-balance")
def _rules(controller: Controller) -> Workspace:
    from ebbtide_gui.screens.rules.workspace import RulesWorkspace

    return RulesWorkspace(controller)
