"""One of the forecast's fights as move lines, with every face and every choice given."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.forecast.plan.lineup import Arrival
from ebbtide.forecast.results import Outcome, Replay
from ebbtide.forecast.tactics import BLOCK, TRIGGER
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Scaling
from ebbtide.model.names import plain
from ebbtide.moves.ask import Ask, numbered
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Option
from ebbtide.moves.words import as_typed, quoted
from ebbtide.rules.common.initiative import enlist, muster
from ebbtide.rules.powers.aiming import ONTO
from ebbtide.rules.registry import registry_of


class Script:
    """It is told of a fight as that is played. Foes are mustered as the moves do it, only to learn their names."""

    def __init__(self, plan: Plan, scaling: Scaling) -> None:
        self._plan, self._level = plan, scaling.level
        self._table = MoveContext(plan.state, (), Ask())
        self._vocabulary = registry_of(plan.state).grammar.vocabulary
        self._ids = {who: fighter.now.id for who, fighter in enumerate(plan.fighters) if fighter.now}
        if not plan.lineup.fight:
            self._table.set_fight(Fight(0, plan.lineup.encounter))
        self._lines: list[str] = []
        self._words: list[str] = []
        self._faces: list[int] = []
        self._offers: list[tuple[str, int, int | None]] = []
        self._aims: list[str] = []
        self._named = 0

    def line(self, who: int | None, move: str, pick: str) -> None:
        self._close()
        if who is None:
            self._words = [move, self._typed(self._plan.lineup.encounter.name), f"level {self._level}"]
        elif move == "next":
            self._words = [move]
        else:
            self._words = [self._name(who), move, *([pick if move != "cast" else self._typed(pick)] if pick else [])]

    def words(self, text: str) -> None:
        self._words.append(text)

    def name(self, who: int, lead: str) -> None:
        lead = "and" if self._named and (not lead or lead in self._words[2:]) else lead
        self._words += [*([lead] if lead else []), self._name(who)]
        self._named += 1

    def faces(self, faces: Sequence[int]) -> None:
        self._faces += faces

    def offer(self, word: str, who: int, answer: int | None) -> None:
        self._offers.append((word, who, answer))

    def onto(self, whom: Sequence[int]) -> None:
        self._aims.append(" and ".join(quoted(self._table[self._ids[who]].name) for who in whom) or "nobody")

    def arrive(self, squads: Sequence[tuple[Arrival, int]]) -> None:
        members = [who for arrival, count in squads for who in arrival.members[:count]]
        self._muster([arrival.squad.numbering(count) for arrival, count in squads], members)

    def summon(self, members: Sequence[int]) -> None:
        fighter = self._plan.fighters[members[0]]
        self._muster([Squad(fighter.sheet.id, len(members), ally=fighter.friendly)], members)

    def replay(self, fights: Fights, at: int) -> Replay:
        self._close()
        characters, left = self._plan.lineup.characters, fights.resources()
        outcome: Outcome = "stalemate" if not fights.over[at] else "win" if fights.won[at] else "defeat"
        return Replay(
            tuple(self._lines),
            outcome,
            int(fights.rounds[at]),
            {one.name: int(left.hp[who, at]) for who, one in enumerate(characters)},
            {
                one.name: dict(zip(POOLS, left.pools[:, who, at].tolist(), strict=True))
                for who, one in enumerate(characters)
            },
            {
                self._table[key].name: int(fights.rows(fights.hp)[who, at])
                for who, key in self._ids.items()
                if who >= len(characters)
            },
        )

    def _muster(self, squads: list[Squad], members: Sequence[int]) -> None:
        for who in members:
            enemy = self._plan.fighters[who].sheet
            assert isinstance(enemy, Enemy)
            enlist(self._table, replace(enemy, powers=()))
        keys = dict.fromkeys(key for entrant in muster(self._table, squads) for key in entrant.members)
        self._ids.update(zip(members, keys, strict=True))

    def _name(self, who: int) -> str:
        name = self._table[self._ids[who]].name
        others = (self._table[key].name for other, key in self._ids.items() if other != who)
        # Bare, it could run on into the words that follow it.
        return (
            quoted(name) if any(plain(other).startswith(f"{plain(name)} ") for other in others) else self._typed(name)
        )

    def _typed(self, name: str) -> str:
        return as_typed(Option(0, name), self._vocabulary) if name[:1].isalpha() else quoted(name)

    def _close(self) -> None:
        if self._words:
            aims = [
                f"{numbered(ONTO.keyword, time) if len(self._aims) > 1 else ONTO.keyword} {names}"
                for time, names in enumerate(self._aims, 1)
            ]
            faces = ["rolled", *map(str, self._faces)] if self._faces else []
            self._lines.append(" ".join([*self._words, *self._taken(), *aims, *faces]))
        self._words, self._faces, self._offers, self._aims, self._named = [], [], [], [], 0

    def _taken(self) -> list[str]:
        """An offer is numbered only where it came up more than once. A trigger's may be an enemy's, so has no name."""
        offers = [(word, -1 if word == TRIGGER else who, answer) for word, who, answer in self._offers]
        came_up, times, words = Counter(offer[:2] for offer in offers), Counter[tuple[str, int]](), []
        for word, who, answer in offers:
            times[word, who] += answer is not None
            if answer:
                words.append(numbered(word, times[word, who]) if came_up[word, who] > 1 else word)
                words += [] if word == TRIGGER else [self._name(who), *[str(answer)] * (word == BLOCK)]
        return words
