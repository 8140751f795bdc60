"""What a skill check would be rolled with, and against."""

from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide.rules.dwindle.skills import Terms, terms_of


def skill_terms(state: State, check: Call) -> Terms:
    args = check.args
    character = state.characters[args["who"]]
    return terms_of(state, character, args["skill"], args.get("item", ""), args.get("against"))
