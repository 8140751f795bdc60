"""The last move with its sum, and under it the moves before, as far as there is room."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.entry import Entry
from ebbtide.session.keeping import keepable
from ebbtide.session.log import recent_play
from ebbtide_gui.panels.recent import RecentLog
from ebbtide_gui.panels.result_card import ResultCard, keep
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.theme import px

ENTRIES = 10
# If the last move leaves less height than this, it has it all.
_FOR_A_LOG = 36


class Latest(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.shows_edits = False
        self._entries: list[Entry] = []
        self.result, self.log = ResultCard(controller), RecentLog()
        for part in (self.result, self.log):
            part.setParent(self)

    def refresh(self) -> None:
        campaign = self.controller.campaign
        self._entries = campaign.recent(ENTRIES) if self.shows_edits else recent_play(campaign, ENTRIES)
        self.result.show_entry(next(iter(self._entries), None))
        self.log.show_entries(self._entries[1:], explain=not self._entries)
        self._arrange()

    def summary_height(self, width: int, most: int) -> int:
        """Return the height of a result that must be shown whole, or 0 for any other."""
        shown = self.result.result
        return self.result.wanted_height(width, most) if shown and shown.is_summary else 0

    def fill_menu(self, menu: Menu) -> None:
        menu.addSeparator()
        found = (keepable(self.controller.state, entry) for entry in self._entries)
        for kept in {one.name: one for one in found if one}.values():
            menu.add(f"Keep {kept.name} in the library", partial(keep, self.controller, kept))
        edits = menu.add("Show sheet edits in the log", self._toggle_edits)
        edits.setCheckable(True)
        edits.setChecked(self.shows_edits)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _toggle_edits(self) -> None:
        self.shows_edits = not self.shows_edits
        self.refresh()

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        result = min(height, self.result.wanted_height(width, height))
        result = height if result and height - result < px(_FOR_A_LOG) else result
        self.result.setVisible(result > 0)
        self.result.setGeometry(0, 0, width, result)
        top = result + 8 * bool(result)
        self.log.setGeometry(10, top, width - 20, max(0, height - top))
