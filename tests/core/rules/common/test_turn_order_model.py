"""Random fights against a plain list with a pointer and countdowns, the way a GM would keep it on paper."""

from dataclasses import dataclass, field

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from ebbtide.model.changes import applied, changes_between
from tests.party import party_state
from tests.playing import Playing

ANYONE = st.integers(0, 50)
# He is never felled or removed, so that there is always somebody to pass the turn to.
SURVIVOR = 5


@dataclass(eq=False)
class Row:
    who: int
    initiative: int
    owed_a_turn: bool = True
    started: bool = False


@dataclass
class Timer:
    bearer: int
    label: str
    moment: str
    anchor: object
    rounds_left: int = 0
    # How many more turns each of the bearer's rows has under it.
    turns_left: dict = field(default_factory=dict)


class TurnOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table = Playing(party_state())
        self.table.do("improvise rolled 18 14 14 9 5", "Ana attack Bo rolled 1")
        self.rows = [Row(who, initiative) for who, initiative in enumerate([18, 14, 14, 9, 5], 1)]
        self.current, self.round = self.rows[0], 1
        self.current.started = True
        self.fallen, self.left, self.timers, self.labels = set(), set(), [], 0

    def here(self):
        return [row for row in self.rows if row.who not in self.left]

    def pick(self, number):
        who = self.here()[number % len(self.here())].who
        return who, f'"{self.table.state.find(who).name}"'

    def first_row(self, who):
        return next(row for row in self.rows if row.who == who)

    def can_act(self, row):
        return row.who not in self.fallen | self.left

    def insert(self, row):
        self.rows.insert(next((i for i, o in enumerate(self.rows) if o.initiative < row.initiative), 999), row)

    def drop_timers(self, moment, anchor):
        self.timers = [t for t in self.timers if (t.moment, t.anchor) != (moment, anchor) and not self.is_spent(t)]

    def is_spent(self, timer):
        """Its rounds have gone by and so have its turns, or a row is starting one turn too many."""
        served = timer.rounds_left <= 0 and all(left <= 0 for left in timer.turns_left.values())
        one_too_many = timer.turns_left.get(self.current) == 0 and self.current.owed_a_turn
        return timer.moment == "rounds" and (served or one_too_many)

    def finish(self):
        self.current.owed_a_turn = False
        for timer in self.timers:
            if self.current in timer.turns_left:
                timer.turns_left[self.current] -= 1
        self.drop_timers("end", self.current.who)

    def advance(self):
        while True:
            if not any(row.owed_a_turn for row in self.rows):
                self.round += 1
                for row in self.rows:
                    row.owed_a_turn, row.started = True, False
            self.current = row = next(row for row in self.rows if row.owed_a_turn)
            if not row.started:
                row.started = True
                for timer in self.timers:
                    timer.rounds_left -= timer.anchor is row
                self.drop_timers("start", row.who)
            if self.can_act(row):
                return
            self.finish()

    @rule(times=st.integers(1, 4))
    def next(self, times):
        for _ in range(times):
            self.table.do("next")
            self.finish()
            self.advance()

    @rule()
    def next_and_undo(self):
        before = self.table.state
        self.table.do("next")
        changes = changes_between(before, self.table.state)
        self.table.state = applied(self.table.state, [change.flipped() for change in reversed(changes)])

    @rule(initiative=st.integers(1, 20), boss=st.booleans())
    def add(self, initiative, boss):
        self.table.do(f"add {'Fold Leviathan' if boss else 'Reef Crab'} initiative {initiative}")
        for _ in range(4 if boss else 1):
            self.insert(row := Row(self.table.state.foes[-1].id, initiative))
            row.owed_a_turn = self.rows.index(row) > self.rows.index(self.current)

    @rule(number=ANYONE)
    def fell_or_raise(self, number):
        who, name = self.pick(number)
        if who != SURVIVOR:
            self.table.do(f"{name} heal 1" if who in self.fallen else f"{name} damage 999")
            self.fallen ^= {who}

    @rule(number=ANYONE)
    def leave(self, number):
        who, name = self.pick(number)
        if who != SURVIVOR:
            self.table.do(f"{name} leave")
            self.left.add(who)

    @precondition(lambda self: self.left & self.table.state.characters.keys())
    @rule()
    def rejoin(self):
        who = min(self.left)
        self.table.do(f"{self.table.state.find(who).name} join")
        self.left.remove(who)

    @rule(number=ANYONE, beside=ANYONE, after=st.booleans())
    def drag(self, number, beside, after):
        (who, name), (other, other_name) = self.pick(number), self.pick(beside)
        if who != other:
            self.table.do(f"{name} {'after' if after else 'before'} {other_name}")
            self.move(self.first_row(who), self.first_row(other), after)

    def move(self, row, beside, after):
        self.rows.remove(row)
        self.rows.insert(self.rows.index(beside) + after, row)
        row.initiative = beside.initiative

    @rule(number=ANYONE, initiative=st.integers(1, 20))
    def set_initiative(self, number, initiative):
        who, name = self.pick(number)
        self.table.do(f"{name} initiative {initiative}")
        self.rows.remove(row := self.first_row(who))
        row.initiative = initiative
        self.insert(row)

    @precondition(lambda self: self.can_act(self.current))
    @rule(number=ANYONE)
    def delay(self, number):
        # A timer on their own turn, which must not go off when the same turn resumes.
        self.mark(number, self.here().index(self.current), "start", 0)
        later = [row for row in self.rows if row.owed_a_turn and row is not self.current and self.can_act(row)]
        line = f'"{self.table.state.find(self.current.who).name}" delay'
        if not later:
            self.table.refuses(line)
            return
        self.table.do(line)
        self.move(self.current, later[0], after=True)
        self.advance()

    @rule(number=ANYONE, anchor=ANYONE, moment=st.sampled_from(["start", "end", "rounds"]), rounds=st.integers(1, 2))
    def mark(self, number, anchor, moment, rounds):
        (who, name), (other, other_name) = self.pick(number), self.pick(anchor)
        self.labels += 1
        label = f"Mark{self.labels}"
        if moment == "rounds":
            self.table.do(f"{name} condition {label} for {rounds}")
            self.timers.append(
                Timer(who, label, moment, self.current, rounds, {row: rounds for row in self.rows if row.who == who})
            )
        else:
            self.table.do(f"{name} condition {label} until {moment} {other_name}")
            self.timers.append(Timer(who, label, moment, other))

    @invariant()
    def the_fight_matches_the_paper(self):
        state = self.table.state
        fight = state.fight
        assert [place.who for place in fight.lineup] == [row.who for row in self.here()]
        assert (fight.round, fight.order.index(fight.turn)) == (self.round, self.rows.index(self.current))
        marks = {(who, effect.name) for who in fight.fighters for effect in state.find(who).effects}
        assert marks == {(timer.bearer, timer.label) for timer in self.timers if timer.bearer not in self.left}


TestTurnOrder = TurnOrder.TestCase
TestTurnOrder.settings = settings(max_examples=40, stateful_step_count=40)
