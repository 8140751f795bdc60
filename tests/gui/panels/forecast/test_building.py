from ebbtide.model.encounter import Tweak
from ebbtide_gui.screens.prep.encounters import Encounters
from tests.gui.driving import choose, click, open_dialog, texts
from tests.playing import writing


def test_an_encounter_is_built_from_an_aim(controller, shown, settled):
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


def test_a_tweak_shows_in_its_encounter_and_is_put_back_with_a_click(controller, crabs, shown):
    encounter = controller.state.encounters[crabs]
    controller.play(writing(encounter, ("tweaks",), (Tweak("hp", 3, encounter.squads[0].enemy),)))
    prep = shown(Encounters(controller), 1260, 700)
    prep.reveal(encounter)
    assert "13 HP" in texts(prep)
    click(prep, "Put back Reef Crab: HP 10 → 13")
    assert controller.state.encounters[crabs] == encounter
