"""Reading from the log what a recap tells, and which enemies the players have met."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ebbtide.campaign import Campaign
from ebbtide.model.changes import Change, applied
from ebbtide.model.entry import Entry
from ebbtide.model.state import State
from ebbtide.model.story.front_matter import is_shared
from ebbtide.moves.editing import editing
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.storage.history import DAMAGED, LogQuery
from ebbtide.views.player_sight import known_enemies
from ebbtide.views.recap import OPEN_THREADS, Recap
from ebbtide.views.recapping import written
from ebbtide.views.recapping.scenes import Step, Telling, recap

_PAGE = 500
# These are read as they are now, since their rows are the largest. A note with boxes to tick is not.
_UNTOLD = ("notes", "attachments")
_BOX = re.compile(r"\[.\] ")


def recap_of(campaign: Campaign, session: int | None = None, *, players: bool) -> Recap:
    """Without a `session`, it is the last in which there is anything to tell.

    Once the GM has shared a recap of their own, that is the players' telling.
    """
    if players and session and (own := written.as_written(campaign.state, session)):
        return own
    told = _told(campaign, session, "players" if players else "gm")
    if not players or session:
        return told
    latest = max(
        (one for one in written.shared_recaps(campaign.state) if one <= campaign.state.party.session), default=0
    )
    is_untold = all(part.heading == OPEN_THREADS for part in told.parts)
    return (written.as_written(campaign.state, latest) if latest >= told.session or is_untold else None) or told


def drafting(campaign: Campaign, session: int | None = None) -> tuple[int, Call | None]:
    """Return the game session, and the move that drafts its recap as a note or brings that note up to date, if any."""
    state, last = campaign.state, campaign.next_undo()
    told, through = _told(campaign, session, "draft"), last.id if last else 0
    note = written.written_recaps(state.notes.values()).get(told.session)
    if note is None:
        return told.session, call("save", entity=written.first_draft(state, told, through))
    drafted = written.drafted_through(note)
    # One that is shared changes only by the GM's own hand.
    if drafted is None or is_shared(note):
        return told.session, None
    wanted = written.redrafted(note, _told(campaign, told.session, "draft", drafted), told, through)
    return told.session, None if wanted == note else editing(note, wanted)


def _told(campaign: Campaign, session: int | None, telling: Telling, through: int = sys.maxsize) -> Recap:
    """Tell a game session from the log, up to the entry with the id `through`."""
    now = state = campaign.state
    if session is not None and not 1 <= session <= now.party.session:
        raise Refusal(f"There is no game session {session}: the campaign is in game session {now.party.session}.")
    for number, run in groupby(_newest_first(campaign), lambda entry: max(1, entry.session)):
        entries = list(run)
        if session in (None, number):
            ending = _undone(state, [entry for entry in entries if entry.id > through])
            steps = list(_steps_back(ending, (entry for entry in entries if entry.id <= through)))[::-1]
            # The GM's telling chooses, so that all tell the same game session.
            if session or any(one.heading != OPEN_THREADS for one in recap(number, steps, ending, now, "gm").parts):
                return recap(number, steps, ending, now, telling)
        state = _undone(state, entries)
    if session not in (None, now.party.session):
        raise Refusal(f"The log holds nothing of game session {session}.")
    return recap(now.party.session, (), now, now, telling)


def enemies_met(campaign: Campaign) -> dict[str, tuple[str, ...]]:
    """The name of each enemy that the players have seen in a fight, with the vulnerabilities that they have learnt."""
    state = campaign.state
    hidden_at_last: dict[int, bool] = {}

    def in_sight(state: State) -> dict[str, tuple[str, ...]]:
        """As in the recap, one that hid again and stayed hidden does not count."""
        foes = state.fight.foes.items() if state.fight else ()
        return known_enemies(state, {key for key, foe in foes if hidden_at_last.setdefault(key, foe.hidden)})

    found = [in_sight(state)]
    waiting: list[Entry] = []
    for entry in _newest_first(campaign):
        if not entry.reversed and any(map(_may_show_an_enemy, entry.changes)):
            state, waiting = _undone(state, waiting), []
            found.append(in_sight(state))
        waiting.append(entry)
    known: dict[str, tuple[str, ...]] = {}
    for name, weaknesses in (pair for seen in reversed(found) for pair in seen.items()):
        known[name] = tuple(dict.fromkeys((*known.get(name, ()), *weaknesses)))
    return known


def _may_show_an_enemy(change: Change) -> bool:
    path = change.path
    return path[0] == "fight" and (len(path) == 1 or path[-1] in ("hidden", "revealed") or path[-2] == "foes")


def _newest_first(campaign: Campaign) -> Iterator[Entry]:
    before = sys.maxsize
    while page := campaign.log(LogQuery(before=before, limit=_PAGE)):
        yield from (entry for entry in page if not entry.undone)
        before = page[-1].id


def _steps_back(state: State, entries: Iterable[Entry]) -> Iterator[Step]:
    for entry in entries:
        before = _undone(state, [entry])
        if not (entry.reversed or entry.reverses):
            yield before, entry, state
        state = before


def _undone(state: State, newest_first: Sequence[Entry]) -> State:
    damaged = Refusal("Part of this campaign's history is damaged, so its story cannot be told.")
    if any(entry.move == DAMAGED for entry in newest_first):
        raise damaged
    changes = (change for entry in newest_first for change in reversed(entry.changes))
    try:
        return applied(state, (change.flipped() for change in changes if _is_told(state, change)))
    except ValueError:
        raise damaged from None


def _is_told(state: State, change: Change) -> bool:
    note = state.notes.get(int(change.path[1])) if change.path[0] == "notes" else None
    return change.path[0] not in _UNTOLD or bool(note and _BOX.search(note.text))
