"""The GM has the last word: setting any value by hand, rolling any dice, and writing in the log."""

from collections.abc import Sequence

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.model.character import Character
from ebbtide.model.names import listed
from ebbtide.model.state import Combatant, State
from ebbtide.model.value import Path, read, write
from ebbtide.model.visible import known_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Game
from ebbtide.moves.move import Move, Moves
from ebbtide.moves.params import Amount, Args, Number, Pick, Text
from ebbtide.moves.questions import Option, Roll
from ebbtide.rules.common.consequences import kept_full, write_in
from ebbtide.rules.common.good_names import good_option
from ebbtide.rules.common.targets import COMBATANTS

MOVES = Moves("By hand")


def set_move(games: Sequence[Game]) -> Move:
    """`Ana set focus 0`, for the fields of the games that are on."""

    def fields(state: State, args: Args) -> list[Option]:
        """Those that all of them have."""
        each = [_fields_of(state, games, one) for who in args.get("who", ()) if (one := state.find(who))]
        shared = set.intersection(*({option.value for option in options} for options in each)) if each else set()
        return [option for options in each[:1] for option in options if option.value in shared]

    def name_of(state: State, who: int, field: str) -> str:
        return next(option.name for option in fields(state, {"who": (who,)}) if option.value == field)

    def as_it_stands(state: State, args: Args) -> str:
        who, field = args["who"], args["field"]
        values = listed(str(value) for value in sorted({_value_at(state.find(one), _path(field)) for one in who}))
        return f"{name_of(state, who[0], field)} is {values}"

    def play(table: MoveContext, who: tuple[int, ...], field: str, value: int) -> None:
        name = name_of(table.state, who[0], field)
        for one in who:
            _set(table, one, name, _path(field), value)
        if len(who) > 1:
            table.title = f"Set {name} to {value} for {len(who)}"

    params = (
        Pick(name="field", label="Set what?", options=fields, noun="value"),
        Number(name="value", label="To what?", least=-limits.NUMBER, detail=as_it_stands),
    )
    return Move(name="set", title="Set a value", play=play, actor=COMBATANTS, params=params, group=MOVES.group)


def _fields_of(state: State, games: Sequence[Game], combatant: Combatant) -> list[Option]:
    return [*_own_fields(state, combatant), *(field for game in games for field in game.fields(state, combatant))]


def _own_fields(state: State, combatant: Combatant) -> list[Option]:
    fields = [Option("hp", "HP"), Option("max_hp", "Max HP")]
    fields += [Option("temp_hp", "Temp HP")] * bool(combatant.temp_hp)
    fields.append(Option("speed", "Speed"))
    if not isinstance(combatant, Character):
        fields.append(Option("range", "Range"))
    else:
        fields += [Option("weapons.0.range", "Range")] * bool(combatant.weapons)
        fields += [Option("tier", "Tier"), Option("initiative", "Initiative modifier")]
        fields += [Option(f"stats.{stat}", stat) for stat in sorted(combatant.stats)]
        fields += [Option(f"goods.{good}", good, aliases=good_option(good).aliases) for good in known_goods(state)]
    return fields


def _path(field: str) -> Path:
    # The name of a stat or a good may itself hold a dot.
    if field.startswith(("stats.", "goods.")):
        return tuple(field.split(".", 1))
    return tuple(int(step) if step.isdigit() else step for step in field.split("."))


def _value_at(combatant: Combatant | None, path: Path) -> int:
    """A purse has no entry for what it lacks."""
    return int(read(combatant, path[:1]).get(path[1], 0) if path[0] == "goods" else read(combatant, path))


def _set(table: MoveContext, who: int, name: str, path: Path, value: int) -> None:
    before = table[who]
    was = _value_at(before, path)
    table.title = f"Set {before.name}'s {name} to {value}"
    table.say(who, f"has {name} set to {value}.", f"{was} → {value}")
    after = write(before, path, value)
    if isinstance(before, Character) and isinstance(after, Character) and _is_unfilled(table, before, path):
        after = kept_full(table.state, before, after)
    write_in(table, before, after)


def _is_unfilled(table: MoveContext, character: Character, path: Path) -> bool:
    """Whether this is a number that a new character starts with. Any other is set, and nothing else with it."""
    if path in (("hp",), ("max_hp",)) or (path[:2] == ("tidal", "pools") and path[-1] == "now"):
        return character.max_hp == Character(0, "").max_hp
    return path[-1] == "most" and read(character, path) == table.rules.tidal.starting_pool


@MOVES.add("roll", "Roll dice", Amount(name="dice", label="Which dice?", may_be_negative=True))
def roll(table: MoveContext, dice: Dice) -> None:
    table.title = f"Roll {dice}"
    rolled = table.ask.throw(Roll(label="Roll", dice=dice)) if dice.terms else None
    faces = " ".join(map(str, rolled.faces)) if rolled else ""
    table.say(0, f"{dice} rolls {rolled.total if rolled else dice.constant}.", faces)


@MOVES.add("note", "Write in the log", Text(name="text", label="Note", most=limits.LINE, verbatim=True))
def note(table: MoveContext, text: str) -> None:
    table.title = "Note"
    table.say(0, text)
