"""The first screen, and the dialog for a new campaign."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import Campaign, Refusal
from ebbtide.campaign import SUFFIX, games_named
from ebbtide.folders import campaigns_folder, file_name
from ebbtide.model.character import TOP_RANK
from ebbtide.model.state import GameKey, Party, State
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField, NumberField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import card, column, frame, labelled, row, scrolling
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px
from ebbtide_resources import resource

CREDIT = (
    "Ebbtide is unofficial. The Tidal Blades rules are by the author of tidal.dehleez.club, "
    "and Dwindle is by the author of teawagongames.blogspot.com."
)


class Welcome(QWidget):
    def __init__(
        self,
        sample: Callable[[], object],
        new: Callable[[], object],
        open_file: Callable[..., object],
        adventure: Callable[[GameKey], object],
    ) -> None:
        super().__init__()
        self.open_file = open_file
        logo = Label()
        logo.setPixmap(QIcon(str(resource("icon.png"))).pixmap(px(64)))
        title = column(
            Label("Ebbtide", "figure"), Label("The game master's screen for Tidal Blades and Dwindle", "dim"), spacing=2
        )
        ways = (
            (
                "Look around",
                "A party and four encounters, with a guide to your first fight.",
                Button("Open the sample", sample, "primary", icon="compass-outline"),
            ),
            (
                "Start your own",
                "With either game, or both. Every move is saved as you make it.",
                Button("New campaign…", new, icon="plus"),
            ),
            (
                "Carry on",
                "A campaign is one file, which you can copy or send.",
                Button("Open…", open_file, icon="folder-open-outline"),
            ),
        )
        cards = row(*((card(name, Label(text, wrap=True), None, button), 1) for name, text, button in ways), spacing=12)
        page = column(row(logo, title, None, spacing=14), cards, spacing=22)
        adventures = Flow(
            Button("Tidal Blades adventure…", partial(adventure, "tidal"), icon="book-open-variant"),
            Button("Dwindle adventure…", partial(adventure, "dwindle"), icon="book-open-variant"),
        )
        advice = Label("A new campaign with one evening ready to run. All it needs is the party's names.", wrap=True)
        page.addWidget(card("Play tonight", advice, adventures))
        if recent := [path for path in Preferences().recent if path.is_file()]:
            listed = KeyedList("Recent campaigns")
            listed.show_lines([Line(path, path.stem, note=str(path.parent)) for path in recent])
            listed.fit(6)
            listed.chosen.connect(self._open)
            page.addWidget(card("Recent", listed))
        page.addWidget(Label(CREDIT, "small", wrap=True))
        middle = frame(page)
        middle.setMaximumWidth(px(720))
        self.setLayout(column(scrolling(column(None, row(None, (middle, 100), None), None, margins=18))))
        self.setFocusProxy(ways[0][2])

    def _open(self, line: Line) -> None:
        self.open_file(line.id)


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, made: Callable[[Campaign], object]) -> None:
        super().__init__(parent, "New campaign")
        self.made = made
        self.chosen: Path | None = None
        self.name = QLineEdit("New campaign", maxLength=200)
        self.name.selectAll()
        self.tidal = CheckField("Tidal Blades: point pools, the Forge, loot", "Tidal Blades")
        self.dwindle = CheckField("Dwindle: resource dice that shrink", "Dwindle")
        self.tier, self.where = NumberField("The group's Tier", 1, TOP_RANK), Elided(role="dim")
        for game in (self.tidal, self.dwindle):
            game.setChecked(True)
        self.body.addWidget(labelled("Name", self.name))
        self.body.addLayout(
            column(Label("Games, which can be changed later", "small"), self.tidal, self.dwindle, spacing=5)
        )
        self.body.addWidget(tier := frame(row(Label("The group's Tier"), self.tier, None)))
        self.dwindle.toggled.connect(tier.setVisible)
        self.body.addStretch()
        self.body.addLayout(row((self.where, 1), Button("Choose…", self._choose)))
        self.add_buttons("Create", self._create)
        self.setFixedWidth(px(480))
        self.name.textChanged.connect(self._show_path)
        self._show_path()

    def path(self) -> Path:
        return self.chosen or unused_path(self.name.text())

    def _show_path(self) -> None:
        self.where.setText(f"{self.path().name}, in {self.path().parent}")

    def _choose(self) -> None:
        self.chosen = files.ask_save(self, "Keep the campaign in", self.path().name, files.CAMPAIGNS) or self.chosen
        self._show_path()

    def _create(self) -> None:
        games = tuple(
            game for game, box in zip(games_named("both"), (self.tidal, self.dwindle), strict=True) if box.isChecked()
        )
        make_folder(self.path().parent)
        party = Party(self.name.text().strip(), games, self.tier.value(), preparing=True)
        self.made(Campaign.create_from(self.path(), State(party)))


def unused_path(name: str) -> Path:
    stem = file_name(name)[:60] or "Campaign"
    paths = (campaigns_folder() / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in range(1, 10_000))
    return next(path for path in paths if not os.path.lexists(path))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from None
