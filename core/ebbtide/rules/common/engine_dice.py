"""Putting the engine's dice to the table as questions."""

from functools import partial

from msgspec.structs import replace

from ebbtide.dice.expression import Dice, die
from ebbtide.dice.terms import Term
from ebbtide.engine import dice as engine
from ebbtide.engine import skills, trial
from ebbtide.engine.condition import ATTACK
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import RECHARGE, Entrant
from ebbtide.engine.sheet import Hazard
from ebbtide.loading.dice import Rolling
from ebbtide.model.names import counted
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Favour, Question, Roll
from ebbtide.narration.arithmetic import goal_in_words, outcome_word, terms_in_words
from ebbtide.narration.audience import UNSEEN
from ebbtide.rules.common.engine_events import Recorder

INITIATIVE = "Initiative"
# How the topic of a roll for whom a hazard strikes begins.
VICTIM = "victim among"
NATURAL_19, NATURAL_20, OVERCLOCK = "natural 19", "natural 20", "overclock"
HELD, DWINDLED = "held", "dwindled"
_EDGES = {trial.ADVANTAGE: "Advantage", trial.DISADVANTAGE: "Disadvantage"}


def d20_with(edges: int) -> Dice:
    """Return the higher of two d20, the lower of two, or with both edges the middle of three."""
    count = 1 + edges.bit_count()
    return Dice((Term(count, 20, keep=1, lowest=edges == trial.DISADVANTAGE, skip=int(count == 3)),))


def edges_of(advantage: bool, disadvantage: bool) -> int:
    return (trial.ADVANTAGE if advantage else 0) | (trial.DISADVANTAGE if disadvantage else 0)


def resource_check(who: int, resource: str, rank: int, sides: int, needed: int) -> Roll:
    return Roll(
        label=f"{resource} check",
        who=who,
        dice=die(sides),
        read=lambda face: HELD if face >= needed else DWINDLED,
        good=(HELD,),
        aim="to hold",
        detail=f"Rank {rank} · dwindles on {' or '.join(map(str, range(1, needed)))}",
    )


class Roller(Recorder):
    """The part of the table's host that asks for dice. Where only an outcome is called, it gives a face that has it."""

    def __init__(self, table: MoveContext) -> None:
        super().__init__(table)
        # The item that raises the die of the coming skill check.
        self.item = ""

    def roll(self, who: Fighter, dice: engine.Dice) -> int:
        source, thrown = dice.source, len(self.ask.throws)
        assert isinstance(source, Rolling)
        in_a_volley = who.trial.occasion == trial.IN_A_VOLLEY
        detail = f"on {self._other(who)}" if in_a_volley and not source.detail else source.detail
        is_secret = self.behind or source.label.partition(": ")[2] in self.secrets_on(who)
        open_label = f"Roll for {UNSEEN}" if is_secret or self._is_from_a_foes_item(dice) else ""
        roll = partial(self.ask.roll, source.dice, source.label, who.id, detail, open_label)
        # An amount that is rolled before a save cannot change the verdict, so its odds need not count it.
        total = self.ask.aside(roll) if self.scene.awaits_verdict and not who.trial.extra_dice else roll()
        if not in_a_volley and dice not in who.trial.extra_dice:
            faces = [(throw.dice, throw.faces) for throw in self.ask.throws[thrown:] if throw.faces]
            self.note_dice(faces, source.label.partition(": ")[0])
        return total

    def _is_from_a_foes_item(self, dice: engine.Dice) -> bool:
        """Say whether these dice are added to a hit by something that the foe who takes it wears."""
        auras = (aura for one in self.scene.by_id.values() if not one.is_character for aura in one.auras)
        return any(aura.condition.giver and dice in aura.condition.taken_dice for aura in auras)

    def roll_d20(self, who: Fighter) -> int:
        made, favour = who.trial, self._favoured(who)
        made.is_called = False
        extras = _extras(made)
        goal = "" if made.is_opposed else goal_in_words(self.rolled(who))
        detail = " · ".join(filter(None, (*_edges(made), *terms_in_words(made.terms), *extras, goal)))
        roll = Roll(
            label=self.label(who),
            open_label=self.open_label(who),
            who=who.id,
            dice=d20_with(made.edges),
            added=made.bonus,
            favour=favour,
            detail=detail,
        )
        if made.is_opposed or made.extra_dice or made.needs_face:
            # What the d20 needs is not known until the other dice are seen, or its very face matters.
            return self.ask.throw(roll).total or 0
        is_attack = made.kind == ATTACK
        outcomes = {face: _outcome(made, face) for face in range(1, 21)}
        good = (outcome_word(is_attack, True), OVERCLOCK, NATURAL_20, *([NATURAL_19] if made.needed() <= 19 else []))
        aim = "to hit" if is_attack else "to succeed"
        rolled = self.ask.throw(replace(roll, read=outcomes.__getitem__, good=good, aim=aim))
        made.is_called = not rolled.total and rolled.outcome not in (NATURAL_19, NATURAL_20)
        return rolled.total or max(face for face, outcome in outcomes.items() if outcome == rolled.outcome)

    def roll_skill(self, who: Fighter) -> int:
        made, rules, favour = who.trial, self.table.rules.dwindle, self._favoured(who)
        dice = d20 = d20_with(made.edges)
        for sides in skills.sides_of(self.scene.rules, made)[1:]:
            dice = dice.plus(die(sides))
        if made.needs_face:
            return self._roll_skill_d20_first(who, d20, favour)
        if made.is_opposed or made.extra_dice:
            told = "" if made.is_opposed else " · ".join((*_edges(made), *_extras(made), f"reach {made.against}"))
            roll = Roll(label=self.label(who), open_label=self.open_label(who), who=who.id, dice=dice, detail=told)
            rolled, added = self.ask.throw(replace(roll, favour=favour)), made.bonus
        else:
            target, penalty, added = made.against, who.sheet.trauma_penalty, 0
            notes = (
                self.item and f"{self.item} raises the die",
                made.backgrounds
                and f"{rules.die_name(made.backgrounds)} for {counted(made.backgrounds, 'Background')}",
                penalty and f"+{penalty} to the target for Trauma",
            )
            detail = (*_edges(made), *terms_in_words(made.terms), *filter(None, notes), f"reach {target}")
            roll = Roll(
                label=self.label(who),
                open_label=self.open_label(who),
                who=who.id,
                dice=dice.plus(Dice((), made.bonus)),
                read=lambda total: outcome_word(False, total >= target),
                good=("success",),
                aim="to succeed",
                detail=" · ".join(map(str, detail)),
                shows_outcomes=False,
                favour=favour,
            )
            rolled = self.ask.throw(roll)
        # Of several d20s, only the one that is kept can be a Bonus or a Setback.
        d20s, self.item = len(d20.sides), ""
        made.faces = [d20.total(rolled.faces[:d20s]), *rolled.faces[d20s:]] if rolled.faces else []
        made.is_called = rolled.total is None
        if rolled.total is None:
            return made.against if rolled.outcome == "success" else made.against - 1
        return rolled.total + added

    def _roll_skill_d20_first(self, who: Fighter, d20: Dice, favour: Favour) -> int:
        """Ask for the d20 apart from the other dice, since a total of them all would hide its face."""
        made, self.item = who.trial, ""
        detail = " · ".join((*_edges(made), *terms_in_words(made.terms), *_extras(made), f"reach {made.against}"))
        roll = Roll(label=self.label(who), open_label=self.open_label(who), who=who.id, dice=d20, detail=detail)
        faces = [self.ask.throw(replace(roll, favour=favour)).total or 0]
        names = [name for name, rank in (("Skill", made.skill), ("Backgrounds", made.backgrounds)) if rank]
        for name, sides in zip(names, skills.sides_of(self.scene.rules, made)[1:], strict=True):
            faces.append(self.ask.throw(Roll(label=name, who=who.id, dice=die(sides), detail=detail)).total or 0)
        made.faces = faces
        return sum(faces) + made.bonus

    def roll_die(self, who: Fighter, sides: int, needed: int, why: int, what: str) -> int:
        if why == RECHARGE:
            roll = Roll(
                label=f"Recharge {what}",
                open_label=f"Recharge {UNSEEN}" if what in self.secrets_on(who) else "",
                who=who.id,
                dice=die(sides),
                read=lambda face: "ready" if face >= needed else "not yet",
                good=("ready",),
                aim="to be ready",
                detail=f"Ready on {needed} or more",
            )
            rolled = self.ask.throw(roll)
            self.note_dice([(f"d{sides}", rolled.faces)] if rolled.faces else [])
        else:
            roll = resource_check(who.id, what, self.scene.checked_rank, sides, needed)
            rolled = self.ask.throw(roll)
            self.checks.append((sides, rolled.total or 0))
        return rolled.total or (needed if rolled.outcome in roll.good else needed - 1)

    def roll_initiative(self, entrant: Entrant) -> int:
        """Ask for a total. New foes' ids are only provisional until the move is made, so their roll has a topic."""
        first, squad, label, topic = entrant.members[0], entrant.squad, INITIATIVE, ""
        if squad:
            enemy, many = squad.sheet, len(entrant.members)
            label += f" ({many} × {enemy.name})" if many > 1 else ""
            label += f", action {entrant.action}" if enemy.actions > 1 else ""
            kind = f"{entrant.count} of enemy {enemy.id}{' hidden' * squad.is_hidden}{' allied' * squad.is_ally}"
            topic = f"initiative of {kind}, member {entrant.member or 'all'}, action {entrant.action}"
        favour = self.ask.favour(Question(label=label, who=first.id, topic=topic))
        edges, bonus = edges_of(favour.advantage, favour.disadvantage), first.sheet.initiative + favour.bonus
        dice = d20_with(edges).plus(Dice((), bonus)) if edges else die(20, bonus)
        roll = Roll(label=label, who=first.id, topic=topic, dice=dice, called_as_total=True, favour=favour)
        return self.ask.throw(roll).total or 0

    def roll_victim(self, hazard: Hazard, standing: list[Fighter]) -> Fighter:
        numbered = " · ".join(f"{number} {who.sheet.name}" for number, who in enumerate(standing, 1))
        # A face means someone only among these very characters.
        topic = f"{VICTIM} {[who.id for who in standing]}"
        roll = Roll(label=f"Who {hazard.power.name} strikes", topic=topic, dice=die(len(standing)), detail=numbered)
        return standing[(self.ask.throw(roll).total or 1) - 1]

    def label(self, who: Fighter) -> str:
        """Return what their roll is called in its question."""
        made = who.trial
        if made.occasion == trial.AGAINST_POWER:
            return f"Save against {made.name}"
        if made.occasion == trial.TO_END_CONDITION:
            return f"Save to end {made.name}"
        # A hit that was called on one target says nothing of another.
        return f"Attack: {self._other(who)}" if made.occasion == trial.IN_A_VOLLEY else made.name or "Attack"

    def open_label(self, who: Fighter) -> str:
        """Return what players are shown instead, if the label names a hidden foe, or its power or condition."""
        made = who.trial
        if made.occasion == trial.AGAINST_POWER and (self.behind or self._is_unseen(made.other, made.name)):
            return f"Save against {UNSEEN}"
        if made.occasion != trial.AGAINST_POWER and made.name in self.secrets_on(who):
            return f"Save to end {UNSEEN}" if made.occasion == trial.TO_END_CONDITION else f"Roll for {UNSEEN}"
        return f"Attack: {UNSEEN}" if made.occasion == trial.IN_A_VOLLEY and self.loaded[made.other].is_hidden else ""

    def _favoured(self, who: Fighter) -> Favour:
        """Add to their trial what the GM has given to this very d20, and return it."""
        favour = self.ask.favour(Question(label=self.label(who), who=who.id))
        who.trial.edges |= edges_of(favour.advantage, favour.disadvantage)
        who.trial.add("bonus", favour.bonus)
        return favour

    def _is_unseen(self, owner: int, power: str) -> bool:
        """A foe that casts comes out of hiding, but the players see that only once the move is made."""
        fighter = self.scene.find(owner)
        was_hidden = any(foe.hidden for foe in self.table.began.foes if foe.id == owner)
        return fighter.is_hidden or was_hidden or power in self.secrets_on(fighter)

    def _other(self, who: Fighter) -> str:
        return self.loaded.name(self.loaded[who.trial.other])


def _edges(made: trial.Trial) -> list[str]:
    return [name for edge, name in _EDGES.items() if made.edges & edge]


def _extras(made: trial.Trial) -> list[str]:
    named = ((dice.source.dice, dice.name) for dice in made.extra_dice if isinstance(dice.source, Rolling))
    return [f"+{dice} {name}".replace("+-", "-") for dice, name in named]


def _outcome(made: trial.Trial, face: int) -> str:
    """Return all that matters about a face, which is what odds branch on."""
    outcome = made.read(face)
    if outcome in (trial.EXCELS, trial.CRITICAL_HIT):
        return OVERCLOCK if outcome == trial.EXCELS else NATURAL_20
    is_attack = made.kind == ATTACK
    return NATURAL_19 if face == 19 and is_attack else outcome_word(is_attack, outcome != trial.FAILURE)
