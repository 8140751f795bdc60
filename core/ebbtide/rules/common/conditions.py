"""Putting on and clearing conditions: the library's, an improvised one, or any label."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from ebbtide.dice.distribution import mean
from ebbtide.dice.expression import Dice
from ebbtide.model.amounts import amount_dice, numbers_of
from ebbtide.model.effect import Effect, Until
from ebbtide.model.in_force import guards
from ebbtide.model.library import basic_id, damage_type, library_of
from ebbtide.model.names import caseless, counted, unused_name
from ebbtide.model.power import Condition, SaveToEnd, Step, Tick
from ebbtide.model.power_words import condition_in_words
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_effects
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move, Moves
from ebbtide.moves.params import Amount, Args, Count, Name, Number, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.damage import DAMAGE_TYPE
from ebbtide.rules.common.effects import for_rounds, outlasts, place_effect, say_ended, take_effects
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("Conditions")


def _conditions(state: State, args: Args) -> list[Option]:
    return [Option(condition.name, condition.name) for condition in library_of(state).conditions.values()]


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


DURATION = (
    Count(name="rounds", keyword="for", label="For rounds", least=1, most=1_000, optional=True),
    Pick(name="start", keyword="start", label="Until the start of", options=_fighters, noun="combatant", optional=True),
    Pick(name="end", keyword="end", label="Until the end of", options=_fighters, noun="combatant", optional=True),
)


def give_condition(
    table: MoveContext, who: int, condition: Condition, until: Until, lasting: str, improvised: bool = False
) -> None:
    """Giving it again keeps the later end, and adds a stack if it can pile up."""
    if damage_type(condition.name) in guards(table.state, table[who], "immune"):
        table.say(who, f"is immune to {condition.name}.")
    elif not any(game.resists(table, who, condition) for game in table.games):
        key = _key(table, condition.name)
        had = next((effect for effect in table[who].effects if effect.key == key), None)
        stacks = min(condition.stacks, had.stacks + 1 if had else 1)
        own = replace(condition, id=0) if improvised else had.own if had else None
        does = condition_in_words(condition, stacks, table.party.games) if improvised else ""
        effect = Effect(key, condition.name, until=until, stacks=stacks, own=own)
        if had and outlasts(table, had, until):
            effect, lasting = replace(effect, until=had.until, fight=had.fight), ", for as long as before"
        place_effect(table, who, effect)
        table.say(who, f"is marked {condition.name}{f' ×{stacks}' * (stacks > 1)}{lasting}.", does)


@MOVES.add(
    "condition",
    "Condition",
    Name(name="name", label="Which condition?", suggestions=_conditions),
    *DURATION,
    # No name in the first release's lines can be taken for these words.
    Amount(name="ticks", keyword="each-turn", label="Damage each turn", optional=True),
    replace(DAMAGE_TYPE, applies=lambda state, args: "ticks" in args),
    Number(name="save", keyword="save-ends", label="Save to end it", least=1, most=1_000, optional=True),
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
) -> None:
    condition = library_of(table.state).condition_meant(name) or Condition(0, name)
    if type and not ticks:
        raise Refusal(f"'{type}' is a damage type. Give the damage too, as in 'each-turn 1d4 {type}'.")
    tick = Tick(steps=tuple(Step("damage", str(dice), kind) for dice, kind in ticks.parts(type))) if ticks else None
    table.title = f"{condition.name} on {table[who[0]].name if len(who) == 1 else counted(len(who), 'combatant')}"
    if table.state.fight and not (rounds or start or end or save):
        rounds, start, end = _ask_how_long(table, who)

    def give(target: int) -> None:
        until, lasting = _duration(table, target, rounds, start, end)
        given = _improvised(table, target, condition, tick, save) if tick or save else condition
        give_condition(table, target, given, until, lasting, improvised=bool(tick or save))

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
        for effect in take_effects(table, bearer, lambda effect: effect.key == key):
            say_ended(table, bearer, effect)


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


def _key(table: MoveContext, name: str) -> str:
    """A condition that somebody bears keeps its key, so that it is renewed and cleared as one."""
    bearers: list[Combatant] = [*table.state.roster, *table.state.foes]
    keys = {
        effect.key: caseless(effect.name) for one in bearers for effect in one.effects if effect.kind == "condition"
    }
    borne = next((key for key, known in keys.items() if known == caseless(name)), None)
    return borne or unused_name(f"condition {caseless(name)}", keys)


def _improvised(table: MoveContext, who: int, plain: Condition, tick: Tick | None, save: int) -> Condition:
    """Add a tick or a save to what they have. Of two improvised ticks the larger mean stands, with its save."""
    key = _key(table, plain.name)
    had = next((effect.own for effect in table[who].effects if effect.key == key and effect.own), plain)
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


def _duration(table: MoveContext, bearer: int, rounds: int, start: int, end: int) -> tuple[Until, str]:
    if sum(map(bool, (rounds, start, end))) > 1:
        raise Refusal("A condition has one duration: so many rounds, or the start or the end of a turn.")
    if rounds:
        return for_rounds(table, bearer, rounds), f" for {counted(rounds, 'round')}"
    if start:
        return Until("start", start), f" until the start of {table[start].name}'s turn"
    if end:
        return Until("end", end), f" until the end of {table[end].name}'s turn"
    return Until(), ""
