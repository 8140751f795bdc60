"""One action a turn."""

from msgspec.structs import replace

from ebbtide.moves.context import MoveContext


def take_action(table: MoveContext, who: int) -> None:
    """Remember it, if the turn is theirs."""
    fight = table.state.fight
    if fight and (place := fight.current) and place.who == who and not fight.has_acted:
        table.edit_fight(places=fight.places | {place.id: replace(place, acted=fight.round)})
