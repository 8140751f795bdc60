"""Backgrounds, and the Plot Points that they give the GM."""

from ebbtide.model.character import MOST_BACKGROUNDS
from ebbtide.model.effect import HINDERED, Effect, Until
from ebbtide.model.names import counted, one_named
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number, Pick, Text
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import CHARACTER, present

MOVES = Moves("Plot Points")
_HINDERED = Effect(HINDERED, "Disadvantage on the next skill check", until=Until("used"), tag="Disadvantage")
_PURPOSES = (
    Option("twist", "A twist", "told in your own words"),
    Option("disadvantage", "Disadvantage", "on someone's next skill check"),
    Option("protecting an NPC", "Protect an NPC", aliases=("protecting an NPC",)),
    Option("the environment", "Environment"),
    Option("a rival", "Rival", aliases=("a rival",)),
)


@MOVES.add(
    "background",
    "Add a Background",
    Text(name="name", label="Which Background?"),
    actor=CHARACTER,
    group="By hand",
    yields=True,
)
def add_background(table: MoveContext, who: int, name: str) -> None:
    held = table.character(who).dwindle.backgrounds
    if one_named(name, held):
        raise Refusal(f"{table[who].name} has the Background {name} already.")
    if len(held) == MOST_BACKGROUNDS:
        raise Refusal(
            f"{table[who].name} has {MOST_BACKGROUNDS} Backgrounds, which is the most. Change one on their sheet."
        )
    table.write(who, ("dwindle", "backgrounds"), (*held, name))
    table.announce(who, f"has the Background {name}.")


def change_plot_points(table: MoveContext, points: int) -> str:
    before = table.party.plot_points
    table.edit_party(plot_points=before + points)
    return f"Plot Points {before} → {before + points}"


def _has_a_point(table: MoveContext) -> None:
    if not table.party.plot_points:
        raise Refusal("You have no Plot Point. Each Background that a player uses gives you one.")


_WHOM = Pick(name="target", label="On whom?", options=present, noun="character", optional=True)


@MOVES.add(
    "plot spend",
    "Spend a Plot Point",
    Pick(
        name="purpose",
        label="On what?",
        options=lambda state, args: _PURPOSES,
        noun="use of a Plot Point",
        default="twist",
    ),
    _WHOM,
    ready=_has_a_point,
    yields=True,
)
def spend_plot_point(table: MoveContext, purpose: str, target: int = 0) -> None:
    table.title = "Spend a Plot Point"
    if purpose == "disadvantage":
        target = target or _WHOM.ask(table.ask, table.state, {})
        if any(effect.key == _HINDERED.key for effect in table[target].effects):
            raise Refusal(f"{table[target].name} has disadvantage on their next skill check already.")
        with playing(table) as host:
            host.place(target, _HINDERED)
    on = f" on {purpose}" * (purpose != "twist") + (f" for {table[target].name}" if target else "")
    table.say(0, f"The GM spends a Plot Point{on}.", change_plot_points(table, -1))


@MOVES.add("plot set", "Set Plot Points", Number(name="points", label="Plot Points"), group="By hand", yields=True)
def set_plot_points(table: MoveContext, points: int) -> None:
    change = change_plot_points(table, points - table.party.plot_points)
    table.say(0, f"The GM has {counted(points, 'Plot Point')}.", change)
