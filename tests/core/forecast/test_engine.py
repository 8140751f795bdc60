"""The NumPy engine against the real moves, and against exact odds."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from ebbtide.forecast import attacks
from ebbtide.forecast.run import forecast_encounter, forecast_fight
from ebbtide.model.character import Weapon
from ebbtide.model.encounter import Squad
from ebbtide.model.value import write
from tests.core.forecast.agreement import disagreements
from tests.core.forecast.cases import CASES, edit, enemy, party, prepare, with_house_rules
from tests.core.forecast.reference import figures_of_a_fight, figures_of_a_forecast

PLAYED = 300


@cache
def played(name):
    case, dice = CASES[name](), Random(name)
    return case, [figures_of_a_fight(case.state, case.encounter, case.style, dice, case.level) for _ in range(PLAYED)]


def compared(name, change=lambda state: state):
    """Where the forecast of the changed campaign differs from real play of the unchanged one."""
    case, sample = played(name)
    choices = {"fights": 10_000, "seed": 1, "style": case.style}
    if case.encounter:
        forecast = forecast_encounter(change(case.state), case.encounter, level=case.level, **choices)
    else:
        forecast = forecast_fight(change(case.state), **choices)
    return disagreements(sample, figures_of_a_forecast(forecast))


@pytest.mark.parametrize("name", CASES)
def test_the_forecast_agrees_with_the_real_moves(name):
    assert compared(name) == {}


@pytest.mark.parametrize(
    ("name", "rule", "broken"),
    [
        ("crabs", "tidal.spends.aim.cost", 2),
        ("crabs", "tidal.spends.surge.cost", 99),
        ("crabs", "tidal.spends.critical.cost", 99),
        ("crabs", "tidal.spends.assist.amount", 0),
        ("crabs", "tidal.spends.second wind.dice", "0"),
        ("raid", "tidal.spends.infusion.dice", "0"),
        ("raid", "tidal.spends.strike.dice", "0"),
        ("raid", "tidal.spends.raid boost.cost", 99),
        ("raid", "tidal.spends.precision.cost", 99),
        ("raid", "tidal.difficulty.levels.high.hp_percent", 0),
        ("thrift", "forecast.styles.thrifty.floor_percent", 0),
        ("thrift", "forecast.styles.thrifty.shrug_from", 3),
        ("abilities", "forecast.styles.typical.abilities", False),
        ("waves", "tidal.spends.shrug.amount", 0),
        ("house_rules", "tidal.critical_multiplier", 2),
        ("house_rules", "dwindle.dwindles_on", 2),
        ("house_rules", "dwindle.block_per_rank", 1),
        ("house_rules", "forecast.round_cap", 50),
        ("rout", "tidal.spends.shield.cost", 99),
    ],
)
def test_the_comparison_fails_when_one_rule_is_broken(name, rule, broken):
    assert compared(name, lambda state: with_house_rules(state, {rule: broken}))


@pytest.mark.parametrize(
    ("name", "entity", "path", "broken"),
    [
        ("raid", "Boss", ("actions",), 1),
        ("raid", "Boss", ("drains", 0, "save"), 0),
        ("raid", "Boss", ("drains", 1, "targets"), "one"),
        ("abilities", "Witch", ("drains", 0, "heals"), False),
        ("abilities", "Bo", ("dwindle", "abilities"), ()),
        ("waves", "Test", ("hazards", 0, "repeats"), False),
        ("waves", "Test", ("hazards", 2, "harms"), "focus"),
        ("waves", "Test", ("squads", 0, "round"), 2),
        ("under_way", "Cy", ("effects",), ()),
    ],
)
def test_the_comparison_fails_when_the_forecast_overlooks_something(name, entity, path, broken):
    def overlooking(state):
        collection, found = next(
            (collection, one)
            for collection in ("characters", "enemies", "encounters")
            for one in getattr(state, collection).values()
            if one.name == entity
        )
        return replace(state, **{collection: getattr(state, collection) | {found.id: write(found, path, broken)}})

    assert compared(name, overlooking)


def test_the_comparison_fails_when_the_engine_forgets_advantage(monkeypatch):
    monkeypatch.setattr("ebbtide.forecast.party_turns.d20", lambda fights, aimed: attacks.d20(fights, aimed & False))
    assert compared("crabs")


def test_a_duel_has_its_exact_odds():
    table = party("Cy", games=("tidal",))
    table.do("Cy set hp 8", *(f"Cy set {pool} 0" for pool in ("spirit", "synergy", "focus", "resilience")))
    edit(table, "Cy", ("tidal", "weapons"), (Weapon("Knife", "1d4+1"),))
    duel = prepare(table, Squad(enemy(table, "Rival", "1d6", hp=7, armor=1, evasion=15, accuracy=4)))

    def blows_of(accuracy, evasion, faces, armor):
        chances = {}
        for d20 in range(1, 21):
            times = 2 if d20 == 20 else d20 > 1 and d20 + accuracy > evasion
            for face in faces:
                dealt = max(0, face * times - armor)
                chances[dealt] = chances.get(dealt, 0) + Fraction(1, 20 * len(faces))
        return chances

    mine, theirs = blows_of(6, 15, range(2, 6), armor=1), blows_of(4, 13, range(1, 7), armor=0)

    @cache
    def wins(cy, rival):
        """Cy's chance when it is Cy's turn, and when it is the rival's. Two misses lead back to the same place."""
        if cy <= 0 or rival <= 0:
            return (Fraction(cy > 0),) * 2
        hitting = sum(chance * wins(cy, rival - dealt)[1] for dealt, chance in mine.items() if dealt)
        being_hit = sum(chance * wins(cy - dealt, rival)[0] for dealt, chance in theirs.items() if dealt)
        first = (hitting + mine[0] * being_hit) / (1 - mine[0] * theirs[0])
        return first, being_hit + theirs[0] * first

    # A tie in initiative goes to the character.
    exact = Fraction(210, 400) * wins(8, 7)[0] + Fraction(190, 400) * wins(8, 7)[1]
    forecast = forecast_encounter(table.state, duel, fights=400_000, seed=1, level="medium")
    assert 0.3 < exact < 0.7
    assert forecast.win_rate == pytest.approx(float(exact), abs=0.003)
