"""The fights in the log: how each began and ended, and what the players took when they could."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.past_choices import choices_in
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.loading.tactics import BLOCK, ELEMENTAL, STANCE, TRIGGER, Habit, Habits, Price, Tactics, style_named
from ebbtide.model.changes import applied
from ebbtide.model.character import Character
from ebbtide.model.entry import Entry
from ebbtide.model.fight import Aftermath
from ebbtide.model.library import library_of
from ebbtide.model.state import State
from ebbtide.rules.common.running import AUTO

# So many of the latest fights are read, and with so many to go on, the window starts from what they teach.
REMEMBERED, ENOUGH = 20, 3
READ_BACK = (1_000, 4_000)
_ATTACKS = ("attack", "heavy")
_ACTIONS = (*_ATTACKS, "stance", "cast", "spell", "ability", "help")


class PastFight(Struct, frozen=True):
    """`before` is the campaign as it began, with only those who fought present. `habits` are from this fight alone."""

    aftermath: Aftermath
    session: int
    before: State
    habits: Habits


class Learned(Struct, frozen=True):
    fights: int = 0
    habits: Habits = {}


def read_back(recent: Callable[[int], list[Entry]]) -> list[Entry]:
    """Enough of the log to hold the latest fights, newest first. `recent` gives so many of the last moves."""
    for most in READ_BACK:
        entries = recent(most)
        if len(entries) < most or len({entry.fight for entry in entries}) > REMEMBERED + 1:
            break
    return entries


def past_fights(state: State, newest_first: Sequence[Entry], watch: Watch = unwatched) -> list[PastFight]:
    """Those that both start and end within these entries, oldest first. The entries must lead up to the state."""
    moves: dict[int, list[tuple[State, Entry]]] = defaultdict(list)
    endings: dict[int, tuple[Aftermath, int]] = {}
    found = []
    for done, entry in enumerate(newest_first):
        watch(done / len(newest_first))
        try:
            after, state = state, applied(state, [change.flipped() for change in reversed(entry.changes)])
        except ValueError:
            break
        aftermath = after.party.aftermath
        if aftermath and aftermath != state.party.aftermath and state.fight and state.fight.id == aftermath.fight:
            endings[aftermath.fight] = aftermath, entry.session
        if state.fight and not entry.reversed:
            moves[state.fight.id].append((state, entry))
        is_new = state.fight is None and after.fight is not None and after.fight.id not in state.party.paused
        if is_new and after.fight and after.fight.id in endings:
            away = (replace(one, attendance="absent") for one in state.present if one.id not in after.fight.fighters)
            before = state.with_combatants(away)
            habits = _Chances(after).counted([(after, entry), *reversed(moves.pop(after.fight.id))])
            found.append(PastFight(*endings[after.fight.id], before, habits))
            if len(found) == REMEMBERED:
                break
    return found[::-1]


def learned_from(fights: Iterable[PastFight]) -> Learned:
    taken, chances, count = Counter[tuple[int, str]](), Counter[tuple[int, str]](), 0
    for fight in fights:
        count += bool(fight.habits)
        for key, habit in fight.habits.items():
            taken[key] += habit.taken
            chances[key] += habit.chances
    return Learned(count, {key: Habit(taken[key], chances[key]) for key in chances})


class _Chances:
    """Counts the moments at which the forecast would weigh each spend, and at which it could be afforded.

    A spend that was made counts whenever that was, and then the next moment for it is not held against them.
    """

    def __init__(self, state: State) -> None:
        assert state.fight
        self._tactics = tactics = Tactics(state.rules, style_named(state.rules, "typical"), state.fight.encounter.raid)
        offers = (tactics.surge, tactics.critical, tactics.shrug, tactics.steadfast)
        self._offers = {BLOCK, TRIGGER, *(price.word for price in offers if price)}
        self._deeds = {price.word for price in tactics.deeds}
        self._taken, self._chances = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        self._lately: set[tuple[int, str]] = set()
        # The round and the place of the latest turn that the policy played, which shows nobody's habits.
        self._run_for_them = 0, 0

    def counted(self, moves: Iterable[tuple[State, Entry]]) -> Habits:
        for state, entry in moves:
            if entry.call and state.fight:
                self._read(state, entry)
        return {key: Habit(self._taken[key], chances) for key, chances in self._chances.items()}

    def _read(self, state: State, entry: Entry) -> None:
        assert entry.call and state.fight
        args, fight, tactics = entry.call.args, state.fight, self._tactics
        for decision in entry.call.decisions:
            is_stance = (entry.move, decision.word) == (STANCE, tactics.stance.word)
            if decision.who in state.characters and (decision.word in self._offers or is_stance):
                self._count(decision.who, decision.word, bool(decision.answer))
        if entry.move == AUTO:
            self._run_for_them = fight.round, fight.turn
        who = args.get("who")
        if isinstance(who, int) and (actor := state.characters.get(who)):
            for word in self._deeds & {entry.move, *(name for name, value in args.items() if value is True)}:
                self._count(who, word, True)
                self._lately.add((who, word))
            if entry.move in _ACTIONS:
                self._weigh_action(state, actor, entry)
        up = state.characters.get(fight.current.who) if fight.current else None
        if entry.move == "next" and up and fight.has_acted and self._run_for_them != (fight.round, fight.turn):
            for price in tactics.helping if up.hp and any(foe.hp and not foe.ally for foe in state.foes) else ():
                self._passed_over(state, up, price)
            self._lately = {(other, word) for other, word in self._lately if other != up.id}

    def _weigh_action(self, state: State, actor: Character, entry: Entry) -> None:
        assert entry.call
        tactics, prices = self._tactics, list[Price]()
        power = library_of(state).power(str(entry.call.args.get("power"))) if entry.move == "cast" else None
        roll = power.roll.kind if power and power.roll else "attack" if entry.move in _ATTACKS else entry.move
        if not power or power.when == "action":
            prices += tactics.mending
        prices += {"attack": tactics.readying, "spell": tactics.boosting}.get(roll, [])
        for price in prices:
            self._passed_over(state, actor, price)
        if entry.move in (*_ATTACKS, STANCE) or (power and power.when == "action"):
            for word, taken in choices_in(state, actor.id, power.name if power else "", _targets(entry)):
                self._count(actor.id, word, taken)
        if entry.move in (*_ATTACKS, STANCE):
            self._count(actor.id, STANCE, entry.move == STANCE)
        if entry.move in _ATTACKS and _can_afford(actor, tactics.elemental):
            charged = any(decision.word == ELEMENTAL and decision.answer for decision in entry.call.decisions)
            self._count(actor.id, ELEMENTAL, charged)

    def _passed_over(self, state: State, actor: Character, price: Price) -> None:
        bearers = [*[actor] * price.is_for_oneself, *list(_next_allies(state, actor))[: price.allies]]
        is_open = len(bearers) == price.is_for_oneself + price.allies and all(_lacks(one, price) for one in bearers)
        if is_open and _can_afford(actor, price) and (actor.id, price.word) not in self._lately:
            self._count(actor.id, price.word, False)

    def _count(self, who: int, word: str, taken: bool) -> None:
        self._chances[who, word] += 1
        self._taken[who, word] += taken


def _targets(entry: Entry) -> list[int]:
    args = entry.call.args if entry.call else {}
    return [args["target"]] if "target" in args else list(args.get("targets") or ())


def _can_afford(character: Character, price: Price) -> bool:
    return character.tidal.pools[price.spend.pool].now >= price.cost


def _lacks(character: Character, price: Price) -> bool:
    if price.effect == "heal":
        return character.hp < character.max_hp
    if price.effect in ("armor", "damage", "strike"):
        return all(effect.key != price.word for effect in character.effects)
    return all(effect.kind != price.effect or effect.amount < price.amount for effect in character.effects)


def _next_allies(state: State, character: Character) -> Iterator[Character]:
    order = state.fight.fighters if state.fight else []
    place = order.index(character.id) if character.id in order else 0
    later = (state.characters.get(who) for who in (*order[place:], *order[:place]) if who != character.id)
    return (one for one in later if one and one.hp)
