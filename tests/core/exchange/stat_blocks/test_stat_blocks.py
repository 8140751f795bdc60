"""Stat blocks of our own invention, each in a layout that GMs meet."""

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.exchange.stat_blocks.own_text import enemy_as_text
from ebbtide.model.enemy import Attack, Drain, Enemy
from ebbtide.model.power import Known, Power, Step
from ebbtide.model.power_words import power_in_words
from ebbtide.model.state import State
from tests.party import DATA

BLOCKS = DATA / "stat-blocks"
# Name, HP, Armor, Evasion, Accuracy, Initiative and Actions; attacks; then what it resists, ignores and fears.
EXPECTED = {
    "narrow-column.txt": [
        "Marsh Lurker 52 0 15 5 2 2 | Lash 2d6+3 bludgeoning + 1d6 acid | Acid,Cold | Poison,Charmed,Prone | ",
        "Reed Sprite 2 0 13 6 0 1 | Thorn 1 piercing |  |  | ",
    ],
    "quoted.md": [
        "Silt Hound 14 0 12 4 0 1 | Bite 1d6+2 piercing | acid,cold,piercing and slashing from driftwood |  | fire"
    ],
    "lists.txt": ["Marsh Lurker 22 0 15 5 2 3 | Bite 1d6+3,Claws 1d4+3 | cold 5 | poison | "],
    "strikes.txt": ["Marsh Lurker 32 0 17 11 0 1 | Jaws 1d8+3 piercing,Spit 1d6 acid |  | poison,sleep | fire 5"],
    "one-line-each.txt": [
        "Silt Hound 9 0 12 1 0 1 | Bite 1d6 |  |  | ",
        "Grey Heron 6 0 13 2 0 1 | Beak 1d4 |  |  | ",
        "Mud Crab 5 0 14 1 0 1 | Claws 1d4 |  |  | ",
    ],
    "labelled.txt": ["Bog Boss 30 2 10 3 0 1 | Club 2d6 bludgeoning |  |  | fire", "Eel 3 0 10 0 0 1 | 2 |  |  | "],
    "printed.txt": [
        "Reef Crab 14 1 12 4 0 2 | Claw 1d6+2 slashing,Spit 1d4 | cold,water | poison | Fire,Soft underside"
    ],
    "fenced.md": [
        "Silt Hound 14 0 12 4 2 1 | Bite 1d6+2 piercing |  | poison | ",
        "Grey Heron 6 0 10 5 0 1 | Beak 1d4 piercing |  | sleep | ",
    ],
    "Mud Crab.md": ["Mud Crab 5 0 14 1 0 1 | Pinch 1d4 bludgeoning |  |  | "],
    "service.json": [
        "Silt Hound 14 0 12 4 0 1 | Bite 1d6+2 piercing |  | poison,Prone | ",
        "Grey Heron 6 0 13 5 3 1 | Beak 1d4+1 | Cold |  | ",
    ],
}


def intake_of(data, source="block.txt", state=None, kind="enemies"):
    state, data = state or State(), data.encode() if isinstance(data, str) else data
    return plan_sheets(state, sheets_in(source, data, state), kind).intake()


def in_brief(one):
    figures = (one.name, one.hp, one.armor, one.evasion, one.accuracy, one.initiative, one.actions)
    attacks = [f"{arm.name} {arm.damage} {arm.damage_type}".strip() for arm in one.attacks]
    return " | ".join([" ".join(map(str, figures)), *map(",".join, (attacks, one.resist, one.immune, one.vulnerable))])


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_each_layout(name, ending, encoding):
    data = (BLOCKS / name).read_text(encoding="utf-8").replace("\n", ending).encode(encoding)
    assert [*map(in_brief, intake_of(data, name).entities)] == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("service.json", lambda text: f"```json\n{text}```\n"),
        ("service.json", lambda text: text.replace(": 4,", ": 4.0,").replace("Hound", "Hound&nbsp;")),
        ("fenced.md", lambda text: text.replace(": ", ":\u00a0")),
        ("quoted.md", lambda text: text.replace("> ***Bite", "\x1b[1m> ***Bite")),
    ],
)
def test_what_copying_adds_changes_nothing(name, change):
    text = change((BLOCKS / name).read_text(encoding="utf-8"))
    assert [*map(in_brief, intake_of(text, name).entities)] == EXPECTED[name]


def test_other_abilities_keep_their_text_and_each_liberty_is_named():
    intake = intake_of((BLOCKS / "narrow-column.txt").read_bytes())
    notes = intake.entities[0].notes.split("\n")
    assert "Bog Breath (Recharge 5–6). Constitution Saving Throw: DC 12. Failure: 14 (4d6) Poison damage." in notes
    assert any(line.endswith("A lump of it has AC 10 and 5 hit points.") for line in notes)
    for said in ("'AC' as Evasion", "Multiattack became", "by hand: Mud Skin and Bog Breath", "0 for Armor"):
        assert said in " ".join(intake.notes)


def test_a_services_own_fields_stay_out_of_the_notes():
    notes = intake_of((BLOCKS / "service.json").read_bytes()).entities[0].notes
    assert "Mud Cloud (Recharge 5–6). It kicks up silt." in notes
    assert "/api" not in notes


def test_a_table_whose_cell_holds_a_stat_block_is_still_a_table():
    [eel] = intake_of('Name,HP,Notes\nEel,9,"Its young:\nElver\nHP 2\nAC 11"').entities
    assert (eel.name, eel.hp) == ("Eel", 9)


AWKWARD = Enemy(
    900,
    "=Eel, No. 2",
    "boss",
    accuracy=-1,
    attacks=(Attack("", "2d6 fire + 1d4 cold"), Attack("Bite · twice", "3", "deep cold")),
    vulnerabilities=("Fire", "its eye; the left one"),
    revealed=("Fire",),
    drains=(Drain("Siphon", "focus", "1d6", "everyone", 15, "spirit", True), Drain("Sip")),
    tags=("reef, outer",),
    notes="HP: 3 when asleep\n\nAttack: never\nNotes: twice",
    immune=("wind and rain",),
    stats={"Wits": 2},
)


def test_our_own_stat_blocks_paste_back_whole():
    full = sample_state()
    enemies = [*full.enemies.values(), AWKWARD, Enemy(901, "Harmless", attacks=())]
    text = "\n\n".join(enemy_as_text(full, one) for one in enemies)
    pasted = intake_of(text, state=replace(full, enemies={}, encounters={})).entities
    assert [replace(one, id=0) for one in pasted] == [replace(one, id=0) for one in enemies]


def test_the_samples_powers_are_read_back_from_their_sentences():
    full = sample_state()
    for power in full.powers.values():
        mine = replace(power, id=901, name="Mine", tags=(), forecast=True)
        eel = Enemy(900, "Eel", powers=(Known("Mine"),))
        text = enemy_as_text(replace(full, powers=full.powers | {901: mine}), eel)
        _, read, *_ = intake_of(text, state=full).entities
        assert power_in_words(read) == power_in_words(power)


def test_our_own_stat_block_replaces_all_of_its_namesake():
    plain = Enemy(900, AWKWARD.name)
    state = State(enemies={900: AWKWARD}, last_id=900)
    assert intake_of(enemy_as_text(state, plain), state=state).entities == (plain,)


def test_a_power_that_this_campaign_lacks_comes_with_our_own_stat_block():
    power = Power(2, "Brine Spit", "It stings.", recharge=5, steps=(Step("damage", "2d4"),))
    eel = Enemy(1, "Eel", powers=(Known(power.name, 2),))
    text = enemy_as_text(State(enemies={1: eel}, powers={2: power}, last_id=2), eel)
    assert intake_of(text).entities == (eel, power)


def test_an_ability_in_our_words_is_a_power_and_brings_its_condition():
    text = "Eel\nHP 9\nBrine Spit. One enemy. 2d4 damage. Poisoned for 2 rounds.\nSlippery. It is hard to hold."
    eel, spit, poisoned = intake_of(text).entities
    assert (eel.powers, eel.notes) == ((Known("Brine Spit"),), "Slippery. It is hard to hold.")
    assert [step.amount or step.condition for step in spit.steps] == ["2d4", poisoned.name]


def test_an_ability_never_takes_the_place_of_a_different_power_of_its_name():
    state = State(powers={1: Power(1, "Spit", steps=(Step("damage", "1"),))}, last_id=1)
    eel, spit = intake_of("Eel\nHP 9\nSpit. One enemy. 2d4 damage.", state=state).entities
    assert (eel.powers, spit.name) == ((Known("Spit 2"),), "Spit 2")
    again = replace(state, powers=state.powers | {spit.id: spit}, enemies={eel.id: eel}, last_id=spit.id)
    assert not intake_of("Eel\nHP 9\nSpit. One enemy. 2d4 damage.", state=again).changes_anything


def test_a_limit_in_an_abilitys_name_is_never_dropped():
    [eel] = intake_of("Eel\nHP 9\nSpit (1/day). One enemy. 2d4 damage.").entities
    assert eel.notes == "Spit (1/day). One enemy. 2d4 damage."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"name": "Eel", "hit_points": 3},]', "is JSON, but it is not sound"),
        ('[{"name": "Rope", "cost": 3}]', "holds no stat block"),
        ('{"format": "ebbtide"}', "Bring it in as a shared file"),
        ('// ours\n{"name": "Eel", "hp": 3}', "is JSON, but it is not sound"),
        ('[{"name": "Eel", "hp": 3}, {"hp": 4, "ac": 9}]', "the name is missing"),
        ("Silt Hound\nA dog of the flats\nIts habits\nIt digs for eels at low tide.", "there is no Name column"),
        ("<!DOCTYPE html><p>Eel", "is a web page"),
        ("<?xml version='1.0'?><eel/>", "is XML"),
        ("{\\rtf1 Eel}", "a word processor's document"),
        ("Intro\n```statblock\nname: Eel\nhp: 3\ndesc: Hit: 4\n```", "line 5: this is not sound YAML"),
        ("```statblock\nmonster: Eel\n```", "gives no hit points"),
        ("```statblock\nhp: " + "[" * 50 + "]" * 50 + "\n```", "nested more than"),
        ("Armor Class 12\nHit Points 3", "the name is missing"),
    ],
)
def test_what_cannot_be_read_is_called_what_it_is(text, message):
    with pytest.raises(Refusal, match=message):
        intake_of(text)


def test_a_stat_block_is_no_character():
    with pytest.raises(Refusal, match="stat blocks of enemies"):
        intake_of("Eel\nHP 3", kind="characters")


def test_yaml_anchors_are_not_expanded():
    [eel] = intake_of("```statblock\nname: Eel\nhp: 3\na: &a [ha, ha]\nb: [*a, *a]\n```").entities
    assert eel.notes == "A: ha, ha"


def only_enemy(text, source="block.txt"):
    [enemy] = [one for one in intake_of(text, source).entities if isinstance(one, Enemy)]
    return enemy


def test_a_qualifier_on_the_next_line_stays_with_its_resistances():
    text = "Troll\nHP 84\nDamage Resistances cold; piercing and slashing\nfrom driftwood\nSpeed 30 ft."
    assert only_enemy(text).resist == ("cold", "piercing and slashing from driftwood")


def test_guards_that_change_no_damage_are_named():
    text = "Eel\nHP 9; Immunities poison; Weaknesses fire 5, Soft belly; Resistances acid, cold 5"
    [remark] = [note for note in intake_of(text).notes if "changing no damage" in note]
    assert remark.endswith(": 'cold 5' (Eel) and 'fire 5' (Eel).")


@pytest.mark.parametrize("to_hit", ["THAC0 16 [+3]", "THAC0 16"])
def test_an_old_school_line_gives_its_accuracy_and_attacks_a_round(to_hit):
    enemy = only_enemy(f"Lurker: AC 6 [13], HD 3 (14hp), Att 2 × claw (1d4), 1 × bite (1d8), {to_hit}, ML 8")
    assert in_brief(enemy) == "Lurker 14 0 13 3 0 3 | Claw 1d4,Bite 1d8 |  |  | "


@pytest.mark.parametrize(
    ("figures", "accuracy"),
    [
        ("to_hit: 5, damage: 1d8+3, type: cold", 5),
        ("bonus: +5, damage: 1d8+3 cold", 5),
        ("attackBonus: 5, dmg: 1d8+3, damageType: cold", 5),
        ("damage: 1d8+3 cold", 0),
    ],
)
def test_an_attacks_figures_are_read_under_any_usual_key(figures, accuracy):
    enemy = only_enemy(f"---\nhp: 30\nattacks:\n  - {{name: Lash, {figures}}}\n---\n", "Kelp.md")
    assert (enemy.attacks, enemy.accuracy) == ((Attack("Lash", "1d8+3", "cold"),), accuracy)


def test_a_fault_is_placed_as_the_file_has_it():
    with pytest.raises(Refusal, match="in line 3"):
        intake_of('[{"name": "Éel", "hp": 3},\n{"name": "Crab",\n"hp": NaN}]', "foes.json")
    with pytest.raises(Refusal, match="block 2, Name: the name is missing"):
        intake_of('[{"name": "Eel", "hp": 3}, {"hp": 4, "ac": 12}]', "foes.json")


@pytest.mark.parametrize(
    ("text", "brief"),
    [
        (
            "Eel\nHit Points\n26\nDamage Immunities\npoison\nDamage Resistances\nCold, Fire\nActions\n"
            "Multiattack. It makes two Bite attacks and one Tail attack, or it makes two Spit attacks.\n"
            "Bite. +5 to hit, 1d8 damage.",
            "Eel 26 0 10 5 0 3 | Bite 1d8 | Cold,Fire | poison | ",
        ),
        ("Thug\nHP: 8\nAttack: cudgel +2, 1d6", "Thug 8 0 10 2 0 1 | Cudgel 1d6 |  |  | "),
        ("Ghoul\nHD 2+1, AC 13, Atk 2 claws 1d3 + bite 1d6", "Ghoul 10 0 13 0 0 3 | Claws 1d3,Bite 1d6 |  |  | "),
        ("Crab\nHit Dice: 4\nAC 16\nAttacks: nip (1d6)", "Crab 18 0 16 0 0 1 | Nip 1d6 |  |  | "),
        *(
            (
                f"Cave Bear{gap}Solitary, Large\nClaws (d10+2 damage){gap}12 HP{gap}1 Armor\nClose, Forceful",
                "Cave Bear 12 1 10 0 0 1 | Claws 1d10+2 |  |  | ",
            )
            for gap in ("\t", "    ")
        ),
    ],
)
def test_layouts_copied_from_pages_and_notebooks(text, brief):
    assert in_brief(only_enemy(text)) == brief


def test_a_role_beside_the_name_is_taken():
    assert only_enemy("Captain Orla (boss)\nHP 45").role == "boss"


def test_a_figure_that_cannot_be_read_keeps_its_words():
    enemy = only_enemy("Ogre\nhp 30\nDR 5/silver")
    assert enemy.armor == 0
    assert "5/silver" in enemy.notes
