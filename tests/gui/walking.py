"""Going everywhere in the window. Screens come from the rail, tabs from the screens, and dialogs from the menus."""

import importlib
import pkgutil

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QDialog, QTabBar

import ebbtide_gui
from ebbtide import Refusal
from ebbtide.model.power import Power
from ebbtide.moves.move import call
from ebbtide.session.transfer import create_sample
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.clock import ClockDialog
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.items.picker import ItemPicker
from ebbtide_gui.dialogs.level_up import LevelUpDialog
from ebbtide_gui.dialogs.library.catalogue import CatalogueDialog
from ebbtide_gui.dialogs.library.editing import EntryDialog
from ebbtide_gui.dialogs.map_editing import MapDialog
from ebbtide_gui.dialogs.phones.waiting import SeatPromptDialog
from ebbtide_gui.dialogs.recovery.open_failed_dialog import OpenFailedDialog
from ebbtide_gui.dialogs.split_party import SplitPartyDialog
from ebbtide_gui.dialogs.unexpected_error import UnexpectedDialog
from ebbtide_gui.screens.dwindle.debt_editor import DebtDialog
from ebbtide_gui.screens.log.correct import CorrectDialog
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.outline import Outline
from tests.gui.fighting import do
from tests.gui.inspecting import finish_work, settle

SIZES = ((1000, 600), (1366, 768), (1920, 1080))
SURNAME = "Wavecaller of the Ninth Drowned Tower"


def crowded_state(folder):
    """The sample's, with all eight present and every name longer."""
    with create_sample(folder / "Sample.ebbtide") as sample:
        state = sample.state

    def longer(things, **more):
        return {key: replace(one, name=f"{one.name} {SURNAME}", **more) for key, one in things.items()}

    assert len(state.characters) == 8
    powers = repr(state.powers)
    return replace(
        state,
        party=replace(state.party, name=f"{state.party.name} and the {SURNAME}"),
        characters=longer(state.characters, attendance="present"),
        # A power summons its enemy by name.
        enemies=state.enemies | longer({key: one for key, one in state.enemies.items() if one.name not in powers}),
        encounters=longer(state.encounters),
    )


def kinds_of_dialog():
    """Every class of dialog in the program, but for the private ones, which are a progress bar and pass by."""
    for module in pkgutil.walk_packages(ebbtide_gui.__path__, "ebbtide_gui."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    kinds = [Dialog]
    for kind in kinds:
        kinds += [one for one in kind.__subclasses__() if one.__module__.startswith("ebbtide_gui")]
    return {kind for kind in kinds if not kind.__name__.startswith("_")}


def places(window, folder, sizes=SIZES):
    """Give each place's name, its widget, and the size of the window, while it is there to be looked at."""
    controller, view = window.controller, window.view
    ana, bo = (f'"{one.name}"' for one in controller.state.present[:2])
    do(window, "start Undertow", f"{ana} damage 3", "end")
    do(window, f"clock {SURNAME} 6 each round starts Undertow", f"challenge Climb {SURNAME} 4 before 3")
    window.begin_guide("")
    for screen in view.rail:
        yield from _at_each_size(window, window.go(screen), screen, sizes)
    for name, opener in [*in_the_menus(window), *_elsewhere(window, folder)]:
        window.go("Play")
        yield from opened(window, name, opener, sizes)

    do(window, "start Undertow", f"{bo} damage 9", f"{bo} prone", f"{bo} aim", f"{ana} shield")
    controller.select((controller.state.present[1].id,))
    yield from _at_each_size(window, window.go("Play"), "A fight", sizes)
    yield from opened(window, "From here", lambda: openers.live_forecast(controller, window), sizes)
    yield from opened(window, "The map", lambda: MapDialog(controller, window, 1).open(), sizes)
    for screen, move in (("Play", "attack"), ("Play", "damage"), ("Log", "damage")):
        window.go(screen)
        yield from opened(window, f"{screen}: {move}", lambda move=move: controller.play(call(move)), sizes)
    do(window, "end")


def _at_each_size(window, root, name, sizes):
    for size in sizes:
        window.resize(*size)
        window.view.notice.hide()
        yield from ((tab, root, size) for tab in tabs_of(root, name))


def opened(window, name, opener, sizes):
    """A prompt follows its window. A dialog is opened again in a larger one only if it wanted more room."""
    for size in sizes:
        window.resize(*size)
        settle()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Dialog, "exec", Dialog.open)
            for asking in (one for one in dir(files) if one.startswith("ask_")):
                patch.setattr(files, asking, lambda *arguments: None)
            opener()
        window.view.notice.hide()
        dialog = next((one for one in window.findChildren(QDialog) if one.isVisible()), None)
        if dialog is None:
            if window.controller.pending:
                yield from ((name, window.view.prompt, size) for size in _resized(window, sizes))
                window.controller.cancel()
            return
        dialog.activateWindow()
        yield from ((tab, dialog, size) for tab in tabs_of(dialog, name))
        had_room = dialog.width() < size[0] - 60 and dialog.height() < size[1] - 60
        dialog.reject()
        window.activateWindow()
        if had_room:
            return


def _resized(window, sizes):
    for size in sizes:
        window.resize(*size)
        settle()
        yield size


def tabs_of(root, name, outer=()):
    """Turn to each tab that can be seen, and to each within it, and give its name."""
    finish_work(root)
    bars = [one for one in root.findChildren(QTabBar) if one.isVisible() and one not in outer]
    if not bars:
        topics = [one for one in root.findChildren(Outline) if one.isVisible() and one.accessibleName() == "Topics"]
        # The topics of the house rules are tabs in all but looks. There are many, so only where there is least room.
        for at, topic in enumerate(topics[0].items.rows if topics and root.window().width() == SIZES[0][0] else ()):
            topics[0].setCurrentIndex(topics[0].items.index(at))
            settle()
            yield f"{name} › {topic.name}"
        yield name
        return
    bar = min(bars, key=lambda one: one.mapTo(root, one.rect().topLeft()).y())
    for index in filter(bar.isTabVisible, range(bar.count())):
        bar.setCurrentIndex(index)
        yield from tabs_of(root, f"{name} › {bar.tabText(index)}", (*outer, bar))
    bar.setCurrentIndex(0)


def in_the_menus(window, menu=None):
    """Whatever has three dots, since it asks for more."""
    if menu:
        menu.aboutToShow.emit()
    for action in (one for one in (menu or window.menuBar()).actions() if one.isVisible()):
        if action.menu():
            yield from in_the_menus(window, action.menu())
        elif action.text().endswith("…") or action.text().startswith("About"):
            yield action.text().rstrip("…"), action.trigger


def _elsewhere(window, folder):
    """The dialogs that no menu opens."""
    controller, shared = window.controller, folder / "Bestiary.json"
    ana = controller.state.present[0]
    QApplication.clipboard().setText(f"Name\tPlayer\tMax HP\tLuck\nIvo {SURNAME}\tSam\t20\t3\nJo\tAl\tlots\t1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "ask_save", lambda *arguments: shared)
        exchange.share(controller, window, "bestiary")

    def press(screen, entity, text):
        buttons = window.go(screen, entity).findChildren(Button)
        next(one for one in buttons if one.text().startswith(text)).click()

    def correct():
        do(window, f'"{ana.name}" damage 1')
        CorrectDialog(controller, window, controller.campaign.recent(1)[0]).open()

    def debt():
        do(window, f'"{ana.name}" owes Pell 3')
        DebtDialog(controller, window, controller.state.characters[ana.id], 0).open()

    def seat_prompt():
        controller.session.play(call("damage", who=(ana.id,)), owner=ana.id)
        SeatPromptDialog.show_for(window.view.phones, ana.id, window)

    encounter = next(iter(controller.state.encounters.values()))
    return {
        "Bring in": lambda: exchange.bring_in(controller, window, shared),
        "Split the party": lambda: SplitPartyDialog(controller, window).open(),
        "A clock": lambda: ClockDialog(controller, window, next(iter(controller.state.clocks.values()))).open(),
        "Correct": correct,
        "Trouble": lambda: OpenFailedDialog(
            window, folder / f"{SURNAME}.ebbtide", Refusal(f"{SURNAME} is gone.")
        ).open(),
        "Unexpected": lambda: UnexpectedDialog(window, "Traceback\n" * 30, True).open(),
        "A typical one": lambda: press("Prep", encounter, "A typical one"),
        "Auto-tune": lambda: press("Prep", encounter, "Auto-tune"),
        "Build one for me": lambda: press("Prep", encounter, "Build one for me…"),
        "Catalogue": lambda: CatalogueDialog(controller, window, Power, ana.id).open(),
        "A power": lambda: EntryDialog(controller, window, next(iter(controller.state.powers.values())), ana.id).open(),
        "Pick an item": lambda: ItemPicker(controller, window).open(),
        "Import items": lambda: exchange.import_text(controller, window, "a sheet", f"Name\tPrice\n{SURNAME}\tfree"),
        "Level up": lambda: LevelUpDialog(controller, window, ana).open(),
        "Scale an enemy": lambda: exchange.scale_enemy(
            controller, window, next(iter(controller.state.enemies.values()))
        ),
        "A debt": debt,
        "A player's move": seat_prompt,
    }.items()
