"""Making an enemy that a line names and the bestiary lacks."""

import pytest

from ebbtide.rules.registry import attempt


@pytest.mark.parametrize("line", ["add 3 {} initiative 5", "encounter Gate add 3 {} hidden"])
@pytest.mark.parametrize("name", ["Tithe Guard", "Reef Guard"])
def test_it_is_offered_and_made(table, line, name):
    table.do("improvise")
    (offer,) = table.asks(line := line.format(name))
    hp, damage = table.asks(line, {offer.key: True})
    table.state = attempt(table.state, table.call(line), {offer.key: True, hp.key: "9", damage.key: "1d8"}).table.state
    made = max(table.state.enemies.values(), key=lambda enemy: enemy.id)
    squads = [squad for one in table.state.encounters.values() for squad in one.squads]
    assert (made.name, made.hp, made.attacks[0].damage) == (name, 9, "1d8")
    assert len(table.state.foes) + sum(squad.count for squad in squads) == 3


def test_with_nobody_to_ask_it_is_refused(table):
    assert (
        table.refuses("encounter Gate add 3 Reef Crub")
        == "There is no enemy called 'Reef Crub'. Did you mean 'Reef Crab'?"
    )
