"""The preview of a shared file: what is new, and what has a name that is already taken."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ebbtide.exchange.sharing.landing import Fate
from ebbtide.exchange.sharing.packing import SharePlan, described, plan_share
from ebbtide.exchange.sharing.share_file import Shared, SharedHouseRules
from ebbtide_gui.dialogs.exchange.storing import store
from ebbtide_gui.dialogs.exchange.tier_offer import TierOffer
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.text import Label, shortened, tooltip
from ebbtide_gui.widgets.theme import colour, font, px
from ebbtide_gui.widgets.waiting import wait_for

_FATES: dict[Fate, tuple[str, str]] = {
    "new": ("New", "accent"),
    "renamed": ("New, renamed", "accent"),
    "replaces": ("Replaces yours", "warning"),
    "already here": ("Already here", "dim"),
    "yours stays": ("Yours stays", "dim"),
    "dropped": ("Dropped", "warning"),
}


class SharePreview(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, file: Shared) -> None:
        super().__init__(parent, f"Bring in {shortened(described(file), 50)}")
        self.controller, self.file = controller, file
        rules = isinstance(file, SharedHouseRules)
        self.arrivals = QTreeWidget(columnCount=3)
        self.arrivals.setRootIsDecorated(False)
        self.arrivals.setUniformRowHeights(True)
        self.arrivals.setHeaderHidden(True)
        self.arrivals.setAccessibleName("What is brought in")
        self.arrivals.header().setStretchLastSection(False)
        self.arrivals.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.arrivals.header().setSectionResizeMode(2, QHeaderView.ResizeMode.ResizeToContents)
        self.arrivals.setColumnHidden(1, rules)
        question = "Your other house rules" if rules else "Where a name is taken"
        options = ("Keep them", "Drop them") if rules else ("Keep both", "Replace mine")
        self.replacing = ChoiceField(question, zip((False, True), options, strict=True))
        self.replacing.setMinimumWidth(px(140))
        self.clash, self.tier = frame(row(Label(question), self.replacing, None)), TierOffer()
        self.body.addLayout(column((frame(column(self.arrivals, margins=6), "card"), 1), self.clash, self.tier))
        self.go = self.add_buttons("Bring in", self._bring_in)
        self.replacing.committed.connect(self._show_plan)
        self.tier.committed.connect(self._show_plan)
        self._show_plan()
        self.arrivals.setMinimumHeight(px(26) * min(12, max(2, self.arrivals.topLevelItemCount())))
        # A power's detail is a whole sentence.
        wordy = bool(getattr(file, "powers", ()))
        if wordy:
            self.arrivals.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
            self.arrivals.setColumnWidth(0, px(170))
        self.resize(px(900 if wordy else 620), self.minimumSizeHint().height())
        self.go.setFocus()

    def _plan(self) -> SharePlan:
        asked = self.controller.state, self.file, self.replacing.value(), self.tier.isChecked()
        return wait_for(self, "Comparing", lambda watch: plan_share(*asked), can_cancel=False)

    def _show_plan(self) -> None:
        self.arrivals.clear()
        if not self.attempt(self._list_arrivals):
            self.tier.hide()
            self.go.bar(self.problem.text())

    def _list_arrivals(self) -> None:
        plan = self._plan()
        for arrival in plan.arrivals:
            word, ink = _FATES[arrival.fate]
            item = QTreeWidgetItem(self.arrivals, [arrival.name, shortened(arrival.detail, 200), word])
            item.setFont(0, font(bold=bool(arrival.detail)))
            item.setToolTip(0, tooltip(arrival.name))
            item.setToolTip(1, tooltip(arrival.detail))
            item.setForeground(1, colour("dim"))
            item.setForeground(2, colour(ink))
        self.clash.setVisible(plan.clashes)
        self.tier.offer(self.controller.state, plan.top_rank)
        self.go.bar("" if plan.intake.changes_anything else "The campaign already has all of this.")

    def _bring_in(self) -> None:
        store(self.controller, self, self._plan().intake, self.file)
        self.controller.tell(f"Brought in {described(self.file)}. One undo takes it back.")
