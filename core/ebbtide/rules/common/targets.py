"""Who a move can be made by, and aimed at."""

from ebbtide import limits
from ebbtide.loading.standing import hidden_by
from ebbtide.model.character import Character
from ebbtide.model.recalling import recalled
from ebbtide.model.state import Combatant, State, on_party_side
from ebbtide.moves.context import MoveContext
from ebbtide.moves.listing import Listing
from ebbtide.moves.params import Args, Pick, kept_while
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved
from ebbtide.refusal import Refusal

ANY_NUMBER = (1, limits.COMBATANTS)


def fallen(combatant: Combatant) -> str:
    """Return `Bo is down.`, or nothing if they stand."""
    return "" if combatant.hp else fall_in_words(combatant.name, isinstance(combatant, Character))


def fall_in_words(name: str, is_character: bool) -> str:
    return f"{name} is {'down' if is_character else 'defeated'}."


def must_stand(table: MoveContext, who: int) -> None:
    if reason := fallen(table[who]):
        raise Refusal(reason)


def away(character: Character) -> str:
    return "" if character.attendance == "present" else f"{character.name} is {character.attendance}."


def untargetable(name: str, condition: str) -> str:
    return f"{name} cannot be targeted by enemies: {condition}." if condition else ""


def _party(state: State) -> Option:
    return Reserved(tuple(character.id for character in state.in_play), "party", aliases=("everyone",))


def _enemies(state: State) -> Option:
    return Reserved(tuple(foe.id for foe in state.foes if foe.hp and not foe.ally), "enemies")


@kept_while("characters", "fight")
def combatants(state: State, args: Args) -> list[Option]:
    everyone: list[Combatant] = [*state.roster, *state.foes]
    return [*(Option(one.id, one.name) for one in everyone), _party(state), _enemies(state)]


@kept_while("characters", "fight")
def characters(state: State, args: Args) -> list[Option]:
    foes = (Option(foe.id, foe.name, barred=f"{foe.name} is not a character.") for foe in state.foes)
    return [*(Option(character.id, character.name) for character in state.roster), *foes, _party(state)]


@kept_while("characters", "fight")
def present(state: State, args: Args) -> list[Option]:
    return [*(Option(one.id, one.name, barred=away(one)) for one in state.roster), _party(state)]


def allies(state: State, args: Args) -> list[Option]:
    """Those who can be helped: present, on the party's side, and not the helper."""
    friends: list[Combatant] = [*state.roster, *(foe for foe in state.foes if foe.ally)]
    options = []
    for friend in friends:
        barred = away(friend) if isinstance(friend, Character) else ""
        if friend.id == args.get("who"):
            barred = f"{friend.name} cannot be their own ally."
        options.append(Option(friend.id, friend.name, barred=barred))
    return options


def targets(state: State, args: Args) -> Listing:
    """Those who can be struck, the other side first."""
    return _targets(state, state.find(args.get("who", 0)))


@recalled
def _targets(state: State, actor: Combatant | None) -> Listing:
    side = actor is None or on_party_side(actor)
    everyone: list[Combatant] = [*state.foes, *state.roster]
    options = []
    for one in sorted(everyone, key=lambda one: on_party_side(one) == side):
        barred = fallen(one) or (away(one) if isinstance(one, Character) else "")
        barred = barred or untargetable(one.name, hidden_by(state, actor, one))
        if one is actor:
            barred = f"{one.name} cannot be their own target."
        options.append(Option(one.id, one.name, f"{one.hp}/{one.max_hp} HP", barred))
    return Listing([*options, _party(state), _enemies(state)])


def opponents(state: State, args: Args) -> list[int]:
    """Those in play who stand against the actor."""
    actor = state.find(args.get("who", 0))
    everyone: list[Combatant] = [*state.foes, *state.in_play]
    against = (one for one in everyone if actor and one.hp and on_party_side(one) != on_party_side(actor))
    return [one.id for one in against if not hidden_by(state, actor, one)]


CHARACTER = Pick(name="who", label="Which character?", options=characters, noun="character")
CHARACTERS = Pick(name="who", label="Which characters?", options=characters, noun="character", many=ANY_NUMBER)
COMBATANT = Pick(name="who", label="Who?", options=combatants, noun="combatant")
COMBATANTS = Pick(name="who", label="Who?", options=combatants, noun="combatant", many=ANY_NUMBER)
TARGET = Pick(
    name="target",
    label="Which target?",
    options=targets,
    noun="target",
    none="There is nobody to attack.",
    obvious=opponents,
)
