"""What an import would bring into a campaign, ready to be played as one move."""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.state import Entity, Party, State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide.rules.registry import Attempt, attempt


class Intake(Struct, frozen=True):
    """`entities` are those that are new or changed. Its move holds only how they differ from `planned_on`."""

    planned_on: State
    title: str
    entities: tuple[Entity, ...] = ()
    notes: tuple[str, ...] = ()
    party: Party | None = None
    tried: Attempt | None = None

    @property
    def changes_anything(self) -> bool:
        return bool(self.entities or self.party)

    @property
    def move(self) -> Call:
        return bringing_in(self.planned_on, self.entities, self.title, self.notes, self.party)

    def tried_out(self) -> "Intake":
        """Play and check the move now, which needs no campaign and so can be done in the background."""
        return replace(self, tried=attempt(self.planned_on, self.move))


def storable(name: str) -> str:
    """A file's name as it can go in the log, whatever bytes it is made of."""
    try:
        return " ".join(name.encode(errors="surrogateescape").decode(errors="replace").split())
    except UnicodeEncodeError:
        return ascii(name)[1:-1]


def tier_note(tier: int, was: int) -> str:
    return f"The group's Tier is raised from {was} to {tier}, to allow ranks of {tier}."


def cap_note(tier: int) -> str:
    return f"Ranks are capped at the group's Tier of {tier}; what was bought is kept."
