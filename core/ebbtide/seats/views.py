"""What each seat is sent: the players' view, and its own sheet and prompt, as JSON."""

from contextlib import suppress
from time import time_ns
from typing import Any

import msgspec
from msgspec import Raw

from ebbtide.model.entry import Entry
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.seats.map import seat_map
from ebbtide.seats.moment import moment_of
from ebbtide.seats.seating import Seating
from ebbtide.seats.sheet import own_sheet, sheet_depends_on
from ebbtide.seats.story import SeatStory
from ebbtide.session.log import recent_play
from ebbtide.views.map.for_players import players_map
from ebbtide.views.map.picture import PlayersPicture
from ebbtide.views.player_copies import players_story
from ebbtide.views.player_state import known_state
from ebbtide.views.player_view import player_view
from ebbtide.views.story.drawings import for_players
from ebbtide.views.story.handouts import Handout

# How many moves of play back the results and the loot are looked for.
_RECENT = 60


class SeatViews:
    """A seat's `revision` rises only when its own view differs, so it does not count what the GM does unseen."""

    def __init__(self, seating: Seating) -> None:
        self.seating, self.campaign = seating, seating.session.campaign
        self._seen_at: int | None = None
        self._known = State()
        self._shared: dict[str, Raw] = {}
        self._showing: Handout | None = None
        self._foes_pictures: list[str] = []
        self._maps: dict[int, Raw] = {}
        self._depends: dict[int, object] = {}
        self._map_picture = PlayersPicture(self.campaign.portrait)
        self.story = SeatStory(self.campaign)
        self._recent: list[Entry] = []
        self._sheets: dict[int, tuple[object, Raw]] = {}
        self._sent: dict[int, tuple[bytes, int]] = {}
        # From the clock, so that it still rises when the table is served again.
        self._first_revision = time_ns() // 1_000_000

    def view(self, who: int) -> bytes:
        state = self._look()
        seating, is_character = self.seating, who in state.characters
        body = msgspec.json.encode(
            {
                "me": self._sheet(state, who) if is_character else None,
                "mode": seating.keys[who].mode if is_character else "watch",
                "moment": moment_of(state, self._known, who) if is_character else None,
                "map": self._map(state, who),
                "entered": entered.words if (entered := seating.entered.get(who)) else "",
                "prompt": seating.prompt(who),
                "notice": seating.notices.get(who),
                **self._shared,
            }
        )
        last, revision = self._sent.get(who, (b"", self._first_revision))
        revision += body != last
        self._sent[who] = body, revision
        return b'{"revision":%d,%s' % (revision, body[1:])

    def prepare_sheet(self, who: int) -> bool:
        """Work out a seat's sheet, which is the slow part of its view. Return whether it needed that."""
        state, kept = self._look(), self._sheets.get(who)
        if who in state.characters:
            self._sheet(state, who)
        return self._sheets.get(who) is not kept

    def picture(self, who: int, digest: str) -> bytes:
        """Nothing, unless it is a portrait at the table, in a handout, on the player screen or under the map."""
        state = self._look()
        if digest and digest == players_map(state).picture:
            return self._map_picture.jpeg(state)
        shown = [one.digest for one in players_story(state).pictures.values()]
        shown += [block.label for block in self._showing.blocks if block.kind == "picture"] if self._showing else []
        shown += [one.portrait for one in state.roster if one.id == who or one in state.in_play]
        shown += self._foes_pictures
        with suppress(Refusal):
            return for_players(self.campaign.portrait(digest) or b"") if digest in shown else b""
        return b""

    def _look(self) -> State:
        state = self.campaign.state
        # A roll that changes no number leaves the state as it was.
        if self.campaign.revision == self._seen_at:
            return state
        self._seen_at, self._known = self.campaign.revision, known_state(state)
        self._maps, self._depends = {}, {}
        seen = player_view(state, self._recent_entries())
        self._showing, self._foes_pictures = seen.showing, [turn.portrait for turn in seen.order]
        self.story.follow(state)
        shown: dict[str, Any] = msgspec.structs.asdict(seen)
        shown |= {"handouts": self.story.titles, "story": self.story.edition}
        round_, order = shown.pop("round"), shown.pop("order")
        shown["fight"] = {"round": round_, "order": order} if state.fight else None
        self._shared = {key: Raw(msgspec.json.encode(value)) for key, value in shown.items()}
        return state

    def _recent_entries(self) -> list[Entry]:
        """After a move, only the last two are read from the file."""
        try:
            latest = recent_play(self.campaign, 2)
            if self._recent and latest[1:] == self._recent[:1] and not latest[0].reverses:
                self._recent = [latest[0], *self._recent[: _RECENT - 1]]
            elif latest != self._recent[:2]:
                self._recent = recent_play(self.campaign, _RECENT)
        except Refusal:
            # Trouble with the file is for the GM's window to tell.
            self._recent = []
        return self._recent

    def _map(self, state: State, who: int) -> Raw:
        if who not in self._maps:
            shown = seat_map(state, self._known, who, self._map_picture.aspect(state))
            self._maps[who] = Raw(msgspec.json.encode(shown))
        return self._maps[who]

    def _sheet(self, state: State, who: int) -> Raw:
        if who not in self._depends:
            self._depends[who] = sheet_depends_on(state, self._known, who)
        key = self._depends[who]
        if who not in self._sheets or self._sheets[who][0] != key:
            self._sheets[who] = key, Raw(msgspec.json.encode(own_sheet(state, self._known, who)))
        return self._sheets[who][1]
