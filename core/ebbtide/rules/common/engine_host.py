"""Playing a move in the engine: load the fighters, call it, and store what changed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ebbtide.engine import effects
from ebbtide.engine.casting import perform
from ebbtide.engine.condition import Effect
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import Power
from ebbtide.engine.sheet import Hazard, Sheet, Squad
from ebbtide.engine.triggers import settle
from ebbtide.engine.zone import Zone
from ebbtide.loading.powers import shells_of, use_of
from ebbtide.model import effect as stored
from ebbtide.model import encounter
from ebbtide.model.clock import Beat
from ebbtide.model.names import one_named
from ebbtide.model.power import OWN_ATTACK
from ebbtide.model.purse import Purse, added
from ebbtide.moves.ask import Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.narration.arithmetic import shift_in_words
from ebbtide.rules.common import aiming, rounds, ticking
from ebbtide.rules.common.engine_offers import Offerer
from ebbtide.rules.common.holding import cannot_pay_goods, pay_goods, within_reach


class TableHost(Offerer):
    """The engine's host in play and for odds. Index it by a combatant's id for their fighter."""

    def __getitem__(self, who: int) -> Fighter:
        return self.loaded[who]

    def changes(self) -> str:
        """Return the changes since the last event in words, for a line of the move's own."""
        words = " · ".join(map(shift_in_words, self.shifts))
        self.forget()
        return words

    def place(self, who: int, effect: stored.Effect) -> None:
        """Put on them an effect that waits for no moment of a fight."""
        effects.place(self.scene, self[who], self.loaded.loader.conditions.effect(self.table.state, effect, ()))

    @contextmanager
    def outside(self) -> Iterator[MoveContext]:
        """Step out of the engine, to change the campaign in ways that it does not hold."""
        self.table.state = self.loaded.stored()
        try:
            yield self.table
        finally:
            self.loaded.load(self.table.state)

    def conclude(self, succeeds: bool) -> None:
        self.ask.conclude("success" if succeeds else "failure")

    def begin_together(self, count: int) -> None:
        self.ask.begin_together(count)

    def defer(self) -> None:
        waiting = sys.exception()
        assert isinstance(waiting, Unanswered)
        self.ask.defer(waiting)
        self.forget()

    def end_together(self) -> None:
        self.ask.end_together()

    def aim(self, casting: Casting) -> list[Fighter]:
        return aiming.aim(self, casting)

    def choose_way(self, casting: Casting, who: Fighter, ways: list[Zone]) -> Zone:
        return aiming.choose_way(self, casting, who, ways)

    def choose_mode(self, casting: Casting, modes: list[Power | None], likely: int) -> int:
        return aiming.choose_mode(self, casting, [mode.name if mode else OWN_ATTACK for mode in modes], likely)

    def choose_skill(self, who: Fighter) -> int:
        return next(filter(None, (game.choose_skill(self.table, who.id) for game in self.table.games)), 0)

    def lets_strike(self, hazard: Hazard) -> bool:
        assert isinstance(hazard.source, encounter.Hazard)
        with self.outside() as table:
            return rounds.is_let_loose(table, hazard.source)

    def lets_arrive(self, squads: list[Squad]) -> bool:
        with self.outside() as table:
            return rounds.are_let_in(table)

    def tick_of(self, effect: Effect, bearer: Sheet) -> Power:
        return self.loaded.loader.tick(effect, bearer)

    def expiry_of(self, effect: Effect, bearer: Sheet) -> Power:
        return self.loaded.loader.tick(effect, bearer, is_expiry=True)

    def enemy_named(self, name: str) -> Sheet | None:
        return self.loaded.loader.enemy_named(self.loaded.state, name)

    def welcome(self, foes: list[Fighter]) -> None:
        self.loaded.welcome(foes)

    def has_goods(self, casting: Casting) -> bool:
        return not self.lacking_goods(casting)

    def lacking_goods(self, casting: Casting) -> str:
        """Return which of a power's goods its owner and the stash lack, or nothing."""
        power, owner, state = use_of(casting.power).power, casting.owner, self.table.state
        if power.cost.item and not one_named(power.cost.item, within_reach(state, owner.id)):
            return f"{power.name} uses up 1 {power.cost.item}; neither {owner.sheet.name} nor the stash has any."
        return cannot_pay_goods(state, owner.id, self._goods(casting), power.name)

    def pay_goods(self, casting: Casting) -> None:
        goods = self._goods(casting)
        with self.outside() as table:
            pay_goods(table, casting.owner.id, goods, casting.power.name)
        self.paid += goods.items()

    def after_fall(self, who: Fighter) -> None:
        with self.outside() as table:
            fall(table, who.id)

    def after_skill_check(self, who: Fighter) -> None:
        made = self.rolled(who)
        if who.trial.backgrounds or made.setbacks:
            with self.outside() as table:
                for game in table.games:
                    self.shifts += game.after_skill_check(table, who.id, who.trial.backgrounds, made.setbacks)

    def tick_clock(self, name: str, by: int) -> None:
        clock = one_named(name, self.table.state.clocks.values(), lambda clock: clock.name)
        if clock is None:
            self.table.say(0, f"There is no clock called {name} to tick.")
        elif clock.outcome == "open" or not clock.is_challenge:
            self.advance(clock.id, by)

    def after_round(self) -> None:
        self.tick_each("round")

    def tick_each(self, beat: Beat) -> None:
        for key, clock in sorted(self.table.state.clocks.items()):
            if clock.each == beat:
                self.advance(key, 1)

    def advance(self, clock: int, by: int, failures: int = 0, who: int = 0) -> None:
        """Move a clock on. The power that it casts has no owner, and falls on the standing characters."""
        with self.outside() as table:
            power = ticking.advance(table, clock, by, failures, who)
        if power is None:
            return
        scene, loaded = self.scene, self.loaded.loader.power(power, None, sort="hazard")
        targets = [one for one in scene.characters if one.hp]
        scene.depth += 1
        if power.is_aimed and power.targets in ("enemy", "ally") and len(targets) > 1:
            targets = self.roll_victim(Hazard(loaded, 0, False, None), targets).alone
        if targets:
            self.tell(Event("hazard", scene.nobody, what=power.name, targets=targets))
            perform(scene, Casting(loaded, scene.nobody, Usage()), targets)
            settle(scene)
        scene.depth -= 1

    def add_progress(self, who: Fighter, points: int) -> None:
        with self.outside() as table:
            for game in table.games:
                game.add_progress(table, who.id, points)

    def shift_rank(self, who: Fighter, resource: str, by: int) -> int:
        with self.outside() as table:
            shifts = [one for game in table.games for one in game.shift_rank(table, who.id, resource, by)]
        self.shifts += shifts
        return sum(abs(one.after - one.before) for one in shifts)

    def reveal_weakness(self, who: Fighter, enemy: Fighter) -> None:
        with self.outside() as table:
            weakness = "".join(game.reveal_weakness(table, enemy.id) for game in table.games)
        self.tell(Event("learned", who, enemy, weakness))

    def _goods(self, casting: Casting) -> Purse:
        power, state = use_of(casting.power).power, self.table.state
        shells, item = shells_of(power, state.party.games), power.cost.item
        return added(shells, {one_named(item, within_reach(state, casting.owner.id)) or item: 1}) if item else shells


@contextmanager
def playing(table: MoveContext) -> Iterator[TableHost]:
    """Load the table into the engine, and store what becomes of it. Inside, leave `table.state` alone."""
    if not isinstance(host := table.host, TableHost):
        host = table.host = TableHost(table)
    host.loaded.load(table.state)
    try:
        yield host
    except Unanswered:
        # The prompt shows how things stand so far.
        table.state = host.loaded.stored()
        table.ask.in_consequence |= host.scene.depth > 0
        host.forget()
        raise
    table.state = host.loaded.stored()


def fall(table: MoveContext, who: int) -> None:
    """Bring about what follows when a character has reached 0 HP, by whatever means."""
    with table.ask.consequence():
        for game in table.games:
            game.went_down(table, who)
