"""Contacts and creditors, as people in the story."""

from ebbtide.model.names import caseless, counted
from ebbtide.model.state import State
from ebbtide.views.common.story import Thread


def people(state: State) -> list[Thread]:
    """A contact who is owed something is one person."""
    owed: dict[str, tuple[str, list[str]]] = {}
    for character in state.roster:
        for debt in (debt for debt in character.dwindle.debts if debt.owed):
            fact = f"{character.name} owes them {counted(debt.owed, 'check')}, since game session {debt.session}."
            owed.setdefault(caseless(debt.creditor), (debt.creditor, []))[1].append(fact)
    found = []
    for key, contact in sorted(state.contacts.items()):
        knower = state.characters.get(contact.known_by)
        facts = [contact.attitude.capitalize(), contact.place, f"Known by {knower.name}" if knower else ""]
        debts = owed.pop(caseless(contact.name), ("", []))[1]
        found.append(Thread("People", contact.name, "Contact", (" · ".join(filter(None, facts)), *debts), key))
    return found + [Thread("People", name, "Creditor", tuple(debts)) for name, debts in owed.values()]
