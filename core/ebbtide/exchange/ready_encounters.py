"""The catalogue's encounters, sized for whoever is present, and the move that adds one."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.distribution import mean
from ebbtide.dice.notation import parse_dice
from ebbtide.exchange.catalogue import starter_enemies
from ebbtide.forecast.aims import Aim, Limit
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.runner import dice_seed
from ebbtide.forecast.scenario import after, prepared_fight
from ebbtide.forecast.trials import Trials
from ebbtide.forecast.tune import ticking
from ebbtide.loading.tactics import DEFAULT_STYLE
from ebbtide.model.catalogue_entries import arriving, everything, read_sample
from ebbtide.model.encounter import Encounter, Squad, Tweak
from ebbtide.model.enemy import Enemy
from ebbtide.model.links import with_needs
from ebbtide.model.names import caseless, unused_name
from ebbtide.model.state import Entity, State
from ebbtide.model.tweaks import renumbered
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call

# The size of party that they were written for.
_PARTY, _RAID = 5, 8
_THINNED = (1, 0.85, 0.7, 0.55, 0.4, 0.25, 0)
_WEAKENED = (0.85, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1)
# A beginner should win 19 times in 20, and this leaves room for the luck of the fights that size it.
_WON = Aim("Won", "The party wins", (Limit("risk", ("length", "harm", "sweep"), high=0.025),))


class Ready(Struct, frozen=True):
    """`enemies` has the starter enemy of each squad, in order. One that is not `gentle` needs seasoned characters."""

    encounter: Encounter
    enemies: tuple[Enemy, ...]
    gentle: bool


class Sized(Struct, frozen=True):
    """A ready encounter for one party, with the `new` enemies and powers that it needs."""

    new: list[Entity]
    encounter: Encounter
    forecast: Forecast | None

    def adding(self, state: State) -> Call:
        return bringing_in(state, [*self.new, self.encounter], f"Add {self.encounter.name}")


def ready_encounters(state: State) -> list[Ready]:
    """The gentlest first. A crowd grows or shrinks with the party, and one of a kind stays one."""
    starters = {one.id: one for one in starter_enemies()}
    gentle, seasoned = (
        msgspec.convert(read_sample(name)["encounters"], list[Encounter]) for name in ("encounters", "campaign")
    )
    # The sample's notes speak of its own party.
    written = (*gentle, *(replace(one, notes="") for one in seasoned))
    return [for_the_party(state, one, starters, one in gentle) for one in written]


def for_the_party(state: State, encounter: Encounter, enemies: Mapping[int, Enemy], gentle: bool) -> Ready:
    """Return it with its crowds in proportion to those present. `enemies` are by the ids that its squads use."""
    meant = _RAID if encounter.raid else _PARTY
    squads = _in_proportion(encounter.squads, min(len(state.present) or meant, _RAID) / meant)
    return Ready(replace(encounter, squads=squads), tuple(enemies[squad.enemy] for squad in squads), gentle)


def sized(state: State, ready: Ready, watch: Watch = unwatched) -> Sized:
    """Return the encounter as it would be added: eased until those present, once rested, should win it.

    With nobody present it is as it was written.
    """
    new = arriving(state, [*ready.enemies, *with_needs([ready.encounter], everything())])
    ids = {caseless(one.name): one.id for one in (*state.enemies.values(), *new) if isinstance(one, Enemy)}
    encounter = replace(
        renumbered(ready.encounter, {enemy.id: ids[caseless(enemy.name)] for enemy in ready.enemies}),
        id=state.last_id + len(new) + 1,
        name=unused_name(ready.encounter.name, (one.name for one in state.encounters.values())),
    )
    if not state.present:
        return Sized(new, encounter, None)
    trial = after(state, bringing_in(state, [*new, encounter], ""))
    trials = Trials(prepared_fight(trial, encounter.id, DEFAULT_STYLE, None, True, None), dice_seed(0), ticking(watch))
    for eased in _ever_easier(trial, encounter):
        if not trials.of(eased).side_of(_WON.limits[0]):
            break
    return Sized(new, eased, trials.of(eased).checked(_WON))


def _ever_easier(state: State, encounter: Encounter) -> Iterator[Encounter]:
    """Yield it with ever thinner crowds, and then with one of each enemy, ever weaker."""
    for share in _THINNED:
        yield (thinned := replace(encounter, squads=_in_proportion(encounter.squads, share)))
    foes = [state.enemies[key] for key in dict.fromkeys(one.enemy for one in encounter.squads if not one.ally)]
    for share in _WEAKENED:
        tweaks = [Tweak("hp", -int(one.hp * (1 - share)), one.id) for one in foes]
        for one in foes:
            least = min((mean(parse_dice(attack.damage)) for attack in one.attacks), default=0)
            tweaks.append(Tweak("damage", -int(least * (1 - share) * 0.7), one.id))
        yield replace(thinned, tweaks=tuple(tweak for tweak in tweaks if tweak.by))


def _in_proportion(squads: tuple[Squad, ...], share: float) -> tuple[Squad, ...]:
    return tuple(
        one.numbering(max(1, round(one.count * share))) if one.count > 1 and share != 1 else one for one in squads
    )
