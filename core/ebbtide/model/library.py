"""Finding powers and conditions by name, and who knows them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from zlib import crc32

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Tweak
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight
from ebbtide.model.item import Holding, Item
from ebbtide.model.names import caseless, exact, one_named
from ebbtide.model.power import EVERY_TYPE, Condition, Power, Usage
from ebbtide.model.recalling import recalled
from ebbtide.model.references import kind_of, references
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import Combatant, State
from ebbtide.model.tweaks import tweaked_enemy, tweaked_power
from ebbtide.model.vocabulary import WHENS


def basic_id(key: str) -> int:
    """The id of a condition that the rule tables hold, such as Stun. It is below 0, where the counter never goes."""
    return -1 - crc32(key.encode())


class Library:
    """The rule tables' own conditions are in every library. An edited one is stored, and lies over its original."""

    def __init__(
        self, powers: dict[int, Power], conditions: dict[int, Condition], items: dict[int, Item], rules: Ruleset
    ) -> None:
        stored = {exact(one.name) for one in conditions.values()}
        basic = {
            basic_id(key): Condition(basic_id(key), one.name, skips_turn=one.loses_turn, preventable=one.preventable)
            for key, one in rules.common.conditions.items()
            if exact(one.name) not in stored
        }
        self.powers = powers
        self.conditions = basic | conditions
        self.by_moment = {when: {one.name for one in powers.values() if one.when == when} for when in WHENS}
        self._powers = {exact(one.name): one for one in powers.values()}
        self._conditions = {exact(one.name): one for one in self.conditions.values()}
        self._items = {exact(one.name): one for one in items.values()}
        self._items_caseless = {caseless(items[key].name): items[key] for key in sorted(items, reverse=True)}
        entries: list[Power | Condition] = [*powers.values(), *conditions.values()]
        steps = [step for one in entries for step in one.steps]
        steps += (step for one in conditions.values() for step in one.expiry)
        against = (word for one in conditions.values() for word in (*one.resist, *one.vulnerable, *one.immune))
        self.damage_words = {step.type for step in steps if step.type} | set(against)

    def power(self, name: str) -> Power | None:
        return self._powers.get(exact(name))

    def condition(self, name: str) -> Condition | None:
        return self._conditions.get(exact(name))

    def item(self, name: str) -> Item | None:
        """Find the entry for something that is held. Its name on a sheet may have other capitals."""
        return (self._items.get(exact(name)) or self._items_caseless.get(caseless(name))) if self._items else None

    def condition_meant(self, typed: str) -> Condition | None:
        """For a name as it was typed, in any letter case."""
        return self.condition(typed) or one_named(typed, self.conditions.values(), lambda one: one.name)


_library = recalled(Library)


def library_of(state: State) -> Library:
    """Made again only when the library itself changes, so its size adds nothing to a move."""
    return _library(state.powers, state.conditions, state.items, state.rules)


def powers_known(state: State, who: Combatant | Enemy) -> list[tuple[Power, int]]:
    """Each with the rank at which it is known. A foe's are the fight's own copies."""
    if isinstance(who, Character | Enemy):
        if not who.powers:
            return []
        library = library_of(state)
        return [(power, known.rank) for known in who.powers if (power := library.power(known.name))]
    assert state.fight
    copies = state.fight.powers
    return [(copies[known.name], known.rank) for known in state.fight.bestiary[who.enemy].powers]


def anyone_knows(state: State, when: str) -> bool:
    """Say whether a character or a foe may have a power for this moment. Mostly nobody has."""
    library = library_of(state)
    if state.items and any(when in _moments_of_items(library, one.items) for one in state.foes):
        return True
    return when in _moments_known(library, state.characters, state.fight.powers if state.fight else None)


def _moments_of_items(library: Library, holdings: Iterable[Holding]) -> Iterator[str]:
    for one in holdings:
        if item := library.item(one.name):
            yield from (power.when for power in map(library.power, item.powers) if power)
            if item.conditions:
                yield "always"


@recalled
def _moments_known(library: Library, characters: dict[int, Character], copies: dict[str, Power] | None) -> set[str]:
    names = {known.name for one in characters.values() for known in one.powers}
    names.update(name for one in library.conditions.values() for name in one.powers)
    theirs = {when for when, powers in library.by_moment.items() if not powers.isdisjoint(names)}
    theirs.update(when for one in characters.values() for when in _moments_of_items(library, one.items))
    return theirs | {power.when for power in (copies or {}).values()}


def enlisted(state: State, fight: Fight, enemy: Enemy, tweaks: Sequence[Tweak] = ()) -> Fight:
    """Return the fight with its own copy of an enemy and of its powers, with these tweaks, unless it has them."""
    if enemy.id in fight.bestiary:
        return fight
    copies = copies_of(state, (power for power, _ in powers_known(state, enemy)))
    powers = {name: tweaked_power(power, tweaks) for name, power in copies.items()}
    bestiary = fight.bestiary | {enemy.id: tweaked_enemy(enemy, tweaks)}
    return replace(fight, bestiary=bestiary, powers=powers | fight.powers)


def usage_of(owner: Combatant, power: Power) -> Usage:
    return owner.used.get(power.name, Usage())


def condition_of(state: State, effect: Effect) -> Condition:
    """Return the condition that an effect stands for. A label that the library lacks is a reminder."""
    return effect.own or library_of(state).condition(effect.name) or Condition(0, effect.name)


def knowers(state: State, power: Power) -> list[Character | Enemy]:
    everyone: list[Character | Enemy] = [*state.roster, *(enemy for _, enemy in sorted(state.enemies.items()))]
    return [one for one in everyone if any(known.name == power.name for known in one.powers)]


def users_of(state: State, named: Power | Condition | Enemy) -> list[Power | Condition | Item]:
    """The powers, conditions and items that could not be played without it."""
    everything: list[Power | Condition | Item] = [
        *state.powers.values(),
        *state.conditions.values(),
        *state.items.values(),
    ]
    wanted = kind_of(named), named.name
    return [one for one in everything if one is not named and any(used[:2] == wanted for used in references(one))]


def copies_of(state: State, powers: Iterable[Power]) -> dict[str, Power]:
    """Return what a fight must copy for a foe to know these powers: they, and all that they `use`."""
    library, waiting, copies = library_of(state), list(powers), dict[str, Power]()
    for power in waiting:
        if power.name not in copies:
            copies[power.name] = power
            waiting += filter(None, (library.power(name) for step in power.steps for name in step.powers_used))
    return copies


def enemies_named(entry: Power | Condition) -> list[str]:
    return [one.name for one in references(entry) if one.kind == "enemy"]


def damage_types(state: State) -> list[str]:
    """Every type that the library or a sheet uses."""
    library = library_of(state)
    fighting = _words_on_sheets(state.fight.bestiary) if state.fight else ()
    words = library.damage_words.union(_words_on_sheets(state.characters), _words_on_sheets(state.enemies), fighting)
    return sorted({damage_type(word) for word in words if word and not library.condition(word)} - {EVERY_TYPE})


@recalled
def _words_on_sheets(sheets: Mapping[int, Character | Enemy]) -> set[str]:
    words: set[str] = set()
    for one in sheets.values():
        arms = one.weapons if isinstance(one, Character) else one.attacks
        # An enemy's list also holds hints, such as `Soft underside`. Only a single word is taken for a type.
        suffered = one.vulnerable if isinstance(one, Character) else filter(str.isalpha, one.vulnerable)
        words.update(one.resist, suffered, one.immune, [arm.damage_type for arm in arms])
    return words


def damage_type(word: str) -> str:
    """Types are plain words, so `Fire` and `fire` are one."""
    return exact(word).casefold()
