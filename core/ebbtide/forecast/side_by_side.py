"""Many drafts of one encounter in a single run, which costs little more than one of them does."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from ebbtide.forecast.batch.engine import batch_size
from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.party_resources import Resources
from ebbtide.forecast.drafts import Draft
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.progress import Watch
from ebbtide.forecast.results import Forecast
from ebbtide.forecast.run import batches, play_batch
from ebbtide.forecast.size import check_size
from ebbtide.forecast.tally import Tally
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.fight import Scaling

Part = TypeVar("Part", bound=Hashable)


def forecast_drafts(
    plan: Plan, scaling: Scaling, drafts: Sequence[Draft], each: int, seed: int | None, watch: Watch, rounds: int = 0
) -> list[Forecast]:
    """The plan is that of any of them. The fights of a batch take the drafts in turn. No causes are worked out.

    Any `rounds` is a lower round cap.
    """
    plan, kinds = plan.of_another(_all_in_one([draft.encounter for draft in drafts])), len(drafts)
    check_size(plan, each * kinds, batch_size(plan))
    tallies = [Tally(plan.party) for _ in drafts]
    for count, generator, watch_batch in batches(each, max(1, batch_size(plan) // kinds), seed, watch):
        party = Resources.of(plan.state, plan.lineup.characters, count * kinds)
        difficulty = np.full(count * kinds, scaling.hp_percent), np.full(count * kinds, scaling.accuracy)
        vary = partial(_vary, drafts, scaling, rounds)
        fights = play_batch(plan, party, difficulty, generator, watch_batch, vary=vary).fights
        plan, after = fights.plan, fights.resources()
        for number, tally in enumerate(tallies):
            tally.add_some(fights, party, after, slice(number, None, kinds))
    return [tally.forecast(plan, scaling) for tally in tallies]


def _numbered(parts: Iterable[Part]) -> list[tuple[Part, int]]:
    """Each with how many like it came before."""
    seen, numbered = Counter[Part](), []
    for part in parts:
        numbered.append((part, seen[part]))
        seen[part] += 1
    return numbered


def _counts(squads: Sequence[Squad]) -> dict[tuple[Squad, int], int]:
    return dict(zip(_numbered(replace(one, count=0) for one in squads), (one.count for one in squads), strict=True))


def _all_in_one(encounters: Sequence[Encounter]) -> Encounter:
    """With every squad at its largest, and every hazard."""
    most: dict[tuple[Squad, int], int] = {}
    for counts in (_counts(encounter.squads) for encounter in encounters):
        most |= {key: max(count, most.get(key, 0)) for key, count in counts.items()}
    hazards = dict.fromkeys(key for encounter in encounters for key in _numbered(encounter.hazards))
    squads = tuple(replace(squad, count=count) for (squad, _), count in most.items())
    return replace(encounters[0], squads=squads, hazards=tuple(hazard for hazard, _ in hazards))


def _vary(drafts: Sequence[Draft], scaling: Scaling, rounds: int, fights: Fights) -> None:
    """Whoever is not in a draft has no maximum HP in its fights, and so never arrives."""
    plan, lineup = fights.plan, fights.plan.lineup
    plan.last_round = min(plan.last_round, rounds or plan.last_round)

    def by_fight(values: Iterable[int]) -> Numbers:
        return np.tile(np.array(list(values), np.int32), fights.count // len(drafts))

    counts = [_counts(draft.encounter.squads) for draft in drafts]
    for key, arrival in zip(_counts([one.squad for one in lineup.arrivals]), lineup.arrivals, strict=True):
        squad = arrival.squad
        if squad.ally:
            continue
        fighter = plan.fighters[arrival.members[0]]
        hp = by_fight(scaling.hp(dict(draft.hp).get(squad.enemy, fighter.sheet.hp)) for draft in drafts)
        present = by_fight(len(arrival.members) if squad.dice and key in one else one.get(key, 0) for one in counts)
        for number, who in enumerate(arrival.members):
            fights.rows(fights.max_hp)[who] = hp * (present > number)
        for power, _ in fighter.powers:
            tuned = [next((p for e, p in one.powers if (e, p.id) == (squad.enemy, power.id)), power) for one in drafts]
            for field in ("recharge", "percent") if any(one is not power for one in tuned) else ():
                values = fights.tuned.setdefault((power.name, field), fights.blank() + getattr(power, field))
                fights.rows(values)[arrival.members] = by_fight(getattr(one, field) for one in tuned)
    fights.last_arrival = by_fight(
        max(one.round for one in draft.encounter.squads if one.count and not one.ally) for draft in drafts
    )
    hazards = [set(_numbered(draft.encounter.hazards)) for draft in drafts]
    for number, hazard in enumerate(_numbered(lineup.encounter.hazards)):
        fights.hazard_is_on[number] = by_fight(hazard in theirs for theirs in hazards) > 0
