"""The optional Convergence: two allies of different heritage cast one of the library's powers together."""

import tomllib
from functools import cache

import msgspec
from msgspec.structs import replace

from ebbtide.engine.actions import cast
from ebbtide.engine.casting import perform
from ebbtide.engine.fighter import Casting, Usage
from ebbtide.model.character import Character
from ebbtide.model.library import basic_id, library_of
from ebbtide.model.names import fold
from ebbtide.model.power import Condition, Power, Price
from ebbtide.model.power_words import price_in_words
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Pick
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.aiming import aim
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import ANY_NUMBER, CHARACTER, away, combatants, fallen, must_stand
from ebbtide.rules.powers.usage import check_affordable
from ebbtide.rules.tidal.pools import pay
from ebbtide_resources import resource

MOVES = Moves("Actions")
TAG, LARGE = "convergence", " (large)"


@cache
def _shipped() -> tuple[list[Condition], list[Power]]:
    tables = tomllib.loads(resource("rules/convergences.toml").read_text(encoding="utf-8"))
    rows = {kind: [{"id": 0, **row} for row in table] for kind, table in tables.items()}
    return msgspec.convert(rows["conditions"], list[Condition]), msgspec.convert(rows["powers"], list[Power])


def _in_library(state: State) -> list[Power]:
    return [power for _, power in sorted(state.powers.items()) if TAG in map(fold, power.tags)]


def stock_library(table: MoveContext) -> None:
    """Add the shipped ones to a library that has none. What it has under the same name is kept."""
    if _in_library(table.state):
        return
    library, (conditions, powers) = library_of(table.state), _shipped()
    # The GM may have renamed Stun.
    stun = library.conditions.get(basic_id("stun"))
    for condition in conditions:
        if not library.condition(condition.name):
            table.put(replace(condition, id=table.new_id()))
    for power in powers:
        if not library.power(power.name):
            steps = (
                replace(one, condition=stun.name) if stun and one.condition == "Stun" else one for one in power.steps
            )
            table.put(replace(power, id=table.new_id(), steps=tuple(steps)))
    table.say(0, "The library gains the Convergences.")


def _played(state: State) -> dict[str, Power]:
    """Each by its name, in the size that this party plays."""
    known = {power.name: power for power in _in_library(state) or _shipped()[1]}
    large = len(state.present) >= state.rules.tidal.convergence.large_from
    return {
        name: known.get(name + LARGE, power) if large else power
        for name, power in known.items()
        if not name.endswith(LARGE)
    }


def _convergences(state: State, args: Args) -> list[Option]:
    return [Option(name, name, price_in_words(one.cost, state.party.games)) for name, one in _played(state).items()]


def _heritage(state: State, character: Character) -> str:
    """A species that is none of the four is a heritage of its own."""
    known = state.rules.tidal.heritage.of(character.species)
    return known.name if known else character.species


def _unable(state: State, character: Character) -> str:
    if character.tidal.converged:
        return f"{character.name} has converged since their last Long Rest."
    if not fold(character.species):
        return f"{character.name} has no heritage. Enter their species on their sheet."
    return away(character) or fallen(character)


def _partners(state: State, args: Args) -> list[Option]:
    leader = state.characters.get(args.get("who", 0))
    options = []
    for one in state.roster:
        heritage = _heritage(state, one)
        alike = leader and fold(heritage) == fold(_heritage(state, leader))
        barred = f"A Convergence takes two heritages, and both are {heritage}." if alike else ""
        note = f"{heritage} · {one.tidal.pools['synergy'].now} Synergy"
        options.append(Option(one.id, one.name, note, _unable(state, one) or barred))
    return options


def _can_converge(table: MoveContext, who: int) -> None:
    if not table.rules.tidal.convergence.on:
        raise Refusal("Convergence is an optional rule. Turn it on with 'preset convergence on'.")
    must_stand(table, who)
    if reason := _unable(table.state, table.character(who)):
        raise Refusal(reason)


@MOVES.add(
    "converge",
    "Convergence",
    Pick(name="power", label="Which Convergence?", options=_convergences, noun="Convergence"),
    Pick(
        name="partner",
        keyword="with",
        label="With whom?",
        options=_partners,
        noun="character",
        none="No ally of another heritage can converge.",
    ),
    Pick(name="targets", label="On", options=combatants, noun="combatant", many=ANY_NUMBER, optional=True),
    Number(name="paying", keyword="paying", label="The leader's Synergy", optional=True),
    actor=CHARACTER,
    ready=_can_converge,
    suits=lambda state, who: state.rules.tidal.convergence.on and who in state.characters,
    yields=True,
)
def converge(
    table: MoveContext, who: int, power: str, partner: int, targets: tuple[int, ...] = (), paying: int | None = None
) -> None:
    """The leader is the power's owner, but a step that falls `to` the owner falls on the partner too."""
    stock_library(table)
    played = _played(table.state).get(power)
    if played is None:
        raise Refusal(f"The library's {power} is not tagged '{TAG}'.")
    table.title = f"{table[who].name} and {table[partner].name} converge: {power}"
    rest = replace(played, name=power, cost=replace(played.cost, synergy=0), uses=None, recharge=0)
    with playing(table) as host:
        casting = Casting(host.loaded.loader.power(replace(rest, when="action"), table[who]), host[who], Usage())
        check_affordable(host, casting)
    for one, points in zip((who, partner), _shares(table, who, partner, played, paying), strict=True):
        table.write(one, ("tidal", "converged"), True)
        table.announce(one, f"gives {points} Synergy to {power}.", pay(table, one, Cost(power, "synergy", points)))
    with playing(table) as host:
        aimed = aim(host, casting, targets)
        if not aimed:
            raise Refusal(f"There is nobody to cast {power} on.")
        cast(host.scene, casting, aimed)
        if shared := tuple(step for step in rest.steps if step.to == "self" and not rest.roll):
            theirs = host.loaded.loader.power(replace(rest, steps=shared, cost=Price()), table[partner])
            perform(host.scene, Casting(theirs, host[partner], Usage()), host[partner].alone)


def _shares(table: MoveContext, who: int, partner: int, power: Power, paying: int | None) -> tuple[int, int]:
    """Half each, with one making up what the other lacks."""
    total = power.cost.synergy
    mine, theirs = (table.character(one).tidal.pools["synergy"].now for one in (who, partner))
    if mine + theirs < total:
        raise Refusal(f"That costs {total} Synergy; {table[who].name} and {table[partner].name} have {mine + theirs}.")
    if paying is None:
        paying = min(mine, max(total - total // 2, total - theirs))
    if paying > total:
        raise Refusal(f"That costs only {total} Synergy.")
    return paying, total - paying
