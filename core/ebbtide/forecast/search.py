"""Finding a few small changes that bring an encounter into an aim.

Levers are moved one after another, each to its end before the next is touched, the most blamed first. That makes a
path along which the fight only gets harder, or easier, so halving it finds the first point that is far enough.
"""

from collections import defaultdict
from collections.abc import Sequence

from ebbtide.forecast.aims import Aim, Limit
from ebbtide.forecast.levers import Change, Lever, keeps_character
from ebbtide.forecast.results import Forecast, share
from ebbtide.forecast.trials import Trials
from ebbtide.model.encounter import Encounter

# The notch of each lever that is moved, by its key.
Setting = dict[str, int]
_MOST_SLIDES, _FURTHER = 6, 3
# A lever that is blamed for nothing may still matter, as a stun does.
_LEAST_BLAME = 0.01


class Search:
    """`now` is the encounter's forecast, whose causes say what is to blame."""

    def __init__(self, trials: Trials, levers: Sequence[Lever], aim: Aim, now: Forecast) -> None:
        self._trials, self._aim, self._now = trials, aim, now
        self._levers = {lever.key: lever for lever in levers}

    def changes(self, setting: Setting) -> list[Change]:
        return [self._levers[key].at(notch) for key, notch in setting.items()]

    def in_words(self, setting: Setting) -> tuple[str, ...]:
        """Return its changes in the order that they were made, but with those to one enemy or power together."""
        by_subject = defaultdict[str, list[str]](list)
        for key, notch in setting.items():
            lever = self._levers[key]
            by_subject[lever.enemy or str(lever.powers)].append(lever.at(notch).words())
        return tuple(words for group in by_subject.values() for words in group)

    def encounter(self, setting: Setting) -> Encounter:
        encounter = self._trials.scenario.encounter
        for change in self.changes(setting):
            encounter = change.make(encounter)
        return encounter

    def by_blame(self, limit: Limit) -> list[Lever]:
        """Return the levers that move a figure. The one on the worst cause is first, and then the strongest."""
        causes, by_drain = self._now.causes, limit.figure == "mean_drain"
        costs = [cause.drain if by_drain else cause.damage for cause in causes]
        whole = max(sum(costs), self._now.mean_drain * self._now.capacity * by_drain)
        worst = max(zip(costs, causes, strict=True), key=lambda pair: pair[0], default=(0, None))[1]

        def blame(lever: Lever) -> tuple[bool, float]:
            theirs = [
                index
                for index, cause in enumerate(causes)
                if lever.enemy in (None, cause.enemy) and (lever.powers is None or cause.power in lever.powers)
            ]
            part = share(sum(costs[index] for index in theirs), whole)
            if lever.effect == "length":
                # The party's own spending goes on for as long as the enemies do.
                harm = share(sum(causes[index].damage for index in theirs), sum(one.damage for one in causes))
                part += harm * (1 - share(sum(costs), whole))
            is_the_cause = lever.strength == 1 and any(causes[index] is worst for index in theirs)
            return is_the_cause and part > 0.25, lever.strength * max(part, _LEAST_BLAME)

        return sorted((one for one in self._levers.values() if one.effect in limit.by), key=blame, reverse=True)

    def by_effect(self, limit: Limit) -> list[Lever]:
        """Return the levers that move a figure, with the effects in the order that its limit has them."""
        return sorted(self.by_blame(limit), key=lambda lever: (not lever.strength, limit.by.index(lever.effect)))

    def is_in_aim(self, setting: Setting) -> bool:
        return not any(self._side(setting, limit) for limit in self._aim.limits)

    def nearest(self, settings: Sequence[Setting]) -> Setting:
        return min(settings, key=lambda one: self._aim.miss(self._trials.of(self.encounter(one)).seen))

    def find(self, order: Sequence[Lever]) -> Setting:
        """Return the setting that comes nearest the aim, when these levers are tried in this order.

        A lever that is moved to keep a side limit is pinned there, and the feeling is then sought with the rest.
        """
        feeling, *sides = self._aim.limits
        setting, pinned, passed = Setting(), set[str](), list[Setting]()
        for _ in range(_MOST_SLIDES):
            setting = self._slide(setting, feeling, [lever for lever in order if lever.key not in pinned])
            if setting in passed:
                break
            passed.append(setting)
            if broken := next((limit for limit in sides if self._side(setting, limit)), None):
                levers, way = self.by_effect(broken), -self._side(setting, broken)
                before, setting = setting, self._slide(setting, broken, levers)
                # Seeking the feeling again undoes some of this, so each time it goes further than it must.
                further = self._path(setting, levers, way)[0]
                setting = further[min(_FURTHER ** (len(passed) - 1) - 1, len(further) - 1)]
                pinned |= {key for key in (*before, *setting) if before.get(key) != setting.get(key)}
            elif not self._side(setting, feeling):
                return self._pruned(setting)
        return self.nearest([*passed, setting])

    def _side(self, setting: Setting, limit: Limit) -> int:
        return self._trials.of(self.encounter(setting)).side_of(limit)

    def _is_allowed(self, setting: Setting) -> bool:
        scenario = self._trials.scenario
        return keeps_character(scenario.state, scenario.encounter, self.encounter(setting))

    def _slide(self, start: Setting, limit: Limit, levers: Sequence[Lever]) -> Setting:
        """Return the first point on these levers' path that is within the limit, or else the nearest."""
        side = self._side(start, limit)
        if not side:
            return start
        path, moved = self._path(start, levers, -side)
        ends = [index for index in range(1, len(path)) if moved[index + 1 : index + 2] != [moved[index]]]
        short = 0
        for far in dict.fromkeys(ends[:2] + ends[3:4] + ends[-1:]):
            if self._side(path[far], limit) != side:
                break
            short = far
        else:
            return path[-1]
        while far - short > 1 and not self._is_just_inside(path[far], limit, side):
            middle = (short + far) // 2
            short, far = (middle, far) if self._side(path[middle], limit) == side else (short, middle)
        if not self._side(path[far], limit):
            return path[far]
        # That notch jumps clean over the limit, so the rest of the way is left to finer levers.
        finer = self._slide(path[short], limit, levers[moved[far] + 1 :])
        return min(finer, path[far], key=lambda one: abs(limit.miss(self._trials.of(self.encounter(one)).seen)))

    def _is_just_inside(self, setting: Setting, limit: Limit, side: int) -> bool:
        """Say whether it is in the nearest third of the limit's inner part, so that less would gain little."""
        seen = self._trials.of(self.encounter(setting)).seen
        low, high = limit.inner_ends(seen)
        depth = limit.value(seen) - low if side < 0 else high - limit.value(seen)
        return 0 <= depth <= min(high - low, low or high) / 3

    def _path(self, start: Setting, levers: Sequence[Lever], way: int) -> tuple[list[Setting], list[int]]:
        """Return the settings from the start on, each a notch further this way, and which lever each has moved."""
        path, moved = [start], [-1]
        for index, lever in enumerate(levers):
            end = len(lever.harder) if way > 0 else -len(lever.easier)
            for notch in range(start.get(lever.key, 0) + way, end + way, way):
                setting = {key: at for key, at in (path[-1] | {lever.key: notch}).items() if at}
                if (lever.effect == "length" or not lever.strength) and not self._is_allowed(setting):
                    break
                path.append(setting)
                moved.append(index)
        return path, moved

    def _pruned(self, setting: Setting) -> Setting:
        """Return it without the changes that it can do without. The last was needed to get there."""
        for key in reversed(list(setting)[:-1]):
            fewer = {other: notch for other, notch in setting.items() if other != key}
            if self._is_allowed(fewer) and self.is_in_aim(fewer):
                setting = fewer
        return setting
