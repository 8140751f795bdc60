"""A table of players with known habits, who play through the real moves. It shares no code with the forecast."""

from random import Random
from statistics import fmean

from ebbtide.forecast.past_fights import learned_from, past_fights
from ebbtide.forecast.results import share
from ebbtide.forecast.run import forecast_encounter
from ebbtide.loading.standing import is_won
from ebbtide.model.changes import changes_between
from ebbtide.model.encounter import Squad
from ebbtide.model.entry import Entry
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import call
from ebbtide.moves.recording import recorded
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from tests.core.forecast.cases import enemy, party, prepare

SPENDS = ("second wind", "shield", "aim", "infusion", "precision", "assist")
OFFERS = ("shrug", "block", "surge", "critical")
TAUGHT_BY = 10


class SimulatedTable:
    """Each player takes each thing nearly never or nearly always. A table as a whole leans to one or the other."""

    def __init__(self, seed, names=("Ana", "Cy", "Di", "Ed")):
        self.dice, table = Random(seed), party(*names)
        leaning = 0.8 if seed % 2 else 0.2
        self.habits = {
            (one.id, word): self.dice.choice((0.8, 1) if self.dice.random() < leaning else (0, 0.1))
            for one in table.state.present
            for word in SPENDS + OFFERS
        }
        crab, swarm, stalker = (table[name].id for name in ("Reef Crab", "Needlefish Swarm", "Brine Stalker"))
        eel = enemy(table, "Eel", "2d4+1", hp=14, evasion=14, accuracy=5)
        warden = enemy(table, "Warden", "1d8+3", role="elite", hp=30, armor=3, evasion=12, accuracy=5)
        seen = [(Squad(crab, 4),), (Squad(stalker), Squad(swarm))]
        unseen = [(Squad(eel, 3),), (Squad(warden), Squad(crab)), (Squad(swarm, 2), Squad(eel))]
        self.seen = [prepare(table, *squads, name=f"Seen {number}") for number, squads in enumerate(seen)]
        self.unseen = [prepare(table, *squads, name=f"Unseen {number}") for number, squads in enumerate(unseen)]
        self.state, self.log = table.state, []
        self.do("long rest", heal=True)

    def do(self, move, **args):
        faces, called = Faces(generator=self.dice), call(move, **args)
        ask = Ask(answerer=lambda question: self.answer(question) if question.word in OFFERS else faces(question))
        after = registry.play(self.state, called, ask).state
        if self.log is not None:
            said = recorded(self.state, registry.registry_of(self.state)[move], called, ask)
            self.log.append(Entry(0, 0, move, "", 1, 0, "", (), (), changes_between(self.state, after), call=said))
        self.state = after

    def answer(self, question):
        takes = self.dice.random() < self.habits[question.who, question.word]
        return takes * question.options[-1].value if question.word == "block" else takes

    def maybe(self, who, word, **args):
        if self.dice.random() < self.habits[who, word]:
            try:
                self.do(word, who=who, **args)
            except Refusal:
                return

    def fight(self, encounter):
        """Returns its drain, and leaves the party rested."""
        self.do("start", encounter=encounter)
        while not self.is_over():
            who = self.state.fight.current.who
            if who in self.state.characters:
                self.take_turn(who)
            else:
                self.do("attack", who=who, target=self.dice.choice([one.id for one in self.state.in_play if one.hp]))
            if not self.is_over():
                self.do("next")
        drain = share(self.state.fight.drained, self.state.capacity)
        self.do("end")
        self.do("long rest", heal=True)
        return drain

    def is_over(self):
        return is_won(self.state) or not any(one.hp for one in self.state.in_play)

    def take_turn(self, who):
        for word in SPENDS[:-1]:
            self.maybe(who, word)
        self.do("attack", who=who, target=min((foe for foe in self.state.foes if foe.hp), key=lambda foe: foe.hp).id)
        order = [key for key in self.state.fight.fighters if key in self.state.characters and self.state.find(key).hp]
        if len(order) > 1 and not self.is_over():
            self.maybe(who, "assist", allies=(order[(order.index(who) + 1) % len(order)],))

    def learned(self):
        return learned_from(past_fights(self.state, self.log[::-1]))


def measured(seeds, real_fights, forecast_fights, encounters=3):
    """After ten fights at each table: both styles' mean error on unseen encounters, and how often the interval held."""
    errors, held = {"typical": [], "table": []}, []
    for seed in seeds:
        table = SimulatedTable(seed)
        for number in range(TAUGHT_BY):
            table.fight(table.seen[number % len(table.seen)])
        habits, state, table.log = table.learned().habits, table.state, None
        for encounter in table.unseen[:encounters]:
            drains = [table.fight(encounter) for _ in range(real_fights)]
            for style, learned in (("typical", None), ("table", habits)):
                forecast = forecast_encounter(state, encounter, fights=forecast_fights, seed=seed, habits=learned)
                errors[style].append(abs(forecast.mean_drain - fmean(drains)))
            held += [forecast.drain_at(0.1) <= drain <= forecast.drain_at(0.9) for drain in drains]
    return {"typical_error": fmean(errors["typical"]), "table_error": fmean(errors["table"]), "held": fmean(held)}
