"""What a GM reads and is asked while triggers and wind-ups are played."""

from ebbtide.model.library import library_of
from ebbtide.session.powers import reaction_of
from tests.party import party_state
from tests.playing import Playing

PARRY = "new power Turn: When hit. Reduce the hit by 1d4."
BEAM = "new power Ray: Winds up for 1 round. One enemy. 5 damage."


def test_each_die_is_told_on_the_line_of_what_rolled_it(begin):
    fight = begin(PARRY, "new power Jab: When hit. Attack. 1d12 damage.", "teach Turn to Cy", "teach Jab to Cy")
    fight.do("Reef Crab 1 attack Cy rolled 18 5 3 17 2")
    _, parry, _, jab, hurt = fight.log.splitlines()
    assert parry == "Cy uses Turn. 1d4: 3"
    assert "1d12: 2" in jab and "1d6" not in jab
    assert ": 5" in hurt and "1d4" not in hurt


def test_a_trigger_is_not_spent_where_no_step_would_fall(begin):
    fight = begin("new power Stab: When hitting. Once a round. 7 damage if the target is Prone.", "teach Stab to Cy")
    fight.do("Cy attack Brine Stalker rolled 15 4")
    plain, before = 35 - fight["Brine Stalker"].hp, fight["Brine Stalker"].hp
    assert not fight["Cy"].used
    fight.do("Brine Stalker prone", "Cy attack Brine Stalker rolled 15 4")
    assert before - fight["Brine Stalker"].hp == plain + 7


def test_a_wind_up_is_told_in_one_line_and_cannot_be_doubled(begin):
    fight = begin(BEAM, "teach Ray to Cy")
    fight.do("Cy cast Ray on Reef Crab 1")
    assert fight.log == "Cy winds up Ray on Reef Crab 1, for their turn in round 1."
    assert "already winding up Ray" in fight.refuses("Cy cast Ray on Reef Crab 2")


def test_only_a_trigger_that_is_charged_for_can_be_set_to_ask():
    table = Playing(party_state())
    table.do(
        "new power Turn: When hit. Costs 1 Focus. Reduce the hit by 2.", "teach Turn to Cy", "teach Turn to Reef Crab"
    )
    power = library_of(table.state).power("Turn")
    crab = next(one for one in table.state.enemies.values() if one.name == "Reef Crab")
    assert [reaction_of(table.state, one, power) for one in (table["Cy"], crab)] == ["ask", ""]
    table.do("game tidal off")
    assert reaction_of(table.state, table["Cy"], power) == ""
