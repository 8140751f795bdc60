"""Setting the policy up for a scenario."""

from functools import cache

from ebbtide.engine.condition import Effect
from ebbtide.engine.dice import Dice
from ebbtide.engine.power import Power
from ebbtide.engine.sheet import Sheet
from ebbtide.engine.snapshot import Snapshot, restore
from ebbtide.forecast.scenario import Scenario
from ebbtide.loading.dice import Rolling
from ebbtide.loading.idle_powers import is_modelled
from ebbtide.loading.loader import Loader
from ebbtide.loading.players import add_players, style_for
from ebbtide.loading.powers import shells_of, use_of
from ebbtide.model import power as written
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, one_named
from ebbtide.model.purse import added
from ebbtide.model.state import State
from ebbtide.policy.generator import Generator
from ebbtide.policy.outside import Library, Script
from ebbtide.policy.reactions import Policy
from ebbtide.rules.common.holding import STASH, holdings


class ForecastLoader(Loader):
    """Numbers each cause of harm, and leaves out the powers that are marked so or that change no number."""

    def __init__(self, state: State) -> None:
        # By the enemy's name and the power's.
        self.causes: dict[tuple[str, str], int] = {("", ""): 0}
        super().__init__(library_of(state), state.rules, state.party.games, state.party.tier)

    def cause(self, enemy: str, name: str) -> int:
        return self.causes.setdefault((enemy, name), len(self.causes))

    def is_played(self, known: written.Power) -> bool:
        return is_modelled(self.library, known)


class ScenarioLibrary(Library):
    def __init__(self, scenario: Scenario, loader: Loader) -> None:
        self._state, self._loader, self._begun = scenario.state, loader, cache(scenario.with_its_copies)
        self._goods_of, self._holdings = cache(self._find_goods), cache(self._find_holdings)

    def tick_of(self, effect: Effect, bearer: Sheet, is_expiry: bool) -> Power:
        return self._loader.tick(effect, bearer, is_expiry)

    def enemy_named(self, name: str) -> Sheet | None:
        return self._loader.enemy_named(self._begun(), name)

    def goods_of(self, power: Power) -> dict[str, int]:
        return self._goods_of(power)

    def holdings(self, good: str) -> list[int]:
        return self._holdings(good)

    def roll(self, dice: Dice, generator: Generator) -> int:
        assert isinstance(dice.source, Rolling)
        return dice.source.dice.read(generator.draw)

    def _find_goods(self, power: Power) -> dict[str, int]:
        cost = use_of(power).power
        shells = {caseless(name): count for name, count in shells_of(cost, self._state.party.games).items()}
        return added(shells, {caseless(cost.cost.item): 1}) if cost.cost.item else shells

    def _find_holdings(self, good: str) -> list[int]:
        purses = [holdings(self._state, holder) for holder in (*(one.id for one in self._state.in_play), STASH)]
        return [purse.get(one_named(good, purse) or good, 0) for purse in purses]


def policy_for(
    scenario: Scenario, loader: Loader, opening: Snapshot, seed: int, script: Script | None = None
) -> Policy:
    """Return a policy whose scene is at the opening. Any habits lie over the style."""
    policy = Policy(loader.rules, style_for(scenario.style, loader), ScenarioLibrary(scenario, loader), seed, script)
    restore(policy.scene, opening)
    add_players(policy, loader, scenario.style, scenario.habits, seed)
    return policy
