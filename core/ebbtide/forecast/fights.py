"""Many plays of one fight, side by side: what changes in them, and how they end.

Throughout the engine, `at` is an array of fights, `who` the combatant concerned in each, and `cell` is
`who * count + at`, their place in a flat array. A fight is in `at` at most once. A rule that applies to only some of
them narrows the arrays with `nonzero` and `take`, which is several times quicker than indexing with a mask.
"""

import numpy as np
from numpy.random import Generator

from ebbtide.forecast.combatant_arrays import Cast
from ebbtide.forecast.dice_sampler import Flags, Numbers, below
from ebbtide.forecast.lineup import is_own_shield
from ebbtide.forecast.party_resources import Tide, in_every
from ebbtide.model.character import POOLS
from ebbtide.model.effect import Effect

# Combatant 0 is a character, and so never a target.
NO_TARGET = 0


class Fights:
    """`hp_percent` and `accuracy` are the difficulty of each fight. `spare` is the points above the style's floor."""

    def __init__(self, cast: Cast, tide: Tide, hp_percent: Numbers, accuracy: Numbers, generator: Generator) -> None:
        self.cast, self.generator = cast, generator
        self.count = count = len(hp_percent)
        self.round = cast.lineup.round
        self.damage = cast.damage_in(self.round)
        self.going = np.ones(count, np.bool_)
        self.won = np.zeros(count, np.bool_)
        self.rounds = np.zeros(count, np.int32)
        self.target = np.zeros(count, np.intp)

        # One row more than the cast: the seats of those who left belong to it, and it never has HP.
        self.hp = np.zeros((cast.size + 1) * count, np.int32)
        self.rows(self.hp)[: cast.party] = tide.hp
        self.max_hp = np.zeros_like(self.hp)
        self.armor = in_every(cast.armor, count).ravel()
        self.accuracy = in_every(cast.accuracy, count).ravel()
        self.stuns = np.zeros_like(self.hp)
        self.spare = list((tide.pools - cast.floors[:, :, None]).reshape(len(POOLS), -1))
        self.armor_rank, self.class_rank = tide.armor_rank.flatten(), tide.class_rank.flatten()
        self._scale(hp_percent, accuracy)
        self._take_up_effects()

        # Each fight's standing characters are the first `upright` in its column; `after` is the next of them to act.
        self.upright = np.full(count, cast.party, np.intp)
        self.standing = np.repeat(np.arange(cast.party), count)
        self.after = np.zeros(cast.party * count, np.intp)

    def rows(self, flat: Numbers) -> Numbers:
        """A view by combatant and fight."""
        return flat.reshape(-1, self.count)

    def tide(self) -> Tide:
        party = self.cast.party
        pools = np.stack(self.spare).reshape(len(POOLS), party, -1) + self.cast.floors[:, :, None]
        return Tide(self.rows(self.hp)[:party].copy(), pools, self.rows(self.armor_rank), self.rows(self.class_rank))

    def pay(self, spend: str, cell: Numbers, wanted: Flags | None = None) -> Flags:
        """Buy it where it is wanted and the style can afford it, and say where that was."""
        tactics = self.cast.tactics
        if spend not in tactics.buys or (wanted is not None and not wanted.any()):
            return np.zeros(len(cell), np.bool_)
        price = tactics.prices[spend]
        spare = self.spare[price.pool]
        points = spare.take(cell)
        paid = points >= price.spare
        if wanted is not None:
            paid &= wanted
        spare[cell] = points - paid * np.int32(price.cost)
        return paid

    def anyone_standing(self, at: Numbers) -> Numbers:
        """A standing character in each fight, at random."""
        return self.standing.take(below(self.generator, self.upright.take(at), len(at)) * self.count + at)

    def fall(self, who: Numbers, at: Numbers) -> None:
        after, standing = self.rows(self.after), self.rows(self.standing)
        ring = after.take(at, axis=1)
        after[:, at] = np.where(ring == who, after[who, at], ring)
        left = self.upright.take(at) - 1
        self.upright[at] = left
        standing[(standing.take(at, axis=1) == who).argmax(axis=0), at] = standing[left, at]
        self.finish(at[left == 0], won=False)

    def choose_targets(self, at: Numbers) -> None:
        """The standing enemy with the least HP. Only a defeat, an arrival or healing can change which that is."""
        cast = self.cast
        target = np.full(len(at), NO_TARGET, np.intp)
        if len(cast.enemies):
            # As an unsigned number, 0 less 1 is the greatest there is.
            hp = (self.hp.take(cast.enemies * self.count + at[:, None]) - 1).view(np.uint32)
            target = cast.enemies.take(hp.argmin(axis=1))
            target *= self.hp.take(target * self.count + at) > 0
        self.target[at] = target
        if self.round >= cast.last_arrival:
            self.finish(at[target == NO_TARGET], won=True)

    def finish(self, at: Numbers, won: bool) -> None:
        self.going[at] = False
        self.won[at] = won
        self.rounds[at] = self.round

    def _scale(self, hp_percent: Numbers, accuracy: Numbers) -> None:
        for who, opponent in enumerate(self.cast.lineup.opponents, self.cast.party):
            if opponent.foe:
                self.rows(self.hp)[who], self.rows(self.max_hp)[who] = opponent.foe.hp, opponent.foe.max_hp
            elif opponent.ally:
                self.rows(self.max_hp)[who] = opponent.enemy.hp
            else:
                scaled = (opponent.enemy.hp * (100 + hp_percent.astype(np.int64)) + 50) // 100
                self.rows(self.max_hp)[who] = np.maximum(1, scaled)
                self.rows(self.accuracy)[who] += accuracy

    def _take_up_effects(self) -> None:
        lineup = self.cast.lineup
        foes = {one.foe.id: who for who, one in enumerate(lineup.opponents, self.cast.party) if one.foe}

        def each(values: list[int]) -> Numbers:
            return in_every(values, self.count).ravel()

        def borne(kind: str, key: str = "") -> list[list[Effect]]:
            return [[e for e in one.effects if e.kind == kind and key in ("", e.key)] for one in lineup.characters]

        self.surged = each([one.tidal.surged and lineup.under_way for one in lineup.characters]) > 0
        self.aimed = each([len(effects) for effects in borne("advantage")]) > 0
        self.infused = each([len(effects) for effects in borne("damage", "infusion")]) > 0
        self.precise = each([len(effects) for effects in borne("pierce")]) > 0
        self.help = each([max((effect.amount for effect in effects), default=0) for effects in borne("help")])
        self.strike = each(
            [foes.get(effects[0].target, NO_TARGET) if effects else NO_TARGET for effects in borne("damage", "strike")]
        )
        self.shield = each([sum(e.amount for e in one.effects if is_own_shield(one, e)) for one in lineup.characters])
        # Most fights have none of these, and then no turn needs to look for them.
        self.readied = bool(self.aimed.any() or self.infused.any() or self.precise.any())
        self.strikes = bool(
            self.strike.any() or ("strike" in self.cast.tactics.buys and self.cast.worth_teamwork.any())
        )
        for timer in lineup.timers:
            self.rows(self.armor)[timer.who] += timer.armor
            self.rows(self.stuns)[timer.who] += timer.stuns
