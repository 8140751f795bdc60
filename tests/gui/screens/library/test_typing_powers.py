"""A power is typed as its sentence, or made from a recipe, in few keys and clicks."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from ebbtide.model.library import library_of
from ebbtide.model.power import Modifiers, Power, Price, Step, StepTest, TargetTest
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.recipes import RECIPES
from ebbtide_gui.screens.library.workspace import LibraryWorkspace
from tests.gui.driving import choose, click, fill, find, press, shown, type_text
from tests.gui.screens.library.test_library_workspace import add_word, from_menu, new, power, sentence

# A slow typist's key, and a click with the looking that goes before it.
KEY_SECONDS, CLICK_SECONDS = 0.35, 3
# By its recipe's name, each as it is typed with Tab to complete. A condition that it needs is typed too.
ABILITIES = {
    "Counter": ("when an attack m\t, once a round, use the o\t", {}),
    "Lifesteal": ("attack, weapon damage, heal half dealt (self)", {}),
    "Taunt": ("Taunted for 1 round", {"Taunted": "attacks with dis\t, that c\t with any\t"}),
    "Mark": ("takes n\t, Quarry while the owner su\t", {"Quarry": "+1d6 damage t\t, only with its source"}),
    "Grapple": ("attack, Grappled while the owner st\t", {"Grappled": "-2 acc\t, cannot move"}),
    "Shield": ("8 temp\t", {}),
    "Parry": ("when hit, once a round, red\t 1d6", {}),
    "Sneak attack": ("as th\t, once a round, only if the target is pro\t, 1d6 damage", {}),
    "Charged beam": ("wind\t 1 round, bro\t 10 or more, all en\t, 3d6 damage", {}),
}


@pytest.fixture
def library(qtbot, controller):
    return shown(qtbot, LibraryWorkspace(controller))


class Effort(QObject):
    """Counts the keys and clicks that reach the window. One that a widget passes on to its parent counts once."""

    def __init__(self):
        super().__init__()
        self.seconds, self.is_down = 0, False

    def eventFilter(self, watched, event):
        if seconds := {QEvent.Type.KeyPress: KEY_SECONDS, QEvent.Type.MouseButtonPress: CLICK_SECONDS}.get(
            event.type()
        ):
            self.seconds += 0 if self.is_down else seconds
            self.is_down = True
        elif event.type() in (QEvent.Type.KeyRelease, QEvent.Type.MouseButtonRelease):
            self.is_down = False
        return False


@pytest.fixture
def effort(qapp, library):
    effort = Effort()
    qapp.installEventFilter(effort)
    yield effort
    qapp.removeEventFilter(effort)


def hint(root):
    QApplication.processEvents()
    return find(root, "Sentence hint").text()


def is_as_its_recipe(controller, name):
    library, recipe = library_of(controller.state), RECIPES[name]
    assert entry_in_words(library.power(name)) == recipe.sentence
    assert {one: entry_in_words(library.condition(one)) for one in recipe.conditions} == recipe.conditions


@pytest.mark.parametrize("name", ABILITIES)
def test_an_ability_is_typed_in_under_a_minute(library, controller, effort, name):
    keys, conditions = ABILITIES[name]
    new(library, "power", name)
    type_text(f"{keys}\n")
    for condition, its_keys in conditions.items():
        click(library, "Edit the condition of step 1")
        dialog = QApplication.activeModalWidget()
        assert find(dialog, "Name").text() == condition
        find(dialog, "Name").setFocus()
        type_text(f"\n{its_keys}\n")
        press("Esc")
    is_as_its_recipe(controller, name)
    assert len(keys) * KEY_SECONDS < effort.seconds < 60


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_is_two_clicks_and_a_name(library, controller, effort, name):
    new(library, "power", name)
    click(library.tab("Powers").editor.recipes, name)
    is_as_its_recipe(controller, name)
    assert effort.seconds == pytest.approx(2 * CLICK_SECONDS + (len(name) + 1) * KEY_SECONDS)
    assert not library.tab("Powers").editor.recipes.isVisible()


def test_the_form_and_the_card_follow_the_typing_and_enter_stores_it_as_one_move(library, controller):
    new(library, "power", "Breaker")
    before = controller.state
    type_text("Costs 2 Spirit. Only while Soaked. Only if it is Prone. 2d6 water damage")
    hint(library)
    assert (find(library, "Spirit cost").value(), find(library, "Type of step 1").text()) == (2, "water")
    assert find(library, "Target has").text() == "Prone"
    assert "2d6 water damage" in repr(find(library, "Card").card)
    assert controller.state is before
    press("Return")
    assert (
        sentence(library) == "Only while Soaked. Costs 2 Spirit. One enemy. Only if the target is Prone. "
        "2d6 water damage."
    )
    assert power(controller, "Breaker").cost == Price(spirit=2)
    controller.undo()
    assert (controller.state.powers, controller.state.conditions) == (before.powers, before.conditions)
    assert sentence(library) == "One enemy. Attack. 1d6 damage."


def test_a_slip_is_marked_in_place_and_kept_until_it_is_dropped(library, controller):
    new(library, "power", "Zap")
    before, typed = power(controller, "Zap"), "One ally. Spel against 11. Heal 3"
    type_text(f"{typed}\n")
    assert [one.cursor.selectedText() for one in find(library, "Sentence").extraSelections()] == ["Spel against 11"]
    assert "“Spell against”" in hint(library)
    new(library, "power", "Other")
    library.reveal(before)
    assert (sentence(library), power(controller, "Zap")) == (typed, before)
    assert "“Spell against”" in hint(library)
    find(library, "Sentence").setFocus()
    press("Esc")
    assert (sentence(library), find(library, "Amount of step 1").text()) == (entry_in_words(before), "1d6")


def test_leaving_the_sentence_stores_it_in_its_own_entry(library, controller):
    new(library, "power", "Zap")
    type_text("heal 3")
    new(library, "power", "Other")
    assert (power(controller, "Zap").steps, power(controller, "Other").steps) == (
        (Step("heal", "3"),),
        (Step("damage", "1d6"),),
    )


def test_down_picks_another_completion_and_tab_leaves_when_there_is_none(library):
    new(library, "power", "Zap")
    type_text("all ")
    assert hint(library).startswith("Tab: All enemies  ·  All allies")
    press("Down", "Tab")
    assert sentence(library) == "All allies"
    type_text(". Heal 2.\t")
    assert not find(library, "Sentence").hasFocus()


def test_the_form_reaches_the_newer_words_and_shows_none_until_then(library, controller):
    new(library, "power", "Bolt")
    for absent in ("Most targets", "Unless", "Wind-up rounds", "Target has", "Outcome of step 1", "Recharge", "Boost"):
        with pytest.raises(LookupError):
            find(library, absent)
    choose(library, "Targets", "Everyone")
    for word in ("At most", "A wind-up", "Only if the target is low", "Not while"):
        add_word(library, word)
    type_text("Stun\n")
    fill(library, "Broken by", 9)
    from_menu(library, "More words for step 1", "On a critical")
    from_menu(library, "+ Add a step", "Apply a condition")
    for word in ("Only while the owner stands", "If the d20", "If the roll wins"):
        from_menu(library, "More words for step 2", word)
    click(library, "Remove: Margin of step 2")
    from_menu(library, "+ Add a step", "Use a power or a weapon")
    bolt = power(controller, "Bolt")
    steps = (
        Step("damage", "1d6", on="critical"),
        Step("apply", condition="Stun", tie="source", test=StepTest(face="even")),
    )
    assert bolt == Power(
        bolt.id,
        "Bolt",
        targets="everyone",
        roll=bolt.roll,
        steps=(*steps, Step("use", power="attack")),
        most=3,
        only=TargetTest(below=50),
        unless="Stun",
        windup=1,
        broken_by=9,
    )


def test_the_form_of_a_condition_reaches_the_newer_words(library, controller):
    library.tabs.setCurrentIndex(1)
    new(library, "condition", "Doom")
    from_menu(library, "+ Add a modifier", "Damage taken")
    type_text("1d6\t")
    for word in ("Only with its source", "What it stops", "What else ends it", "Something when it runs out"):
        add_word(library, word)
    for box in ("Cannot move", "Until they take damage"):
        click(library, box)
    doom = library_of(controller.state).condition("Doom")
    assert (doom.modifies, doom.scope, doom.stops) == (Modifiers(taken="1d6"), "source", ("moving",))
    assert (doom.ends_on, doom.expiry) == (("damaged",), (Step("damage", "1d6"),))
