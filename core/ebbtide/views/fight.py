"""A fight and its encounter, in the words that the GM reads."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec import Struct

from ebbtide.loading.standing import coming_up, is_won
from ebbtide.model.encounter import Encounter
from ebbtide.model.entry import LogLine
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.library import powers_known, usage_of
from ebbtide.model.power_words import or_more
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_hazards
from ebbtide.narration.phrases import IS_UP
from ebbtide.rules.common.rounds import hazard_in_words


class Progress(Struct, frozen=True):
    """`up` is whose turn it is, or 0. `decided` says that the party has beaten its enemies, or has fallen."""

    headline: str
    words: str = ""
    up: int = 0
    decided: bool = False


def progress(state: State) -> Progress:
    fight = state.fight
    if fight is None:
        scene, name = f"Scene {state.party.scene}", state.party.scene_name
        return Progress(name or scene, scene if name else "Between fights")
    won, place = is_won(state) and not fight.has_no_enemies_yet, fight.places[fight.turn]
    up = None if place.gone else state.find(place.who)
    coming = [squad.round for squad in fight.encounter.squads if squad.round > fight.round]
    following = ", then ".join(islice(_following(state, fight), 2))
    lost = bool(state.in_play) and not any(one.hp for one in state.in_play)
    outcome = "no enemy stands" if won else "no character stands" if lost else ""
    facts = [f"Round {fight.round}", outcome or (following and f"next: {following}")]
    if fight.has_no_enemies_yet:
        facts.insert(1, "no enemies yet")
    facts += ["action used" * fight.has_acted, f"more arrive in round {min(coming)}" if coming else ""]
    headline = f"{up.name} is up" if up else "Whoever was up has left"
    return Progress(headline, " · ".join(filter(None, facts)), up.id if up else 0, (won and bool(state.foes)) or lost)


def _following(state: State, fight: Fight) -> Iterator[str]:
    """Like enemies who go one after another are named once."""
    combatants = (one for place in coming_up(state) if (one := state.find(place.who)))
    for kind, run in groupby(combatants, lambda one: one.enemy if isinstance(one, Foe) else one.id):
        names = {one.name for one in run}
        yield names.pop() if len(names) == 1 else f"{fight.bestiary[kind].name} ×{len(names)}"


def portrait_of_foe(state: State, foe: Foe) -> str:
    """Return its picture's digest. A picture changes no rule, so one chosen in mid-fight shows at once."""
    assert state.fight
    return (state.enemies.get(foe.enemy) or state.fight.bestiary[foe.enemy]).portrait


def recharging(state: State, combatant: Combatant) -> list[str]:
    """`Ink Cloud on 5+`, for each power that waits for its d6."""
    spent = (one for one, _ in powers_known(state, combatant) if one.recharge and usage_of(combatant, one).spent)
    return [f"{one.name} on {or_more(one.recharge)}" for one in spent if one.when != "below"]


def without_turns(lines: Iterable[LogLine]) -> list[LogLine]:
    """The order shows whose turn it is, and a round of those lines would push every real move out of a short log."""
    return [line for line in lines if line.text != f"{IS_UP}."]


def hazards_in_words(state: State, encounter: Encounter) -> list[tuple[str, str]]:
    """Each hazard's name, and what it does."""
    return [(hazard.name, hazard_in_words(state, hazard)) for hazard in visible_hazards(state, encounter)]
