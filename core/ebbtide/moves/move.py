"""A move as the registry knows it, and one call of it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Count, Param, Pick
from ebbtide.moves.words import Word

Play = TypeVar("Play", bound=Callable[..., None])


class Move(Struct, frozen=True, kw_only=True):
    """`name` is its words in a line. `play` takes the table, then the actor as `who` and each param by its name.

    `ready` refuses early, before anything is asked. A `tested` move concludes "success" or something else, and so has
    odds. One that is not `typed` takes whole values from an editor and has no line. `group` sorts it in menus, `key` is
    its shortcut until rebound, and `gives` is what it does in a few characters. `suits` says whether a combatant is
    the kind that ever makes it, where `actor` lets in more. `aim` is what its chance is the chance of.
    One that `yields` is read in a line only if the line means nothing else. One that `shares` another's name is
    meant by it where the words that follow `fit`.
    One that is the `several_of` another is meant by it where a line has several actors.
    """

    name: str
    title: str
    play: Callable[..., None]
    actor: Pick | None = None
    params: tuple[Param, ...] = ()
    aliases: tuple[str, ...] = ()
    ready: Callable[..., None] | None = None
    cost: Cost | None = None
    tested: bool = False
    typed: bool = True
    group: str = ""
    key: str = ""
    gives: str = ""
    suits: Callable[[State, int], bool] | None = None
    aim: str = "to succeed"
    yields: bool = False
    shares: str = ""
    several_of: str = ""
    fit: Callable[[State, Sequence[Word]], bool] | None = None


class Call(Struct, frozen=True):
    """A move with its arguments, the offers taken ahead of time and the faces typed with it.

    The call that it has as its `then` is played straight after it, and shares its undo.
    """

    move: str
    args: dict[str, Any] = {}
    taken: dict[tuple[str, int], Any] = {}
    faces: tuple[int, ...] = ()
    then: "Call | None" = None


def call(move: str, /, **args: Any) -> Call:
    return Call(move, args)


class Moves(list[Move]):
    """The moves of one topic, collected by decorating their functions."""

    def __init__(self, group: str) -> None:
        super().__init__()
        self.group = group

    def add(self, name: str, title: str, *params: Param, **traits: Any) -> Callable[[Play], Play]:
        def register(play: Play) -> Play:
            self.append(Move(name=name, title=title, play=play, params=params, **{"group": self.group, **traits}))
            return play

        return register


def run(table: MoveContext, move: Move, called: Call, checked: bool = False) -> None:
    """Play a move on the table, asking for the arguments that the call leaves open.

    `checked` says that the call's own arguments have already passed on this state.
    """
    args = dict(called.args)
    table.ask.taken = called.taken
    if move.actor:
        _settle(table, move.actor, args, checked)
    if move.ready:
        move.ready(table, *([args["who"]] if move.actor else []))
    # A line has `3 Rope`, but whether to ask how many depends on what it is.
    for param in sorted(move.params, key=lambda one: isinstance(one, Count) and one.applies is not None):
        _settle(table, param, args, checked)
    for param in move.params:
        if isinstance(param, Count) and not param.kept and isinstance(dice := args.get(param.name), Dice):
            args[param.name] = table.ask.roll(dice, param.label)
    move.play(table, **args)
    table.settle()


def _settle(table: MoveContext, param: Param, args: dict[str, Any], checked: bool) -> None:
    if param.name not in args:
        if not param.optional and (param.applies is None or param.applies(table.state, args)):
            args[param.name] = param.ask(table.ask, table.state, args)
    elif not checked:
        param.check(args[param.name], table.state, args)
