"""Storing an edit to a map, along with whatever it takes from the catalogue."""

from typing import Any

from ebbtide.model.changes import differences
from ebbtide.model.encounter import Encounter
from ebbtide.model.furnishings import with_its_needs
from ebbtide.model.names import some
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import Call, call
from ebbtide.moves.parsing import GAP
from ebbtide_gui.widgets.binding import Binding


class PreparedBinding(Binding):
    """For an encounter in Prep."""

    def store(self, seen: Any, wanted: Any, typing: str) -> None:
        state = self.controller.state
        spelled, needs = with_its_needs(state, wanted)
        title = f"Add {some([one.name for one in needs], 3)} to {seen.name}" if needs else ""
        self.controller.begin(bringing_in(state, [*needs, spelled], title) if needs else editing(seen, spelled, typing))

    def zone_call(self, encounter: Encounter, **args: Any) -> Call:
        return Call(f"encounter {GAP} zone", {"encounter": encounter.name, **args})


class FightBinding(PreparedBinding):
    """For the running fight's own copy of its encounter."""

    def store(self, seen: Any, wanted: Any, typing: str) -> None:
        self.controller.begin(call("edit map", changes=tuple(differences(seen, wanted))))

    def zone_call(self, encounter: Encounter, **args: Any) -> Call:
        return Call("zone", args)
