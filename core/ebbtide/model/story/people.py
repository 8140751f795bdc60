"""One person is one record. Their note, whoever has them as a contact and all debts to them go by one name."""

from msgspec.structs import replace

from ebbtide.model.contact import Contact
from ebbtide.model.names import caseless
from ebbtide.model.note import Note, check_title
from ebbtide.model.state import State

PEOPLE = "People"


def contacts_of(state: State, name: str) -> list[Contact]:
    return [one for _, one in sorted(state.contacts.items()) if caseless(one.name) == caseless(name)]


def note_on(state: State, name: str) -> Note | None:
    """Return a person's note. Of several with that title, it is the one in People, or else the oldest."""
    wanted = caseless(name)
    titled = (note for note in state.notes.values() if caseless(note.name) == wanted)
    return min(titled, key=lambda note: (not is_filed_as_a_person(note), note.id), default=None)


def is_filed_as_a_person(note: Note) -> bool:
    return f"{note.folder}/".startswith(f"{PEOPLE}/")


def known_people(state: State) -> list[str]:
    """Return the names of the creditors, the contacts and those with a note in People, each once."""
    names = (*_dealt_with(state), *(note.name for note in state.notes.values() if is_filed_as_a_person(note)))
    return sorted({caseless(name): name for name in names}.values())


def as_known(state: State, name: str) -> str:
    """Return a name as a contact or a debt already spells it. Notes are not asked, since a player may be typing."""
    return next((known for known in _dealt_with(state) if caseless(known) == caseless(name)), name)


def with_people_renamed(was: State, now: State) -> State:
    """Return `now`, with each person whose note or contact has a new name since `was` so named everywhere."""
    for before, after in ((was.notes, now.notes), (was.contacts, now.contacts)):
        for key, new in after.items() if before is not after else ():
            old = before.get(key, new)
            if old.name != new.name and _stands_for_the_person(was, old):
                now = _renamed(now, old.name, new.name)
    return now


def _stands_for_the_person(state: State, record: Note | Contact) -> bool:
    """One of two contacts with the same name is renamed to tell them apart, and so is renamed alone."""
    if isinstance(record, Contact):
        return len(contacts_of(state, record.name)) == 1
    return caseless(record.name) in map(caseless, _dealt_with(state)) and note_on(state, record.name) is record


def _dealt_with(state: State) -> list[str]:
    creditors = (debt.creditor for one in state.roster for debt in one.dwindle.debts)
    return [*(one.name for one in state.contacts.values()), *creditors]


def _renamed(state: State, old: str, new: str) -> State:
    if contacts := {one.id: replace(one, name=new) for one in contacts_of(state, old) if one.name != new}:
        state = replace(state, contacts=state.contacts | contacts)
    if (note := note_on(state, old)) and not note_on(state, new):
        check_title(new)
        state = replace(state, notes=state.notes | {note.id: replace(note, name=new)})
    for one in state.roster:
        debts = tuple(
            replace(debt, creditor=new) if caseless(debt.creditor) == caseless(old) else debt
            for debt in one.dwindle.debts
        )
        if debts != one.dwindle.debts:
            state = state.with_combatants([replace(one, dwindle=replace(one.dwindle, debts=debts))])
    return state
