"""Whom the party has met in this game session, read from the log."""

from ebbtide.campaign import Campaign
from ebbtide.model.contact import Contact
from ebbtide.model.entry import Entry
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.model.story.people import contacts_of, note_on
from ebbtide.storage.history import LogQuery

_MOST = 20


def people_met(campaign: Campaign) -> list[Note | Contact]:
    """Return each once, the latest last."""
    state = campaign.state
    entries = reversed(campaign.log(LogQuery(moves=("meet", "contact"), limit=_MOST)))
    tonight = (one for one in entries if max(1, one.session) == state.party.session and not one.undone)
    people = (_person(state, one) for one in tonight if not (one.reversed or one.reverses))
    return list({one.id: one for one in people if one}.values())


def _person(state: State, entry: Entry) -> Note | Contact | None:
    """Return their note, or else their entry in the book of contacts. They may have been renamed since."""
    written = (state.entity(int(one.path[1])) for one in entry.changes if one.path[0] in ("notes", "contacts"))
    as_typed = str(entry.call.args.get("name", "")) if entry.call else ""
    name = next((one.name for one in written if one), as_typed)
    return note_on(state, name) or next(iter(contacts_of(state, name)), None)
