"""What a seat may do. A move or an argument that is not named here is the GM's, including any added later."""

from ebbtide.moves.move import Call, Move
from ebbtide.moves.questions import Question
from ebbtide.refusal import Refusal

_ATTACKING = ("target", "weapon", "aim")
_WITH_A_SKILL = ("skill", "item", "backgrounds")
_MOVES: dict[str, tuple[str, ...]] = {
    "attack": (*_ATTACKING, *_WITH_A_SKILL, "breaks"),
    "break": (*_ATTACKING, *_WITH_A_SKILL),
    "heavy": _ATTACKING,
    "cast": ("power", "targets", "plus", "aim", "boost"),
    "move": ("zone",),
    "stance": (),
    "help": ("ally",),
    "check": ("stat", "challenge", "against"),
    "spirit check": ("against", "spice"),
    "focus check": ("against",),
    "spell": ("against", "spend", "boost", "at", "effect"),
    "spend": ("pool", "points"),
    "eat": ("fruit", "friend"),
    "forge": ("weapon", "ultra", "boost", "spice"),
    "skill": ("skill", "item", "challenge", "against", "backgrounds"),
    "use": ("resource", "what"),
    "ability": ("index", "target"),
    "contact": ("name", "place"),
    "prepare": ("item", "planted"),
    "keep": ("index",),
    "buy": ("price", "blind", "floor", "creditor"),
    "repair": ("ranks",),
    "count": ("floor",),
    "repay": ("index", "checks"),
    "upgrade": ("resource",),
    "contribute": ("points",),
    "give": ("to", "count", "good"),
    "drop": ("count", "good"),
    "use item": ("item", "targets", "plus", "aim", "boost"),
    "stow": ("item",),
    "equip": ("item",),
    # The players know only the open shop, so they can name no other.
    "purchase": ("item", "count", "shop", "blind"),
}
# Spends are rows in the rule tables, and the GM may add their own.
SPENDS = "Spends"
_SPENDING = ("allies", "target", "zone")
# Asked about a character, but for the GM to rule on.
_RULINGS = ("trauma", "dice")
ONLY_AS_ITSELF = "A seat acts only as its own character."


class NotYours(Refusal):
    """The move is not this seat's to make."""


def is_open(move: Move) -> bool:
    return move.group == SPENDS or move.name in _MOVES


def open_arguments(move: Move) -> tuple[str, ...]:
    return _SPENDING if move.group == SPENDS else _MOVES.get(move.name, ())


def check_open(move: Move) -> None:
    if not is_open(move):
        raise NotYours(f"'{move.name}' is for the GM.")


def check_allowed(move: Move, call: Call, who: int) -> None:
    check_open(move)
    if call.args.get("who") not in (who, (who,)) or any(taker not in (0, who) for _, taker in call.taken):
        raise NotYours(ONLY_AS_ITSELF)
    for param in move.params:
        if param.name in call.args and param.name not in open_arguments(move):
            raise NotYours(f"'{param.keyword or param.name}' is for the GM to add.")


def may_answer(question: Question, move: Move, owner: int, who: int) -> bool:
    """The arguments of their own move, and their character's dice and decisions in anyone's."""
    if question.argument:
        return owner == who and question.argument in open_arguments(move)
    return question.who == who and question.word not in _RULINGS
