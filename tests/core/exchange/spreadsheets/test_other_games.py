"""Sheets that were kept for other games: their headings, their odd cells, and what they do not say."""

import pytest

from ebbtide.exchange.spreadsheets.attack_words import strikes_in
from ebbtide.model.enemy import Attack
from tests.exchanging import workbook
from tests.playing import changing

CROWD = "".join(f"Hand {number},9\n" for number in range(30))


def names(table, kind="characters"):
    return [one.name for one in getattr(table.state, kind).values()]


@pytest.mark.parametrize(
    "sheet",
    [
        "Crew Member Name,Swim Score\nOda,14\nBrin,9",
        "No.,Who goes,Swims\n1,Oda,yes\n2,Brin,yes",
        "Crew\nOda\nBrin",
        "# Sam, in May\n# our table\nOda,4\nBrin,1",
    ],
)
def test_names_are_found_under_any_heading_or_none(importing, sheet):
    assert names(importing().take(sheet)) == ["Oda", "Brin"]


def test_lines_of_csv_in_a_workbooks_first_column_are_split(importing):
    book = workbook([["Name;CR;AC;HP"], ["Hound;0", "5;12;14"], ["Heron;1;13;6"]])
    table = importing().take(book, "enemies")
    assert [(one.name, one.evasion, one.hp) for one in table.state.enemies.values()] == [
        ("Hound", 12, 14),
        ("Heron", 13, 6),
    ]


def test_columns_that_any_monster_has_do_not_make_it_a_character(importing):
    table = importing().take("name,species,hp,xp,level,skills,gear\nHound,Dog,14,50,2,Nose 2,Collar", "enemies")
    assert (table["Hound"].hp, table["Hound"].tags) == (14, ("Dog",))


def test_the_usual_headings_are_read_and_said(importing):
    sheet = "Name,Armor Class (natural),Atk Mod,Damage Resistances,Damage Immunities,Condition Immunities,"
    table = importing().take(f'{sheet}Damage Vulnerabilities\nHound,15,4,"cold, acid",poison,prone,fire', "enemies")
    hound = table["Hound"]
    assert (hound.evasion, hound.accuracy, hound.resist) == (15, 4, ("cold", "acid"))
    assert (hound.immune, hound.vulnerabilities) == (("poison", "prone"), ("fire",))
    assert "'Armor Class (natural)' as Evasion, 'Atk Mod' as Accuracy" in table.log


@pytest.mark.parametrize("heading", ["AC Bonus", "HP (temp)", "HP Bonus"])
def test_a_part_of_a_number_is_not_the_number(importing, heading):
    hound = importing().take(f"Name,{heading}\nHound,2", "enemies")["Hound"]
    assert (hound.hp, hound.evasion) == (10, 10)


def test_every_default_is_announced_with_whom_it_went_to(importing):
    log = importing().take("Name,HP,Armor,Damage\nHound,14,1,1d8\nHeron,,1,", "enemies").log
    assert "defaults went in: Role Standard, Evasion 10, Actions 1; 0 for Accuracy and Initiative." in log
    assert "Not given for Heron, so the default went in: HP 10." in log
    assert "No attack was found for Heron." in log
    assert "Damage 1d6" in importing().take("Name,HP\nHound,14", "enemies").log
    assert "Damage 1d6" in importing().take("Name,Weapon\nOda,Spear").log


def test_an_odd_cell_goes_to_the_notes_once_and_changes_nothing(importing):
    sheet = "Name,HP,Damage\nHound,14,1d8\nShifter,20,special"
    table = importing().take(sheet, "enemies")
    assert "notes: 'special' (row 3, Damage)" in table.log
    table.take("Name,Damage\nShifter,2d4", "enemies").take(sheet.replace("20", "21"), "enemies")
    shifter = table["Shifter"]
    assert (shifter.hp, shifter.attacks, shifter.notes) == (21, (Attack("", "2d4"),), "Damage: special")


def test_a_long_sheet_of_characters_is_forgiven_too(importing):
    table = importing().take(f"Name,HP\n{CROWD}Oda,lots\nBrin,0\n,4")
    assert [(table[name].hp, table[name].notes) for name in ("Oda", "Brin")] == [(10, "HP: lots"), (10, "HP: 0")]
    assert "row 34, taken for nobody" in table.log


@pytest.mark.parametrize("rows", ["Eel,lots\nRay,some\nCod,3", f"{CROWD}Eel,#REF!"])
def test_a_column_of_odd_cells_or_a_lost_value_is_a_problem(importing, rows):
    assert ", HP: " in importing().rejects(f"Name,HP\n{rows}", "enemies")


def test_rows_with_one_name_are_numbered_alike_each_time(importing):
    sheet = "Name,HP\nEel,1\nEel,2\nEel (2),3\nEel,2"
    table = importing().take(sheet, "enemies").take(sheet.replace(",1", ",4"), "enemies")
    assert {one.name: one.hp for one in table.state.enemies.values()} == {"Eel": 4, "Eel (3)": 2, "Eel (2)": 3}


@pytest.mark.parametrize(
    ("rows", "people"),
    [
        ("Oda,4,11\nBrin,9,13\nMin,4,11\nMax,9,13\nMedian,6.5,12\nStd Dev,2.5,1", "Oda Brin"),
        ("Max,9,13\nOda,4,11\nBrin,9,13", "Oda Brin"),
        ("Oda,4,\nBrin,9,\nMin,4,\nMax,9,", "Oda Brin"),
        ("Oda,4,11\nBrin,9,13\nMin,4,12\nMax,12,13", "Oda Brin Min Max"),
        ("Oda,4,\nBrin,9,\nMax,9,", "Oda Brin Max"),
    ],
)
def test_summary_rows_are_nobody_but_max_may_be_somebody(importing, rows, people):
    assert names(importing().take(f"Name,HP,Evasion\n{rows}")) == people.split()


def test_a_column_of_several_values_is_taken_apart(importing):
    oda = importing().take("Name,HP: Max/Temp/Current,STR/AC\nOda,20/3/14,16/12")["Oda"]
    assert (oda.hp, oda.max_hp, oda.stats, oda.tidal.evasion) == (14, 20, {"STR": 16}, 12)


def test_attacks_are_found_in_words_and_ranges_of_other_things_are_not(importing):
    sheet = "Name;Met as;Fights with\nHound;pack (2-8);bite +4 (1d6+2), 2 claws +2 (1d4)\nHeron;flock (3-6);beak (d4)"
    hound = importing().take(sheet, "enemies")["Hound"]
    assert (hound.attacks, hound.accuracy) == ((Attack("Bite", "1d6+2"), Attack("Claws", "1d4")), 4)


def test_several_dice_in_a_cell_are_several_attacks(importing):
    hound = importing().take("Name,Damage\nHound,1-4/1-4/2d6", "enemies")["Hound"]
    assert [one.damage for one in hound.attacks] == ["1d4", "2d6"]


def test_a_page_in_a_book_is_not_damage(importing):
    table = importing().take(f"Name,HP,DMG\n{CROWD}Eel,9,164", "enemies")
    assert table["Eel"].attacks == (Attack(),)


@pytest.mark.parametrize(
    ("words", "attacks"),
    [
        ("oar +6/+1 (1d8+3/19-20) or net +2 (1d4)", [("Oar", "1d8+3", 6), ("Net", "1d4", 2)]),
        ("2d6 claws, d8 bite, slow", [("Claws", "2d6", None), ("Bite", "1d8", None)]),
        (
            "Oar. Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) damage. Net. Ranged Weapon Attack: +2 to hit. "
            "Hit: it is caught. Freeing it deals 5 slashing damage.",
            [("Oar", "1d6+1", 3)],
        ),
        ("It sleeps for as long as 1d4 days after it has fed on anything", []),
    ],
)
def test_attacks_in_words(words, attacks):
    assert [(one.attack.name, one.attack.damage, one.bonus) for one in strikes_in(words)] == attacks


@pytest.mark.parametrize(
    ("words", "attacks", "actions"),
    [
        ("Slam x2 +8 (2d8+5)", ["Slam"], 2),
        ("Slam (×3) +8 (2d8+5)", ["Slam"], 3),
        ("2 claws (1d4), bite (1d8)", ["Claws", "Bite"], 3),
        ("2 claws (1d4) or spear (1d8)", ["Claws", "Spear"], 2),
        ("claw (1d4), bite (1d8)", ["Claw", "Bite"], 1),
        ("axe +4 (1d12/x3), bow +2 (1d8 x3)", ["Axe", "Bow"], 1),
    ],
)
def test_attacks_that_are_counted_become_actions(importing, words, attacks, actions):
    enemy = importing().take(f'Name,HP,Attacks\nHag,9,"{words}"', "enemies")["Hag"]
    assert ([one.name for one in enemy.attacks], enemy.actions) == (attacks, actions)


def test_a_column_for_actions_wins_over_the_count_of_attacks(importing):
    assert importing().take("Name,Actions,Attacks\nHag,1,2 claws (1d4)", "enemies")["Hag"].actions == 1


def test_an_enemys_columns_of_remarks_all_reach_its_notes(importing):
    table = importing().take("Name,HP,Special,Notes,Tactics\nLeech,7,Latches on,,Waits\nEel,3,,Shy,", "enemies")
    assert (table["Leech"].notes, table["Eel"].notes) == ("Latches on\nWaits", "Shy")


def test_a_partys_gear_and_background_are_read_as_they_are_typed(importing):
    oda = importing().take('Name,Gear,Background\nOda,"oil x2, 3x torch, 10 foot pole, 2 x 4 plank",Docker')["Oda"]
    counts = {one.name: one.quantity for one in oda.gear}
    assert counts == {"oil": 2, "torch": 3, "10 foot pole": 1, "2 x 4 plank": 1}
    assert oda.dwindle.backgrounds == ("Docker",)


def test_a_count_of_attacks_is_the_actions(importing):
    assert importing().take("Name,# Attacks,Dmg\nWolf,2,2d4\nOgre,1.0,2d8", "enemies")["Wolf"].actions == 2


def test_attacks_are_found_among_an_enemys_abilities(importing):
    wolf = importing().take("Name,HP,Abilities\nWolf,9,bite +4 (2d4)", "enemies")["Wolf"]
    assert (wolf.attacks, wolf.notes) == ((Attack("Bite", "2d4"),), "bite +4 (2d4)")


def test_an_enemys_unread_columns_are_lines_of_its_notes_which_a_later_import_replaces(importing):
    sheet = "Name,CR,HP,Speed,Type,Source\nHound,1/2,14,40 ft.,Beast,Tome\nHeron,1,6,-,Bird,"
    table = importing().take(sheet, "enemies")
    assert table["Hound"].notes == "CR: 1/2\nSpeed: 40 ft.\nType: Beast\nSource: Tome"
    assert table["Heron"].notes == "CR: 1\nType: Bird"
    assert "Kept in the notes, each after its heading: 'CR', 'Speed' and 'Source'." in table.log
    table.do(changing(table["Heron"], notes="Wades.\n\nCR: 1\nType: Bird"))
    table.take(sheet.replace("Heron,1", "Heron,2"), "enemies")
    assert table["Hound"].notes == "CR: 1/2\nSpeed: 40 ft.\nType: Beast\nSource: Tome"
    assert table["Heron"].notes == "Wades.\n\nType: Bird\nCR: 2"
