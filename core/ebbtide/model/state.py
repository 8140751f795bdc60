"""A whole campaign at one moment."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from msgspec import field
from msgspec.structs import replace

from ebbtide.model.character import RESOURCES, Character, pools_of
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import DayStep, Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Aftermath, Fight, Foe, Paused
from ebbtide.model.holdings import Holdings, counts_of
from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.item import Find, Item, Shop
from ebbtide.model.note import Attachment, Filed, Note, Showing
from ebbtide.model.power import Condition, Power
from ebbtide.model.purse import Purse, added
from ebbtide.model.recalling import recalled
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.value import Value

GameKey = Literal["tidal", "dwindle"]
GAME_KEYS: tuple[GameKey, ...] = get_args(GameKey)

Combatant = Character | Foe
Entity = Character | Enemy | Encounter | Contact | Power | Condition | Note | Attachment | Item | Shop | Clock
# The field of State that holds each kind of thing.
COLLECTIONS: dict[type[Entity], str] = {
    Character: "characters",
    Enemy: "enemies",
    Encounter: "encounters",
    Contact: "contacts",
    Power: "powers",
    Condition: "conditions",
    Note: "notes",
    Attachment: "attachments",
    Item: "items",
    Shop: "shops",
    Clock: "clocks",
}
_rules = recalled(ruleset_with)


class Party(Value, frozen=True):
    """What belongs to the campaign as a whole. `house_rules` maps a dotted path in the rule tables to its value.

    `paused` is by the fight's id, and `played` has the game session in which each encounter was last fought. A new
    campaign is `preparing` for its first game session until something is played.

    The stash is the currencies of `stash`, and `items`. The `spoils` of fights, and what the defeated `dropped`, wait
    to be awarded as loot. `shop` is the id of the one that is open, or 0, and it may be shown on the player screen.
    """

    name: str = "New campaign"
    games: tuple[GameKey, ...] = GAME_KEYS
    tier: int = 1
    team_xp: int = 0
    session: int = 1
    scene: int = 1
    looted: bool = False
    stash: Purse = {}
    day_plan: tuple[DayStep, ...] = ()
    house_rules: dict[str, Any] = {}
    aftermath: Aftermath | None = None
    paused: dict[int, Paused] = {}
    played: dict[int, int] = {}
    preparing: bool = False
    showing: Showing | None = None
    items: Holdings = ()
    spoils: tuple[Find, ...] = ()
    dropped: Holdings = ()
    shop: int = 0
    shop_shown: bool = False

    @property
    def goods(self) -> Purse:
        """All that is in the stash, counted by name."""
        return added(self.stash, counts_of(self.items))

    @property
    def session_played(self) -> int:
        """The game session that the log counts a move in: 0 is the prep before the first."""
        return 0 if self.preparing else self.session

    plot_points: int = 0
    scene_name: str = ""
    # `day_plan` is the plan in use. The others wait under their names.
    day_name: str = "The day"
    other_days: dict[str, tuple[DayStep, ...]] = {}


class State(Value, frozen=True):
    """One counter numbers everything. Undo leaves `last_id` alone, so that an id is never used twice."""

    party: Party = field(default_factory=Party)
    characters: dict[int, Character] = {}
    enemies: dict[int, Enemy] = {}
    encounters: dict[int, Encounter] = {}
    contacts: dict[int, Contact] = {}
    fight: Fight | None = None
    last_id: int = 0
    powers: dict[int, Power] = {}
    # Without those of the rule tables: `library_of` has them all.
    conditions: dict[int, Condition] = {}
    notes: dict[int, Note] = {}
    attachments: dict[int, Attachment] = {}
    items: dict[int, Item] = {}
    shops: dict[int, Shop] = {}
    clocks: dict[int, Clock] = {}

    @property
    def rules(self) -> Ruleset:
        return _rules(self.party.house_rules)

    def plays(self, game: GameKey) -> bool:
        return game in self.party.games

    @property
    def roster(self) -> list[Character]:
        """Every character, oldest first."""
        return [self.characters[key] for key in sorted(self.characters)]

    @property
    def present(self) -> list[Character]:
        return [character for character in self.roster if character.attendance == "present"]

    @property
    def in_play(self) -> list[Character]:
        """The characters in the fight, oldest first; without a fight, those present."""
        if self.fight is None:
            return self.present
        return [self.characters[who] for who in sorted(self.fight.fighters) if who in self.characters]

    @property
    def foes(self) -> list[Foe]:
        """The foes and allied NPCs that are still in the fight, standing or not, oldest first."""
        fight = self.fight
        return [fight.foes[who] for who in sorted(fight.fighters) if who in fight.foes] if fight else []

    @property
    def combatants(self) -> list[Combatant]:
        """Every character, then the foes."""
        return [*self.roster, *self.foes]

    @property
    def capacity(self) -> int:
        """The sum of the maxima of everyone in play, which drain is measured against."""
        return sum(sum(self.maxima_of(character).values()) for character in self.in_play)

    def maxima_of(self, character: Character) -> dict[str, int]:
        """Return the most of each thing that a fight drains: their pools, or with none, their Class and Armor ranks."""
        pools: dict[str, int] = {pool: character.tidal.pools[pool].most for pool in pools_of(self.party.games)}
        return pools or {rank: character.full_rank(rank, self.party.tier) for rank in RESOURCES[:2]}

    @property
    def shown(self) -> Filed | None:
        """The note or picture that the GM has put on the player screen."""
        party, showing = self.party, self.party.showing
        if showing is None or (showing.session, showing.scene) != (party.session, party.scene):
            return None
        return self.notes.get(showing.key) or self.attachments.get(showing.key)

    def entity(self, key: int) -> Entity | None:
        """The entity with this id, whatever its kind."""
        return next((one for name in COLLECTIONS.values() if (one := getattr(self, name).get(key))), None)

    def find(self, who: int) -> Combatant | None:
        return self.characters.get(who) or (self.fight.foes.get(who) if self.fight else None)

    def with_combatants(self, combatants: Iterable[Combatant]) -> "State":
        """Return the state with these in place of those with their ids. What they leave alone is the same object."""
        state, given = self, list(combatants)
        if characters := {one.id: one for one in given if isinstance(one, Character)}:
            state = replace(state, characters=state.characters | characters)
        if state.fight and (foes := {one.id: one for one in given if isinstance(one, Foe)}):
            state = replace(state, fight=replace(state.fight, foes=state.fight.foes | foes))
        return state


def on_party_side(combatant: Combatant) -> bool:
    return isinstance(combatant, Character) or combatant.ally
