"""Letting the forecast's policy choose at the real table. It acts on the table's own scene, and decides all."""

from random import Random
from typing import NamedTuple
from zlib import crc32

from ebbtide.engine import rules as offers
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.zone import Zone
from ebbtide.loading.idle_powers import is_modelled
from ebbtide.loading.players import add_players, style_for
from ebbtide.loading.powers import use_of
from ebbtide.loading.tactics import DEFAULT_STYLE, style_named
from ebbtide.model.entry import LogLine
from ebbtide.model.event import Event
from ebbtide.model.names import listed, some
from ebbtide.moves.context import MoveContext
from ebbtide.policy.outside import Library, Script
from ebbtide.policy.reactions import Policy
from ebbtide.rules.common.engine_host import TableHost

# These offers are part of choosing an action. Any other is a reaction.
_OF_AN_ACTION = (offers.ELEMENTAL, offers.BETTER_STANCE)
_MOST_NAMED = 3


class Deed(NamedTuple):
    """One move of the policy's. `word` is as a `Script` hears it, and `told` is all that came of it."""

    word: str
    power: str
    targets: list[str]
    zone: str
    told: list[Event | LogLine]

    def in_words(self, actor: str, ending: str = "") -> str:
        """Return "attack Bo" or "use Wave on Deck", with an `ending` on the verb."""
        names = listed(self.targets) if len(self.targets) <= _MOST_NAMED else some(self.targets, 2, "others")
        whom = self.zone or names
        if self.power:
            return f"use{ending} {self.power}" + ("" if whom in ("", actor) else f" on {whom}")
        if self.word == "stance":
            return f"take{ending} a Stance"
        return f"move{ending} to {whom}" if self.word == "move" else f"attack{ending} {whom}"


class Autopilot(TableHost):
    """The table's host while the policy plays for `only` one combatant, or with 0 for everyone.

    Dice are asked of the table as ever. With `only`, so are the characters' reactions and others' choices. The
    policy's own luck follows from the `seed`, so it chooses the same each time that the move is run.
    """

    def __init__(self, table: MoveContext, seed: str, only: int = 0, spending: str = DEFAULT_STYLE) -> None:
        super().__init__(table)
        table.host, self._only = self, only
        self.loaded.load(table.state)
        self.deeds: list[Deed] = []
        self.downed: list[int] = []
        self._manner, loader = style_named(table.rules, spending), self.loaded.loader
        style, luck = style_for(self._manner, loader), Random(seed).getrandbits(62)
        self.policy = Policy(loader.rules, style, _AtHand(self), luck, _Deeds(self))
        self.policy.scene = self.scene
        self.policy.begin(0)
        self._castings: list[list[Casting]] = []
        if not only or self[only].is_character:
            self._take_stock()

    def begin_deed(self, word: str, targets: list[Fighter], casting: Casting | None, pick: int) -> None:
        """Begin what would be a move of its own if the GM made it."""
        power = use_of(casting.power).power.name if casting else ""
        zone = casting.zone.name if casting and casting.power.aims_at_zone else ""
        names = [one.zone.name if word == "move" else self.loaded.name(one) for one in targets]
        self.forget()
        self.table.told = []
        self.deeds.append(Deed(word, power, names, zone, self.table.told))
        self.loaded.begin_move()
        # If the table changes and the policy with it, no answer carries over. Phones see keys, so it names nothing.
        self.ask.concern(str(crc32(repr((word, power, pick, zone, [one.id for one in targets])).encode())))
        if word == "next":
            self._take_stock()

    def told(self) -> list[Event | LogLine]:
        """Return all that has happened. The table itself holds only the latest deed's."""
        return [one for deed in self.deeds for one in deed.told]

    def decide(self, who: Fighter, offer: offers.Offer, stake: int) -> int:
        if self._reacts_for(who) or (who.id == self._only and offer.kind in _OF_AN_ACTION):
            return self.policy.decide(who, offer, stake)
        return super().decide(who, offer, stake)

    def pays_for(self, casting: Casting, other: Fighter) -> bool:
        if self._reacts_for(casting.owner):
            return self.policy.pays_for(casting, other)
        return super().pays_for(casting, other)

    def aim(self, casting: Casting) -> list[Fighter]:
        return self.policy.aim(casting) if self._reacts_for(casting.owner) else super().aim(casting)

    def choose_skill(self, who: Fighter) -> int:
        return self.policy.choose_skill(who) if self._acts_for(who) else super().choose_skill(who)

    def choose_way(self, casting: Casting, who: Fighter, ways: list[Zone]) -> Zone:
        choose = self.policy.choose_way if self._acts_for(casting.owner) else super().choose_way
        return choose(casting, who, ways)

    def choose_mode(self, casting: Casting, modes: list[Power | None], likely: int) -> int:
        choose = self.policy.choose_mode if self._acts_for(casting.owner) else super().choose_mode
        return choose(casting, modes, likely)

    def after_fall(self, who: Fighter) -> None:
        """What follows a fall is the GM's to decide, so in a whole fight it is left until the end."""
        if self._only:
            super().after_fall(who)
        elif who.id not in self.downed:
            self.downed.append(who.id)

    def _acts_for(self, who: Fighter) -> bool:
        return self._only in (0, who.id)

    def _reacts_for(self, who: Fighter) -> bool:
        return not self._only or (who.id == self._only and not who.is_character)

    def _take_stock(self) -> None:
        """Sort out what the characters can choose from, and again if that has changed, as when an item is gone."""
        castings = [list(who.castings) for who in self.scene.characters]
        if castings != self._castings:
            self._castings, self.policy.players = castings, []
            add_players(self.policy, self.loaded.loader, self._manner, {})


class _AtHand(Library):
    def __init__(self, host: Autopilot) -> None:
        self._host = host

    def may_use(self, casting: Casting) -> bool:
        use = use_of(casting.power)
        is_theirs = use.sort == "ability" or any(one.usage is casting.usage for one in casting.owner.castings)
        return is_theirs and is_modelled(self._host.loaded.loader.library, use.power)


class _Deeds(Script):
    def __init__(self, host: Autopilot) -> None:
        self._host = host

    def move(self, word: str, who: Fighter, targets: list[Fighter], casting: Casting | None, pick: int) -> None:
        self._host.begin_deed(word, targets, casting, pick)
