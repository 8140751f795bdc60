"""What a card prints can be typed, and gives the same entry."""

import json
import re
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.model.catalogue_entries import everything
from ebbtide.model.item import Item, ItemPrice, WeaponDice
from ebbtide.model.item_words import item_in_words
from ebbtide.model.library import library_of
from ebbtide.model.power import (
    PERIODS,
    Condition,
    Modifiers,
    Power,
    PowerRoll,
    Price,
    SaveToEnd,
    Step,
    TargetTest,
    Uses,
)
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.prices import in_games
from ebbtide.model.references import references
from ebbtide.model.sentences.clauses import names_in
from ebbtide.model.sentences.completing import completions
from ebbtide.model.sentences.reading import entry_from, read_sentence
from ebbtide.model.state import GAME_KEYS
from ebbtide.views.common.blocks import Row
from ebbtide.views.sheets.powers import power_card
from tests import random_libraries
from tests.inventing import with_library
from tests.party import DATA, party_state
from tests.random_libraries import KINDS, WHENS

STATE = with_library(party_state(), json.loads((DATA / "inventions.json").read_text(encoding="utf-8")))
NAMES = names_in(STATE)
NAMES["guard"] += random_libraries.OWN_CONDITIONS
EXAMPLES = [*STATE.powers.values(), *STATE.conditions.values()]
OURS = [one for one in everything().values() if isinstance(one, Power | Condition)]
GAMES = (GAME_KEYS, ("tidal",), ("dwindle",))
USABLE = ("Leech", "Wild Tide")
RANDOM = st.one_of(
    random_libraries.powers("Zap", KINDS, WHENS, USABLE).map(lambda row: msgspec.convert(row | {"id": 1}, Power)),
    random_libraries.conditions("Zap", KINDS, USABLE).map(lambda row: msgspec.convert(row | {"id": 1}, Condition)),
)


def read(text, kind=Power):
    return entry_from(text, kind(1, "Zap"), NAMES, GAME_KEYS)


def names_for(entry):
    named = references(entry)
    return {
        kind: [*names, *{one.name for one in named if one.kind == kind} - {*names}] for kind, names in NAMES.items()
    }


def meaning(entry, games=GAME_KEYS):
    """The entry without what makes no difference in play, under these games."""

    def steps(old, always=False):
        plain = (replace(one, amount=one.amount.replace(" ", ""), until=one.until.replace("scene", "")) for one in old)
        return tuple(replace(one, rounds=0, until="", tie="") if always else one for one in plain)

    def save(old):
        return old and replace(
            old, stat="" if "tidal" not in games and old.stat in ("spirit", "focus") else old.stat.lower()
        )

    if isinstance(entry, Condition):
        tick = entry.tick and replace(entry.tick, steps=steps(entry.steps))
        entry = replace(entry, tick=tick, expiry=steps(entry.expiry), save=save(entry.save))
        return (
            entry
            if "tidal" in games
            else replace(entry, modifies=replace(entry.modifies, evasion=0, armor=0), preventable=False)
        )
    cost, boost = entry.cost, entry.boost and replace(entry.boost, adds=entry.boost.adds.replace(" ", ""))
    if "tidal" not in games:
        cost, boost = Price(hp=cost.hp, checks=cost.checks, item=cost.item), None
    return replace(
        entry,
        cost=cost if "dwindle" in games else replace(cost, checks=0),
        boost=boost,
        roll=save(entry.roll),
        steps=steps(entry.steps, entry.when == "always"),
        percent=entry.percent if entry.when == "below" else 50,
        targets=entry.targets if entry.is_aimed or entry.only or entry.most else "self",
    )


def reads_back(entry, games, retype=str):
    sentence, blank = entry_in_words(entry, games), type(entry)(entry.id, entry.name, entry.text, tags=entry.tags)
    blank = replace(blank, forecast=entry.forecast) if isinstance(entry, Power) else blank
    # A pool of a game that is off is read only where the entry has it already.
    steps = (*entry.steps, *getattr(entry, "expiry", ()))
    off = tuple(one for one in steps if one.pool and ("dwindle" if one.pool == "class" else "tidal") not in games)
    blank = replace(blank, **{"steps" if isinstance(entry, Power) else "expiry": off})
    assert meaning(entry_from(retype(sentence), blank, names_for(entry), games), games) == meaning(entry, games), (
        sentence
    )


@pytest.mark.parametrize("entry", [*EXAMPLES, *OURS], ids=lambda entry: entry.name)
def test_the_examples_and_the_catalogue_read_back(entry):
    for games in GAMES:
        reads_back(entry, games)
    if "“" not in entry_in_words(entry):
        reads_back(entry, GAME_KEYS, lambda sentence: sentence.upper().replace(" ", "  "))


def test_the_examples_read_back_to_the_letter():
    for entry in EXAMPLES:
        assert entry_from(entry_in_words(entry), type(entry)(entry.id, entry.name), NAMES, GAME_KEYS) == entry


@settings(max_examples=200, derandomize=True, deadline=None)
@given(RANDOM, st.sampled_from(GAMES))
def test_any_entry_reads_back(entry, games):
    reads_back(entry, games)


AWKWARD = [
    "Marked for Death",
    "On Fire",
    "Self",
    "End Game",
    "St. Elmo's Fire",
    "Hit, then Run",
    "2d6 damage",
    "Spirit",
]
AWKWARD += ["Spirit Ward", "The Hunters’ Mark", "a\\b’", "“Hi”", "Attack", "Weapon", "Не спит", "All", "Costs 2 Spirit"]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_and_any_words_read_back(name):
    steps = (Step("apply", condition=name), Step("clear", condition=name), Step("summon", "2", enemy=name))
    steps += (Step("one of", powers=(name, "attack")), Step("say", text=f"{name}” then."), Step("damage", "2 W6"))
    reads_back(Power(1, "Zap", cost=Price(item=name), needs=name, only=TargetTest(lacks=name), steps=steps), GAME_KEYS)
    reads_back(Power(1, "Zap", when="always", targets="self", steps=steps[:1]), GAME_KEYS)
    reads_back(Condition(1, "Zap", powers=(name,), expiry=(Step("say", text=name),), stacks=2), GAME_KEYS)


def test_a_card_reads_back_with_its_labels():
    for power in STATE.powers.values():
        rows = [
            one
            for one in power_card(STATE, power).blocks[1:]
            if isinstance(one, Row) or getattr(one, "style", "") == "strong"
        ]
        lines = (" ".join(cell.text for cell in row.cells) if isinstance(row, Row) else row.text for row in rows)
        assert entry_from("\n".join(lines), Power(power.id, power.name), NAMES, GAME_KEYS) == power


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (
            "cost: 2 spirit, an enemy, spell vs. 11, deal 2D6+spirit Water dmg and soaked for two rounds",
            "Costs 2 Spirit. One enemy. Spell against 11. 2d6 + Spirit water damage, then soaked for 2 rounds.",
        ),
        (
            "when missed; once per round; counterattack",
            "When an attack misses them. Once a round. The attacker. Use the owner's attack.",
        ),
        ("Attack twice", "One enemy. Use the owner's attack, then use the owner's attack."),
        ("use Leech 3 times", "One enemy. Use Leech, then use Leech, then use Leech."),
        ("One enemy below 25% HP. 9 damage", "One enemy. Only if the target is at 25% HP or less. 9 damage."),
        ("heal self 1d6", "Heal 1d6 (self)."),
        ("heals 1d6 hit points", "One ally. Heal 1d6."),
        ("attack +2. On a miss, 2 damage", "One enemy. Attack at +2. 2 damage on a miss."),
        (
            "every enemy. DC 13 focus saving throw for half. 3d6 fire damage. prone",
            "All enemies. Focus save against 13, for half. 3d6 fire damage, then Prone for the scene.",
        ),
        ("When hit, halve the damage", "As an attack hits them. Reduce the hit by half."),
        (
            "When an attack misses me, attack the attacker with my weapon",
            "When an attack misses them. The attacker. Use the owner's attack.",
        ),
        ("When I am hit, the attacker takes 2 damage", "As an attack hits them. The attacker. 2 damage."),
        ("When below 50% HP, heal 5", "Once a fight, at 50% HP or less. Self. Heal 5."),
        ("When damaged, the attacker takes 2 damage", "When damaged. Whoever dealt the damage. 2 damage."),
        ("When I hit, deal an extra 2d6 damage", "When their attack hits. Whoever was hit. 2d6 damage."),
        ("When I die, 2d6 fire damage to everyone", "When they fall. Everyone else. 2d6 fire damage."),
        (
            "Once per fight, all allies heal 1d4 and gain 3 temp HP",
            "Once a scene. All allies. Heal 1d4, then 3 temporary HP.",
        ),
        (
            "3 damage, and heal myself for half the damage dealt",
            "One enemy. 3 damage, then heal half the damage dealt (self).",
        ),
        ("Attack. Weapon damage + 1d6", "One enemy. Attack. Weapon + 1d6 damage."),
        ("knock the target prone for 1 round", "One enemy. Prone for 1 round."),
        ("stunned until the end of my next turn", "One enemy. Stun until the end of the owner's next turn."),
        ("Emboldened for 2 rounds", "One ally. Emboldened for 2 rounds."),
        ("When damaged, Emboldened for 2 rounds", "When damaged. Self. Emboldened for 2 rounds."),
        ("Stun one enemy for 1 round", "One enemy. Stun for 1 round."),
        ("Prone to all enemies for 2 rounds", "All enemies. Prone for 2 rounds."),
        ("Remove Prone from an ally", "One ally. End Prone."),
        ("Heal an ally 1d6", "One ally. Heal 1d6."),
        ("Give an ally 2d4 temp HP", "One ally. 2d4 temporary HP."),
        ("All allies heal 1d4 and are no longer Prone", "All allies. Heal 1d4, then end Prone."),
        ("All allies gain Veiled for 1 round", "All allies. Veiled for 1 round."),
        (
            "Attack one enemy. The target is Winded until the end of their next turn",
            "One enemy. Attack. Winded until the end of the target's next turn.",
        ),
        (
            "Each enemy must make a DC 13 Strength save or take 2d6 cold damage and be knocked prone",
            "All enemies. Strength save against 13. 2d6 cold damage, then Prone for the scene.",
        ),
        (
            "Save DC 14. On a failure, 2d6 damage. On a success, half.",
            "One enemy. Save against 14, for half. 2d6 damage.",
        ),
        ("Save DC 14. On a success, 1 damage", "One enemy. Save against 14. 1 damage on a successful save."),
        ("Spell against 9. On a failure, 1 damage", "One enemy. Spell against 9. 1 damage on a failure."),
        ("3 damage, heal half the damage dealt", "One enemy. 3 damage, then heal half the damage dealt (self)."),
        ("3 damage and gain 2 temp HP", "One enemy. 3 damage, then 2 temporary HP (self)."),
        ("3 damage and the target heals 2", "One enemy. 3 damage, then heal 2 (the target)."),
        ("When I drop below half HP, gain 5 temp HP", "Once a fight, at 50% HP or less. Self. 5 temporary HP."),
        (
            "When I hit a Prone enemy, deal an extra 1d6 damage",
            "When their attack hits. Whoever was hit. Only if the target is Prone. 1d6 damage.",
        ),
        ("Reaction: when an enemy hits me, halve it", "As an attack hits them. Reduce the hit by half."),
        ('say "The sea boils. Run!"', "“The sea boils. Run!”"),
    ],
)
def test_ordinary_variations_are_read(typed, printed):
    assert entry_in_words(read(typed)) == printed


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Attacks against it have advantage", "Is attacked with Advantage."),
        ("Cannot use powers or reactions. Save ends (DC 12)", "Cannot use powers or react. A save against 12 ends it."),
        ("You take 2 damage at the start of your turn", "At the start of their turn: 2 damage."),
    ],
)
def test_a_condition_is_read_as_a_rule_book_says_it(typed, printed):
    assert entry_in_words(read(typed, Condition)) == printed


def test_a_taunt_may_be_one_clause():
    assert read("Disadvantage on attacks against anyone but its source", Condition) == Condition(
        1, "Zap", attacks="disadvantage", scope="others"
    )


def test_a_condition_may_say_its_moment_last():
    assert entry_in_words(read("takes 1d4 fire damage at the end of your turn, -1 to hit, can't move", Condition)) == (
        "−1 Accuracy. Cannot move. At the end of their turn: 1d4 fire damage."
    )


@pytest.mark.parametrize(
    ("kind", "text", "advice"),
    [
        (Power, "One enemy. [Spel against 11]. 1d6 damage.", "“Spell against”"),
        (Power, "[When their atack misses]. 1 damage", "“When their attack misses”"),
        (Power, "Once per [turn]. 1 damage", "“once a round”"),
        (Power, "One enemy [nearby]. 1 damage", "What fits here: a full stop"),
        (Power, "[Attack 0 times]", "at least 1"),
        (Power, "[Attack 21 times]", "limit is 20 steps"),
        (Power, "Costs 2 [Sprit]. Heal 2", "“Spirit”"),
        (Power, "[Spell against]. Heal 2", "unfinished. It goes on with a number"),
        (Power, "Prone for 2 [ronds]", "“rounds”"),
        (Power, "1 damage, then [Soaked]", "say how long it lasts"),
        (Power, "Use [Leach]", "no power called “Leach”. What fits here: Leech"),
        (Power, "One enemy. [All allies]. Heal 1", "goes against “One enemy”"),
        (Power, "1 damage, then [take the hit instead].", "only during a hit"),
        (Power, "Heal 1. [Recharges on 9]", "from 1 to 6"),
        (Power, "When their attack hits. [The attacker]. 1 damage", "Here it is “Whoever was hit”"),
        (Power, "1d6 damage. [All allies heal 2]", "share their targets"),
        (Condition, "+1 Armor. [1d4 fire damage]", "Say first when"),
        (Power, "1 damage and [the target is Soaked]", "no condition called “Soaked”"),
        (Power, "[When I sneeze loudly]", "“When "),
        (Power, "End [Prone near an ally]", "single quotes"),
        (Power, "Self. [Advantage on attacks for 2 rounds]", "Only a condition"),
        (Power, "One ally gets [+2 to attacks for 1 round]", "Only a condition"),
        (Power, "Attack. 1 damage. [Half on a success]", "Only a save halves"),
        (Condition, "When it runs out: 1 damage. [Stun all enemies for 1 round]", "fall on its bearer"),
        (Condition, "[When it runs out:]", "unfinished"),
    ],
)
def test_a_fault_is_marked_in_place_with_what_would_fit(kind, text, advice):
    bare = re.sub(r"[\[\]]", "", text)
    [fault] = read_sentence(bare, kind(1, "Zap"), NAMES, GAME_KEYS).faults
    assert f"{bare[: fault.start]}[{bare[fault.start : fault.end]}]{bare[fault.end :]}" == text
    assert advice in fault.message


@pytest.mark.parametrize(
    ("kind", "game", "clause", "advice"),
    [
        (Power, "dwindle", "Costs 1 Focus", "Class checks, HP or an item"),
        (Power, "dwindle", "Costs 1 HP and 2 Prism", "Prism belongs to Tidal Blades"),
        (Power, "dwindle", "Focus save against 12", "“save against 12”"),
        (Power, "dwindle", "+1d6 per Spirit", "Leave this out"),
        (Power, "tidal", "Costs 1 Class check", "belong to Dwindle"),
        (Condition, "dwindle", "+1 to saves and Armor", "Armor belongs"),
        (Condition, "dwindle", "A Spirit save against 9 ends it", "a skill"),
        (Condition, "dwindle", "Unbreakable stops it", "Leave this out"),
    ],
)
def test_what_a_game_that_is_off_would_hide_is_refused_in_place(kind, game, clause, advice):
    text = f"{clause}. {'1 damage' if kind is Power else 'Cannot move'}."
    [fault] = read_sentence(text, kind(1, "Zap"), NAMES, (game,)).faults
    assert text[fault.start : fault.end] == clause
    assert advice in fault.message
    assert not read_sentence(text, kind(1, "Zap"), NAMES, GAME_KEYS).faults


def test_one_modifier_may_go_to_several_numbers_and_counts_once_for_each():
    assert read("+1d4 to attacks and saves", Condition).modifies == Modifiers(accuracy="1d4", saves="1d4")
    assert read("-2 to attacks, checks and saves", Condition).modifies == Modifiers(checks=-2, saves=-2)


def test_the_rest_is_read_around_a_fault():
    power = read_sentence("Costs 2 Spirit. Spel 11. 1d6 damage.", Power(1, "Zap"), NAMES, GAME_KEYS).entry
    assert (power.cost, power.steps) == (Price(spirit=2), (Step("damage", "1d6"),))


def test_what_a_game_that_is_off_does_not_say_is_kept():
    old = read("Costs 2 Spirit and 1 HP. Focus save against 9. 1 damage. +1d6 for each further 1 Spirit.")
    new = entry_from("Save against 12. 2 damage.", old, NAMES, ("dwindle",))
    assert (new.cost, new.boost, new.roll.stat) == (Price(spirit=2), old.boost, "focus")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(RANDOM, st.randoms(use_true_random=False))
def test_a_garbled_or_half_typed_sentence_is_only_ever_a_fault(entry, random):
    words = entry_in_words(entry).split() or [""]
    words.insert(random.randrange(len(words)), random.choice([*words, ",", "then", "“", "'", "\n", "0", "and", ":"]))
    text = " ".join(words)
    text = text[: random.randint(0, len(text))]
    for fault in read_sentence(text, entry, NAMES, GAME_KEYS).faults:
        assert 0 <= fault.start < fault.end <= len(text)
    assert all(one.start <= len(text) for one in completions(text, entry, NAMES))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Costs 2 sp", "Costs 2 Spirit"),
        ("One enemy. spe", "One enemy. Spell against"),
        ("when an att", "When an attack misses them"),
        ("1d6 damage, then grap", "1d6 damage, then Grappled"),
        ("Grappled while the owner su", "Grappled while the owner sustains it"),
        ("use wild t", "use Wild Tide"),
        ("Attack, 2d6 lig", "Attack, 2d6 lightning"),
    ],
)
def test_completion_finishes_the_phrase_or_the_name(typed, first):
    start, words = completions(typed, Power(1, "Zap"), NAMES)[0]
    assert typed[:start] + words == first


def test_the_move_lines_make_entries_and_the_conditions_that_they_name(table):
    table.do(
        "new power Breaker: Costs 2 Spirit. One enemy. Spell against 11. "
        "2d6 + Spirit water damage, then Soaked for 2 rounds."
    )
    table.do("new condition Shaken: -2 to checks. A Spirit save against 12 ends it.")
    table.do("NEW  POWER Sting:poisoned")
    library = library_of(table.state)
    steps = Step("damage", "2d6 + spirit", "water"), Step("apply", condition="Soaked", rounds=2)
    assert replace(library.power("Breaker"), id=0) == Power(
        0, "Breaker", cost=Price(spirit=2), roll=PowerRoll("spell", against=11), steps=steps
    )
    assert replace(library.condition("Shaken"), id=0) == Condition(
        0, "Shaken", modifies=Modifiers(checks=-2), save=SaveToEnd(12, "spirit")
    )
    assert library.condition("Soaked") and library.condition("Poisoned").tick


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("new power Zap: One enemy. Spel against 11.", "One enemy. ▸Spel against 11.*Spell against"),
        ("new power Zap: use Zap", "leads back to itself"),
        ("new power Zap", "a name, a colon and a sentence"),
        ("new condition stun: +1 Armor", "already has a condition called Stun"),
    ],
)
def test_a_line_that_cannot_be_read_changes_nothing(table, line, refusal):
    before = table.state
    with pytest.raises(Refusal, match=refusal):
        table.do(line)
    assert table.state == before


def test_lark_is_not_imported_until_a_sentence_is_read():
    code = "import sys, ebbtide.rules.registry, ebbtide.exchange.authoring; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


COUNTS = st.sampled_from((0, 0, 1, 12, 1000))
GRANTED = st.lists(st.sampled_from([*AWKWARD, "Spark", "Slippery"]), max_size=3, unique=True).map(tuple)
DICE = ("1d10", "2d6+1", "4", "1d8 + 2", "4d6kh3", "d6", "1d6 fire + 1d4 cold", "2*(1d4-1)", "1D8", "1d6-1")
ITEMS = st.builds(
    lambda supply, **fields: Item(1, "Thing", **supply, **fields),
    st.sampled_from(({}, {"used_up": True}))
    | st.fixed_dictionaries({"charges": st.builds(Uses, st.integers(1, 3), st.sampled_from(PERIODS))}),
    price=st.builds(ItemPrice, *[COUNTS] * 5) | st.builds(ItemPrice, wealth=COUNTS),
    conditions=GRANTED,
    powers=GRANTED,
    weapon=st.none()
    | st.builds(
        WeaponDice, st.sampled_from(DICE), st.sampled_from(("", "fire", "range", "on fire")), st.integers(0, 3)
    ),
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(ITEMS, st.sampled_from(GAMES))
def test_any_item_reads_back(item, games):
    names = {**NAMES, "power": item.powers, "condition": item.conditions}
    said = replace(item, price=in_games(item.price, games))
    assert entry_from(item_in_words(item, games), Item(1, "Thing"), names, games) == said


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("costs 2 prism shells, 3 common; consumable", "Costs 3 Common and 2 Prism. Used up."),
        (
            "Weapon: 1d8 + 1 fire, range 2. Twice per scene",
            "A weapon of 1d8+1 fire damage at range 2. 2 charges a scene.",
        ),
        ("WEAPON 1d10. worth 3 wealth checks", "Costs 3 Wealth. A weapon of 1d10 damage."),
    ],
)
def test_an_item_may_be_said_in_other_ways(typed, sentence):
    assert item_in_words(entry_from(typed, Item(1, "Thing"), NAMES, GAME_KEYS)) == sentence


@pytest.mark.parametrize(
    ("game", "offered", "left_out"), [("dwindle", "Class checks", "Focus"), ("tidal", "Focus", "Class checks")]
)
def test_completion_offers_no_word_of_a_game_that_is_off(game, offered, left_out):
    words = [one.words for one in completions("Costs 1 ", Power(1, "Zap"), NAMES, (game,))]
    assert offered in words
    assert left_out not in words


@pytest.mark.parametrize("text", ["Drain 1 Armor", "Drains 1d4 Luck", "The target loses 1 Armor"])
def test_draining_another_resource_is_refused_with_what_can_be_drained(text):
    [fault] = read_sentence(text, Power(1, "Zap"), NAMES, ["dwindle"]).faults
    assert "Preparation ranks or Wealth ranks can be drained" in fault.message
