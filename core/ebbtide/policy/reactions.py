"""The forecast's host: which offers and triggers the combatants take."""

from mypy_extensions import i64

from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.ranks import most_blocked
from ebbtide.engine.rules import BETTER_STANCE, BLOCK, ELEMENTAL, SHAKE_OFF, SHRUG, Offer
from ebbtide.policy.aiming import aim, is_worth_it
from ebbtide.policy.stage import Stage


class Policy(Stage):
    """Answers what the engine asks in the middle of a move."""

    def decide(self, who: Fighter, offer: Offer, stake: i64) -> i64:
        answer: i64 = 0
        # A Heavy Attack is made only to buy its elemental damage.
        if offer.kind == ELEMENTAL or (who.is_character and self._takes_offer(who, offer, stake)):
            answer = min(stake, most_blocked(self.scene.rules, who)) if offer.kind == BLOCK else i64(1)
        elif offer.kind == SHAKE_OFF:
            # Where enemies do not roll the GM says, and is taken to agree half of the time.
            answer = self.dice.below(2)
        if self.script is not None:
            self.script.offer(offer.word, who, answer)
        return answer

    def pays_for(self, casting: Casting, other: Fighter) -> bool:
        owner = casting.owner
        pays = is_worth_it(self, casting, aim(self, casting, other))
        if casting.power.intercepts:
            # They step in only for someone who is weaker.
            pays = pays and self.scene.find(other.trial.other).hp < owner.hp
        if pays and owner.is_character:
            pays = self.takes(self.players[owner.number].trigger_habit, self.can_spare(casting))
        if self.script is not None:
            self.script.offer("trigger", self.scene.nobody, 1 if pays else 0)
        return pays

    def choose_skill(self, who: Fighter) -> i64:
        """A power that is cast is rolled with their best skill, and one that is set off with none."""
        if who is not self.caster:
            return 0
        if self.script is not None:
            self.script.skill(who)
        return self.players[who.number].best_skill

    def aim(self, casting: Casting) -> list[Fighter]:
        targets = aim(self, casting, self.scene.nobody)
        if self.script is not None:
            self.script.onto(targets)
        return targets

    def can_spare(self, casting: Casting) -> bool:
        """Say whether a character's style lets them pay for a power."""
        power = casting.power
        return (self.style.checks_class or not power.checks) and self.players[casting.owner.number].can_spare(power)

    def _takes_offer(self, who: Fighter, offer: Offer, stake: i64) -> bool:
        player, style = self.players[who.number], self.style
        if offer.kind in (SHRUG, BLOCK):
            wanted = stake >= (style.shrug_from or who.hp)
        elif offer.kind == BETTER_STANCE:
            wanted = player.is_hurt()
        else:
            wanted = style.reacts
        if wanted and offer.cost:
            wanted = who.pools[offer.pool].now - offer.cost >= player.floors[offer.pool]
        return self.takes(player.habits[offer.kind], wanted)
