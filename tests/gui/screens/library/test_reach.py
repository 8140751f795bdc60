from ebbtide.model.library import library_of
from ebbtide.views.gist import gist_of
from ebbtide_gui.screens.library.workspace import LibraryWorkspace
from tests.gui.driving import choose, fill, shown
from tests.gui.screens.library.test_library_workspace import add_word
from tests.inventing import apply, new_power
from tests.playing import named


def test_a_power_is_given_a_range_an_area_and_a_step_on_the_zone(qtbot, controller):
    controller.play(new_power("Fog", apply("Prone"), targets="enemies"))
    library = shown(qtbot, LibraryWorkspace(controller))
    library.reveal(library_of(controller.state).power("Fog"))
    add_word(library, "A range")
    fill(library, "Range", 2)
    add_word(library, "An area")
    choose(library, "Bearer of step 1", "on the zone")
    state = controller.state
    fog = library_of(state).power("Fog")
    assert (fog.range, fog.area, fog.steps[0].to) == (2, "zone", "zone")
    assert gist_of(state, named(state, "Bo"), fog, 1) == "Prone on the zone · one zone, range 2"
