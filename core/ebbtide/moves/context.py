"""The table while a move is played: the state so far, the log lines so far, and someone to ask."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

from msgspec.structs import replace

from ebbtide.engine.scene import Scene
from ebbtide.model.character import Character
from ebbtide.model.entry import LogLine
from ebbtide.model.event import Actor, Event
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.numbering import kind_and_number
from ebbtide.model.state import COLLECTIONS, Combatant, Entity, Party, State
from ebbtide.model.value import Path, write
from ebbtide.moves.ask import Ask
from ebbtide.narration.narrator import narrate
from ebbtide.refusal import Refusal

if TYPE_CHECKING:
    from ebbtide.moves.game import Game


class _Host(Protocol):
    scene: Scene


class MoveContext:
    """A scratch copy: the state it began with is never touched, so a move that stops part-way leaves no trace.

    Values go stale as the move goes on. Hold ids, and look the values up again. A `with` block frees its scene.
    """

    def __init__(self, state: State, games: Sequence["Game"], ask: Ask) -> None:
        self.began = self.state = state
        self.rules = state.rules
        self.games = games
        self.ask = ask
        self.title = ""
        # The engine's events, among the lines that the move wrote itself.
        self.told: list[Event | LogLine] = []
        # The engine's host, once the move has needed it.
        self.host: _Host | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.host:
            self.host.scene.dismantle()

    @property
    def lines(self) -> list[LogLine]:
        """All that has happened, worded for the GM."""
        return narrate(self.told)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(one for one in self.told if isinstance(one, Event))

    @property
    def party(self) -> Party:
        return self.state.party

    @property
    def fight(self) -> Fight:
        if self.state.fight is None:
            raise Refusal("No fight is running. Start one first.")
        return self.state.fight

    @property
    def label(self) -> str:
        """What Undo calls the move: its title, or else its first log line."""
        if self.title or not (lines := self.lines):
            return self.title
        first = lines[0]
        alike = sum(line.text == first.text for line in lines[1:])
        return f"{first.who} {first.text}".strip().rstrip(".") + f", and {alike} more" * bool(alike)

    def __getitem__(self, who: int) -> Combatant:
        combatant = self.state.find(who)
        if combatant is None:
            raise Refusal("That combatant is no longer here.")
        return combatant

    def character(self, who: int) -> Character:
        combatant = self[who]
        if not isinstance(combatant, Character):
            raise Refusal(f"Only a character can do that, and {combatant.name} is not one.")
        return combatant

    def say(self, who: int, text: str, detail: str = "") -> None:
        """Add a log line that only the GM reads, about the combatant `who`, or about nobody with 0."""
        self.told.append(LogLine(self[who].name if who else "", text, detail))

    def announce(self, who: int, text: str, detail: str = "") -> None:
        """As `say`, for the players too. It must name no foe but `who`, and no number of a foe's."""
        self.tell(Event("announced", self.actor(who), what=text, outcome=detail))

    def actor(self, who: int) -> Actor | None:
        """Return a combatant as an event has them, or None for 0."""
        if not who:
            return None
        if isinstance(one := self[who], Character):
            return Actor(who, one.name, "character")
        kind, _ = kind_and_number(self.fight, one)
        return Actor(who, one.name, "ally" if one.ally else "enemy", one.hidden, kind)

    def tell(self, event: Event) -> None:
        self.told.append(event)

    def settle(self) -> None:
        """Play whatever the move has set off so far."""
        for game in self.games:
            game.settle(self)

    def new_id(self) -> int:
        self.state = replace(self.state, last_id=self.state.last_id + 1)
        return self.state.last_id

    def put(self, *entities: Entity | Foe) -> None:
        by_kind: dict[Any, dict[int, Any]] = {}
        for entity in entities:
            by_kind.setdefault(type(entity), {})[entity.id] = entity
        for kind, stored in by_kind.items():
            if kind is Foe:
                self.edit_fight(foes=self.fight.foes | stored)
            else:
                self.state = replace(self.state, **{COLLECTIONS[kind]: getattr(self.state, COLLECTIONS[kind]) | stored})

    def remove(self, entity: Entity) -> None:
        collection = COLLECTIONS[type(entity)]
        kept = {key: other for key, other in getattr(self.state, collection).items() if key != entity.id}
        self.state = replace(self.state, **{collection: kept})

    def edit(self, who: int, **fields: Any) -> None:
        self.put(replace(self[who], **fields))

    def write(self, who: int, path: Path, value: Any) -> None:
        self.put(write(self[who], path, value))

    def edit_party(self, **fields: Any) -> None:
        self.state = replace(self.state, party=replace(self.party, **fields))

    def edit_fight(self, **fields: Any) -> None:
        self.set_fight(replace(self.fight, **fields))

    def set_fight(self, fight: Fight | None) -> None:
        self.state = replace(self.state, fight=fight)
