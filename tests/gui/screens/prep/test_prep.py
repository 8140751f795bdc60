from PySide6.QtWidgets import QApplication

from ebbtide.model.encounter import Hazard, Objective, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.moves.move import call
from tests.gui.driving import choose, click, fill, find, pick, press, texts, type_text
from tests.gui.fighting import do, notice, start_ambush, who


def builder(window):
    do(window, 'encounter "Reef Ambush" add 6 "Reef Crab"')
    return window.go("Prep").tab("Encounters")


def bestiary(window, name):
    return window.go("Prep", window.controller.state.enemies[who(window, name).id]).tab("Bestiary")


def test_an_encounter_is_built_from_a_few_typed_words(window, qtmodeltester):
    prep = window.go("Prep")
    qtmodeltester.check(prep.tab("Encounters").list.model)
    click(prep, "Build one")
    type_text("Reef Ambush\n")
    find(prep, "Add enemies").setFocus()
    type_text("six Reef Crabs\nstalk\n")
    fill(prep, "Round of enemy 2", 3)
    click(prep, "Hidden of enemy 2")
    crab, stalker = who(window, "Reef Crab").id, who(window, "Brine Stalker").id
    assert who(window, "Reef Ambush").squads == (Squad(crab, 6), Squad(stalker, 1, round=3, hidden=True))


def test_an_enemy_is_given_a_save_bonus(window):
    page = bestiary(window, "Reef Crab")
    click(page, "+ Add save bonus")
    type_text("Focus\t")
    fill(page, "Bonus of save bonus 1", 3)
    assert who(window, "Reef Crab").stats == {"Focus": 3}


def test_hazards_and_objectives_tick_the_checklist(window):
    prep = builder(window)
    assert "One or two objectives that reward resources: still wanted" in texts(prep)
    click(prep, "+ Add objective")
    type_text("Cut the nets\t")
    fill(prep, "To the stash of objective 1", "2 prism, Golden Fig")
    click(prep, "+ Add hazard")
    type_text("Riptide\t")
    choose(prep, "Harms of hazard 1", "Focus")
    encounter = who(window, "Reef Ambush")
    assert encounter.objectives == (Objective("Cut the nets", points=2, goods={"Prism": 2, "Golden Fig": 1}),)
    assert encounter.hazards == (Hazard("Riptide", "focus"),)
    assert "still wanted" not in texts(prep)


def test_each_level_is_previewed_without_touching_the_party(window):
    prep = builder(window)
    before = window.controller.state
    for level, numbers in (("High", "13 HP · Armor 1 · Evasion 11 · +4"), ("Medium", "10 HP"), ("Low", "9 HP")):
        click(prep, level)
        assert numbers in texts(prep)
    click(prep, "Depleted")
    assert "A way round the fight: still wanted" in texts(prep)
    assert window.controller.state is before


def test_an_edit_reaches_prepared_encounters_and_never_a_running_fight(window):
    start_ambush(window)
    fight = window.controller.state.fight
    prep = window.go("Prep", window.controller.state.enemies[fight.encounter.squads[0].enemy])
    fill(prep, "HP", 40)
    fill(prep.tab("Encounters"), "Count of enemy 1", 9)
    assert "40 HP" in texts(prep)
    assert window.controller.state.fight is fight
    assert not find(prep, "Start the fight").isEnabled()


def test_bad_dice_are_refused_with_the_place_marked(window):
    prep = bestiary(window, "Reef Crab")
    fill(prep, "Damage of attack 1", "2d6+x")
    assert "2d6+▸x" in notice(window)
    assert who(window, "Reef Crab").attacks[0].damage == "1d6+2"


def test_damage_of_two_types_is_seen_whole(window):
    prep = bestiary(window, "Reef Crab")
    fill(prep, "Damage of attack 1", "1d4 piercing + 1 cold")
    field = find(prep, "Damage of attack 1")
    assert "cold" in field.text()
    assert field.fontMetrics().horizontalAdvance(field.text()) + 20 < field.width()


def test_presets_are_offered_only_for_a_role_that_has_them(window):
    prep = bestiary(window, "Fold Leviathan")
    presets = find(prep, "Boss presets…")
    assert presets.isVisible()
    choose(prep, "Role", "Standard")
    assert not presets.isVisible()


def test_a_boss_is_sized_for_the_table_and_given_an_example_drain(window):
    prep = bestiary(window, "Fold Leviathan")
    click(prep, "Boss presets…")
    pick(QApplication.activePopupWidget(), "4–6 players (your table): 125 HP, 2 actions")
    click(prep, "Examples…")
    pick(QApplication.activePopupWidget(), "Discord: 1 Synergy from everyone")
    boss = who(window, "Fold Leviathan")
    assert (boss.hp, boss.armor, boss.actions, [drain.name for drain in boss.drains]) == (125, 0, 2, ["Discord"])


def test_the_starter_set_comes_in_as_one_move_and_is_found_by_tag(window):
    prep = window.go("Prep").tab("Bestiary")
    click(prep, "Import, export, share…")
    pick(QApplication.activePopupWidget(), "Add the starter set")
    assert len(window.controller.state.enemies) == 4 + 20
    fill(prep, "Search enemies", "construct")
    assert [enemy.name for enemy in prep.list.model.rows] == ["Anchor Golem", "Stair Sentry"]
    click(window, "Undo")
    assert len(window.controller.state.enemies) == 4


def test_duplicate_and_delete_undo(window):
    prep = builder(window)
    click(prep, "Duplicate")
    assert find(prep, "Name").text() == "Reef Ambush 2"
    click(prep, "Delete")
    assert find(prep, "Name").text() == "Reef Ambush"
    click(window, "Undo")
    assert len(prep.list.model.rows) == 2


def test_a_name_being_typed_survives_a_refresh_and_is_kept_on_leaving(window):
    prep = builder(window)
    find(prep, "Name").setFocus()
    press("End")
    type_text(" at dusk")
    do(window, "Bo heal 1")
    assert find(prep, "Name").text() == "Reef Ambush at dusk"
    click(window, "Play")
    assert [one.name for one in window.controller.state.encounters.values()] == ["Reef Ambush at dusk"]


def test_dwindle_alone_hides_the_numbers_of_tidal_blades(window):
    prep = builder(window).window().go("Prep")
    do(window, "game tidal off")
    shown = texts(prep)
    shown += texts(prep.tab("Bestiary"))
    assert "Reef Crab" in shown
    assert not any(word in shown for word in ("Evasion", "DIFFICULTY", "DRAINS", "Focus"))


def test_enter_adds_the_enemy_whose_name_was_typed_exactly(window):
    window.controller.play(call("save", entity=Enemy(0, "REEF CRAB")))
    prep = builder(window)
    find(prep, "Add enemies").setFocus()
    type_text("2 REEF CRAB\n")
    assert who(window, "Reef Ambush").squads[1:] == (Squad(who(window, "REEF CRAB").id, 2),)
