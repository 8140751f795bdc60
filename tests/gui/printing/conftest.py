import pytest


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    """These tests are about the pages, and not the forecast's figures."""
    monkeypatch.setattr("ebbtide_gui.printing.order._MOST_FIGHTS", 20)
    monkeypatch.setattr("ebbtide_gui.printing.order._FEWEST_FIGHTS", 20)
