"""Keeping in the library what a move improvised."""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.entry import Entry
from ebbtide.model.library import library_of, powers_known
from ebbtide.model.names import unused_name
from ebbtide.model.power import Known, Power, PowerRoll, Price, Step
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call, call
from ebbtide.moves.recording import call_of
from ebbtide.rules.powers.teaching import improvised

# An effect that is no longer than this reads as a name.
_NAME_LENGTH = 30


class Keepable(Struct, frozen=True):
    name: str
    call: Call


def keepable(state: State, entry: Entry) -> Keepable | None:
    """The spell or the condition that an entry made up, unless it has been kept, or is gone."""
    made = call_of(entry) if entry.move in ("spell", "condition") else None
    if made is None:
        return None
    return _spell(state, made) if entry.move == "spell" else _condition(state, made)


def _condition(state: State, made: Call) -> Keepable | None:
    meant = library_of(state).condition_meant(made.args["name"])
    name = meant.name if meant else made.args["name"]
    is_borne = any(effect.name == name and one.id in made.args["who"] for one, effect in improvised(state))
    return Keepable(name, call("library keep", name=name)) if is_borne else None


def _spell(state: State, made: Call) -> Keepable | None:
    args = made.args
    caster, damage, effect = state.characters.get(args["who"]), args.get("damage"), args.get("effect", "")
    if caster is None or not (damage or effect):
        return None
    steps = [Step("damage", str(damage))] * bool(damage) + [Step("say", text=effect)] * bool(effect)
    name = effect.strip(" .!") if len(effect) <= _NAME_LENGTH else ""
    taken = (other.name for other in state.powers.values())
    power = Power(
        state.last_id + 1,
        unused_name(name[:1].upper() + name[1:] or f"{caster.name.split()[0][:40]}'s Spell", taken),
        cost=Price(spirit=args.get("spend", 0)),
        targets="self" if not damage else "enemy" if len(args.get("at", ())) == 1 else "chosen",
        roll=PowerRoll("spell", against=args["against"]),
        steps=tuple(steps),
    )
    alike = (power.cost, power.roll, power.steps)
    if any((known.cost, known.roll, known.steps) == alike for known, _ in powers_known(state, caster)):
        return None
    taught = replace(caster, powers=(*caster.powers, Known(power.name)))
    title, learns = f"{power.name} is kept in the library", f"{caster.name} learns it."
    return Keepable(power.name, bringing_in(state, (power, taught), title, (learns,)))
