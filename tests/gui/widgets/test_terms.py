from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip, QWidget

from ebbtide_gui.widgets.terms import Term
from tests.gui.fighting import do, row_of, start_ambush


def explained(screen):
    return " ".join(one.toolTip() for one in screen.findChildren(QWidget) if one.isVisible())


def test_each_term_explains_itself_where_it_stands(window):
    assert "how full the party" in explained(window.go("Play"))
    do(window, "stash set prism 20", "stash set common 20", "stash set glimmer 5")
    assert "The Jump Tax is" in explained(window.go("Forge"))
    fight = start_ambush(window)
    do(window, "add Needlefish Swarm")
    assert "The target band is" in explained(fight)
    assert any("A swarm is" in remark.tip for remark in row_of(fight, "Needlefish Swarm").remarks)
    QTest.mouseClick(next(one for one in fight.findChildren(Term) if one.text() == "Drain"), Qt.MouseButton.LeftButton)
    assert "Drain is the share" in QToolTip.text()
    prep = window.go("Prep")
    assert all(
        words in explained(prep) for words in ("A raid is", "The difficulty level", "Drain is", "The target band is")
    )
    window.go("Prep", next(iter(window.controller.state.enemies.values())))
    assert all(words in explained(prep) for words in ("A swarm is", "A drain is"))
