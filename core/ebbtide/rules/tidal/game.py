"""Everything that Tidal Blades adds to the common ground, registered in one place."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ebbtide.model.character import POOLS, Character
from ebbtide.model.encounter import Objective
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.power import Condition, Power
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING, Game, Hit, Maximum, Rest, Result, Trial
from ebbtide.moves.move import Move
from ebbtide.moves.params import Amount, Number, Pick, among, flag
from ebbtide.moves.questions import Option
from ebbtide.rules.powers.levelling import new_maximum
from ebbtide.rules.tidal import (
    actions,
    attacks,
    convergence,
    defences,
    difficulty,
    drains,
    forge,
    galley,
    optional,
    overclocks,
    pools,
    powers,
    recovery,
    spends,
    volleys,
)

_RATINGS = ("spirit_rating", "focus_rating", "species_bonus", "species_accuracy", "forge_trait")
_ROLLING = (*HURTING, "check", "saving throw", "spirit check", "focus check", "forge")
_STARTING = ("start", "improvise", "add encounter", "add new")


class TidalBlades(Game):
    name = "Tidal Blades"
    offers = (
        flag("surge", "Willpower Surge", _ROLLING),
        flag("critical", "Critical Analysis", HURTING),
        flag("shrug", "Shrug It Off", HURTING),
        flag("unbreakable", "Unbreakable", ("Conditions", *HURTING)),
        flag("elemental", "Elemental damage on a Heavy Attack", ("heavy",)),
        flag("enhanced", "An enhanced Stance or Assist", ("stance", "help")),
        flag("spice", "A Spice Fragment for the whole group", ("check",)),
        flag("reroll", "The Forge's Focus reroll", ("forge",)),
        flag("recover", "Forge Recovery", ("forge",)),
        flag("save", "Each Forge save that applies", ("forge",)),
        Number(name="share", keyword="share", label="Synergy given to the team's save", only=("forge",)),
        Amount(name="dice", keyword="dice", label="New damage dice", only=("forge",)),
        Pick(name="level", keyword="level", label="Difficulty", options=among(*LEVELS), noun="level", only=_STARTING),
        replace(pools.POOL, keyword="pool", label="The pool that loot goes to", only=("loot",)),
        *(new_maximum(pool, pool.title()) for pool in POOLS),
    )

    def moves(self, rules: Ruleset) -> Iterable[Move]:
        topics = (attacks, volleys, drains, actions, pools, recovery, forge, convergence, optional)
        return [*(move for topic in topics for move in topic.MOVES), *spends.spend_moves(rules)]

    def fields(self, state: State, combatant: Combatant) -> Iterator[Option]:
        sheet = "tidal." if isinstance(combatant, Character) else ""
        yield from (Option(sheet + name, name.title()) for name in ("armor", "evasion", "accuracy"))
        if sheet:
            yield from (Option(sheet + name, name.replace("_", " ").title()) for name in _RATINGS)
            for pool in POOLS:
                yield Option(f"tidal.pools.{pool}.now", pool.title())
                yield Option(f"tidal.pools.{pool}.most", f"Max {pool.title()}")

    def sheet_changed(self, table: MoveContext, before: Character) -> None:
        pools.cap_at_lowered_maxima(table, before)

    def soften(self, table: MoveContext, hit: Hit) -> Hit:
        return defences.soften(table, hit)

    def resists(self, table: MoveContext, who: int, condition: Condition) -> bool:
        return defences.resists(table, who, condition)

    def rest(self, table: MoveContext, who: int, rest: Rest) -> list[str]:
        if rest == "long" and table.character(who).tidal.converged:
            table.write(who, ("tidal", "converged"), False)
        return [*recovery.recover(table, who, table.rules.tidal.rests[rest]), *overclocks.end_with_rest(table, who)]

    def group_bonus(self, table: MoveContext, group: list[int]) -> int:
        return galley.burn_spice(table, group)

    def scaling(self, table: MoveContext, scaling: Scaling, fighters: Sequence[int]) -> Scaling:
        return difficulty.choose_scaling(table, fighters)

    def drains(self) -> bool:
        return True

    def cannot_pay(self, table: MoveContext, who: int, power: Power, boosts: int) -> str:
        return powers.cannot_pay(table, who, power, boosts)

    def pay(self, table: MoveContext, who: int, power: Power, boosts: int) -> list[str]:
        return powers.pay_for(table, who, power, boosts)

    def buy(self, table: MoveContext, who: int, spend: str) -> bool:
        spends.buy_for_the_roll(table, who, spend)
        return True

    def roll(self, table: MoveContext, trial: Trial) -> Result:
        return powers.roll(table, trial)

    def stats(self, state: State, character: Character) -> dict[str, str]:
        return actions.stats_of(character)

    def check(self, table: MoveContext, trial: Trial) -> Result:
        return actions.roll_stat(table, trial)

    def maxima(self, table: MoveContext, tier: int) -> Iterator[Maximum]:
        ceilings = table.rules.tidal.pool_ceilings
        hint = f"Usually to {ceilings[tier - 1]}" if tier <= len(ceilings) else ""
        for pool in POOLS:
            yield Maximum(pool, pool.title(), ("tidal", "pools", pool, "now"), ("tidal", "pools", pool, "most"), hint)

    def drain(self, table: MoveContext, who: int, pool: str, amount: int) -> list[tuple[int, str]]:
        return powers.drain(table, who, pool, amount)

    def restore(self, table: MoveContext, who: int, pool: str, amount: int) -> list[str]:
        return powers.restore(table, who, pool, amount)

    def reward(self, table: MoveContext, objective: Objective) -> None:
        recovery.reward(table, objective)

    def loot(self, table: MoveContext) -> Purse:
        return recovery.roll_loot(table)

    def scene_ends(self, table: MoveContext) -> None:
        for character in table.state.roster:
            if character.tidal.surged:
                table.write(character.id, ("tidal", "surged"), False)

    def open_threads(self, state: State) -> Iterator[str]:
        for character in state.present:
            for weapon in character.tidal.weapons:
                if weapon.jammed:
                    yield f"{character.name}'s {weapon.name} is Jammed."
                if weapon.shattered:
                    yield f"{character.name} has a Recovery Mission for {weapon.name}."
