"""A stat block's other abilities, as powers where their sentence is in Ebbtide's own words."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.stat_blocks.block import Ability, Block
from ebbtide.model.catalogue_entries import everything
from ebbtide.model.names import caseless, unused_name
from ebbtide.model.power import Known, Power
from ebbtide.model.sentences.clauses import Names, names_in
from ebbtide.model.sentences.reading import read_sentence
from ebbtide.model.state import GAME_KEYS, State

# Reading a sentence is slow beside the rest, and trying a whole book's would keep the GM waiting for nothing.
_MOST_TRIED = 100


def read_power(name: str, sentence: str, names: Names) -> Power | None:
    """Return the power that the whole sentence says. Half of one would play wrongly, so that is None."""
    power, faults = read_sentence(sentence, Power(0, name), names, GAME_KEYS)
    return power if power.steps and not faults else None


def new_powers(state: State, blocks: Sequence[Block]) -> list[Power]:
    """Teach each block the abilities that can be read, and return the powers that the library lacks for that."""
    abilities = [(block, ability) for block in blocks for ability in block.abilities]
    foreign = [pair for pair in abilities if not pair[1].is_ours]
    abilities = [pair for pair in abilities if pair[1].is_ours] + foreign * (len(foreign) <= _MOST_TRIED)
    if not abilities:
        return []
    names, new = names_in(state), list[Power]()
    here = [*state.powers.values(), *(one for one in everything().values() if isinstance(one, Power))]
    for block, ability in abilities:
        if len(block.powers) < limits.POWERS_KNOWN and (power := _power_of(ability, names)):
            alike = (one for one in (*here, *new) if _is_alike(one, power))
            if (known := next(alike, None)) is None:
                known = replace(power, name=unused_name(power.name, (one.name for one in (*here, *new))))
                new.append(known)
            block.learn(ability, Known(known.name, ability.rank))
    return new


def _power_of(ability: Ability, names: Names) -> Power | None:
    name = ability.name
    power = read_power(name, ability.sentence, names) if len(name) <= limits.NAME else None
    # `Spit (Recharge 6)` has a limit that its sentence does not say.
    return replace(power, text=ability.text) if power and not (name.endswith(")") and not ability.is_ours) else None


def _is_alike(known: Power, read: Power) -> bool:
    """It does the same, under the same name or that name with a number."""
    is_namesake = caseless(read.name) in (caseless(known.name), caseless(known.name).rstrip("0123456789").strip())
    return is_namesake and replace(known, id=0, name=read.name, text=read.text, tags=()) == read
