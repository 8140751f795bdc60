from itertools import product

import pytest
from msgspec.structs import replace

from ebbtide.exchange.authoring import rewriting
from ebbtide.model.library import library_of
from ebbtide.model.power import Step
from ebbtide.model.power_checks import check_power
from ebbtide.model.power_shapes import fitted, roll_as, step_as
from ebbtide.model.vocabulary import WHENS, offered_steps
from tests.inventing import new_power, with_library
from tests.party import party_state

STATE = with_library(party_state())


@pytest.mark.parametrize("power", STATE.powers.values(), ids=lambda power: power.name)
def test_no_one_choice_leads_from_a_valid_power_to_a_refusal(power):
    for when in WHENS:
        check_power(fitted(replace(power, when=when)))
    for kind in ("", "attack", "spell", "save"):
        check_power(fitted(replace(power, roll=roll_as(kind, power.roll))))
    for step, kind in product(power.steps, offered_steps()):
        check_power(fitted(replace(power, steps=(step_as(STATE, kind, step),))))
    check_power(fitted(replace(power, steps=())))


def test_a_missing_condition_is_made_by_the_same_move(table):
    table.do(new_power("Hex"))
    power = table.state.powers[table.state.last_id]
    steps = tuple(Step("apply", condition=name) for name in ("poisoned", "Glowing", "STUN"))
    move, notice = rewriting(table.state, power, replace(power, steps=steps))
    table.do(move)
    library = library_of(table.state)
    assert [step.condition for step in library.power("Hex").steps] == ["Poisoned", "Glowing", "Stun"]
    assert library.condition("Poisoned").tick and not library.condition("Glowing").tick
    assert notice == "Poisoned is added from the catalogue. Glowing is new, and a reminder until you edit it."
