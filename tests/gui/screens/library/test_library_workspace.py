import json

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea

from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Known, Power, PowerRoll, Price, Step
from ebbtide.model.vocabulary import CONDITION_FIELDS, MODIFIERS, STEPS, StepWord, offered_steps
from ebbtide.views.sheets.powers import power_card
from ebbtide_gui.screens.library.workspace import LibraryWorkspace
from ebbtide_gui.screens.prep.bestiary import Bestiary
from ebbtide_gui.widgets.icons import icon_files
from ebbtide_gui.widgets.motifs import motif_icon
from tests.gui.driving import choose, click, fill, find, open_dialog, pick, press, shown, texts, type_text
from tests.inventing import apply, damage, new_condition, new_power
from tests.party import DATA
from tests.playing import named

EXAMPLES = json.loads((DATA / "powers.json").read_text(encoding="utf-8"))


@pytest.fixture
def library(qtbot, controller):
    return shown(qtbot, LibraryWorkspace(controller))


def from_menu(root, button, item):
    click(root, button)
    menu = QApplication.activePopupWidget()
    pick(menu, next((one.text() for one in menu.actions() if one.text().startswith(item)), item).partition("\t")[0])
    root.window().activateWindow()
    QApplication.processEvents()


def add_word(root, word):
    from_menu(root, "+ Add a word", word)


def sentence(root):
    return find(root, "Sentence").toPlainText()


def new(root, noun, name):
    click(root, f"New {noun}")
    type_text(f"{name}\n")


def power(controller, name):
    return library_of(controller.state).power(name)


def as_in_the_examples(entry):
    rows = EXAMPLES["powers" if isinstance(entry, Power) else "conditions"]
    return msgspec.convert(next(row for row in rows if row["name"] == entry.name) | {"id": entry.id}, type(entry))


def listed(tab):
    return [one.name for one in tab.list.model.rows]


def test_an_empty_library_leads_to_the_catalogue_where_one_click_adds(library, controller):
    assert "No powers here" in texts(library)
    click(library, "Browse the catalogue")
    view = open_dialog(library).list.view
    wanted = view.model().rows[2].name
    spot = QPoint(view.viewport().width() - 30, view.visualRect(view.model().index(2)).center().y())
    for _ in range(2):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert listed(library.tab("Powers")) == [wanted]


def test_a_spell_is_written_as_its_sentence_beside_its_card_and_odds(library, controller, qtbot):
    new(library, "power", "Tidal Lance")
    add_word(library, "A cost")
    from_menu(library, "+ Add a cost", "Spirit")
    type_text("2\t")
    choose(library, "Roll", "Spell")
    fill(library, "Amount of step 1", "2d6+spirit")
    fill(library, "Type of step 1", "water")
    add_word(library, "A boost")
    lance = power(controller, "Tidal Lance")
    assert (lance.cost, lance.roll, lance.boost.adds) == (Price(spirit=2), PowerRoll("spell", against=12), "1d6")
    assert "Costs 2 Spirit. One enemy. Spell against 12. 2d6+Spirit water damage." in sentence(library)
    assert find(library, "Card").card == power_card(controller.state, lance)
    choose(library, "Used by", "Di")
    choose(library, "Used on", "Reef Crab")
    qtbot.waitUntil(lambda: "65%\nto work\n7.0\nmean damage" in texts(library))
    for absent in ("Attack bonus", "Save with", "Percent of HP", "Pool of step 1", "Uses"):
        with pytest.raises(LookupError):
            find(library, absent)


def test_a_word_that_is_only_declared_is_offered_with_its_fields_and_icon(library, controller, monkeypatch):
    monkeypatch.setitem(STEPS, "sap", StepWord("sap {amount} {pool:from}", "leaf", "Sap a poo&l", usual="1d4"))
    monkeypatch.setitem(STEPS, "gloat", StepWord("gloat", "crown", "Gl&oat", once=True))
    # No rule plays these words, so they have no odds.
    monkeypatch.setattr("ebbtide_gui.panels.library.odds.prospect", lambda *_: None)
    new(library, "power", "Wither")
    from_menu(library, "+ Add a step", "Sap a pool")
    choose(library, "Pool of step 2", "the lowest pool")
    from_menu(library, "+ Add a step", "Gloat")
    assert power(controller, "Wither").steps[1:] == (Step("sap", "1d4", pool="lowest"), Step("gloat"))
    assert "1d6 damage, then sap 1d4 from the lowest pool, then gloat." in sentence(library)
    for absent in ("Type of step 2", "Amount of step 3", "Bearer of step 3"):
        with pytest.raises(LookupError):
            find(library, absent)
    kinds = find(library, "Kind of step 1")
    verbs = [
        "Deal",
        "Heal",
        "Drain",
        "Restore",
        "Apply",
        "Pile",
        "End",
        "Summon",
        "Say",
        "Shield",
        "Use",
        "Pick",
        "Choose",
        "Tick",
        "Push",
        "Pull",
        "Sap",
        "Gloat",
    ]
    assert [kinds.itemText(index) for index in range(kinds.count())] == verbs
    assert motif_icon("sap") == "leaf"


def test_every_declared_icon_is_in_the_font():
    icons = [word.icon for word in (*offered_steps().values(), *MODIFIERS.values())]
    icons += [word.icon for word in CONDITION_FIELDS.values() if word.icon]
    assert set(icons) <= json.loads(icon_files()[1].read_text(encoding="utf-8")).keys()


def test_a_phase_is_built_reordered_and_left_out_of_the_forecast(library, controller):
    new(library, "power", "Frenzy")
    choose(library, "When", "When low")
    choose(library, "Targets", "Self")
    choose(library, "Roll", "None")
    choose(library, "Kind of step 1", "Summon")
    choose(library, "Enemy of step 1", "Reef Crab")
    from_menu(library, "+ Add a step", "Apply a condition")
    type_text("Enraged\t")
    from_menu(library, "+ Add a step", "Heal")
    from_menu(library, "+ Add a step", "Say something to the GM")
    type_text("The water boils.\t")
    click(library, "Remove step 3")
    click(library, "Move step 2 up")
    frenzy = power(controller, "Frenzy")
    assert frenzy == as_in_the_examples(frenzy)
    click(library, "Leave out of the forecast")
    assert not power(controller, "Frenzy").forecast


def test_the_rest_of_the_vocabulary_is_stored_and_undone(library, controller):
    new(library, "power", "Ink")
    before = power(controller, "Ink")
    for word in ("A cost", "A limit", "Only while"):
        add_word(library, word)
    from_menu(library, "+ Add a cost", "Class checks")
    fill(library, "Item used up", "Ink sac")
    fill(library, "Needs", "prone")
    choose(library, "Uses per", "per Short Rest")
    choose(library, "Recharge", "Recharges on 5")
    choose(library, "Roll", "The target saves")
    fill(library, "Save with", "focus")
    click(library, "for half")
    choose(library, "Kind of step 1", "Drain")
    choose(library, "Pool of step 1", "the lowest")
    choose(library, "Bearer of step 1", "on self")
    written = {
        "id": before.id,
        "name": "Ink",
        "cost": {"class": 1, "item": "Ink sac"},
        "needs": "Prone",
        "uses": {"count": 1, "per": "short rest"},
        "recharge": 5,
        "roll": {"kind": "save", "against": 12, "with": "focus", "half": True},
        "steps": [{"do": "drain", "amount": "1d6", "pool": "lowest", "to": "self"}],
    }
    assert power(controller, "Ink") == msgspec.convert(written, Power)
    choose(library, "When", "Always")
    assert power(controller, "Ink") == Power(before.id, "Ink", when="always", needs="Prone", targets="self")
    assert "Undo brings it all back" in controller.notices[-1]
    for _ in range(12):
        controller.undo()
    assert power(controller, "Ink") == before


def test_a_bad_amount_stays_in_its_field_with_the_reason(library, controller):
    new(library, "power", "Zap")
    fill(library, "Amount of step 1", "lots")
    assert power(controller, "Zap").steps == (Step("damage", "1d6"),)
    assert find(library, "Amount of step 1").text() == "lots"
    assert "step 1: amount" in controller.notices[-1]


def test_a_condition_reaches_every_word(library, controller):
    library.tabs.setCurrentIndex(1)
    new(library, "condition", "Rot")
    from_menu(library, "+ Add a modifier", "Armor")
    type_text("-2\t")
    for word in ("Advantage or Disadvantage on attacks", "Something each turn", "A lost turn", "A save", "Unbreakable"):
        add_word(library, word)
    for word in ("Stacks", "Resists", "Immune"):
        add_word(library, word)
    choose(library, "Attacks", "with Disadvantage")
    choose(library, "Is attacked", "with Advantage")
    choose(library, "Tick", "At the end")
    fill(library, "Amount of step 1", "1d4")
    for name, text in (("Save with", "spirit"), ("Stacks", 3), ("Resists", "fire, cold"), ("Immune to", "Prone")):
        fill(library, name, text)
    rot = library_of(controller.state).condition("Rot")
    written = {
        "modifies": {"armor": -2},
        "attacks": "disadvantage",
        "attacked": "advantage",
        "tick": {"at": "turn end", "steps": [damage("1d4")]},
        "save": {"against": 12, "with": "spirit"},
        "resist": ["fire", "cold"],
        "immune": ["Prone"],
    }
    whole = msgspec.convert({"id": rot.id, "name": "Rot", **written}, Condition)
    assert rot == replace(whole, skips_turn=True, preventable=True, stacks=3)


def test_stun_is_edited_and_put_back(library, controller):
    library.reveal(library_of(controller.state).condition("Stun"))
    click(library, "Loses their turn")
    assert not library_of(controller.state).condition("Stun").skips_turn
    click(library, "Delete")
    assert find(library, "Loses their turn").isChecked()
    assert "as the rules have it" in controller.notices[-1]


def test_search_tags_and_duplicate(library, controller):
    controller.play(new_power("Spark", damage("1", "lightning"), tags=["Storm"]))
    controller.play(new_power("Gale", text="A howling wind", tags=["storm"]))
    controller.play(new_power("Kick"))
    choose(library, "Tag", "storm")
    assert listed(library.tab("Powers")) == ["Gale", "Spark"]
    for words, found in (("lightning", "Spark"), ("howl", "Gale")):
        fill(library, "Search powers", words)
        assert listed(library.tab("Powers")) == [found]
    click(library, "Duplicate")
    assert find(library, "Name").text() == "Gale 2"
    new(library, "power", "Untagged")
    assert len(listed(library.tab("Powers"))) == 5


def test_teach_rank_forget_and_a_deletion_that_says_who_knows(library, controller):
    new(library, "power", "Zap")
    type_text("rank d6 damage\n")
    for name in ("Di", "Bo", "Reef Crab"):
        from_menu(library, "Teach…", name)
    fill(library, "Rank: Di", "3")
    click(library, "Forget: Bo")
    assert (named(controller.state, "Di").powers, named(controller.state, "Bo").powers) == ((Known("Zap", 3),), ())
    click(library, "Delete")
    dialog = open_dialog(library)
    assert "Di and Reef Crab know it" in texts(dialog) and power(controller, "Zap")
    click(dialog, "Delete")
    assert not power(controller, "Zap") and not named(controller.state, "Di").powers


def test_it_fits_the_smallest_window(qtbot, controller):
    controller.play(new_condition("Rot", tick={"steps": [damage("1")]}, save={"against": 9}))
    steps = damage("1"), apply("Rot", until="turn start"), {"do": "say", "text": "Oh"}
    controller.play(new_power("All", *steps, boost={"pool": "focus"}, roll={"kind": "save", "against": 9}))
    library = shown(qtbot, LibraryWorkspace(controller), (1000 - 70, 480))
    for entry in (power(controller, "All"), library_of(controller.state).condition("Rot")):
        library.reveal(entry)
        QApplication.processEvents()
        assert library.width() == 930
        assert not any(
            area.horizontalScrollBar().maximum() for area in library.findChildren(QScrollArea) if area.isVisible()
        )


@pytest.fixture
def crab_page(qtbot, controller):
    page = shown(qtbot, Bestiary(controller))
    page.reveal(crab_of(controller))
    return page


def crab_of(controller):
    return next(one for one in controller.state.enemies.values() if one.name == "Reef Crab")


def test_a_poison_bite_takes_a_click_and_25_keys_from_the_enemys_page(crab_page, controller):
    click(crab_page, "+ New power…")
    dialog = open_dialog(crab_page)
    # Its name, its damage, then Add a step, Apply, and the start of a condition's name.
    keys = ["Poison Bite\n\n", "1d8\n", "\na", "poi\n"]
    for some in keys:
        type_text(some)
        dialog.activateWindow()
    press("Esc")
    assert len("".join(keys)) + 1 <= 25
    assert not crab_page.findChildren(QDialog) or not dialog.isVisible()
    assert "Attack. 1d8 damage, then Poisoned for the scene." in texts(crab_page)
    assert crab_of(controller).powers == (Known("Poison Bite"),)
    for line in ("improvise", "add Reef Crab", "Reef Crab cast Poison Bite on Cy rolled 19 5"):
        controller.apply(lambda campaign, line=line: campaign.do(line))
    cy = named(controller.state, "Cy")
    assert (cy.hp, [effect.name for effect in cy.effects]) == (18 - 5, ["Poisoned"])
    assert library_of(controller.state).condition("Poisoned").tick


def test_an_enemys_powers_are_put_in_order_and_it_is_given_damage_types(crab_page, controller):
    for name, amount in (("Nip", "1"), ("Snap", "rank d4")):
        controller.play(new_power(name, damage(amount)))
        controller.run_line(f"teach {name} to Reef Crab")
    click(crab_page, "Move up: Snap")
    fill(crab_page, "Rank: Snap", 2)
    with pytest.raises(LookupError):
        find(crab_page, "Rank: Nip")
    fill(crab_page, "Type of attack 1", "acid")
    click(crab_page, "+ Resistances")
    type_text("cold, water\tfire\t")
    crab = crab_of(controller)
    assert crab.powers == (Known("Snap", 2), Known("Nip"))
    assert (crab.attacks[0].damage_type, crab.resist, crab.immune) == ("acid", ("cold", "water"), ("fire",))


def test_an_enemy_has_one_box_for_vulnerabilities_and_a_type_in_it_doubles(crab_page, controller):
    click(crab_page, "+ Resistances")
    with pytest.raises(LookupError):
        find(crab_page, "Vulnerable to")
    fill(crab_page, "Vulnerabilities", "Salt, cold; the soft, pale underside")
    assert crab_of(controller).vulnerabilities == ("Salt", "cold", "the soft, pale underside")
    for line in ("encounter Pool add 2 Reef Crab", "start Pool level medium", "Reef Crab 1 set armor 0"):
        controller.apply(lambda campaign, line=line: campaign.do(line))
    before = controller.state.foes[0].hp
    controller.run_line("Reef Crab 1 damage 2 cold")
    assert controller.state.foes[0].hp == before - 4


def test_a_name_is_finished_as_it_is_typed_or_picked_from_a_list(library, controller):
    new(library, "power", "Trip")
    add_word(library, "Only while")
    fill(library, "Needs", "pr")
    assert power(controller, "Trip").needs == "Prone"
    find(library, "Needs").setFocus()
    press("Ctrl+A", "P", "R", "O", "Delete", "Return")
    assert power(controller, "Trip").needs == "pro"
    press("Down", "Down", "Return")
    assert power(controller, "Trip").needs == "Ablaze"


def test_a_sheet_learns_from_the_catalogue_and_the_command_bar_finds_it(window):
    controller = window.controller
    controller.show("Roster", named(controller.state, "Di"))
    fill(window, "Type of weapon 1", "cold")
    click(window, "Add a power")
    dialog = open_dialog(window)
    type_text("acid spit\nbristling\n")
    click(dialog, "Close")
    di = named(controller.state, "Di")
    assert (di.powers, di.weapons[0].damage_type) == ((Known("Acid Spit"), Known("Bristling")), "cold")
    window.activateWindow()
    press("Ctrl+K")
    type_text("acid sp\n")
    assert "WHO KNOWS THIS" in texts(window)


def test_one_undo_takes_back_a_power_that_was_taught_from_the_catalogue(window):
    controller = window.controller
    before = controller.state
    controller.show("Roster", named(before, "Di"))
    click(window, "Add a power")
    dialog = open_dialog(window)
    type_text("acid spit\n")
    click(dialog, "Close")
    assert named(controller.state, "Di").powers == (Known("Acid Spit"),)
    controller.run_line("undo")
    after = controller.state
    assert (after.characters, after.powers, after.conditions) == (before.characters, before.powers, before.conditions)


def test_a_new_power_that_is_closed_untouched_is_not_kept(crab_page, controller):
    before = controller.state.powers
    click(crab_page, "+ New power…")
    open_dialog(crab_page)
    press("Esc")
    assert (controller.state.powers, crab_of(controller).powers) == (before, ())
