"""What a move would cost a player, found by trying it on the state that the players know."""

import re

from ebbtide.model.character import POOLS
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers, Ask
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal
from ebbtide.rules.common.holding import within_reach
from ebbtide.rules.common.targets import TARGET, opponents
from ebbtide.rules.registry import Attempt, attempt, play
from ebbtide.seats.walking import check_distance

_ADVICE_FOR_THE_GM = re.compile(r" (Add 'anyway'|Move first, or add 'anyway'|Use 'place').*")


def for_a_seat(refusal: Refusal | str) -> str:
    """Return a refusal without its advice to use a word that is the GM's."""
    return _ADVICE_FOR_THE_GM.sub("", str(refusal))


def tried(known: State, who: int, call: Call, answers: Answers | None = None) -> Attempt:
    """Run a seat's move as far as its answers go. Whatever it refuses with is safe for the seat to read."""
    call = Call(call.move, call.args)
    try:
        made = attempt(known, call, answers)
    except Refusal:
        # Only the rules' own refusal counts: with its secrets left out, this state need not pass as one to store.
        try:
            made = Attempt(play(known, call, Ask(answers)), [])
        except Refusal as refusal:
            raise Refusal(for_a_seat(refusal)) from None
    if call.move == "move" and not made.questions:
        check_distance(known, made.table.state, who)
    # The real move would take a lone hidden enemy as its target.
    if any(one.label == TARGET.label for one in made.questions) and not opponents(known, {"who": who}):
        raise Refusal("There is no enemy in sight.")
    return made


def cost_in_words(before: State, after: State, who: int) -> str:
    """`2 Spirit, 1 Glimmer (all there is)`: what the character, or the stash, has less of."""
    was, now = before.characters[who], after.characters[who]
    points = [(was.tidal.pools[pool].now - now.tidal.pools[pool].now, pool.title()) for pool in POOLS]
    points += [(was.hp - now.hp, "HP"), (was.dwindle.xp - now.dwindle.xp, "XP")]
    if (before.party, was.purse, was.items) != (after.party, now.purse, now.items):
        left = within_reach(after, who)
        for good, count in within_reach(before, who).items():
            points.append((count - left.get(good, 0), good if left.get(good) else f"{good} (all there is)"))
    return ", ".join(f"{count} {name}" for count, name in points if count > 0)
