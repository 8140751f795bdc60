"""A state loaded into the engine, and what the engine has made of it stored back."""

from typing import Any

from msgspec.structs import replace

from ebbtide.engine.auras import light_auras
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Host
from ebbtide.engine.scene import Scene
from ebbtide.engine.snapshot import Snapshot, bring_in, restore
from ebbtide.loading.conditions import keys_borne, stored_effect
from ebbtide.loading.foe_names import FoeNames
from ebbtide.loading.loader import loader_of
from ebbtide.loading.powers import use_of
from ebbtide.loading.rules import RANKS
from ebbtide.loading.snapshots import snapshot_of
from ebbtide.loading.zones import stored_zones
from ebbtide.model.carrying import with_uses_left
from ebbtide.model.character import POOLS, Character, Points, Rank
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe, Place
from ebbtide.model.library import enlisted
from ebbtide.model.power import Usage, WindUp
from ebbtide.model.recalling import recalled
from ebbtide.model.state import Combatant, State
from ebbtide.refusal import Refusal


@recalled
def _snapshot(state: State) -> Snapshot:
    """Odds load one state many times over."""
    return snapshot_of(state, loader_of(state))


class Loaded:
    """The engine's scene for one move. It keeps what the move has set off, however often it is loaded and stored."""

    def __init__(self, began: State, host: Host) -> None:
        self.began = self.state = began
        self.loader = loader_of(began)
        self.scene = Scene(self.loader.rules, host, True)
        self._is_loaded = False
        self._names: FoeNames | None = None
        self._newcomers: list[Fighter] = []
        self._were_down: set[int] | None = None

    def begin_move(self) -> None:
        """Take note that another move is played on the same scene, so that no earlier fall is played again."""
        self._were_down = {who.id for who in self.scene.everyone if not who.hp}

    def load(self, state: State) -> None:
        if self._is_loaded and state is self.state:
            return
        scene, saved = self.scene, _snapshot(state)
        if (state.fight and state.fight.id) != (self.state.fight and self.state.fight.id):
            for who in scene.by_id.values():
                who.places.clear()
        self.state, self.loader, self._is_loaded = state, loader_of(state), True
        scene.rules = self.loader.rules
        restore(scene, saved)
        if len(scene.by_id) > len(scene.everyone) + len(saved.departed):
            self._catch_up({sheet.id for sheet in saved.departed}.union(who.id for who in scene.everyone))
        for who in scene.everyone if scene.may_be_low else ():
            # The GM's own hand may have felled or raised them.
            before = self.began.find(who.id)
            if (before and not before.hp) if self._were_down is None else who.id in self._were_down:
                who.fall_played_in = scene.move
            elif not who.hp:
                who.fell_in = scene.move

    def _catch_up(self, restored: set[int]) -> None:
        """Load again the characters that were loaded before and are away now, and drop whoever has gone."""
        for key in [key for key in self.scene.by_id if key not in restored]:
            if key in self.state.characters:
                self._bring_in(key)
            else:
                del self.scene.by_id[key]

    def __getitem__(self, key: int) -> Fighter:
        """Return the fighter with this id, or `nobody` for 0. One who is away is loaded when first asked for."""
        who = self.scene.by_id.get(key) if key else self.scene.nobody
        if who is None and key not in self.state.characters:
            raise Refusal("That combatant is no longer here.")
        return who or self._bring_in(key)

    def _bring_in(self, key: int) -> Fighter:
        scene = self.scene
        who = bring_in(scene, self.loader.sheet(self.state, self.state.characters[key]), False)
        scene.everyone.insert(len(scene.everyone) - len(scene.foes), who)
        scene.count_in(who)
        if scene.has_auras():
            light_auras(scene)
        return who

    def name(self, who: Fighter) -> str:
        return self._names.names.get(who.id, who.sheet.name) if self._names else who.sheet.name

    def welcome(self, foes: list[Fighter]) -> None:
        """Name new foes of one kind."""
        enemy = foes[0].sheet.source
        assert isinstance(enemy, Enemy)
        self._names = self._names or FoeNames(self.state)
        self._names.add(enemy, [foe.id for foe in foes])
        self._newcomers += foes
        self.scene.by_id.update({foe.id: foe for foe in foes})

    def stored(self) -> State:
        """Return the state with all that the engine has changed. Load it again before playing on."""
        state, scene = self.state, self.scene
        changed = [who for who in scene.changed() if who not in self._newcomers]
        keys = keys_borne(state) if changed or self._newcomers else {}
        updated = [self._with_supplies(who, _updated(who, state.find(who.id), keys)) for who in changed]
        characters = {one.id: one for one in updated if isinstance(one, Character)}
        foes = {one.id: one for one in updated if isinstance(one, Foe)}
        fields: dict[str, Any] = {"characters": state.characters | characters} if characters else {}
        if state.fight and (fight := self._stored_fight(state.fight, foes, keys)) is not state.fight:
            fields |= {"fight": fight, "last_id": scene.last_id}
        self._names, self._newcomers, self._is_loaded = None, [], self._is_loaded and not fields
        return replace(state, **fields) if fields else state

    def _with_supplies(self, who: Fighter, one: Any) -> Any:
        """Return a character or a foe with their items as their fighter has left them."""
        library = self.loader.library
        for supply, left, before in zip(who.sheet.supplies, who.uses_left, who.sheet.uses_left, strict=True):
            if left.now != before.now and (item := library.item(supply.name)):
                one = replace(one, items=with_uses_left(library, item, one.items, left.now))
        return one

    def _stored_fight(self, fight: Fight, foes: dict[int, Foe], keys: dict[str, str]) -> Fight:
        scene = self.scene
        for who in self._newcomers:
            enemy = who.sheet.source
            assert isinstance(enemy, Enemy)
            fight = enlisted(self.state, fight, enemy)
            foe = Foe(who.id, "", enemy.id, who.hp, who.max_hp, enemy.armor, enemy.evasion, who.accuracy)
            foes[who.id] = _updated(
                who,
                replace(foe, items=enemy.items, ally=who.is_friendly, speed=enemy.speed, range=who.sheet.arms[0].range),
                keys,
            )
            foes[who.id] = self._with_supplies(who, foes[who.id])
        for key, name in self._names.names.items() if self._names else ():
            if (foe := foes.get(key) or fight.foes[key]).name != name:
                foes[key] = replace(foe, name=name)
        places = (
            Place(one.id, one.who.id, one.initiative, one.begun, one.ended, one.is_gone, one.acted, one.early)
            for one in scene.order
        )
        moved = {place.id: place for place in places if fight.places.get(place.id) != place}
        now = {
            "foes": fight.foes | foes if foes else fight.foes,
            "places": fight.places | moved if moved else fight.places,
            "order": tuple(place.id for place in scene.order),
            "round": scene.round,
            "turn": scene.turn.id,
            "drained": scene.drained,
            **stored_zones(scene, fight),
        }
        changes = {field: value for field, value in now.items() if value != getattr(fight, field)}
        return replace(fight, **changes) if changes else fight


def _updated(who: Fighter, one: Any, keys: dict[str, str]) -> Any:
    """Return a character or a foe with their fighter's numbers written in."""
    effects = one.effects
    if who.effects != who.sheet.effects:
        effects = tuple(stored_effect(effect, who.places, keys) for effect in who.effects)
    windups = tuple(
        WindUp(it.power.name, it.round, tuple(it.targets), use_of(it.power).boosts, it.zone) for it in who.windups
    )
    one = replace(one, hp=who.hp, temp_hp=who.temp_hp, effects=effects, used=_used(who, one), windups=windups)
    if isinstance(one, Foe):
        return replace(one, hidden=who.is_hidden)
    tidal, dwindle = one.tidal, one.dwindle
    pools = {name: Points(pool.now, pool.most) for name, pool in zip(POOLS, who.pools, strict=False)}
    if who.has_surged != tidal.surged or (pools and pools != tidal.pools):
        tidal = replace(tidal, pools=tidal.pools | pools, surged=who.has_surged)
    for name, rank, before in zip(RANKS, who.ranks, who.sheet.ranks, strict=False):
        # An unchanged rank keeps what a lowered Tier hides.
        if rank.now != before.now or rank.peak:
            changed = Rank(rank.now, max(rank.peak, dwindle.ranks[name].bought))
            dwindle = replace(dwindle, ranks=dwindle.ranks | {name: changed})
    return replace(one, tidal=tidal, dwindle=dwindle)


def _used(who: Fighter, one: Combatant) -> dict[str, Usage]:
    now: dict[str, Usage] = {}
    for casting in who.castings:
        # A power that they know and an item grants too is one power, so whichever was used counts for both.
        name, usage = casting.power.name, Usage(casting.usage.times, casting.usage.is_spent)
        if name not in now or usage != one.used.get(name, Usage()):
            now[name] = usage
    used = {name: usage for name, usage in (one.used | now).items() if usage != Usage()}
    return one.used if used == one.used else used
