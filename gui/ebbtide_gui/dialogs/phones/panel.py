"""Turning the phones on, handing out the seats, and seeing who is connected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ebbtide.seats.addresses import LOOPBACK, own_addresses
from ebbtide.seats.keys import TELEVISION, Mode
from ebbtide_gui.dialogs.phones.code import Code
from ebbtide_gui.services.phones import Phones
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog, tell
from ebbtide_gui.widgets.fields import ChoiceField, NumberField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, labelled, row
from ebbtide_gui.widgets.text import Elided, Label, restyle
from ebbtide_gui.widgets.theme import colour, px

_MODES: dict[Mode, str] = {"act": "Act", "ask": "Ask first", "watch": "Watch only"}
_TRUST = "Nothing is encrypted, so use a network that you trust. Whoever has a code can act as that character."
_OFF = (
    "Players can spend their own points and roll their own dice, on their own phones.\n\n"
    "Put this computer and the phones on the same Wi-Fi or hotspot, and turn on. Each player then scans a code. "
    "There is nothing to install, and no internet is needed."
)
_TROUBLE = """\
The phone must be on the same Wi-Fi as this computer, and not on mobile data or a VPN.

Guest, hotel and café networks often keep devices apart. Use a phone's hotspot instead; it needs no signal.

The firewall must let Ebbtide in. On Windows, allow it when asked, and mark the network as private. If you once \
pressed Cancel, it will not ask again: open Windows Security, Firewall & network protection, Allow an app through \
firewall, Change settings, and tick Ebbtide (or Python) under Private. On a Mac it is System Settings, Network, \
Firewall, Options.

This computer may have several addresses, and they change with the network. Pick another, and scan again.

A code stops working once it is revoked or replaced."""


class PhonesPanel(Dialog):
    def __init__(self, phones: Phones, parent: QWidget) -> None:
        super().__init__(parent, "Players' phones", "cellphone")
        self.phones, self._seats = phones, list[int]()
        self.address, self.port = ChoiceField("This computer's address"), NumberField("Port", 1, 65535, 80)
        self.switch = Button("Turn on", self._switch, icon="power")
        self.status = Label(role="dim", wrap=True)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Seats")
        self.list.setHeaderLabels(["Seat", "May", "Phone"])
        self.list.setRootIsDecorated(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.name, self.code, self.link = Elided(role="title"), Code(), Label(role="small", wrap=True)
        # So that it can be typed on a television, no two letters may look alike.
        self.link.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.link.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = Button("Copy link", self._copy, icon="content-copy")
        self.mode = ChoiceField("This seat may", _MODES.items())
        self.revoke = Button("Revoke", partial(self._change, phones.keys.revoke), "danger", icon="cancel")
        self.renew = Button(
            "New code", partial(self._change, phones.keys.renew), tip="The old code stops working", icon="refresh"
        )
        self.intro = Label(_OFF, wrap=True)
        top, buttons = row((self.name, 1), self.mode), Flow(self.copy, self.renew, self.revoke, spacing=6)
        self.seat = frame(column(top, row(None, self.code, None), self.link, None, buttons, spacing=6))
        side = frame(column((self.seat, 1), self.intro, margins=12), "card")
        side.setFixedWidth(200 + px(140))
        where = row((labelled("This computer's address", self.address), 1), labelled("Port", self.port), self.switch)
        where.setAlignment(self.switch, Qt.AlignmentFlag.AlignBottom)
        self.body.addLayout(row((column(where, self.status, (self.list, 1)), 1), side, spacing=14), 1)
        self.body.addWidget(Label(_TRUST, "small", wrap=True))
        trouble = partial(tell, self, "If a phone cannot connect", _TROUBLE)
        self.footer.insertWidget(0, Button("If a phone cannot connect…", trouble, "quiet", icon="help-circle-outline"))
        self.paper = Button("Print the codes…", self._print, "quiet", icon="printer")
        self.footer.insertWidget(1, self.paper)
        self.done_button = self.add_buttons(close="Close")
        self.resize(px(860), px(540))
        self._list_addresses()
        self.address.committed.connect(self._move)
        self.port.committed.connect(self._move)
        self.mode.committed.connect(self._set_mode)
        self.list.currentItemChanged.connect(self._show_seat)
        phones.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        hosting, keys, state = self.phones.hosting, self.phones.keys, self.phones.controller.state
        self.switch.relabel("Turn off" if hosting else "Turn on")
        for button, is_bright in ((self.switch, hosting is None), (self.done_button, hosting is not None)):
            restyle(button, "primary" * is_bright)
            button.setDefault(is_bright)
        self.paper.bar("" if keys.host else "Turn on first, to choose the address.", "On the character summaries")
        if hosting and hosting.host == LOOPBACK:
            self.status.setText("On, for this computer only. For phones, join a network and pick its address.")
        else:
            self.status.setText("On. Click a seat, and let its player scan the code." if hosting else "Off.")
        names = {one.id: one.name for one in state.roster if one.attendance != "retired" or keys[one.id].token}
        names[TELEVISION] = "Television"
        with QSignalBlocker(self.list):
            if self._seats != list(names):
                chosen, self._seats = self._chosen(), list(names)
                self.list.clear()
                items = [QTreeWidgetItem(self.list) for _ in names]
                self.list.setCurrentItem(items[self._seats.index(chosen) if chosen in names else 0])
            for at, (who, name) in enumerate(names.items()):
                item, is_here = self.list.topLevelItem(at), bool(hosting and who in hosting.connected)
                assert item
                here = "Connected" if is_here else "Not connected" if keys[who].token else "Revoked"
                may = _MODES["watch" if who == TELEVISION else keys[who].mode]
                for place, text in enumerate((name, may, here if hosting else "Off")):
                    item.setText(place, text)
                item.setForeground(2, colour("accent" if is_here else "dim"))
        self._show_seat()

    def _chosen(self) -> int:
        return self._seats[self.list.currentIndex().row()] if self._seats else 0

    def _show_seat(self) -> None:
        hosting, who = self.phones.hosting, self._chosen()
        self.intro.setVisible(hosting is None)
        self.seat.setVisible(hosting is not None)
        link = hosting.link(who) if hosting else ""
        self.name.setText(seat.text(0) if (seat := self.list.currentItem()) else "")
        self.code.show_link(link)
        self.link.setText(link.replace("/s/", "/s/\n") or "This seat is revoked. New code opens it again.")
        self.mode.setVisible(who != TELEVISION)
        self.mode.show_value(self.phones.keys[who].mode)
        self.copy.bar("" if link else "It is revoked.", "To paste into a message, or a television's browser")
        self.revoke.bar("" if link else "It is revoked.", "This phone is cut off at once")

    def _list_addresses(self) -> None:
        hosting, keys, found = self.phones.hosting, self.phones.keys, dict(own_addresses())
        if hosting:
            found.setdefault(hosting.host, "no longer this computer's")
        self.address.offer((host, f"{host} · {adapter}") for host, adapter in found.items())
        wanted = hosting.host if hosting else keys.host if keys.host != LOOPBACK else ""
        self.address.show_value(wanted if wanted in found else next(iter(found)))
        self.port.show_value(keys.port)

    def _switch(self) -> None:
        if self.phones.hosting:
            self.phones.turn_off()
            self._list_addresses()
        else:
            self._turn_on()

    def _move(self) -> None:
        if self.phones.hosting:
            self._turn_on()

    def _turn_on(self) -> None:
        self.attempt(lambda: self.phones.turn_on(self.address.value(), self.port.value()))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.code.link)

    def _print(self) -> None:
        from ebbtide_gui.printing.dialog import show_order
        from ebbtide_gui.printing.order import Order

        show_order(self.phones.controller, self.parentWidget(), Order(codes=True))

    def _set_mode(self, mode: Mode) -> None:
        self._change(lambda who: self.phones.keys.set_mode(who, mode))

    def _change(self, change: Callable[[int], None]) -> None:
        who, hosting = self._chosen(), self.phones.hosting
        if self.attempt(lambda: change(who)) and hosting:
            hosting.seat_changed(who)
        self.refresh()


def show_phones(phones: Phones, parent: QWidget) -> PhonesPanel:
    """It stays open beside the game, as players come and scan."""
    panel = parent.window().findChild(PhonesPanel) or PhonesPanel(phones, parent)
    panel.show()
    panel.raise_()
    return panel
