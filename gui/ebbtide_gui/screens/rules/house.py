"""The house rules editor: topics at the left, and the grids of one at the right."""

from PySide6.QtCore import QTimer

from ebbtide.model.names import counted
from ebbtide.model.value import Path
from ebbtide.views.common.house_tables import Grid
from ebbtide.views.rulebook import house
from ebbtide.views.rulebook.house_grids import grids_of
from ebbtide_gui.screens.rules.grid import GridCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import end_editing, tool
from ebbtide_gui.widgets.drafts import Draft, Drafts
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.layout import card, clear, column, frame, row, scrolling
from ebbtide_gui.widgets.outline import Item, Outline
from ebbtide_gui.widgets.reflow import beside
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.workspace import Workspace

_NONE_YET = (
    "None yet. Tick a switch above, or pick a topic at the left and type over any number. "
    "Play, odds, the rule book and printed sheets follow at once, and Undo takes an edit back."
)


class HouseTab(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.grids: list[Grid] = []
        self.cards: list[GridCard] = []
        self._shown: object = None
        # Text that was refused under a topic that is not shown.
        self._refused: dict[Path, Draft] = {}
        self.topics = Outline("Topics")
        self.topics.picked.connect(self._turn)
        self.count = Label(role="dim")
        self.share_button = tool("Share…", "share-variant", self._share, role="")
        self.reset_button = tool("Reset all", "restore", self._reset_all, role="danger")
        self.stack = column(spacing=10)
        self.changes = Label(wrap=True)
        self.summary = card("This table's house rules", self.changes, icon="home-edit-outline")
        self.area = scrolling(column(self.stack, self.summary, None, spacing=10))
        side = frame(column(self.topics, self.count, row(self.share_button, self.reset_button)))
        self.setLayout(column(beside(side, 200, self.area, 14), margins=(0, 10, 0, 0)))

    def refresh(self) -> None:
        state = self.controller.state
        if self._shown == (edition := (state.party.games, state.party.house_rules)):
            return
        self._shown, self.grids = edition, grids_of(state)
        counts: dict[str, int] = {}
        for grid in self.grids:
            counts[grid.topic] = counts.get(grid.topic, 0) + len(list(house.changes_in(state, grid)))
        self.topics.show_items([Item(name, name, note=str(n or ""), ink="warning") for name, n in counts.items()])
        changes = house.changes_in_words(state)
        self.changes.setText("\n".join(f"•  {change}" for change in changes) or _NONE_YET)
        self.count.setText(counted(len(changes), "house rule") if changes else "No house rules")
        none = "" if changes else "This campaign has no house rules."
        self.share_button.bar(none, "Save these house rules in a file for another GM")
        self.reset_button.bar(none, "Go back to the rules as they come. Undo brings yours back.")
        self._show_topic()

    def _turn(self) -> None:
        end_editing(self)
        self._show_topic()
        self.area.verticalScrollBar().setValue(0)

    def _show_topic(self) -> None:
        grids = [grid for grid in self.grids if grid.topic == self.topics.current]
        if [(grid.title, grid.columns) for grid in grids] != [(one.grid.title, one.grid.columns) for one in self.cards]:
            self._put_refused_text_by()
            clear(self.stack)
            self.cards = [GridCard(self.controller, grid) for grid in grids]
            for one in self.cards:
                self.stack.addWidget(one)
                one.grew.connect(self._follow_focus)
        for one, grid in zip(self.cards, grids, strict=True):
            one.problem.say("")
            one.show_grid(grid)
        self._bring_refused_text_back()
        self.summary.setVisible(self.topics.current == self.grids[0].topic)
        tab_as_laid_out(self)

    def _put_refused_text_by(self) -> None:
        for path, field in self._text_fields():
            if (draft := field.draft) and draft.refusal:
                self._refused[path] = draft
                field.drop()
        self._note_refused_text()

    def _bring_refused_text_back(self) -> None:
        for path, field in self._text_fields():
            if draft := self._refused.pop(path, None):
                field.hold(draft)
        self._note_refused_text()

    def _text_fields(self) -> list[tuple[Path, TextField]]:
        fields = ((path, field) for one in self.cards for path, (field, _) in one.fields.items())
        return [(path, field) for path, field in fields if isinstance(field, TextField)]

    def _note_refused_text(self) -> None:
        drafts = self._refused.values()
        joined = Draft("\n\n".join(one.text for one in drafts), " ".join(one.refusal for one in drafts))
        Drafts.of(self.controller).note(self, joined if drafts else None)

    def _follow_focus(self) -> None:
        """Once the new row has been laid out."""
        QTimer.singleShot(50, self, lambda: self.area.ensureWidgetVisible(self.focusWidget() or self.area))

    def _reset_all(self) -> None:
        self._refused.clear()
        self._note_refused_text()
        self.controller.play(house.reset_all(self.controller.state))

    def _share(self) -> None:
        from ebbtide_gui.dialogs.exchange.actions import share

        share(self.controller, self, "house rules")
