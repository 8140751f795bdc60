import pytest

from ebbtide_gui.panels.forecast import meters
from ebbtide_gui.panels.forecast.meters import Cell, Meters
from ebbtide_gui.widgets.painting import paint_text, text_width
from ebbtide_gui.widgets.theme import font

HEADINGS = [(name, "dim") for name in ("Spirit", "Synergy", "Focus", "Resilience", "Drain", "Down")]


@pytest.mark.parametrize("width", [300, 380, 700])
@pytest.mark.parametrize("name", ["Bo", "Bo Wolfeschlegel of the Stair"])
def test_names_and_figures_are_painted_whole_and_never_over_each_other(qtbot, monkeypatch, name, width):
    painted = []

    def note(painter, rect, text, ink="text", typeface=None):
        if text:
            box = rect.adjusted(0, 0, text_width(text, typeface or font()) - rect.width(), 0)
            painted.append((text, box, rect))
        return paint_text(painter, rect, text, ink, typeface)

    monkeypatch.setattr(meters, "paint_text", note)
    table = Meters("Points spent")
    qtbot.addWidget(table)
    table.show_rows(HEADINGS, [(name, [Cell("10.8", "/13", 0.8)] * 6)] * 2)
    table.resize(width, table.heightForWidth(width))
    table.grab()
    assert [text for text, _, _ in painted].count(name) == 2
    for index, (text, box, room) in enumerate(painted):
        assert box.width() <= room.width() + 0.5 and box.bottom() <= table.height(), text
        assert not any(box.adjusted(0.1, 0, 0, 0).intersects(other) for _, other, _ in painted[:index]), text
