"""A fight and its encounter, in the words that the GM reads."""

from collections.abc import Iterable

from msgspec import Struct

from ebbtide.model.encounter import Encounter
from ebbtide.model.entry import LogLine
from ebbtide.model.state import State
from ebbtide.model.visible import visible_hazards
from ebbtide.rules.common.fights import is_won
from ebbtide.rules.common.rounds import hazard_in_words
from ebbtide.rules.common.turns import IS_UP


class Progress(Struct, frozen=True):
    """`words` are empty between fights. `beaten` says that there were enemies, and that the party has won."""

    words: str = ""
    beaten: bool = False


def progress(state: State) -> Progress:
    fight = state.fight
    if fight is None:
        return Progress()
    won = is_won(state)
    coming = [squad.round for squad in fight.encounter.squads if squad.round > fight.round]
    facts = [f"Round {fight.round}", *([f"more arrive in round {min(coming)}"] if coming else [])]
    facts += ["action used"] * fight.has_acted
    facts += ["no enemy stands"] * won + ["whoever was up has left"] * fight.places[fight.turn].gone
    return Progress(" · ".join(facts), won and bool(state.foes))


def without_turns(lines: Iterable[LogLine]) -> list[LogLine]:
    """The order shows whose turn it is, and a round of those lines would push every real move out of a short log."""
    return [line for line in lines if line.text != IS_UP]


def hazards_in_words(state: State, encounter: Encounter) -> list[tuple[str, str]]:
    """Each hazard's name, and what it does."""
    return [(hazard.name, hazard_in_words(hazard)) for hazard in visible_hazards(state, encounter)]
