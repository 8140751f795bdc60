import pytest

from ebbtide import Refusal
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.state import Party, State
from tests.playing import Playing


class Importing(Playing):
    def take(self, sheet, kind="characters", encoding=""):
        """Import text or bytes, as the command does."""
        data = sheet.encode() if isinstance(sheet, str) else sheet
        self.do(plan_sheets(self.state, sheets_in("party.csv", data, self.state, encoding), kind).intake().move)
        return self

    def rejects(self, sheet, kind="characters"):
        with pytest.raises(Refusal) as refusal:
            self.take(sheet, kind)
        return str(refusal.value)


@pytest.fixture
def importing():
    """`importing(state)` plays imports on a state in memory; by default, on an empty campaign at Tier 1."""
    return lambda state=None: Importing(state or State(Party("Test")))
