"""Stun, Prone, and any other label."""

from collections.abc import Iterator
from functools import partial

from ebbtide.model.effect import Effect, Until
from ebbtide.model.names import caseless, counted, one_named, unused_name
from ebbtide.model.ruleset import Condition, Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_effects
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move, Moves
from ebbtide.moves.params import Args, Name, Number, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.effects import for_rounds, place_effect, say_ended, take_effects
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("Conditions")


def _conditions(state: State, args: Args) -> list[Option]:
    return [Option(condition.name, condition.name) for condition in state.rules.common.conditions.values()]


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
    Number(name="rounds", keyword="for", label="For rounds", least=1, most=1_000, optional=True),
    Pick(name="start", keyword="start", label="Until the start of", options=_fighters, noun="combatant", optional=True),
    Pick(name="end", keyword="end", label="Until the end of", options=_fighters, noun="combatant", optional=True),
)


def condition_named(rules: Ruleset, name: str) -> Condition:
    return one_named(name, rules.common.conditions.values(), lambda condition: condition.name) or Condition(name)


def loses_turn(rules: Ruleset, combatant: Combatant) -> str:
    """Return the name of the condition that costs them their turn, if they have one."""
    conditions = (effect.name for effect in combatant.effects if effect.kind == "condition")
    return next((name for name in conditions if condition_named(rules, name).loses_turn), "")


@MOVES.add(
    "condition",
    "Condition",
    Name(name="name", label="Which condition?", suggestions=_conditions),
    *DURATION,
    actor=COMBATANTS,
    key="C",
)
def inflict(table: MoveContext, who: tuple[int, ...], name: str, rounds: int = 0, start: int = 0, end: int = 0) -> None:
    condition = condition_named(table.rules, name)
    table.title = f"{condition.name} on {table[who[0]].name if len(who) == 1 else counted(len(who), 'combatant')}"
    if table.state.fight and not (rounds or start or end):
        rounds, start, end = _ask_how_long(table, who)
    until, lasting = _duration(table, rounds, start, end)

    def land(target: int) -> None:
        if not any(game.resists(table, target, condition) for game in table.games):
            key = _key(table, condition.name)
            place_effect(table, target, Effect(key, condition.name, until=until))
            table.say(target, f"is marked {condition.name}{lasting}.")

    table.ask.each(who, land)


@MOVES.add(
    "clear",
    "Clear an effect",
    Pick(name="key", label="Clear which?", options=_borne, noun="effect", none="There is no effect to clear."),
    actor=COMBATANTS,
    key="Shift+C",
)
def clear(table: MoveContext, who: tuple[int, ...], key: str) -> None:
    for bearer in who:
        for effect in take_effects(table, bearer, lambda effect: effect.key == key):
            say_ended(table, bearer, effect)


def condition_moves(rules: Ruleset) -> Iterator[Move]:
    """`Bo stun` is short for `Bo condition Stun`."""
    for condition in rules.common.conditions.values():
        play = partial(inflict, name=condition.name)
        name = caseless(condition.name)
        yield Move(name=name, title=condition.name, play=play, actor=COMBATANTS, params=DURATION, group=MOVES.group)


def _key(table: MoveContext, name: str) -> str:
    """A condition that somebody bears keeps its key, so that it is renewed and cleared as one."""
    bearers: list[Combatant] = [*table.state.roster, *table.state.foes]
    keys = {
        effect.key: caseless(effect.name) for one in bearers for effect in one.effects if effect.kind == "condition"
    }
    borne = next((key for key, known in keys.items() if known == caseless(name)), None)
    return borne or unused_name(f"condition {caseless(name)}", keys)


def _ask_how_long(table: MoveContext, who: tuple[int, ...]) -> tuple[int, int, int]:
    """The usual durations, as rounds, start and end. Any other is an option of the move."""
    usual = {f"For {counted(rounds, 'round')}": (rounds, 0, 0) for rounds in (1, 2, 3)}
    if len(who) == 1 and who[0] in table.fight.fighters:
        usual |= {"Until the start of their turn": (0, who[0], 0), "Until the end of their turn": (0, 0, who[0])}
    usual["Until it is cleared"] = (0, 0, 0)
    options = tuple(Option(name, name) for name in usual)
    return usual[table.ask(Choice(label="How long?", options=options, default="Until it is cleared"))]


def _duration(table: MoveContext, rounds: int, start: int, end: int) -> tuple[Until, str]:
    if sum(map(bool, (rounds, start, end))) > 1:
        raise Refusal("A condition has one duration: so many rounds, or the start or the end of a turn.")
    if rounds:
        return for_rounds(table, rounds), f" for {counted(rounds, 'round')}"
    if start:
        return Until("start", start), f" until the start of {table[start].name}'s turn"
    if end:
        return Until("end", end), f" until the end of {table[end].name}'s turn"
    return Until(), ""
