"""Asking whom a power falls on, and refusing a target that it cannot reach."""

from ebbtide.engine import targets
from ebbtide.engine.condition import STOPS_TARGETING
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import BY_CHOICE, CHOSEN, ONE_ALLY, ONE_ENEMY
from ebbtide.engine.reach import is_within, movement_left, range_of
from ebbtide.engine.zone import NOWHERE, Zone
from ebbtide.loading.powers import use_of
from ebbtide.model.names import counted, listed, one_named
from ebbtide.model.power_words import tests_in_words
from ebbtide.moves.game import HURTING
from ebbtide.moves.params import Names, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.moves.words import Word
from ebbtide.refusal import Refusal
from ebbtide.rules.common.distances import how_far, too_far, with_walk, zones_here, zones_to_walk
from ebbtide.rules.common.engine_offers import Offerer
from ebbtide.rules.common.targets import COMBATANT, away, untargetable
from ebbtide.rules.common.waste import waste_of

ONTO = Names(name="onto", keyword="onto", label="Whom a triggered power falls on", only=(*HURTING, "set"))
TOWARD = Pick(
    name="toward", keyword="toward", label="Which way a push goes", options=zones_here, noun="zone", only=HURTING
)
MODE = Names(name="mode", keyword="mode", label="Which of a power's modes", only=HURTING)


def choose_mode(host: Offerer, casting: Casting, names: list[str], likely: int) -> int:
    """Ask which of several powers is used, unless the line names it. A zone and a hazard take the likely one."""
    if named := host.ask.ahead_this_time(MODE.keyword, 0):
        if (name := one_named(" and ".join(named), names)) is None:
            raise Refusal(f"The modes of {casting.power.name} are {listed(names)}.")
        return names.index(name)
    if not casting.owner.id:
        return likely
    choice = Choice(
        label=f"{casting.power.name}: which?",
        open_label=host.open_name(casting),
        who=casting.owner.id,
        options=tuple(Option(name, name) for name in dict.fromkeys(names)),
        default=names[likely],
    )
    return names.index(host.ask(choice))


def choose_way(host: Offerer, casting: Casting, who: Fighter, ways: list[Zone]) -> Zone:
    """Ask which way they are pushed or pulled. A line may name any zone, and it is then the way nearest to that."""
    if goal := host.ask.ahead(TOWARD.keyword, casting.owner.id):
        return min(ways, key=host.scene.zone_with(goal).distance_to)
    # A player is never offered a zone that they do not know of.
    seen = [one for one in ways if not (casting.owner.is_character and host.scene.hides(one))] or ways[:1]
    if len(seen) == 1:
        return seen[0]
    choice = Choice(
        label=f"{host.loaded.name(who)} goes where?",
        open_label="Which way?" if who.is_hidden else host.open_name(casting),
        who=casting.owner.id,
        options=tuple(Option(one.id, one.name) for one in seen),
        default=seen[0].id,
    )
    return host.scene.zone_with(host.ask(choice))


def aim_at_a_zone(host: Offerer, casting: Casting, named: tuple[int, ...]) -> tuple[int, ...]:
    """Settle the zone of a power that is aimed at one, and return the combatants who are still its named targets.

    A zone is named by its id below 0. Naming someone aims it at their zone.
    """
    scene, power, owner = host.scene, casting.power, casting.owner
    if not (power.aims_at_zone and owner.zone is not NOWHERE):
        return named
    zones = dict.fromkeys(scene.zone_with(-key) if key < 0 else host.loaded[key].zone for key in named)
    if len(zones) > 1:
        raise Refusal(f"{power.name} is for one zone, and that is {listed(one.name for one in zones)}.")
    casting.zone = next(iter(zones), None) or _ask_for_a_zone(host, casting)
    return tuple(key for key in named if key > 0) if targets.is_chosen(casting) else ()


def _ask_for_a_zone(host: Offerer, casting: Casting) -> Zone:
    scene, owner = host.scene, casting.owner
    reach = range_of(owner, casting.power) + movement_left(owner)
    near = [one for one in scene.layout.zones if is_within(owner, one, reach)]
    near = [one for one in near if not (owner.is_character and scene.hides(one))]
    if len(near) == 1:
        return near[0]

    def others_in(zone: Zone) -> int:
        there = (one for one in scene.in_order() if one.zone is zone and one.hp and not one.is_hidden)
        return sum(one.is_friendly != owner.is_friendly for one in there)

    choice = Choice(
        label=f"{casting.power.name} on which zone?",
        open_label=host.open_name(casting),
        who=owner.id,
        options=tuple(Option(one.id, one.name, counted(others_in(one), "enemy", "enemies")) for one in near),
        default=max(near, key=others_in).id,
        beyond=tuple(
            Option(one.id, one.name, barred=how_far(host, owner, scene.grounds[one.index]))
            for one in scene.layout.zones
            if not is_within(owner, one, reach)
        ),
    )
    return scene.zone_with(host.ask(choice))


def aim(host: Offerer, casting: Casting, named: tuple[int, ...] = ()) -> list[Fighter]:
    """Return the targets, asking where there is a choice. With nobody to aim at there are none."""
    scene, power = host.scene, casting.power
    if named and power.is_aimed:
        return _checked(host, casting, named)
    if not targets.is_chosen(casting):
        return targets.given_targets(scene, casting, scene.nobody)
    by_itself = not power.when & BY_CHOICE
    if by_itself and (names := host.ask.ahead_this_time(ONTO.keyword, 0)) is not None:
        state = host.table.state = host.loaded.stored()
        host.loaded.load(state)
        found = (COMBATANT.read([Word(name, quoted=True)], state, {}, ())[0] for name in names)
        return _checked(host, casting, tuple(dict.fromkeys(found)))
    reached = targets.candidates(scene, casting)
    if power.most and power.targets != CHOSEN:
        reached = [one for one in reached if one.hp]
    if len(reached) <= (power.most if power.most and power.targets != CHOSEN else 1):
        return reached
    # A trigger cannot be refused for want of a name, so it has someone to fall back on.
    standing = [one.id for one in reached if one.hp] or [reached[0].id]
    default = tuple(standing[: 1 if power.targets == CHOSEN else power.most or 1]) if by_itself else None
    # An item that is for an ally, such as a remedy, is for its user unless another is named.
    if not by_itself and power.targets == ONE_ALLY and use_of(power).item and casting.owner in reached:
        default = (casting.owner.id,)
    unneeded = [one for one in reached if not by_itself and waste_of(host, casting, [one])]
    reached = sorted(reached, key=unneeded.__contains__)

    def note(one: Fighter) -> str:
        walk = zones_to_walk(scene, casting.owner, one, range_of(casting.owner, power))
        return with_walk(f"{one.hp}/{one.max_hp} HP{' · no need' if one in unneeded else ''}", walk)

    choice = Choice(
        label=f"{power.name} on whom?",
        detail=f"Up to {power.most}" if power.most > 1 else "",
        open_label=host.open_name(casting),
        who=casting.owner.id,
        argument="" if by_itself else "targets",
        options=tuple(Option(one.id, host.loaded.name(one), note(one)) for one in reached),
        many=(1, min(len(reached), power.most or (len(reached) if power.targets == CHOSEN else 1))),
        default=default,
        beyond=tuple(
            Option(one.id, host.loaded.name(one), barred=how_far(host, casting.owner, one))
            for one in scene.in_order()
            if one.hp and targets.out_of_reach(casting, one) == targets.TOO_FAR
        ),
    )
    return [host.loaded[who] for who in host.ask(choice)]


def _checked(host: Offerer, casting: Casting, named: tuple[int, ...]) -> list[Fighter]:
    power, picked = casting.power, [host.loaded[who] for who in named]
    if len(named) > 1 and power.targets in (ONE_ENEMY, ONE_ALLY):
        raise Refusal(f"{power.name} is for one {'enemy' if power.targets == ONE_ENEMY else 'ally'}.")
    if len(named) > power.most > 0:
        raise Refusal(f"{power.name} is for at most {counted(power.most, 'target')}, and that is {len(named)}.")
    for target in picked:
        match targets.out_of_reach(casting, target):
            case targets.NOT_SELF:
                raise Refusal(f"{power.name} falls on {host.loaded.name(casting.owner)} alone.")
            case targets.NOT_AN_ENEMY:
                raise Refusal(f"{power.name} is for an enemy, and {host.loaded.name(target)} is not one.")
            case targets.NOT_AN_ALLY:
                raise Refusal(f"{power.name} is for an ally, and {host.loaded.name(target)} is not one.")
            case targets.FALLEN:
                raise Refusal(host.fallen(target))
            case targets.IS_OWNER:
                raise Refusal(f"{power.name} is for everyone but {host.loaded.name(target)}.")
            case targets.UNTARGETABLE:
                raise Refusal(untargetable(host.loaded.name(target), target.name_of(STOPS_TARGETING)))
            case targets.FAILS_TEST if only := use_of(power).power.only:
                raise Refusal(
                    f"{power.name} cannot be used on {host.loaded.name(target)}: only if {tests_in_words(only)}."
                )
            case targets.TOO_FAR if not power.when & BY_CHOICE:
                raise Refusal(too_far(host, casting.owner, [target], range_of(casting.owner, power)))
            case targets.AWAY:
                raise Refusal(away(host.table.character(target.id)))
    return picked
