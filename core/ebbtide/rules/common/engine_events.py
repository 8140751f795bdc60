"""Turning what the engine tells into the events that the history keeps."""

from typing import NamedTuple

from msgspec.structs import replace

from ebbtide.engine import events, skills, trial
from ebbtide.engine.blow import Blow
from ebbtide.engine.condition import ATTACK, ROUND, TURN_START, Effect
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Host
from ebbtide.engine.power import DURING_HIT
from ebbtide.engine.zone import Zone
from ebbtide.loading.conditions import MOMENT_NAMES
from ebbtide.loading.loaded import Loaded
from ebbtide.loading.powers import use_of
from ebbtide.model import effect
from ebbtide.model.enemy import Enemy
from ebbtide.model.event import Actor, Event, Hit, Lasting, Rolled, Shift
from ebbtide.model.numbering import without_number
from ebbtide.model.power import CAST_BY_CHOICE, Condition
from ebbtide.model.power_words import condition_in_words
from ebbtide.model.visible import is_visible
from ebbtide.model.vocabulary import STEPS
from ebbtide.moves.context import MoveContext
from ebbtide.rules.common.unseen import powers_lent, unseen_coverers, unseen_givers

# Each of these ends the power or the tick that was being played.
_FRESH_STARTS = (
    "round",
    "up",
    "turn lost",
    "hazard",
    "recharge",
    "save to end",
    "rested",
    "reinforced",
    "moved",
    "sprung",
)
# What an event is called when it happens to the ground of a zone.
_OF_A_ZONE = {"applied": "covered", "ended": "cleared", "sprung": "sprung"}
# The events that tell of a step that helps, by what its dice are rolled for.
_HELPS = {
    STEPS["heal"].rolled_for: ("healed", "unhealed"),
    STEPS["restore"].rolled_for: ("restored",),
    STEPS["temp hp"].rolled_for: ("shielded",),
}
_HARMS = (STEPS["damage"].rolled_for, STEPS["drain"].rolled_for)
_OUTCOMES = {trial.FAILURE: "failure", trial.SUCCESS: "success", trial.CRITICAL_HIT: "critical", trial.EXCELS: "excels"}


class _Thrown(NamedTuple):
    """Dice that wait for their event. The `depth` lets a hit's dice wait out the reactions to it."""

    depth: int
    rolled_for: str
    dice: tuple[str, tuple[int, ...]]

    def waits_past(self, kind: str, depth: int) -> bool:
        """Say whether they belong to a later event than this. A power rolls all its steps' amounts at once."""
        if self.depth < depth:
            return True
        if self.rolled_for in _HELPS:
            return kind not in _HELPS[self.rolled_for]
        return self.rolled_for in _HARMS and any(kind in kinds for kinds in _HELPS.values())


class Recorder(Host):
    """The part of the table's host that listens. What changes, is rolled or is paid waits for the next event."""

    def __init__(self, table: MoveContext) -> None:
        self.table, self.ask = table, table.ask
        self.loaded = Loaded(table.began, self)
        self.scene = self.loaded.scene
        self.shifts: list[Shift] = []
        self._dice: list[_Thrown] = []
        # The depth of the reaction to a hit that the last event began, or None.
        self._answering: int | None = None
        self.paid: list[tuple[str, int]] = []
        self.checks: list[tuple[int, int]] = []
        # The id of the hidden foe whose power or condition is being played, or 0.
        self._behind = 0
        # By depth, the hidden foe that the power being played there is granted by, or 0.
        self._lenders: dict[int, int] = {}
        # The conditions given so far that have to do with a hidden foe.
        self._veiled: list[Event] = []

    @property
    def behind(self) -> int:
        """The id of the hidden foe whose doing this is, be it through a power that it grants someone else, or 0."""
        return self._lenders.get(self.scene.depth) or self._behind

    def note_change(self, who: Fighter, what: str, before: int, after: int) -> None:
        self.shifts.append(Shift(who.id, what, before, after, tuple(self.checks)))
        self.checks = []

    def note_dice(self, thrown: list[tuple[str, tuple[int, ...]]], rolled_for: str = "") -> None:
        """Keep dice for their event. A reaction that changes a hit has no other event, so they go on its use."""
        last = self.table.told[-1] if self._answering == self.scene.depth and rolled_for not in _HELPS else None
        if isinstance(last, Event):
            self.table.told[-1] = replace(last, dice=(*last.dice, *thrown))
        else:
            self._dice += (_Thrown(self.scene.depth, rolled_for, one) for one in thrown)

    def tell(self, event: events.Event) -> None:
        what, outcome, amount, lasting = event.what, event.outcome, event.amount, None
        secrets = self.secrets_on(event.who)
        self._follow_cause(event, secrets)
        self._follow_lender(event, secrets)
        if event.power:
            use = use_of(event.power)
            what, outcome = use.power.name, use.sort if use.power.when in CAST_BY_CHOICE else use.power.when
            outcome = "item" if use.item and outcome == "power" else outcome
            amount = use.power.percent if outcome == "below" else 0
        if event.effect:
            source = event.effect.condition.source
            if isinstance(source, effect.Effect) and not is_visible(self.table.state, source):
                return
            what, lasting = event.effect.condition.name, self._lasting(event.effect, event.kind == "applied")
        depth, kind, behind = self.scene.depth, event.kind, self.behind
        if not event.who.id and kind in _OF_A_ZONE:
            kind, outcome = _OF_A_ZONE[kind], event.who.zone.name
            behind = -event.who.zone.id if event.who.is_hidden else behind
            if kind == "cleared":
                behind = behind or self._unseen_on(event.who.zone).get(what, 0)
        told = Event(
            kind,  # type: ignore[arg-type]
            self.actor(event.who),
            self.actor(event.other),
            what,
            outcome,
            amount,
            tuple(filter(None, map(self.actor, event.targets or ()))),
            self._rolled_for(event),
            _hit(event.blow) if event.blow else None,
            lasting,
            tuple(self.shifts),
            paid=tuple(self.paid),
            dice=tuple(one.dice for one in self._dice if not one.waits_past(kind, depth)),
            behind=behind,
            zone="" if self.scene.hides(event.zone) else event.zone.name,
            secrets=(*secrets, *self.secrets_on(event.other), *worn_by_a_foe(event.who), *worn_by_a_foe(event.other)),
        )
        self.table.tell(told)
        if told.kind in ("applied", "covered") and (told.behind or secrets):
            self._veiled.append(told)
        # The dice of a step that was never taken end with their power.
        is_over = kind in ("used", "released", "tick", *_FRESH_STARTS)
        waiting = [one for one in self._dice if one.depth < depth or (one.depth == depth and not is_over)]
        waiting = [one for one in waiting if one.waits_past(kind, depth)]
        self.forget()
        self._dice = waiting
        self._answering = depth if event.power and event.power.when & DURING_HIT else None

    def forget(self) -> None:
        """Drop what was waiting for an event."""
        self.shifts, self._dice, self.paid, self.checks = [], [], [], []
        self._answering = None

    def actor(self, who: Fighter | None) -> Actor | None:
        if who is None or not who.id:
            return None
        if who.is_character:
            return Actor(who.id, self.loaded.name(who), "character")
        name, enemy = self.loaded.name(who), who.sheet.source
        kind = without_number(name, enemy.name) if isinstance(enemy, Enemy) else name
        return Actor(who.id, name, "ally" if who.is_friendly else "enemy", who.is_hidden, kind)

    def secrets_on(self, who: Fighter | None) -> dict[str, int]:
        """Return the conditions that hidden foes have put or hold on them, and the powers that only those grant.

        They go by name, each with that foe's id.
        """
        if who is None or not who.id:
            return {}
        held = {one.condition.name: one.timer.anchor for one in who.auras if one.timer.anchor > 0}
        held |= self._unseen_on(who.zone)
        givers, fighters = unseen_givers(self.table.began, self._veiled, who.id) | held, self.scene.by_id
        secrets = {name: key for name, key in givers.items() if key not in fighters or fighters[key].is_hidden}
        if not secrets:
            return {}
        own = {one.power.name for one in who.castings if not one.granted_by}
        return powers_lent(self.table.began, secrets, own) | secrets

    def _unseen_on(self, zone: Zone) -> dict[str, int]:
        return unseen_coverers(self.table.began, self._veiled, zone.id, zone.name) if zone.id else {}

    def _follow_cause(self, event: events.Event, secrets: dict[str, int]) -> None:
        if event.kind == "tick":
            self._behind = secrets.get(event.what, 0)
        elif event.kind in ("used", "released"):
            self._behind = event.who.id if event.who.is_hidden else 0
        elif event.kind in _FRESH_STARTS or (event.kind == "attack" and event.who.id != self._behind):
            self._behind = 0
        elif event.kind != "attack" and event.other and event.other.id not in (0, event.who.id):
            # A power goes on after a reaction has come in the middle of it.
            self._behind = event.other.id if event.other.is_hidden else 0

    def _follow_lender(self, event: events.Event, secrets: dict[str, int]) -> None:
        """A granted power goes on after the reactions to it, which are deeper, and ends with its own depth."""
        depth = self.scene.depth
        self._lenders = {at: lender for at, lender in self._lenders.items() if at <= depth}
        if event.kind in ("used", "released"):
            self._lenders[depth] = secrets.get(event.power.name, 0) if event.power else 0
        elif event.kind == "tick" or event.kind in _FRESH_STARTS:
            self._lenders[depth] = 0

    def rolled(self, who: Fighter) -> Rolled:
        """Return their latest roll."""
        made, rules = who.trial, self.scene.rules
        faces = () if made.is_called else tuple(made.faces) if made.is_skill else (made.face,)
        return Rolled(
            who.id,
            "attack" if made.kind == ATTACK else "check",
            _OUTCOMES[made.outcome],  # type: ignore[arg-type]
            faces,
            tuple(skills.sides_of(rules, made)) if made.is_skill else (),
            (*made.terms, *made.rolled_extras),
            0 if made.is_called else made.total if made.is_skill else made.face + made.bonus,
            None if made.is_opposed else made.against,
            made.must_exceed_by > 0,
            made.is_sure,
            made.excels_from,
            skills.bonuses_of(rules, made) if made.is_skill and not made.is_opposed else 0,
            skills.setbacks_of(made) if made.is_skill and not made.is_opposed else 0,
        )

    def _rolled_for(self, event: events.Event) -> Rolled | None:
        if event.trial is None or not event.trial.was_rolled():
            return None
        return self.rolled(event.other if event.other and event.trial is event.other.trial else event.who)

    def _lasting(self, given: Effect, is_new: bool) -> Lasting:
        timer, source = given.timer, given.condition.source
        if isinstance(source, effect.Effect):
            return Lasting(source.kind, amount=source.amount, dice=source.dice)
        assert isinstance(source, Condition)
        if not is_new:
            return Lasting()
        does = condition_in_words(source, given.stacks, self.table.party.games) if given.condition.is_improvised else ""
        return Lasting(
            moment=MOMENT_NAMES[timer.moment],
            rounds=timer.round - self.scene.round if timer.moment == ROUND else timer.round,
            anchor=self.actor(self.scene.by_id.get(timer.anchor)) if TURN_START <= timer.moment < ROUND else None,
            stacks=given.stacks,
            does=does,
        )


def worn_by_a_foe(who: Fighter | None) -> list[str]:
    """Return the names of the conditions that a foe's items give it, which are the GM's to know."""
    auras = who.auras if who and who.id and not who.is_character else ()
    return [one.condition.name for one in auras if one.condition.giver]


def _hit(blow: Blow) -> Hit:
    parts = tuple((name, amount) for name, _, amount in blow.parts)
    return Hit(parts, blow.multiplier, tuple(blow.guards), tuple(blow.stopped), blow.is_tick)
