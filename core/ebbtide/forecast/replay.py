"""One of the forecast's fights as move lines, with every face and every choice given."""

from collections import Counter

from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.targets import is_chosen
from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.results import Outcome, Replay
from ebbtide.forecast.runner import Runner
from ebbtide.forecast.scenario import Scenario
from ebbtide.loading.foe_names import FoeNames
from ebbtide.loading.powers import use_of
from ebbtide.loading.tactics import BLOCK, ELEMENTAL
from ebbtide.model.character import POOLS, Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import plain
from ebbtide.model.numbering import Unseen, traded_names
from ebbtide.moves.ask import numbered
from ebbtide.moves.questions import Option
from ebbtide.moves.words import as_typed, quoted
from ebbtide.policy.outside import Script
from ebbtide.rules.common.aiming import ONTO
from ebbtide.rules.registry import registry_of


class Scribe(Script):
    """Plays any fight of a run again, and writes it down. `seed` is the run's `dice_seed`."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._vocabulary = scenario, registry_of(scenario.state).grammar.vocabulary
        self._foes = FoeNames(scenario.state)
        self._lines: list[str] = []
        self._seen: set[int] = set()
        self._words: list[str] = []
        self._faces: list[int] = []
        self._offers: list[tuple[str, Fighter, int | None]] = []
        self._aims: list[str] = []
        self._skill: list[str] = []
        self._runner = Runner(scenario, seed, self)
        self._runner.policy.dice.faces = self._faces

    def replay(self, number: int) -> Replay:
        self._foes, self._lines = FoeNames(self._scenario.state), []
        # Those who have left count too, or they would seem to come into sight and trade their numbers.
        fight = self._scenario.state.fight
        self._seen = {foe.id for foe in fight.foes.values() if not foe.hidden} if fight else set()
        self._runner.play(number, 1)
        self._close()
        scene = self._runner.policy.scene
        outcome: Outcome = "win" if scene.is_won() else "stalemate" if scene.characters_standing else "defeat"
        return Replay(
            tuple(self._lines),
            outcome,
            scene.round,
            {who.sheet.name: who.hp for who in scene.characters},
            {
                who.sheet.name: dict(zip(POOLS, (pool.now for pool in who.pools), strict=False))
                for who in scene.characters
            },
            {self._name(who): who.hp for who in scene.foes},
        )

    def move(self, word: str, who: Fighter, targets: list[Fighter], casting: Casting | None, pick: int) -> None:
        self._close()
        if word == "start":
            level = self._scenario.scaling.level
            self._words = [word, self._typed(self._scenario.encounter.name), *([f"level {level}"] if level else [])]
        elif word == "next":
            self._words = [word]
        elif casting:
            self._words = [self._named(who), *self._casting(word, casting, targets, pick)]
        else:
            using = "with" if enemies_roll(self._scenario.state) else "using"
            self._words = [
                self._named(who),
                word,
                *map(self._named, targets),
                *([f"{using} #{pick + 1}"] if pick else []),
            ]

    def offer(self, word: str, who: Fighter, answer: int | None) -> None:
        # What an enemy is offered is put to the GM, under no name.
        self._offers.append((word, who if who.is_character else self._runner.policy.scene.nobody, answer))

    def onto(self, targets: list[Fighter]) -> None:
        self._aims.append(" and ".join(quoted(self._name(who)) for who in targets) or "nobody")

    def skill(self, who: Fighter) -> None:
        character = who.sheet.source
        assert isinstance(character, Character)
        skills = character.dwindle.skills
        best = max(skills, key=skills.__getitem__, default=self._scenario.state.rules.dwindle.attack_skill)
        self._skill = ["skill", quoted(best)]

    def welcome(self, foes: list[Fighter]) -> None:
        enemy = foes[0].sheet.source
        assert isinstance(enemy, Enemy)
        self._foes.add(enemy, [foe.id for foe in foes])

    def _casting(self, word: str, casting: Casting, targets: list[Fighter], pick: int) -> list[str]:
        use, named = use_of(casting.power), " and ".join(map(self._named, targets))
        if use.sort == "spend":
            against = self._runner.policy.scene.find(casting.against)
            allies = [] if targets == [casting.owner] else [named]
            return [word, *allies, *(["on", self._named(against)] if against.id else [])]
        at_zone = ["on", quoted(casting.zone.name)] if casting.zone.id else []
        on = ["on", named] if is_chosen(casting) else at_zone
        if use.sort == "drain":
            return [word, f"#{pick + 1}", *on]
        if use.sort == "ability":
            return ["ability", f"#{use.index + 1}", *on]
        return [word, self._typed(use.power.name), *on, *([f"plus {use.boosts}"] if use.boosts else [])]

    def _name(self, who: Fighter) -> str:
        return self._foes.names.get(who.id, who.sheet.name)

    def _named(self, who: Fighter) -> str:
        name = self._name(who)
        others = (*self._foes.names.values(), *(one.name for one in self._scenario.state.characters.values()))
        # Bare, it could run on into the words that follow it.
        return (
            quoted(name) if any(plain(other).startswith(f"{plain(name)} ") for other in others) else self._typed(name)
        )

    def _typed(self, name: str) -> str:
        return as_typed(Option(0, name), self._vocabulary) if name[:1].isalpha() else quoted(name)

    def _close(self) -> None:
        """End the line that is being written."""
        if self._words:
            aims = [
                f"{numbered(ONTO.keyword, time) if len(self._aims) > 1 else ONTO.keyword} {names}"
                for time, names in enumerate(self._aims, 1)
            ]
            faces = ["rolled", *map(str, self._faces)] if self._faces else []
            self._lines.append(" ".join([*self._words, *self._skill, *self._taken(), *aims, *faces]))
            self._trade_numbers()
        self._words, self._offers, self._aims, self._skill = [], [], [], []
        self._faces.clear()

    def _trade_numbers(self) -> None:
        """Rename those who came into sight in this line, as the move does."""
        scene = self._runner.policy.scene
        # One who left while hidden still holds a number.
        foes = [*scene.foes, *(who for who in scene.by_id.values() if not who.in_play and who.id in self._foes.kinds)]
        unseen = (who for who in foes if who.is_hidden or who.id not in self._seen)
        self._foes.names |= traded_names(
            Unseen(who.id, self._name(who), self._foes.kinds[who.id].name, who.is_hidden) for who in unseen
        )
        self._seen = {who.id for who in foes if not who.is_hidden}

    def _taken(self) -> list[str]:
        """Return the offers that were taken. One is numbered only where it came up more than once."""
        came_up, times, words = Counter(offer[:2] for offer in self._offers), Counter[tuple[str, Fighter]](), []
        for word, who, answer in self._offers:
            times[word, who] += answer is not None
            if answer:
                words.append(numbered(word, times[word, who]) if came_up[word, who] > 1 else word)
                # A trigger may be an enemy's, and so its offer is nobody's.
                words += [self._named(who)] if who.id and word != ELEMENTAL else []
                words += [str(answer)] if word == BLOCK else []
        return words
