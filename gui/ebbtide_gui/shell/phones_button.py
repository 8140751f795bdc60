"""The way to the phones' panel, which says how many are connected. Their waiting moves have a strip while it is on."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from ebbtide_gui.services.phones import Phones
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.text import restyle, tooltip


class PhonesButton(Button):
    def __init__(self, phones: Phones, strip_slot: QBoxLayout) -> None:
        super().__init__("Phones", self.open_panel, "quiet", icon="cellphone")
        self.phones, self._slot = phones, strip_slot
        self.strip: QWidget | None = None
        self._shown: object = None
        phones.changed.connect(self.refresh)

    def open_panel(self) -> None:
        from ebbtide_gui.dialogs.phones.panel import show_phones

        show_phones(self.phones, self)

    def refresh(self) -> None:
        is_on, count = self.phones.hosting is not None, self.phones.count
        if self._shown == (is_on, count):
            return
        self._shown = is_on, count
        self.relabel(f"Phones · {count}" if is_on else "Phones")
        self.setToolTip(tooltip(f"Players' phones: {count} connected" if is_on else "Players' phones: off"))
        restyle(self, "suggested" if is_on else "quiet")
        if is_on and self.strip is None:
            from ebbtide_gui.dialogs.phones.waiting import WaitingStrip

            self.strip = strip = WaitingStrip(self.phones)
            self._slot.addWidget(strip)
            strip.refresh()
