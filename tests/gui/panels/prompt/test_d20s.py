"""What the GM gives to one d20, and dice that are typed together."""

from ebbtide_gui.widgets.text import Elided
from tests.gui.driving import press, texts, type_text
from tests.gui.fighting import do, order_of, start_ambush, who


def asked(window):
    """Return the labels on the card that is shown."""
    prompt = window.controller.session.prompt()
    return [one.label for one in prompt.questions] if prompt else []


def counterattack(window, defender):
    do(window, "new power Lash: When damaged. Costs 1 Focus. The attacker. Use the owner's attack.")
    do(window, f"teach Lash to {defender}")
    start_ambush(window)
    window.controller.session.play_line(f"Reef Crab 1 attack {defender}")


def test_a_hit_with_a_block_and_a_counterattack_takes_three_cards(window):
    counterattack(window, "Ed")
    type_text("18 6\n")
    assert asked(window) == ["Shrug It Off", "Block how much?", "Lash"]
    assert "For Ed" in texts(window.view.prompt)
    press("N", "2", "Y", "Return")
    assert "If it holds" in texts(window.view.prompt)
    type_text("7 8 15 4\n")
    assert asked(window) == []
    throws = [throw.faces for throw in window.controller.campaign.next_undo().throws]
    assert throws == [(18,), (6,), (7,), (8,), (15,), (4,)]
    assert who(window, "Ed").hp == 24 - (8 - 1 - 2)
    assert who(window, "Reef Crab 1").hp < 10


def test_the_shrug_and_the_block_after_a_hit_can_be_read_whole(qtbot, window):
    start_ambush(window)
    window.controller.run_line("Ed damage 12")
    assert asked(window) == ["Shrug It Off", "Block how much?"]
    qtbot.wait(10)
    labels = [one for one in window.view.prompt.findChildren(Elided) if one.isVisible()]
    assert len(labels) >= 4
    assert [one.text() for one in labels if one.fontMetrics().horizontalAdvance(one.text()) > one.width()] == []


def test_damage_typed_with_a_miss_is_not_used(window):
    counterattack(window, "Ed")
    type_text("2 6\n")
    assert [throw.faces for throw in window.controller.campaign.next_undo().throws] == [(2,)]


def test_a_die_that_has_shrunk_is_asked_for_again(window):
    counterattack(window, "Ed")
    type_text("18 6\n")
    press("N", "2", "N", "Return")
    type_text("1 8\n")
    assert [one.notation for one in window.controller.session.prompt().questions] == ["1d6"]


def test_a_counterattack_takes_advantage_with_one_key(window):
    counterattack(window, "Ed")
    type_text("18 6\n")
    press("N", "0", "Y", "Return", "A")
    type_text("2 15 4\n")
    assert window.controller.campaign.next_undo().throws[2].faces == (2, 15)
    assert who(window, "Reef Crab 1").hp < 10


def test_a_save_as_the_turn_ends_takes_a_bonus(window):
    start_ambush(window)
    do(window, "Ana condition Burning save-ends 12")
    press("Space", "B")
    type_text("5\n7\n")
    assert not who(window, "Ana").effects
    assert "+ 5 bonus" in "".join(map(str, window.controller.campaign.next_undo().lines)).replace("+5", "+ 5")


def test_one_initiative_among_many_takes_disadvantage(window):
    start_ambush(window)
    do(window, "end")
    window.controller.session.play_line("start Ambush level medium")
    press("Down", "D", "B")
    type_text("2\n")
    first, second, third, *_ = window.controller.session.prompt().questions
    assert [len(one.dice.sides) for one in (first, second, third)] == [1, 2, 1]
    assert second.dice.total((3, 17)) == 3 + who(window, "Bo").initiative + 2


def test_space_goes_on_to_the_next_initiative(window):
    do(window, 'encounter Ambush add "Reef Crab"')
    fight = window.go("Play")
    window.controller.session.play_line("start Ambush level medium")
    type_text("12 7  15 3 9 18\n")
    assert order_of(fight) == ["Reef Crab", "Cy", "Ana Marín", "Ed", "Bo", "Di"]


def test_space_goes_on_to_the_next_d20_of_a_group(window):
    window.go("Play")
    window.controller.session.play_line("Ana and Bo and Cy check 10")
    type_text("14 5 8")
    assert [one.answer() for one in window.view.prompt.inputs] == [(14,), (5,), (8,)]
