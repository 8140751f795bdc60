"""Names that only look alike stay apart everywhere, and any name can be reached in a line."""

import unicodedata

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.state import Party, State
from ebbtide.moves.words import quoted
from ebbtide.rules.completion import completions
from ebbtide.views.rulebook import house
from ebbtide.views.rulebook.house_grids import grids_of
from tests.fuzzing import fuzzing
from tests.party import party_state
from tests.playing import Playing

OTHER_LETTERS = [("カイ", "ガイ"), ("ハル", "パル"), ("Мои", "Мой"), ("ขาว", "ข้าว"), ("जरा", "ज़रा"), ("कम", "काम")]
OTHER_ACCENTS = [("Pena", "Peña"), ("Má", "Mà"), ("Sila", "Sıla"), ("Masse", "Maße"), ("Ποτε", "Πότε")]
PAIRS = [*OTHER_LETTERS, *OTHER_ACCENTS]
AWKWARD = [
    "Stash",
    "stash",
    "Party",
    "party",
    "enemies",
    "everyone",
    "rolled",
    "2",
    "and",
    "to",
    "Next",
    "-x",
    ",",
    "a, b",
]
_START = party_state()


def plan(table, *names, kind="characters"):
    rows = "".join(f"{quoted(name)},{hp}\n" for hp, name in enumerate(names, 31))
    return plan_sheets(table.state, sheets_in("sheet.csv", f"Name,HP\n{rows}".encode()), kind).intake()


def sent(table, what):
    return decoded("shared.json", encoded(packed(table.state, what, lambda digest: None)))


def names(entities):
    return [entity.name for entity in entities]


@pytest.mark.parametrize(("one", "other"), [*PAIRS, ("Kai", "KAI")])
def test_two_characters_each_answer_to_their_own_name(table, one, other):
    table.do(f"new character {one}", f"new character {other}", f"{one} set max hp 31", f"{other} set max hp 32")
    assert (table[one].max_hp, table[other].max_hp) == (31, 32)


def test_a_name_is_the_same_however_it_is_spaced_or_encoded(table):
    assert "already called" in table.refuses('new character "Ana  Mari\u0301n"')
    table.do("new character ガイ", "new character カイ")
    assert table.call("カ\u3099イ aim").args == table.call("ｶﾞｲ aim").args == {"who": table["ガイ"].id}


@pytest.mark.parametrize(("one", "other"), OTHER_LETTERS)
def test_a_mark_that_makes_another_letter_is_never_passed_over(table, one, other):
    table.do(f"new character {other}")
    assert "nobody called" in table.refuses(f"{one} aim")


def test_what_fits_two_equally_is_refused_and_an_accent_settles_it(table):
    table.do("new character Má", "new character Mà", "new character René Roy", "new character Rene Day")
    assert table.refuses("ma aim") == "'ma' could be Má or Mà."
    assert table.call("MÀ aim").args["who"] == table["Mà"].id
    assert table.call("René aim").args["who"] == table["René Roy"].id


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_goods_conditions_and_encounters_stay_apart(table, one, other):
    for count, name in enumerate((one, other), 1):
        table.do(f"stash set {name} {count}", f"Bo condition {name}", f"encounter {name} add {count} Reef Crab")
    table.do(f"Cy gets {other}", f"Cy give stash {other}")
    assert table.state.party.goods == {one: 1, other: 3}
    assert [(one.name, one.squads[0].count) for one in table.state.encounters.values()] == [(one, 1), (other, 2)]
    assert names(table["Bo"].effects) == [one, other]
    table.do(f"Bo clear {other}")
    assert names(table["Bo"].effects) == [one]


def test_case_and_accents_may_be_left_off_what_is_known(table):
    table.do("Bo condition On Fire", "bo condition on fire", "stash set Café 1", "stash set cafe 2")
    table.do('stash set "golden fig" 1', "encounter Mêlée add 1 Reef Crab", "encounter melee add 1 Reef Crab")
    assert len(table["Bo"].effects) == 1
    assert table.state.party.goods == {"Café": 2, "Golden Fig": 1}
    assert names(table.state.encounters.values()) == ["Mêlée"]


def test_quotes_make_the_unaccented_name_a_new_one(table):
    table.do("stash set Peña 1", 'stash set "Pena" 2', "stash set Pena 3")
    assert table.state.party.goods == {"Peña": 1, "Pena": 3}


def test_a_condition_stored_under_another_spelling_of_its_key_is_renewed(table):
    table.do("Bo condition ガイ")
    bo = table["Bo"]
    stored = replace(bo, effects=(replace(bo.effects[0], key="condition カイ"),))
    table.state = replace(table.state, characters=table.state.characters | {bo.id: stored})
    table.do("Bo condition ガイ", "Bo condition カイ")
    assert names(table["Bo"].effects) == ["ガイ", "カイ"]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_lone_foes_with_like_names_get_no_numbers(table, one, other):
    table.do(plan(table, one, other, kind="enemies").move, "improvise", f"add {one}", f"add {other}")
    assert [(foe.name, foe.hp) for foe in table.state.foes] == [(one, 31), (other, 32)]


@pytest.mark.parametrize("title", ["Conditions on offer", "Spends"])
@pytest.mark.parametrize(("one", "other"), [PAIRS[0], PAIRS[5], PAIRS[6]])
def test_house_rules_with_like_names_are_two_moves(table, title, one, other):
    for name in (one, other):
        table.do(house.add(table.state, next(grid for grid in grids_of(table.state) if grid.title == title), name))
    assert [table.call(f"Bo {name}").move for name in (one, other)] == [one.lower(), other.lower()]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_an_import_does_not_overwrite_a_lookalike(table, one, other):
    table.do(plan(table, one).move)
    table.do(plan(table, "Bo", other).move)
    assert (table[one].hp, table[other].hp) == (31, 32)


def test_an_import_finds_a_carelessly_typed_name_unless_another_row_has_it_exactly(table):
    table.do(plan(table, "ANA MARIN", "bo", "Bo").move)
    assert [(one.id, one.hp) for one in table.state.roster if one.hp > 30] == [(1, 31), (2, 33), (table["bo"].id, 32)]


def test_an_import_says_what_looks_alike_and_refuses_what_is_ambiguous(table):
    intake = plan(table, "Má", "Mà")
    assert "Added as new, since the spelling differs: Mà beside Má." in intake.notes
    table.do(intake.move)
    with pytest.raises(Refusal, match="row 2, Name: 'Ma' could be Má or Mà"):
        plan(table, "Ma")
    with pytest.raises(Refusal, match="row 3, Name: 'BO' is in row 2 too"):
        plan(table, "bo", "BO")


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_a_shared_lookalike_replaces_nobody(table, one, other):
    theirs = Playing(State(Party("Theirs")))
    theirs.do(f"new character {other}")
    table.do(f"new character {one}")
    table.do(plan_share(table.state, sent(theirs, theirs[other]), replacing=True).intake.move)
    assert names(table.state.roster)[-2:] == [one, other]


@pytest.mark.parametrize(("replacing", "count"), [(True, 0), (False, 1)])
def test_a_shared_name_in_another_case_replaces_only_when_asked(table, replacing, count):
    theirs = Playing(State(Party("Theirs")))
    theirs.do("new character BO")
    share = plan_share(table.state, sent(theirs, theirs["BO"]), replacing=replacing)
    table.do(share.intake.move)
    assert (share.clashes, names(table.state.roster).count("Bo"), "BO" in names(table.state.roster)) == (
        True,
        count,
        True,
    )


def reached_everywhere(table, name):
    """Play a character of this name through every place in a line that takes one."""
    it, who = quoted(name), table[name].id
    assert table.call(f"{it} aim").args == {"who": who}
    assert table.call(f"Bo and {it} heal 1").args["who"] == (2, who)
    assert table.call(f"Di assist {it}").args == {"who": 4, "allies": (who,)}
    assert table.call(f"Bo damage 3 block {it} 2").taken == {("block", who): 2}
    assert table.call(f"Bo stun until the end of {it}'s turn").args["end"] == who
    for line in (f"stash give {it} 2 prism", f"stash give 2 prism to {it}"):
        assert table.call(line).args == {"to": who, "count": 2, "good": "Prism"}
    given_back = table.call(f"{it} give stash 1 prism")
    assert (given_back.move, given_back.args["who"], given_back.args["to"]) == ("give", who, 0)


@pytest.mark.parametrize("name", AWKWARD)
def test_quotes_reach_a_character_named_like_a_word_of_the_language(table, name):
    table.do(f"new character {quoted(name)}", "stash set prism 9", "improvise", "add 2 Reef Crab")
    reached_everywhere(table, name)
    assert len(table.call("party heal 1").args["who"]) == len(table.state.in_play)
    assert table.call("enemies heal 1").args["who"] == tuple(foe.id for foe in table.state.foes)
    documented = table.call("stash give 2 prism to Bo")
    assert (documented.move, documented.args) == ("stash give", {"to": 2, "count": 2, "good": "Prism"})


@pytest.mark.parametrize("name", [*AWKWARD, "add", "hidden"])
def test_quotes_reach_an_enemy_an_encounter_and_an_item_too(table, name):
    it = quoted(name)
    table.do(plan(table, name, kind="enemies").move, f"encounter {it} add {it}", f"start {it}")
    assert table.call(f"Cy attack {it} rolled 14 5").args["target"] == table.state.foes[0].id
    table.do(f"add 2 {it}", f"Bo gets {it}", f"Bo give Cy {it}")
    assert (len(table.state.foes), names(table["Cy"].gear)) == (3, [name])


def test_an_exact_name_wins_without_quotes_where_its_capital_tells(table):
    table.do("new character Party", "new character Stash", "stash set prism 1", "stash give Stash prism")
    assert table.call("Party heal 1").args["who"] == (table["Party"].id,)
    table.do("Stash give Party prism")
    assert table["Party"].goods == {"Prism": 1}


def test_a_name_that_only_begins_like_a_move_does_not_take_it_over(table):
    table.do("new character Stasha", "new character Agent 2", "stash set prism 9", "stash give 2 prism to Bo")
    assert table["Bo"].goods == {"Prism": 2}


@pytest.mark.parametrize("name", AWKWARD)
def test_completion_offers_the_form_that_reaches_the_name(table, name):
    table.do(f"new character {quoted(name)}")
    begun = '",' if name == "," else name[:2].rstrip(",")
    for head in ("", "Di assist ", "stash give "):
        assert f"{head}{quoted(name)} " in [way.line for way in completions(table.state, head + begun, most=99)]


def test_completion_tells_the_stash_from_stash(table):
    table.do("new character Stash")
    assert [way.line for way in completions(table.state, "Bo give sta")] == ['Bo give "Stash" ', "Bo give stash "]


# Letters of several scripts, and the marks, ligatures and widths that tell some of them apart.
_SCRIPTS = [
    "aAeınNoøßs\u0301\u0303",
    "αΑοσς\u0301",
    "еЕиі\u0306\u0308",
    "カハｶかイ\u3099\u309a",
    "कजा\u093c\u094d",
    "ขาว\u0e48\u0e49",
]
_SCRIPTS += ["بتا\u064e\u0651\u0654", "שבל\u05b8\u05c1", "가각\u1100\u1161", "海每①1"]


@st.composite
def _lookalikes(draw):
    signs = draw(st.sampled_from(_SCRIPTS))
    one = signs[0] + draw(st.text(signs, max_size=3))
    at = draw(st.integers(1, len(one)))
    return one, one[:at] + draw(st.sampled_from(signs)) + one[at + draw(st.integers(0, 1)) :]


@fuzzing(80)
@given(_lookalikes())
@example(("ae\u0301", "aé"))
def test_names_are_one_only_if_unicode_says_that_they_are_the_same_text(pair):
    table, (one, other) = Playing(_START), pair
    assume(one != other)
    table.do(f"new character {quoted(one)}")
    if unicodedata.normalize("NFD", one) == unicodedata.normalize("NFD", other):
        assert "already called" in table.refuses(f"new character {quoted(other)}")
        return
    table.do(f"new character {quoted(other)}", "stash set prism 9", "improvise")
    ids = [table[name].id for name in pair]
    for name, who in zip(pair, ids, strict=True):
        assert table.call(f"{name} aim").args == {"who": who}
        reached_everywhere(table, name)
    table.do(plan(table, other, one).move)
    assert [table.state.characters[who].hp for who in ids] == [32, 31]


def test_a_zone_typed_without_its_accents_is_not_a_new_one(table):
    table.do("encounter Dyke zone Quay, Écluse, Cote", "encounter Dyke zone ecluse hidden", "encounter Dyke zone Côte")
    zones = table.state.encounters[max(table.state.encounters)].zones
    assert [(zone.name, zone.hidden) for zone in zones] == [
        ("Quay", False),
        ("Écluse", True),
        ("Cote", False),
        ("Côte", False),
    ]


def test_an_item_typed_without_its_accents_is_the_library_s(table):
    table.do(
        "new item Cidre bouché: Used up. Use: Self. Heal 1d6.", "Ana gets cidre bouche", "stash set cidre bouche 2"
    )
    assert [one.name for one in table["Ana"].items if not one.damage] == ["Cidre bouché"]


def test_someone_met_again_without_their_accents_keeps_one_note(table):
    table.do("meet Aziliz Kérné", "meet aziliz kerne", "meet Pena", "meet Peña")
    assert [note.name for note in table.state.notes.values()] == ["Aziliz Kérné", "Pena", "Peña"]


def test_the_stash_is_set_by_an_items_name_without_its_accents(table):
    table.do("new item Épice: Price 2 Common Shells.", "stash set epice 3")
    assert table.state.party.goods["Épice"] == 3 and "epice" not in table.state.party.goods
