from ebbtide_gui.screens.prep.encounters import Encounters
from tests.gui.driving import choose, click, open_dialog, texts


def test_an_encounter_is_built_from_an_aim_and_its_tweaks_can_be_put_back(controller, shown, settled):
    prep = shown(Encounters(controller), 1260, 700)
    click(prep, "Build one for me…")
    dialog = open_dialog(prep)
    choose(dialog, "Aim", "Hard")
    assert "Hard: the party wins" in texts(settled(dialog))
    had = set(controller.state.encounters)
    click(dialog, "Add encounter 1")
    (key,) = controller.state.encounters.keys() - had
    prep.reveal(controller.state.encounters[key])
    assert settled(prep.forecast).view.lead.text().startswith("Hard: ")
    tweaks = controller.state.encounters[key].tweaks
    click(prep, f"Put back {texts(prep.tweaks).splitlines()[1]}")
    assert controller.state.encounters[key].tweaks == tweaks[1:]
