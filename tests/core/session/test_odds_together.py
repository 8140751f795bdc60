"""The odds of group and opposed checks, against plain counting."""

from fractions import Fraction
from itertools import product

import pytest

from ebbtide.moves.odds import percent
from ebbtide.session.prompts import Reply
from ebbtide.session.session import Session

D20, D6 = range(1, 21), range(1, 7)


def share(holds, *dice):
    throws = list(product(*dice))
    return percent(Fraction(sum(holds(*faces) for faces in throws), len(throws)))


def answer(session, given):
    prompt = session.prompt()
    session.reply(Reply(prompt.move, prompt.revision, {prompt.questions[0].key: given}))


@pytest.mark.parametrize("games", ["game dwindle off", "game tidal off"])
def test_a_groups_odds_follow_the_dice_that_have_fallen(campaign, games):
    campaign.do(games)
    session = Session(campaign)
    session.play_line("Ana, Cy, Ed check 15")
    two_pass = share(lambda *faces: sum(face >= 15 for face in faces) >= 2, D20, D20, D20)
    assert session.prompt().odds == f"{two_pass} for the group to succeed"
    answer(session, [17])
    assert session.prompt().odds.startswith(share(lambda *faces: max(faces) >= 15, D20, D20))


def test_spice_shows_what_it_buys_the_group(campaign):
    for line in ("preset galley on", "stash set spice 1", "new character Gil", "new character Hal"):
        campaign.do(line)
    session = Session(campaign)
    session.play_line("Gil, Hal check 15")
    without, spiced = (share(lambda *faces, least=least: max(faces) >= least, D20, D20) for least in (15, 13))
    assert session.prompt().odds.startswith(f"{without} → {spiced}")


def test_an_opposed_check_is_won_only_by_the_higher_total(campaign):
    for line in ("game tidal off", "Ana xp 2", "Ana upgrade Thief", "Ana upgrade Thief"):
        campaign.do(line)
    session = Session(campaign)
    session.play_line("Ana check Thief vs Bo")
    wins = share(lambda d20, skill, theirs: d20 + skill > theirs, D20, D6, D20)
    assert session.prompt().odds == f"{wins} for Ana Marín to win"
