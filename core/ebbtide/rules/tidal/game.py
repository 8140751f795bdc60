"""Everything that Tidal Blades adds to the common ground, registered in one place."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ebbtide.model.character import POOLS, Character
from ebbtide.model.encounter import Objective
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.purse import Purse
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import HURTING, Game, Maximum, Rest
from ebbtide.moves.move import Move
from ebbtide.moves.paper import Cell
from ebbtide.moves.params import Amount, Number, Pick, among, flag
from ebbtide.moves.questions import Option
from ebbtide.rules.common import volleys
from ebbtide.rules.common.paper import number_cell
from ebbtide.rules.powers.levelling import new_maximum
from ebbtide.rules.tidal import (
    actions,
    attacks,
    convergence,
    difficulty,
    drains,
    forge,
    galley,
    optional,
    pools,
    recovery,
    spends,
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

    def paper_cells(self, state: State, character: Character) -> Iterator[Cell]:
        for pool in POOLS:
            path = ("tidal", "pools", pool)
            yield number_cell(character.id, pool.title(), (*path, "now"), (*path, "most"))

    def sheet_changed(self, table: MoveContext, before: Character) -> None:
        pools.cap_at_lowered_maxima(table, before)

    def after_rest(self, table: MoveContext, who: int, rest: Rest) -> None:
        if rest == "long" and table.character(who).tidal.converged:
            table.write(who, ("tidal", "converged"), False)

    def reveal_weakness(self, table: MoveContext, foe: int) -> str:
        return spends.learn_weakness(table, foe)

    def group_bonus(self, table: MoveContext, group: list[int]) -> int:
        return galley.burn_spice(table, group)

    def scaling(self, table: MoveContext, scaling: Scaling, fighters: Sequence[int]) -> Scaling:
        return difficulty.choose_scaling(table, fighters)

    def buy(self, table: MoveContext, who: int, spend: str) -> bool:
        spends.buy_for_the_roll(table, who, spend)
        return True

    def stats(self, state: State, character: Character) -> dict[str, str]:
        return actions.stats_of(character)

    def maxima(self, table: MoveContext, tier: int) -> Iterator[Maximum]:
        ceilings = table.rules.tidal.pool_ceilings
        hint = f"Usually to {ceilings[tier - 1]}" if tier <= len(ceilings) else ""
        for pool in POOLS:
            yield Maximum(pool, pool.title(), ("tidal", "pools", pool, "now"), ("tidal", "pools", pool, "most"), hint)

    def reward(self, table: MoveContext, objective: Objective) -> None:
        recovery.reward(table, objective)

    def loot(self, table: MoveContext) -> Purse:
        return recovery.roll_loot(table)

    def use_good(self, table: MoveContext, who: int, name: str) -> bool:
        return recovery.eat_if_food(table, who, name)

    def open_threads(self, state: State) -> Iterator[str]:
        for character in state.present:
            for weapon in character.weapons:
                if weapon.jammed:
                    yield f"{character.name}'s {weapon.name} is Jammed."
                if weapon.shattered:
                    yield f"{character.name} has a Recovery Mission for {weapon.name}."
