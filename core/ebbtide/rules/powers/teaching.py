"""Who knows which power, and keeping in the library what was improvised."""

from typing import Any

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import copies_of, library_of
from ebbtide.model.names import unused_name
from ebbtide.model.power import Condition, Known, Reaction
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick, kept_while
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import bring_in

MOVES = Moves("Library")


@kept_while("powers")
def _powers(state: State, args: Args) -> list[Option]:
    return [Option(key, power.name) for key, power in state.powers.items()]


@kept_while("characters", "enemies")
def _learners(state: State, args: Args) -> list[Option]:
    characters = [Option(one.id, one.name) for one in state.roster]
    return characters + [Option(key, one.name, "Bestiary") for key, one in sorted(state.enemies.items())]


_POWER = Pick(name="power", label="Which power?", options=_powers, noun="power", none="The library has no power yet.")
_LEARNER = Pick(name="learner", label="Who?", options=_learners, noun="character or enemy")


def _learner(state: State, key: int) -> Character | Enemy:
    return state.characters.get(key) or state.enemies[key]


@MOVES.add(
    "teach",
    "Teach a power",
    _POWER,
    _LEARNER,
    Number(name="rank", keyword="rank", label="At rank", least=1, most=100, optional=True),
)
def teach(table: MoveContext, power: int, learner: int, rank: int = 0) -> None:
    """Teaching it again sets its rank. An enemy that is in the running fight learns it there too."""
    taught, pupil = table.state.powers[power], _learner(table.state, learner)
    had = next((known for known in pupil.powers if known.name == taught.name), None)
    if had and rank in (0, had.rank):
        raise Refusal(f"{pupil.name} already knows {taught.name}.")
    known = replace(had or Known(taught.name), rank=rank or 1)
    table.put(replace(pupil, powers=_with(pupil.powers, known)))
    if (fight := table.state.fight) and (copy := fight.bestiary.get(learner)):
        bestiary = fight.bestiary | {learner: replace(copy, powers=_with(copy.powers, known))}
        table.edit_fight(bestiary=bestiary, powers=copies_of(table.state, [taught]) | fight.powers)
    table.say(0, f"{pupil.name} learns {taught.name}{f' at rank {rank}' if rank else ''}.")


@MOVES.add("teach new", "Teach a new power", typed=False)
def teach_new(table: MoveContext, name: str, learner: int, **arriving: Any) -> None:
    """Bring in a power with all that it needs, and teach it. `arriving` are the arguments of `bring in`."""
    bring_in(table, **arriving)
    teach(table, next(key for key, power in table.state.powers.items() if power.name == name), learner)
    table.title = f"Teach {name} to {_learner(table.state, learner).name}"


@MOVES.add("forget", "Forget a power", _POWER, _LEARNER)
def forget(table: MoveContext, power: int, learner: int) -> None:
    name, pupil = table.state.powers[power].name, _learner(table.state, learner)
    if all(known.name != name for known in pupil.powers):
        raise Refusal(f"{pupil.name} does not know {name}.")
    table.put(replace(pupil, powers=_without(pupil.powers, name)))
    if isinstance(pupil, Character):
        # No rest renews what is not known, so it would be found still used up if it were taught again.
        table.edit(learner, used={other: usage for other, usage in pupil.used.items() if other != name})
    if (fight := table.state.fight) and (copy := fight.bestiary.get(learner)):
        table.edit_fight(bestiary=fight.bestiary | {learner: replace(copy, powers=_without(copy.powers, name))})
    table.say(0, f"{pupil.name} forgets {name}.")


@MOVES.add("set reaction", "Set a reaction", typed=False)
def set_reaction(table: MoveContext, power: str, learner: int, reaction: Reaction) -> None:
    """Set whether a reaction is asked about, always taken or never. It reaches an enemy in the running fight too."""

    def with_it(powers: tuple[Known, ...]) -> tuple[Known, ...]:
        return tuple(replace(known, reaction=reaction) if known.name == power else known for known in powers)

    if pupil := table.state.characters.get(learner) or table.state.enemies.get(learner):
        table.put(replace(pupil, powers=with_it(pupil.powers)))
    if (fight := table.state.fight) and (copy := fight.bestiary.get(learner)):
        table.edit_fight(bestiary=fight.bestiary | {learner: replace(copy, powers=with_it(copy.powers))})
        pupil = copy
    if pupil is None or all(known.name != power for known in pupil.powers):
        raise Refusal(f"{power} is not a power of their own, so it cannot be set.")
    table.say(0, f"{pupil.name} {'is asked about' if reaction == 'ask' else f'{reaction} uses'} {power}.")


def improvised(state: State) -> list[tuple[Combatant, Effect]]:
    """The conditions that someone bears, and that the library does not have as they are."""
    borne = ((one, effect) for one in state.combatants for effect in one.effects if effect.kind == "condition")
    return [(one, effect) for one, effect in borne if effect.own or not library_of(state).condition(effect.name)]


def _keepable(state: State, args: Args) -> list[Option]:
    return [Option(name, name) for name in dict.fromkeys(effect.name for _, effect in improvised(state))]


@MOVES.add(
    "library keep",
    "Keep an improvised condition",
    Pick(
        name="name", label="Keep which?", options=_keepable, noun="improvised condition", none="Nothing is improvised."
    ),
)
def keep_condition(table: MoveContext, name: str) -> None:
    """Whoever bears it then has the library's."""
    alike = [(one, effect) for one, effect in improvised(table.state) if effect.name == name]
    own = alike[0][1].own
    names = (condition.name for condition in library_of(table.state).conditions.values())
    kept = replace(own or Condition(0, name), id=table.new_id(), name=unused_name(name, names))
    table.put(kept)
    for one, effect in alike:
        if effect.own == own:
            table.write(one.id, ("effects", one.effects.index(effect)), replace(effect, name=kept.name, own=None))
    table.say(0, f"{kept.name} is kept in the library.")


def _with(powers: tuple[Known, ...], new: Known) -> tuple[Known, ...]:
    kept = tuple(new if known.name == new.name else known for known in powers)
    return kept if new in kept else (*kept, new)


def _without(powers: tuple[Known, ...], name: str) -> tuple[Known, ...]:
    return tuple(known for known in powers if known.name != name)
