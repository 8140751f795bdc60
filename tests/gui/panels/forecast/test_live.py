from PySide6.QtWidgets import QWidget

from ebbtide_gui.panels.forecast.live import show_live_forecast
from tests.gui.driving import find, texts


def test_it_forecasts_from_where_the_fight_stands(controller, crabs, shown, settled):
    controller.apply(lambda campaign: [campaign.do(line) for line in ('start "<b>Crabs</b>"', "Di infusion")])
    dialog = settled(show_live_forecast(controller, shown(QWidget())))
    assert "<b>Crabs</b>, round 1, 2% drained so far" in texts(dialog)
    assert dialog.view.forecast.mean_rounds > 2
    controller.run_line("enemies damage 99")
    assert find(settled(dialog), "Rounds").accessibleDescription().startswith("1.0")
    controller.run_line("end")
    assert "No fight is running" in texts(settled(dialog))
