"""What a move would do, asked without making it: whether it is barred, its chance, its outcome."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.state import Combatant, State, on_party_side
from ebbtide.moves.ask import Answerer, Answers, Ask, Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, Move, call
from ebbtide.moves.odds import declining, percent
from ebbtide.moves.questions import Question
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.targets import TARGET
from ebbtide.rules.completion import Completion, completions
from ebbtide.rules.tidal.pools import price, raid_bar
from ebbtide.views.whereabouts import nearest, weapon_range, within_reach

__all__ = ["Completion", "MoveOnOffer", "Previews", "change_in_chance"]


class MoveOnOffer(Struct, frozen=True):
    """A move as a list shows it. `note` is its chance or what it gives; `briefly` is `barred` beside its price."""

    name: str
    title: str
    note: str
    price: str
    pool: str
    barred: str
    briefly: str


class Previews:
    """For one state. `struck` are the foes that were hurt lately, the latest last."""

    def __init__(self, state: State, struck: Sequence[int] = ()) -> None:
        self.state, self.struck = state, struck
        self.moves = registry.registry_of(state).moves

    def barred(self, call: Call) -> str:
        """Why a move cannot be begun, or nothing if it can."""
        return registry.barred(self.state, call)

    def chance(self, call: Call, answers: Answers | None = None) -> Fraction | None:
        """The exact chance that a tested move succeeds, or None if it cannot be made."""
        try:
            return registry.chance_of_success(self.state, call, answers)
        except Refusal:
            return None

    def outcome(self, call: Call, answerer: Answerer = declining) -> MoveContext:
        """The state and the log lines that a move would leave. May refuse."""
        return registry.play(self.state, call, Ask(answerer=answerer))

    def questions(self, call: Call) -> list[Question]:
        """What a move would ask first. May refuse."""
        return registry.attempt(self.state, call).questions

    def open_threads(self) -> list[str]:
        return registry.open_threads(self.state)

    def completions(self, line: str, selected: Sequence[int] = (), most: int = 8) -> list[Completion]:
        return completions(self.state, line, selected, most)

    def likely_target(self, who: object, among: Collection[int] | None = None) -> int:
        """Whom a combatant would attack: the foe that was last hurt, or else the nearest opponent standing.

        Those come first who are `among` the possible targets, which are otherwise those that their weapon reaches.
        """
        actor = self.state.find(who) if isinstance(who, int) else None
        everyone: list[Combatant] = [*self.state.foes, *self.state.in_play]
        opponents = [one.id for one in everyone if actor and one.hp and on_party_side(one) != on_party_side(actor)]
        near = within_reach(self.state, actor.id, opponents) if actor and among is None else among or ()
        opponents = [one for one in opponents if one in near] or opponents
        struck = next((target for target in reversed(self.struck) if target in opponents), 0)
        return struck or (nearest(self.state, actor.id, opponents) if actor else 0)

    def chance_to_hit(self, who: int, target: int) -> Fraction | None:
        """With a plain attack, which is what help and spends are measured by."""
        return self.chance(call("attack", who=who, target=target)) if target else None

    def call_for(self, name: str, selected: Sequence[int]) -> Call:
        """The move as the selected combatants would make it. With nobody selected, the prompt asks who."""
        actor = self.moves[name].actor
        if actor is None or not selected:
            return call(name)
        return call(name, who=tuple(selected) if actor.many else selected[0])

    def suits(self, move: Move, selected: Sequence[int]) -> bool:
        """Whether it is a move for such as these at all. One that suits them may still be barred just now."""
        if move.actor is None or not move.typed or (len(selected) > 1 and not move.actor.many):
            return False
        if move.suits:
            return any(move.suits(self.state, who) for who in selected)
        foes = {who for who in selected if who not in self.state.characters}
        return not foes or foes <= {option.value for option in move.actor.allowed(self.state, {})}

    def price(self, move: Move) -> str:
        return price(move.cost) if move.cost else ""

    def on_offer(self, names: Sequence[str], selected: Sequence[int]) -> list[MoveOnOffer]:
        """Those of these moves that suit the selected combatants, and this kind of fight."""
        target = self.likely_target(selected[0])
        to_hit = self.chance_to_hit(selected[0], target)
        return [
            self._on_offer(move, selected, target, to_hit)
            for move in (self.moves[name] for name in names)
            if self.suits(move, selected) and not (move.cost and raid_bar(self.state, move.cost))
        ]

    def _on_offer(self, move: Move, selected: Sequence[int], target: int, to_hit: Fraction | None) -> MoveOnOffer:
        who, foe = selected[0], self.state.find(target)
        after, barred, note = None, "", move.gives
        try:
            after = registry.play(self.state, self.call_for(move.name, selected), Ask()).state
        except Unanswered:
            pass
        except Refusal as refusal:
            barred = str(refusal)
        if foe and to_hit is not None and move.tested and TARGET in move.params:
            chance = to_hit if move.name == "attack" else self.chance(call(move.name, who=who, target=target))
            note = note if chance is None else f"{percent(chance)} on {foe.name}"
        elif to_hit is not None and after and move.cost and _sways(self.state, after, (who, target)):
            note = change_in_chance(to_hit, Previews(after).chance_to_hit(who, target)) or note
        if move.name == "attack" and (reach := weapon_range(self.state, who)) is not None:
            note = f"{note or 'nobody in reach'} · range {reach}"
        payer, pool = self.state.find(who), move.cost.pool if move.cost else ""
        briefly = barred
        if barred and move.cost and isinstance(payer, Character):
            points = payer.tidal.pools[move.cost.pool].now
            briefly = f"{payer.name} has {points}." if points < move.cost.cost else barred
        return MoveOnOffer(move.name, move.title, note, self.price(move), pool, barred, briefly)


def _sways(before: State, after: State, between: tuple[int, int]) -> bool:
    """Whether a spend left anything that could change a roll between these two. Most do not, and odds take time."""
    pairs = ((before.find(who), after.find(who)) for who in between)
    new = (effect for was, now in pairs if was and now for effect in now.effects if effect not in was.effects)
    return any(effect.kind in ("advantage", "help", "condition") for effect in new)


def change_in_chance(before: Fraction | None, after: Fraction | None) -> str:
    """`50% → 75%`, or nothing if it makes no difference."""
    return "" if before is None or after is None or before == after else f"{percent(before)} → {percent(after)}"
