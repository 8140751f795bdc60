"""What each kind of event is called: the words that follow its subject's name, or a sentence if it has none."""

from collections.abc import Callable, Sequence

from ebbtide import limits
from ebbtide.model.event import Actor, Event, Kind, Lasting
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.power import BORNE_AS
from ebbtide.narration.arithmetic import RANKS, twists_in_words
from ebbtide.narration.clocks import clock_moved

IS_UP = "is up"
_SET_OFF = {
    "fight start": "opens the fight with",
    "turn start": "starts their turn with",
    "turn end": "ends their turn with",
    "hit": "follows the hit with",
    "damaged": "answers the damage with",
    "down": "falls, which sets off",
    "round start": "starts the round with",
}
_GIFTS = {
    "advantage": "Advantage",
    "armor": "{amount} Armor",
    "boost": "{amount} Forge or spell",
    "damage": "+{dice}",
    "help": "{amount}",
    "pierce": "ignores Armor",
    "push": "+{dice} Strength",
    "steadfast": "no Stun or Prone",
}
_GIFTS_IN_FULL = {
    "advantage": "Advantage on the next attack",
    "boost": "{amount} on the next spell or Forge roll",
    "damage": "+{dice} damage on the next attack",
    "help": "{amount} on the next roll",
    "pierce": "the next attack ignores Armor",
    "push": "+{dice} on the next Strength check",
}
_MOST_NAMED = 3


def phrase(event: Event) -> str:
    return _PHRASES[event.kind](event)


def gift_in_words(kind: str, amount: int, dice: str) -> str:
    """Return what an effect that a spend leaves is good for, in a few characters."""
    return _GIFTS[kind].format(amount=signed(amount), dice=dice)


def fall_of(who: Actor | None) -> str:
    return "down" if who and who.side == "character" else "defeated"


def attack_verb(event: Event) -> str:
    outcome = event.rolled.outcome if event.rolled else "success"
    return {"critical": "lands a critical hit on", "failure": "misses"}.get(outcome, "hits")


def name_of(who: Actor | None) -> str:
    return who.name if who else ""


def aimed_at(owner: Actor | None, targets: Sequence[Actor]) -> str:
    if not targets or (owner and [one.id for one in targets] == [owner.id]):
        return ""
    return f" on {listed(one.name for one in targets) if len(targets) <= _MOST_NAMED else f'{len(targets)} targets'}"


def _aim(event: Event) -> str:
    return f" on {event.zone}" if event.zone else aimed_at(event.who, event.targets)


def _used(event: Event) -> str:
    if event.outcome == "below":
        verb = f"is at {event.amount}% HP or less, which sets off"
    elif event.outcome == "power" and event.who and event.who.side == "character":
        verb = "casts"
    else:
        verb = _SET_OFF.get(event.outcome, "uses")
    return f"{verb} {event.what}{_aim(event)}"


def _hurt(event: Event) -> str:
    source = f" from {event.what}" if event.hit and event.hit.is_tick else ""
    if event.is_vague:
        return f"is hit for {event.amount}" if event.amount else f"suffers{source}" if source else "is hit"
    return f"takes {event.amount or 'no damage'}{source}"


def _healed(event: Event) -> str:
    if event.outcome == "full":
        return "is at full HP"
    if event.outcome == "nothing":
        return "regains no HP"
    if event.is_vague:
        return "is back up" if event.outcome == "revived" else "heals"
    return f"is back up with {event.amount} HP" if event.outcome == "revived" else f"heals {event.amount}"


def _points(event: Event) -> str:
    """`2 Focus and 1 Spirit`, or `1 rank of Class`."""
    own = (shift for shift in event.shifts if event.who and shift.who == event.who.id and shift.what != "HP")
    moved = [(abs(shift.after - shift.before), shift.what) for shift in own if shift.after != shift.before]
    if sum(count for count, _ in moved) != event.amount:
        return counted(event.amount, "point")
    return listed(
        f"{counted(count, 'rank')} of {what}" if what in RANKS else f"{count} {what}" for count, what in moved
    )


def _drained(event: Event) -> str:
    if event.amount:
        return f"loses {_points(event)}"
    tried = [one for one in event.shifts if event.who and one.who == event.who.id and one.after == one.before]
    names = listed((f"{one.what} ranks" if one.what in RANKS else one.what for one in tried), "or")
    return f"loses no {names}" if any(one.before for one in tried) else f"has no {names or 'points'} left to drain"


def _save(event: Event) -> str:
    if event.rolled and event.who and event.rolled.who != event.who.id:
        return {"failed": "is caught", "half": "escapes the worst"}.get(event.outcome, "escapes")
    return {"failed": "fails the save", "half": "saves for half"}.get(event.outcome, "saves")


def _applied(event: Event) -> str:
    lasting, word = event.lasting or Lasting(), BORNE_AS.get(event.what, event.what)
    name = f"{word} ×{lasting.stacks}" if lasting.stacks > 1 else word
    if event.outcome == "kept":
        return f"still has {name}" if _bears(word) == "has" else f"is still {name}"
    return f"{_bears(word)} {name}{_how_long(event.who, lasting)}"


def _bears(condition: str) -> str:
    """Return the verb for a condition: someone is Poisoned, but has Fever."""
    word = condition.lower()
    is_adjective = word.endswith(
        ("ed", "ing", "en", "ible", "ous", "bound", "held", "prone", "blind", "asleep", "on fire")
    )
    return "is" if is_adjective else "has"


def _how_long(bearer: Actor | None, lasting: Lasting) -> str:
    if lasting.moment in ("round", "rounds"):
        return f" for {counted(lasting.rounds, 'round')}"
    if lasting.anchor is None:
        return ""
    whose = "their" if bearer and bearer.id == lasting.anchor.id else f"{lasting.anchor.name}'s"
    return f" until {whose} next turn {'starts' if lasting.moment == 'start' else 'ends'}"


def _ended(event: Event) -> str:
    is_condition = event.lasting is None or event.lasting.kind == "condition"
    word = BORNE_AS.get(event.what, event.what)
    return f"is no longer {word}" if is_condition and _bears(word) == "is" else f"no longer has {word}"


def _readied(event: Event) -> str:
    assert event.lasting
    kind, amount, dice = event.lasting.kind, event.lasting.amount, event.lasting.dice
    return _GIFTS_IN_FULL.get(kind, _GIFTS[kind]).format(amount=signed(amount), dice=dice)


def _summoned(event: Event) -> str:
    if event.outcome == "no fight":
        return f"calls for {event.what}, but is in no fight for it to join"
    if event.outcome == "unknown":
        return f"calls for {event.what}, which is no longer in the bestiary"
    verb = "summons" if event.who else "It brings"
    return f"{verb} {name_of(event.targets[0]) if len(event.targets) == 1 else f'{len(event.targets)} × {event.what}'}"


def _check(event: Event) -> str:
    assert event.rolled
    if event.rolled.against is None:
        return f"rolls {event.rolled.total}"
    passed, failed = ("casts", "fails to cast") if event.outcome == "spell" else ("passes", "fails")
    what = f"the {event.what.lower()}" if event.what in ("Check", "Save", "Spell") else f"their {event.what}"
    return f"{failed if event.rolled.outcome == 'failure' else passed} {what}{twists_in_words(event.rolled)}"


def _forged(event: Event) -> str:
    fails = event.rolled and event.rolled.outcome == "failure"
    return f"{'fails to forge' if fails else 'forges'} {event.what} to Tier {event.amount}"


def _gave(event: Event) -> str:
    gives = "gives" if event.who else "The stash gives"
    return f"{gives} {name_of(event.other) or 'the stash'} {f'{event.amount} ' if event.amount else ''}{event.what}"


def _spell(event: Event) -> str:
    return f"{'fails' if event.rolled and event.rolled.outcome == 'failure' else 'makes'} the spell roll"


_PHRASES: dict[Kind, Callable[[Event], str]] = {
    "round": lambda event: f"Round {event.amount}",
    "up": lambda event: IS_UP,
    "turn lost": lambda event: f"loses their turn to {event.what}",
    "nobody up": lambda event: "Nobody can take a turn",
    "rested": lambda event: f"takes a {event.outcome.title()} Rest",
    "revealed": lambda event: "comes out of hiding",
    "reinforced": lambda event: f"Reinforcements: {len(event.targets)} × {event.what}",
    "summoned": _summoned,
    "no room": lambda event: (
        f"{event.amount} × {event.what} cannot come: a fight is limited to {limits.COMBATANTS} combatants"
    ),
    "gave": _gave,
    "forged": _forged,
    "helped": lambda event: f"helps {name_of(event.other)}: {signed(event.amount)} on the next roll",
    "won": lambda event: f"wins against {name_of(event.other)}{f' by {event.amount}' if event.amount else ''}",
    "used": _used,
    "tick": lambda event: "",
    "hazard": lambda event: f"{event.what} strikes",
    "attack": lambda event: f"{attack_verb(event)} {name_of(event.other)}",
    "spell": _spell,
    "save": _save,
    "save to end": lambda event: f"{'shakes off' if event.outcome == 'saved' else 'fails to shake off'} {event.what}",
    "check": _check,
    "second try": lambda event: f"uses {event.what} for a second try",
    "made critical": lambda event: f"uses {event.what}: the 19 is a natural 20",
    "charged": lambda event: "charges the blow",
    "recharge": lambda event: f"{'recharges' if event.outcome else 'fails to recharge'} {event.what}",
    "class check": lambda event: (
        f"loses {counted(event.amount, 'rank')} of Class" if event.amount else "keeps their Class"
    ),
    "hurt": _hurt,
    "healed": _healed,
    "drained": _drained,
    "restored": lambda event: f"regains {_points(event)}" if event.amount else "has nothing to regain",
    "applied": _applied,
    "readied": _readied,
    "immune": lambda event: f"is immune to {event.what}",
    "prevented": lambda event: f"is {event.outcome}, so {event.what} passes over them",
    "ended": _ended,
    "stance": lambda event: f"takes a Defensive Stance: {signed(event.amount)} Armor",
    "learned": lambda event: f"weak to {event.what}",
    "said": lambda event: f"{event.what}: {event.outcome}",
    "shielded": lambda event: f"{'keeps' if event.outcome else 'has'} {event.amount} temporary HP",
    "unhealed": lambda event: f"cannot be healed while {event.what} lasts",
    "intercepted": lambda event: f"takes the hit for {name_of(event.other)}",
    "winding": lambda event: f"winds up {event.what}{_aim(event)}, for their turn in round {event.amount}",
    "released": lambda event: f"lets {event.what} loose{' on nobody' if event.outcome else _aim(event)}",
    "broken": lambda event: f"loses the wind-up of {event.what}",
    "led to": lambda event: (
        f"{'goes on with' if event.who else 'It is'} {event.what}{aimed_at(event.who, event.targets)}"
    ),
    "clock": clock_moved,
    "challenge": clock_moved,
    "moved": lambda event: f"{'is placed in' if event.outcome == 'placed' else 'moves to'} {event.what}",
    "shoved": lambda event: f"is {event.outcome} to {event.what}",
    "zone revealed": lambda event: f"{event.what} is revealed",
    "sprung": lambda event: f"{event.what} goes off in {event.outcome}",
    "covered": lambda event: f"{event.outcome} now holds {event.what}{_how_long(None, event.lasting or Lasting())}",
    "cleared": lambda event: f"{event.outcome} no longer holds {event.what}",
    "too many uses": lambda event: f"Powers have used {event.amount} others in this move, which is the limit",
}
