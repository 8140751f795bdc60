import pytest
from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from tests.gui.fighting import IN_ORDER, do
from tests.inventing import with_library
from tests.party import party_state


@pytest.fixture
def begin(window, tmp_path):
    """`begin("teach Arc to Di")` preps, then starts: Ana, Bo, Cy, Di, Ed, two Reef Crabs and a Brine Stalker."""

    def start(*prep):
        window.show_campaign(Campaign.create_from(tmp_path / "Powers.ebbtide", with_library(party_state())))
        do(window, *prep, "encounter Ambush add 2 Reef Crab", "encounter Ambush add Brine Stalker")
        do(window, f"start Ambush level medium {IN_ORDER} 2")
        QApplication.processEvents()
        return window.go("Play")

    return start
