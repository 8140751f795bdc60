from ebbtide import Campaign
from ebbtide.model.changes import changes_between
from ebbtide.model.story.renaming import with_links_kept
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import call
from ebbtide.moves.recording import AsBefore, call_of
from ebbtide.rules.registry import attempt, play, read_line
from tests.playing import named
from tests.random_play import RandomPlay


def shrugs(campaign, line):
    campaign.do(line)
    return [(one.who, one.answer) for one in campaign.recent(1)[0].call.decisions if one.word == "shrug"]


def test_a_shrug_that_was_taken_declined_or_not_affordable_are_three_things(campaign):
    bo = named(campaign.state, "Bo").id
    assert shrugs(campaign, "Bo damage 4 piercing shrug") == [(bo, True)]
    campaign.do("Bo set resilience 3")
    assert shrugs(campaign, "Bo damage 2 piercing") == [(bo, False)]
    assert campaign.recent(1)[0].call.decisions[0].about == 2
    campaign.do("Bo set resilience 0")
    assert shrugs(campaign, "Bo damage 2 piercing") == []


def test_an_argument_is_kept_alike_whether_it_was_typed_or_asked_for(campaign):
    bo = named(campaign.state, "Bo").id
    [amount] = attempt(campaign.state, call("heal", who=(bo,))).questions
    campaign.play(call("heal", who=(bo,)), {amount.key: "3"})
    campaign.do("Bo heal 3")
    typed, asked = (entry.call for entry in campaign.recent(2))
    assert typed == asked
    assert (typed.words, typed.args) == ("Bo heal 3", {"who": [bo], "amount": {"dice": "3"}})


def test_the_seat_that_made_a_move_is_kept(campaign):
    aim = read_line(campaign.state, "Cy aim")
    campaign.commit(aim, attempt(campaign.state, aim), seat=3)
    with Campaign.open(campaign.path, read_only=True) as reader:
        assert reader.recent(1)[0].call.seat == 3


def test_any_typed_move_can_be_made_again_from_its_stored_entry(campaign):
    random_play = RandomPlay(1)
    for _ in range(150):
        before = campaign.state
        campaign.play(*random_play.choose(before)[:2])
        [entry] = campaign.recent(1)
        if called := call_of(entry):
            again = play(before, called, Ask(answerer=AsBefore(entry)))
            # Links follow a rename only once the move is complete.
            assert changes_between(with_links_kept(before, again.state), campaign.state) == ()
            assert [line.text for line in again.lines] == [line.text for line in entry.lines]


def test_a_move_with_a_gap_in_its_name_is_kept_in_the_order_that_it_is_typed(campaign):
    campaign.do("encounter Night Raid zone Dock hidden")
    assert campaign.recent(1)[0].call.words == "encounter Night Raid zone Dock hidden"
