"""The slow reference: whole fights through the real moves, with the spending style answering every question.

It shares no code with the NumPy engine, and knows no rule: it only chooses moves, and reads the state that they leave.
"""

from fractions import Fraction

from ebbtide.dice.distribution import mean
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import POOLS, Character
from ebbtide.model.in_force import loses_turn
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import call
from ebbtide.moves.questions import Roll
from ebbtide.rules import registry
from ebbtide.rules.common.effects import effects_of
from ebbtide.rules.common.fights import is_won
from ebbtide.rules.tidal.attacks import arms
from ebbtide.rules.tidal.defences import armor_of


class Reference:
    def __init__(self, state, style, dice, level=None):
        self.state, self.dice, self.level = state, dice, level
        self.rules = state.rules
        self.style = self.rules.forecast.styles[style]
        self.spends = self.rules.tidal.spends

    def do(self, move, **args):
        ask = Ask(answerer=self.answer)
        registered = registry.registry_of(self.state)
        # An offer comes in the middle of a move, so the policy reads the table and not the state before it.
        self.table = registry.MoveContext(self.state, registered.games, ask)
        registry.run(self.table, registered[move], call(move, **args))
        self.state = self.table.state

    def answer(self, question):
        if isinstance(question, Roll):
            return question.dice.roll(self.dice)
        state = self.table.state
        if question.word in ("surge", "critical"):
            return self.style.reactions and self.affords(state.find(question.who), question.word)
        if question.word in ("shrug", "block"):
            target = state.find(question.who)
            worth_it = question.about >= (self.style.shrug_from or target.hp)
            if question.word == "shrug":
                return worth_it and self.affords(target, "shrug")
            return question.options[-1].value if worth_it else 0
        return self.level if question.word == "level" and self.level else question.unasked()

    def affords(self, character, key):
        spend = self.spends[key]
        points = character.tidal.pools[spend.pool]
        left = points.now - spend.cost
        return not spend.cost or (
            left >= self.style.floor_points and left * 100 >= points.most * self.style.floor_percent
        )

    def buy(self, who, key, **args):
        if self.affords(self.state.find(who), key) and (
            self.state.fight.encounter.raid or not self.spends[key].raid_only
        ):
            self.do(key, who=who, **args)

    def fight_on(self):
        """Play the running fight to its end, and return how it went."""
        last_round = self.state.fight.round + self.rules.forecast.round_cap - 1
        while not (ending := self.ending()):
            self.take_turn()
            if ending := self.ending():
                break
            before = self.state
            self.do("next")
            if self.state.fight.round > last_round:
                self.state = before
                return "stalemate"
        return ending

    def ending(self):
        return "defeat" if not self.standing() else "win" if is_won(self.state) else ""

    def standing(self):
        return [character for character in self.state.in_play if character.hp]

    def target(self):
        return min((foe for foe in self.state.foes if foe.hp and not foe.ally), key=lambda foe: foe.hp, default=None)

    def role(self, foe):
        return self.state.fight.bestiary[foe.enemy].role

    def take_turn(self):
        place = self.state.fight.current
        actor = self.state.find(place.who)
        if place.gone or not actor.hp or loses_turn(self.state, actor):
            return
        if not isinstance(actor, Character):
            self.npc_turn(actor, place)
            return
        self.mend(actor.id)
        if self.target():
            if not self.use_ability(actor.id) and self.weapon(actor.id):
                self.attack(actor.id)
            self.help(actor.id)

    def npc_turn(self, foe, place):
        fight, standing = self.state.fight, [character.id for character in self.standing()]
        enemy = fight.bestiary[foe.enemy]
        first_action = place.id == next(one.id for one in fight.lineup if one.who == foe.id)
        every = 1 if enemy.role == "boss" else 2
        if enemy.drains and not foe.ally and first_action and (fight.round - 1) % every == 0:
            index = (fight.round - 1) // every % len(enemy.drains)
            how_many = {"one": 1, "chosen": 2, "everyone": len(standing)}[enemy.drains[index].targets]
            victims = tuple(self.dice.sample(standing, min(how_many, len(standing))))
            self.do("drain", who=foe.id, index=index, victims=victims)
        elif not foe.ally or self.target():
            target = self.target().id if foe.ally else self.dice.choice(standing)
            self.do("attack", who=foe.id, target=target, weapon=(fight.round - 1) % max(1, len(enemy.attacks)))

    def mend(self, who):
        for key in ("second wind", "shield"):
            me = self.state.find(who)
            if me.hp * 100 < me.max_hp * self.style.mend_below and not self.has(who, key):
                self.buy(who, key)

    def has(self, who, key, target=0):
        return any((effect.key, effect.target) == (key, target) for effect in self.state.find(who).effects)

    def weapon(self, who):
        return next((arm.note for arm in arms(self.state, {"who": who}) if not arm.barred), None)

    def ability(self, character, kind):
        """The index of their best ability of a kind, if the style would ever use it."""
        ranks = {index: one.rank for index, one in enumerate(character.dwindle.abilities) if one.kind == kind}
        if not (ranks and self.style.abilities and self.state.plays("dwindle")):
            return None
        best = max(ranks, key=ranks.get)
        return best if kind != "damage" or ranks[best] > mean(parse_dice(self.weapon(character.id) or "0")) else None

    def use_ability(self, who):
        me, tier = self.state.find(who), self.state.party.tier
        if not me.rank("class", tier):
            return False
        spent = [
            one for one in self.standing() if not one.rank("class", tier) and self.ability(one, "damage") is not None
        ]
        for kind, on in (("restore", spent), ("damage", [self.target()])):
            if on and (index := self.ability(me, kind)) is not None:
                self.do("ability", who=who, index=index, target=on[0].id)
                return True
        return False

    def helped(self, who):
        return max((effect.amount for effect in effects_of(self.state.find(who), "help")), default=0)

    def hit_percent(self, who):
        sheet = self.state.find(who).tidal
        bonus = sheet.accuracy + sheet.species_accuracy + self.helped(who) + self.rules.tidal.attack_meets_evasion
        return 100 * Fraction(1 + sum(face + bonus > self.target().evasion for face in range(2, 20)), 20)

    def next_allies(self, who, key):
        order = [one for one in self.state.fight.fighters if one in {character.id for character in self.standing()}]
        others = order[order.index(who) + 1 :] + order[: order.index(who)]
        return tuple(others[: self.spends[key].allies]) if len(others) >= self.spends[key].allies else ()

    def teams_up(self):
        return self.style.teamwork == "always" or (
            self.style.teamwork == "bosses" and self.role(self.target()) == "boss"
        )

    def attack(self, who):
        style, target, allies = self.style, self.target(), self.next_allies(who, "strike")
        if allies and self.teams_up() and not any(self.has(one, "strike", target.id) for one in (who, *allies)):
            self.buy(who, "strike", allies=allies, target=target.id)
        wanted = {
            "aim": self.hit_percent(who) < style.aim_below,
            "infusion": style.infusion == "always"
            or (style.infusion == "elites" and self.role(target) in ("elite", "boss")),
            "precision": 0 < style.precision_armor <= armor_of(self.state, target),
        }
        for key, wants in wanted.items():
            if wants and not self.has(who, key):
                self.buy(who, key)
        self.do("attack", who=who, target=target.id)

    def help(self, who):
        for key in ("raid boost", "assist") if self.target() else ():
            allies = self.next_allies(who, key)
            if allies and all(self.helped(ally) < self.spends[key].amount for ally in allies):
                wants = self.hit_percent(allies[0]) < self.style.assist_below if key == "assist" else self.teams_up()
                if wants:
                    self.buy(who, key, allies=allies)


def figures_of_a_fight(state, encounter, style, dice, level=None):
    """Play the encounter, or with None the running fight, and return all that a forecast gives the mean of."""
    reference = Reference(state, style, dice, level)
    if encounter is not None:
        reference.do("start", encounter=encounter)
    ending = reference.fight_on()
    end = reference.state
    figures = {name: ending == name for name in ("win", "defeat", "stalemate")}
    figures |= {"rounds": end.fight.round, "drain": end.fight.drained / end.capacity, "anyone down": False}
    tier = state.party.tier if state.plays("dwindle") else 0
    for after in end.in_play:
        before = state.characters[after.id]
        fell = before.hp > 0 and after.hp == 0
        figures["anyone down"] |= fell
        figures |= {f"{after.name} down": fell, f"{after.name} HP": after.hp}
        figures |= {f"{after.name} {rank} rank": after.rank(rank, tier) for rank in ("armor", "class")}
        for pool in POOLS:
            figures[f"{after.name} {pool}"] = before.tidal.pools[pool].now - after.tidal.pools[pool].now
    return figures


def figures_of_a_forecast(forecast):
    figures = {"win": forecast.win_rate, "defeat": forecast.defeat_rate, "stalemate": forecast.stalemate_rate}
    figures |= {"rounds": forecast.mean_rounds, "drain": forecast.mean_drain, "anyone down": forecast.down_rate}
    for fate in forecast.fates:
        figures |= {f"{fate.name} down": fate.down_rate, f"{fate.name} HP": fate.hp_left}
        figures |= {f"{fate.name} armor rank": fate.armor_rank_left, f"{fate.name} class rank": fate.class_rank_left}
        figures |= {f"{fate.name} {pool}": points for pool, points in fate.spent.items()}
    return figures
