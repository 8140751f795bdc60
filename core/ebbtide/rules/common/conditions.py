"""Putting on and clearing conditions: the library's, an improvised one, or any label."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from ebbtide.dice.distribution import mean
from ebbtide.dice.expression import Dice
from ebbtide.engine import effects
from ebbtide.engine.condition import TURN_END, TURN_START, UNTIL_REMOVED, Timer
from ebbtide.engine.conditions import give_condition
from ebbtide.engine.timers import for_rounds, until_turn
from ebbtide.loading.standing import visible_effects
from ebbtide.model.amounts import amount_dice, numbers_of
from ebbtide.model.library import basic_id, library_of
from ebbtide.model.names import caseless, counted
from ebbtide.model.power import Condition, SaveToEnd, Step, Tick
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move, Moves
from ebbtide.moves.params import Amount, Args, Count, Name, Number, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.damage import DAMAGE_TYPE
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import COMBATANTS, combatants

MOVES = Moves("Conditions")


def _conditions(state: State, args: Args) -> list[Option]:
    """Offer the library's conditions, but for an item's own, which comes with wearing it."""
    worn = {item.name for item in state.items.values() if item.conditions[:1] == (item.name,)}
    conditions = library_of(state).conditions.values()
    return [Option(one.name, one.name) for one in conditions if one.id < 0 or one.name not in worn]


def _fighters(state: State, args: Args) -> list[Option]:
    fighters = (state.find(who) for who in (state.fight.fighters if state.fight else ()))
    return [Option(one.id, one.name, aliases=_possessives(one.name)) for one in fighters if one]


def _possessives(name: str) -> tuple[str, ...]:
    """For `until the end of Ana's turn`."""
    return f"{name}'s", f"{name.split()[0]}'s"


def _borne(state: State, args: Args) -> list[Option]:
    bearers = (state.find(who) for who in args.get("who", ()))
    effects = {effect.key: effect for bearer in bearers if bearer for effect in visible_effects(state, bearer)}
    return [Option(effect.key, effect.name, aliases=(effect.chip,)) for effect in effects.values()]


_SOURCE = Pick(
    name="source",
    keyword="from",
    label="From",
    options=combatants,
    noun="combatant",
    optional=True,
    yields=True,
    claims=True,
)
DURATION = (
    Count(name="rounds", keyword="for", label="For rounds", least=1, most=1_000, optional=True),
    Pick(name="start", keyword="start", label="Until the start of", options=_fighters, noun="combatant", optional=True),
    Pick(name="end", keyword="end", label="Until the end of", options=_fighters, noun="combatant", optional=True),
)


@MOVES.add(
    "condition",
    "Condition",
    Name(name="name", label="Which condition?", suggestions=_conditions),
    *DURATION,
    # No name in the first release's lines can be taken for these words.
    Amount(name="ticks", keyword="each-turn", label="Damage each turn", optional=True),
    replace(DAMAGE_TYPE, applies=lambda state, args: "ticks" in args),
    Number(name="save", keyword="save-ends", label="Save to end it", least=1, most=1_000, optional=True),
    _SOURCE,
    actor=COMBATANTS,
    key="C",
)
def inflict(
    table: MoveContext,
    who: tuple[int, ...],
    name: str,
    rounds: int = 0,
    start: int = 0,
    end: int = 0,
    ticks: Dice | None = None,
    type: str = "",
    save: int = 0,
    source: int = 0,
) -> None:
    condition = library_of(table.state).condition_meant(name) or Condition(0, name)
    if type and not ticks:
        raise Refusal(f"'{type}' is a damage type. Give the damage too, as in 'each-turn 1d4 {type}'.")
    tick = Tick(steps=tuple(Step("damage", str(dice), kind) for dice, kind in ticks.parts(type))) if ticks else None
    table.title = f"{condition.name} on {table[who[0]].name if len(who) == 1 else counted(len(who), 'combatant')}"
    if table.state.fight and not (rounds or start or end or save):
        rounds, start, end = _ask_how_long(table, who)

    if sum(map(bool, (rounds, start, end))) > 1:
        raise Refusal("A condition has one duration: so many rounds, or the start or the end of a turn.")

    with playing(table) as host:
        scene, conditions = host.scene, host.loaded.loader.conditions

        def give(target: int) -> None:
            given = conditions.named(condition.name)
            if tick or save:
                given = conditions.improvised(_improvised(table[target], condition, tick, save))
            give_condition(scene, host[target], host[source], given, _timer(host, target, rounds, start, end), 0)

        table.ask.each(who, give)


@MOVES.add(
    "clear",
    "Clear an effect",
    Pick(name="key", label="Clear which?", options=_borne, noun="effect", none="There is no effect to clear."),
    actor=COMBATANTS,
    key="Shift+C",
)
def clear(table: MoveContext, who: tuple[int, ...], key: str) -> None:
    for bearer in who:
        for held in visible_effects(table.state, table[bearer]):
            if held.key == key and held.until.moment == "always":
                raise Refusal(f"{held.name} holds for as long as {table[held.until.anchor].name} stands.")
    with playing(table) as host:
        for bearer in who:
            for index in reversed([at for at, effect in enumerate(table[bearer].effects) if effect.key == key]):
                effects.end(host.scene, host[bearer], index)


def condition_moves(rules: Ruleset) -> Iterator[Move]:
    """`Bo stun` is short for `Bo condition Stun`."""
    for key, condition in rules.common.conditions.items():
        play = partial(_inflict_basic, key=key)
        name = caseless(condition.name)
        yield Move(name=name, title=condition.name, play=play, actor=COMBATANTS, params=DURATION, group=MOVES.group)


def _inflict_basic(table: MoveContext, who: tuple[int, ...], key: str, **duration: Any) -> None:
    """The GM may have renamed it in the library."""
    edited = table.state.conditions.get(basic_id(key))
    inflict(table, who, (edited or table.rules.common.conditions[key]).name, **duration)


def _improvised(bearer: Combatant, plain: Condition, tick: Tick | None, save: int) -> Condition:
    """Add a tick or a save to what they have. Of two improvised ticks the larger mean stands, with its save."""
    had = next((one.own for one in bearer.effects if one.own and caseless(one.name) == caseless(plain.name)), plain)
    if tick and had.tick and had.tick != plain.tick:
        if _mean_damage(had.tick) > _mean_damage(tick):
            return had
        had = plain
    return replace(had, tick=tick or had.tick, save=SaveToEnd(save) if save else had.save)


def _mean_damage(tick: Tick) -> Fraction:
    amounts = (step.amount for step in tick.steps if step.do == "damage")
    return sum((mean(amount_dice(amount, numbers_of(None, 1))) for amount in amounts), Fraction())


def _ask_how_long(table: MoveContext, who: tuple[int, ...]) -> tuple[int, int, int]:
    """The usual durations, as rounds, start and end. Any other is an option of the move."""
    usual = {f"For {counted(rounds, 'round')}": (rounds, 0, 0) for rounds in (1, 2, 3)}
    if len(who) == 1 and who[0] in table.fight.fighters:
        usual |= {"Until the start of their turn": (0, who[0], 0), "Until the end of their turn": (0, 0, who[0])}
    usual["Until it is cleared"] = (0, 0, 0)
    options = tuple(Option(name, name) for name in usual)
    return usual[table.ask(Choice(label="How long?", options=options, default="Until it is cleared"))]


def _timer(host: TableHost, bearer: int, rounds: int, start: int, end: int) -> Timer:
    if rounds:
        return for_rounds(host.scene, host[bearer], rounds)
    if start or end:
        return until_turn(host.scene, host[start or end], TURN_START if start else TURN_END)
    return UNTIL_REMOVED
