"""Contacts and creditors, as people in the story."""

from msgspec.structs import replace

from ebbtide.model.names import caseless
from ebbtide.model.state import State
from ebbtide.views.common.story import Thread


def people(state: State) -> list[Thread]:
    """Return one for each name, however many know that person or owe them something."""
    found: dict[str, Thread] = {}

    def add(name: str, kind: str, fact: str, contact: int = 0) -> None:
        thread = found.get(caseless(name), Thread("People", name, kind, (), contact))
        found[caseless(name)] = replace(thread, facts=(*thread.facts, fact))

    for key, contact in sorted(state.contacts.items()):
        knower = state.characters.get(contact.known_by)
        facts = (contact.attitude.capitalize(), contact.place, f"Known by {knower.name}" if knower else "")
        add(contact.name, "Contact", " · ".join(filter(None, facts)), key)
    for character in state.roster:
        for debt in (debt for debt in character.dwindle.debts if debt.owed):
            fact = f"{character.name} owes them {debt.in_words}, since game session {debt.session}."
            add(debt.creditor, "Creditor", fact)
    return list(found.values())
