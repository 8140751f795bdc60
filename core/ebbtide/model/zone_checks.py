"""What must be true of an encounter's zones, and of where a fight's combatants stand."""

from ebbtide import limits
from ebbtide.model.bounds import check_name, check_number, check_text
from ebbtide.model.encounter import Encounter
from ebbtide.model.fight import Fight
from ebbtide.model.names import caseless
from ebbtide.model.zone import MAP_SIDE, Zone
from ebbtide.refusal import Refusal


def check_zones(encounter: Encounter) -> None:
    zones = encounter.zones
    if len(zones) > limits.ZONES:
        raise Refusal(f"A fight is limited to {limits.ZONES} zones, and this has {len(zones):,}.")
    check_text("The map's picture", encounter.picture)
    ids, names = {zone.id for zone in zones}, set()
    if len(ids) < len(zones) or min(ids, default=1) < 1:
        raise Refusal("A zone has an id that is not its own.")
    for zone in zones:
        check_name("A zone's name", zone.name)
        if caseless(zone.name) in names:
            raise Refusal(f"There is already a zone called {zone.name}.")
        names.add(caseless(zone.name))
        _check_zone(zone, ids)
    if not {encounter.party_zone, *(squad.zone for squad in encounter.squads)} <= {0, *ids}:
        raise Refusal("Someone starts in a zone that does not exist.")


def check_positions(fight: Fight) -> None:
    ids = {zone.id for zone in fight.encounter.zones}
    if not {*fight.terrain, *(position.zone for position in fight.positions.values())} <= ids:
        raise Refusal("The fight needs a zone that does not exist.")
    for position in fight.positions.values():
        check_number("The zones that someone has moved", position.moved)


def _check_zone(zone: Zone, ids: set[int]) -> None:
    if zone.id in zone.joins:
        raise Refusal(f"{zone.name} cannot be next to itself.")
    if not ids.issuperset(zone.joins):
        raise Refusal(f"{zone.name} is next to a zone that does not exist.")
    for kind, names in (("conditions", zone.holds), ("powers", zone.powers)):
        check_number(f"The number of {kind} of {zone.name}", len(names), 0, limits.POWERS_KNOWN)
        if len(set(names)) < len(names):
            raise Refusal(f"{zone.name} has one of its {kind} twice.")
    if box := zone.box:
        for start, length in ((box.left, box.width), (box.top, box.height)):
            if not 0 <= start < start + length <= MAP_SIDE:
                raise Refusal(f"{zone.name} is drawn outside the map.")
