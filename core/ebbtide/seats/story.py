"""The players' story as seats fetch it. A vault may share thousands of notes, so each is read only when asked for."""

from contextlib import suppress

import msgspec
from msgspec import Raw

from ebbtide.campaign import Campaign
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.model.story.secrets import without_secrets
from ebbtide.refusal import Refusal
from ebbtide.session.recap import recap_of
from ebbtide.views.player_copies import players_story
from ebbtide.views.player_view import showing
from ebbtide.views.recap import Recap, as_blocks
from ebbtide.views.recapping.written import shared_recaps
from ebbtide.views.story.handouts import shared_notes


class SeatStory:
    """`titles` are the handouts', as JSON. `edition` rises when the open part of a shared note changes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.titles, self.edition = Raw(b"[]"), 0
        self._notes: dict[int, Note] = {}
        self._recap: tuple[State, Recap] | None = None

    def follow(self, state: State) -> None:
        was, now = self._notes, shared_notes(state.notes)
        if now is was:
            return
        titles = Raw(msgspec.json.encode(sorted(players_story(state).titles.values())))
        edited = ((was[key], note) for key, note in now.items() if was.get(key, note) is not note)
        is_reworded = any(without_secrets(old.text) != without_secrets(new.text) for old, new in edited)
        self.edition += titles != self.titles or is_reworded
        self.titles, self._notes = titles, now

    def whole(self) -> bytes:
        state = self.campaign.state
        handouts = list(players_story(state).handouts.values())
        return msgspec.json.encode({"handouts": handouts, "showing": showing(state), "recap": self._told(state).parts})

    def recap(self) -> bytes:
        return msgspec.json.encode(self._told(self.campaign.state).parts)

    def recaps(self) -> bytes:
        """Return the last game session's recap as blocks, and the titles of the other shared ones, latest first."""
        state = self.campaign.state
        told, titles = self._told(state), players_story(state).titles
        others = [titles[note.id] for session, note in shared_recaps(state).items() if session != told.session]
        return msgspec.json.encode({"session": told.session, "blocks": as_blocks(told)[1:], "earlier": others})

    def handout(self, title: str) -> bytes:
        """Nothing, unless a shared note has this title."""
        story = players_story(self.campaign.state)
        key = next((key for key, one in story.titles.items() if one == title), None)
        return b"" if key is None else msgspec.json.encode(story.handout(key))

    def _told(self, state: State) -> Recap:
        if self._recap is None or self._recap[0] is not state:
            self._recap = state, Recap(state.party.name, state.party.session, ())
            with suppress(Refusal):
                self._recap = state, recap_of(self.campaign, players=True)
        return self._recap[1]
