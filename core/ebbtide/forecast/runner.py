"""Playing some of a scenario's fights, and giving their sums."""

from collections import Counter
from random import Random

from ebbtide.forecast.scenario import Scenario
from ebbtide.forecast.setting_up import ForecastLoader, policy_for
from ebbtide.model.character import POOLS
from ebbtide.policy.fights import play_fights
from ebbtide.policy.outside import Script
from ebbtide.policy.tally import Tally

# Whole numbers by what they count, such as ("won",), ("rounds", 4) or ("hp", 0). Those of two runs simply add up.
Sums = Counter[tuple[object, ...]]


def dice_seed(seed: int | None) -> int:
    """Return the generator's seed for any number, or a fresh one for None."""
    return Random(None if seed is None else str(seed)).getrandbits(62)


class Runner:
    """Plays any of a run's fights, by their numbers. `seed` is a `dice_seed`. One party's runs may share a loader."""

    def __init__(
        self, scenario: Scenario, seed: int, script: Script | None = None, loader: ForecastLoader | None = None
    ) -> None:
        self.loader = loader or ForecastLoader(scenario.state)
        self.opening = scenario.opening(self.loader)
        self.policy = policy_for(scenario, self.loader, self.opening, seed, script)
        self._round_cap = scenario.round_cap
        self._tally = Tally(len(self.policy.players), len(POOLS))

    def play(self, first: int, count: int) -> None:
        play_fights(self.policy, self.opening, self._round_cap, first, count, self._tally)

    def take_sums(self) -> Sums:
        """Return the sums of what has been played since they were last taken."""
        tally, tolls = self._tally, self.policy.tolls
        self._tally, self.policy.tolls = Tally(len(self.policy.players), len(POOLS)), []
        sums = Sums({("won",): tally.won, ("stalled",): tally.stalled, ("anyone down",): tally.anyone_down})
        sums.update({("rounds", rounds): fights for rounds, fights in tally.rounds.items()})
        sums.update({("drains", points): fights for points, fights in tally.drains.items()})
        for who, fate in enumerate(tally.fates):
            sums.update({("hp", who): fate.hp, ("armor", who): fate.armor_rank, ("class", who): fate.class_rank})
            sums.update({("spent", who, slot): total.sum for slot, total in enumerate(fate.spent)})
            sums.update({("used", who, name): uses for name, uses in fate.used.items()})
            sums.update({("falls", who, round): fights for round, fights in fate.falls.items()})
        for cause, toll in zip(self.loader.causes, tolls, strict=False):
            sums.update({("damage by", *cause): toll.hp, ("drain by", *cause): toll.points})
            sums.update({("reached", *cause): toll.reached, ("reached in", *cause): toll.rounds})
        return sums
