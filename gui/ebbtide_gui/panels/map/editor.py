"""The editor of a map: a box to type zones in, the map itself, and the chosen zone's own controls."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from ebbtide import Refusal, limits
from ebbtide.exchange.disk import read_bytes
from ebbtide.exchange.layouts import Layout, laid_out, layouts
from ebbtide.model.encounter import Encounter
from ebbtide.model.furnishings import terrains, traps
from ebbtide.model.names import one_named, unused_name
from ebbtide.model.zone import Box, Zone, neighbours, next_zone_id, with_join
from ebbtide.moves.move import Call
from ebbtide.views.map.maps import PARTY, fight_map, prepared_map
from ebbtide.views.map.picture import kept_picture
from ebbtide_gui.panels.map.bindings import FightBinding, PreparedBinding
from ebbtide_gui.panels.map.menus import offer_entries, tick
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button, Menu, end_editing, tool
from ebbtide_gui.widgets.fields import CheckField, TextField, keep_refused
from ebbtide_gui.widgets.layout import column, frame
from ebbtide_gui.widgets.map.drafting import DraftingBoard
from ebbtide_gui.widgets.map.view import Part
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.tab_order import page_of
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"
_ADVICE = "Drag a zone to move it, its link to join it, and its corner to size it. Click one for more."
_KEYS = "Keys: arrows choose, Shift+arrow moves, Ctrl+arrow sizes, Enter renames, Delete removes."


class MapEditor(QWidget):
    """It edits the prepared encounter that `subject` gives, or without one the running fight. Call `refresh`."""

    def __init__(self, controller: Controller, subject: Callable[[], Encounter | None] | None = None) -> None:
        super().__init__()
        self.controller, self.in_fight = controller, subject is None
        self.subject = subject or self._of_the_fight
        self.binding = (FightBinding if self.in_fight else PreparedBinding)(controller, self.subject, self)
        self.encounter, self.chosen = Encounter(0, ""), 0
        self.reading = Task(self)
        self.reading.ended.connect(self._keep_picture)
        self.typed = QLineEdit(placeholderText="Add zones: Quay, Deck, Rigging")
        self.typed.setAccessibleName("Add zones")
        self.typed.returnPressed.connect(self._add_typed)
        self.board = self._board()
        self.name, self.is_hidden = TextField("Zone's name"), CheckField("Hidden", "Hidden from the players")
        self.name.committed.connect(self._rename)
        self.is_hidden.committed.connect(self._hide)
        self.zone_menus = {
            "Next to": ("link-variant", self._offer_joins),
            "Terrain": ("waves", self._offer_terrain),
            "Traps": ("spider-web", self._offer_traps),
            "Who is here": ("account-group", self._offer_tokens),
        }
        menus = (self._menu_button(title, *one) for title, one in self.zone_menus.items())
        remove = tool("Remove", "delete-outline", lambda: self._remove(self.chosen), "Undo brings it back")
        remove.setAccessibleName("Remove zone")
        self.controls = frame(Wrap((self.name, 1, 100), self.is_hidden, *menus, remove, spacing=6))
        self.advice = Label(role="small", wrap=True)
        ready = self._menu_button("Layouts", "floor-plan", self._offer_layouts)
        picture = self._menu_button("Picture", "image-outline", self._offer_picture)
        top = Wrap((self.typed, 1, 200), ready, picture, spacing=6)
        self.setLayout(column(top, (self.board, 1), self.controls, self.advice, spacing=6))
        self.setFocusProxy(self.typed)

    @property
    def zone(self) -> Zone | None:
        return next((one for one in self.encounter.zones if one.id == self.chosen), None)

    def refresh(self) -> None:
        encounter, state = self.subject() or Encounter(0, ""), self.controller.state
        if encounter.id != self.encounter.id:
            self.chosen = 0
            self.name.drop()
        self.encounter = encounter
        self.binding.refresh()
        shown = fight_map(state) if self.in_fight else prepared_map(state, encounter)
        self.board.show_map(shown, marked_zones=[self.chosen])
        is_empty = not encounter.zones and not encounter.picture
        if not self.in_fight:
            self.board.setFixedHeight(px(64 if is_empty else 330))
        self.advice.say("" if is_empty else _KEYS if self.board.focused else _ADVICE)
        self.controls.setVisible(self.zone is not None)
        if zone := self.zone:
            self.name.show_value(zone.name)
            self.is_hidden.show_value(zone.hidden)

    def choose(self, zone: int) -> None:
        if zone != self.chosen:
            end_editing(self)
            self.name.drop()
            self.chosen = zone
        self.refresh()

    def take_picture(self, path: Path | None) -> None:
        """A large picture takes seconds to read, so that is done in the background."""
        if path is None:
            self.controller.tell("Save the picture as a file first, then drop the file here.", refusal=True)
            return
        seen, any_file = self.encounter, (b"", limits.UNPACKED_BYTES)
        self.advice.say(f"Reading {path.name}…")
        self.reading.start(lambda watch: (seen, kept_picture(path.name, read_bytes(path, any_file))))

    def _of_the_fight(self) -> Encounter | None:
        fight = self.controller.state.fight
        return fight.encounter if fight else None

    def _board(self) -> DraftingBoard:
        board = DraftingBoard(self.controller.campaign.portrait)
        board.zone_clicked.connect(self._clicked)
        board.zone_reached.connect(self.choose)
        board.zone_boxed.connect(self._put)
        board.zone_drawn.connect(self._draw)
        board.zones_linked.connect(self._link)
        board.zone_deleted.connect(self._remove)
        board.token_dropped.connect(self._place)
        board.file_dropped.connect(self.take_picture)
        board.menu_wanted.connect(self._offer_all)
        return board

    def _menu_button(self, title: str, icon: str, fill: Callable[[Menu], None]) -> Button:
        def pop_up() -> None:
            fill(menu := Menu(self))
            menu.open_once(button)

        button = Button(title, pop_up, "quiet", icon=icon)
        return button

    def _save(self, wanted: Encounter) -> str:
        """Return why it was refused, or nothing."""
        refusal = self.binding.save((), wanted)
        self.refresh()
        return refusal

    def _play(self, move: Call) -> bool:
        is_made = self.controller.play(move)
        self.refresh()
        return is_made

    def _change_zone(self, **fields: Any) -> str:
        zones = tuple(replace(one, **fields) if one.id == self.chosen else one for one in self.encounter.zones)
        return self._save(replace(self.encounter, zones=zones))

    def _add_typed(self) -> None:
        """The row goes on from the chosen zone or the last, unless it begins with a zone that is there already."""
        names, zones = self.typed.text().strip(), self.encounter.zones
        is_new = zones and not one_named(names.split(",")[0].strip(), zones, lambda one: one.name, loosely=True)
        beside = {"beside": ((self.zone or zones[-1]).id,)} if is_new else {}
        if names and self._play(self.binding.zone_call(self.encounter, names=names, **beside)):
            self.typed.clear()
            # The page has yet to make room for the map.
            QTimer.singleShot(50, self, self._come_into_view)

    def _come_into_view(self) -> None:
        if isinstance(page := page_of(self), QScrollArea) and (contents := page.widget()):
            page.ensureVisible(0, self.mapTo(contents, self.rect().bottomLeft()).y(), 0, 0)
            page.ensureWidgetVisible(self.typed, 0, 0)

    def _clicked(self, zone: int) -> None:
        is_again = zone == self.chosen
        self.choose(zone)
        if is_again:
            self.name.setFocus()
            self.name.selectAll()
        else:
            self.board.focus_on(("zone", zone))
            QTimer.singleShot(50, self, self._show_zone_controls)

    def _show_zone_controls(self) -> None:
        if isinstance(page := page_of(self), QScrollArea):
            page.ensureWidgetVisible(self.is_hidden, 0, px(10))

    def _rename(self, name: str) -> None:
        if refusal := self._change_zone(name=name):
            keep_refused(self.name, refusal)

    def _hide(self, hidden: bool) -> None:
        self._change_zone(hidden=hidden)

    def _pinned(self) -> tuple[Zone, ...]:
        """Return the zones fixed where they are shown, so that none jumps when another is put somewhere."""
        boxes = {one.id: one.box for one in self.board.shown.zones}
        return tuple(replace(one, box=boxes[one.id]) for one in self.encounter.zones)

    def _put(self, zone: int, box: Box) -> None:
        self.choose(zone)
        zones = tuple(replace(one, box=box) if one.id == zone else one for one in self._pinned())
        self._save(replace(self.encounter, zones=zones))

    def _draw(self, box: Box) -> None:
        """It is joined to the chosen zone or the last, and its name is ready to be typed over."""
        zones = self._pinned()
        new = Zone(next_zone_id(zones), unused_name("New zone", (one.name for one in zones)), box=box)
        joined = with_join((*zones, new), new.id, (self.zone or zones[-1]).id) if zones else (new,)
        if not self._save(replace(self.encounter, zones=joined)):
            self.choose(new.id)
            self._clicked(new.id)

    def _link(self, one: int, other: int) -> None:
        zones = self.encounter.zones
        self._save(replace(self.encounter, zones=with_join(zones, one, other, other not in neighbours(zones)[one])))

    def _remove(self, zone: int) -> None:
        name = next(one.name for one in self.encounter.zones if one.id == zone)
        self._play(self.binding.zone_call(self.encounter, names=name, remove=True))

    def _place(self, token: int, zone: int) -> None:
        squads = self.encounter.squads
        if self.in_fight:
            self._play(Call("place", {"who": (token,), "zone": zone}))
        elif token == PARTY:
            self._save(replace(self.encounter, party_zone=zone))
        else:
            placed = tuple(replace(one, zone=zone) if at == token else one for at, one in enumerate(squads, 1))
            self._save(replace(self.encounter, squads=placed))

    def _toggle(self, field: str, name: str) -> None:
        had = getattr(self.zone, field, ())
        self._change_zone(**{field: tuple(one for one in had if one != name) if name in had else (*had, name)})

    def _offer_joins(self, menu: Menu) -> None:
        near = neighbours(self.encounter.zones)[self.chosen]
        for one in self.encounter.zones:
            if one.id != self.chosen:
                tick(menu, one.name, one.id in near, partial(self._link, self.chosen, one.id))
        if menu.isEmpty():
            menu.add("No other zone", self.refresh, "Add another zone first.")

    def _offer_terrain(self, menu: Menu) -> None:
        held = self.zone.holds if self.zone else ()
        offer_entries(menu, terrains(self.controller.state), "terrain", held, partial(self._toggle, "holds"))

    def _offer_traps(self, menu: Menu) -> None:
        had = self.zone.powers if self.zone else ()
        offer_entries(menu, traps(self.controller.state), "trap", had, partial(self._toggle, "powers"))

    def _offer_tokens(self, menu: Menu) -> None:
        for zone in self.board.shown.zones:
            for token in zone.tokens:
                name = token.name if token.id == PARTY else f"{token.name} {token.caption}".strip()
                tick(menu, name, zone.id == self.chosen, partial(self._place, token.id, self.chosen))

    def _offer_all(self, part: Part, at: QPoint) -> None:
        self.choose(self.board.zone_of(part).id)
        menu, hidden = Menu(self), bool(self.zone and self.zone.hidden)
        menu.add("Rename", partial(self._clicked, self.chosen))
        tick(menu, "Hidden", hidden, partial(self._hide, not hidden))
        for title, (_, fill) in self.zone_menus.items():
            fill(menu.submenu(title))
        menu.add("Remove zone", partial(self._remove, self.chosen))
        menu.open_once(at)

    def _offer_layouts(self, menu: Menu) -> None:
        for layout in layouts():
            menu.add(layout.name, partial(self._lay_out, layout), tip=layout.text)
        menu.addSeparator()
        loose = tuple(replace(one, box=None) for one in self.encounter.zones)
        barred = "No zone has been moved by hand." if loose == self.encounter.zones else ""
        menu.add("Tidy these zones", lambda: self._save(replace(self.encounter, zones=loose)), barred)

    def _lay_out(self, layout: Layout) -> None:
        self.chosen = 0
        self._save(laid_out(self.encounter, layout))

    def _offer_picture(self, menu: Menu) -> None:
        menu.add("Choose a picture…", self._ask_for_picture)
        barred = "" if self.encounter.picture else "This map has no picture."
        menu.add("Remove the picture", lambda: self._save(replace(self.encounter, picture="")), barred)

    def _ask_for_picture(self) -> None:
        if path := files.ask_open(self, "Choose a picture for the map", _PICTURES):
            self.take_picture(path)

    def _keep_picture(self, outcome: tuple[Encounter, bytes] | Refusal) -> None:
        """It goes to the encounter that it was dropped on, which may not be the one that is shown by now."""
        try:
            if isinstance(outcome, Refusal):
                raise outcome
            seen, data = outcome
            self.binding.store(seen, replace(seen, picture=self.controller.campaign.add_portrait(data)), "")
        except Refusal as refusal:
            self.controller.tell(str(refusal), refusal=True)
        self.refresh()
