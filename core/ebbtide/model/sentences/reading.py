"""A typed sentence as a power, a condition or an item."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec.structs import asdict, replace

from ebbtide import limits
from ebbtide.model.character import POOLS
from ebbtide.model.item import Item, ItemPrice, WeaponDice
from ebbtide.model.item_checks import check_item
from ebbtide.model.item_words import item_in_words
from ebbtide.model.power import (
    RANK_POOLS,
    Boost,
    Condition,
    Modifiers,
    Power,
    PowerRoll,
    Price,
    SaveToEnd,
    Step,
    StepTest,
    TargetTest,
    Tick,
    Uses,
)
from ebbtide.model.power_checks import check_condition, check_power
from ebbtide.model.power_words import SHELL_FIELDS, TIDAL_MODIFIERS, entry_in_words, helps_a_victim
from ebbtide.model.prices import hidden_fields
from ebbtide.model.references import Entry
from ebbtide.model.sentences.clauses import Clause, ClauseReader, Fault, Names, stretches
from ebbtide.model.vocabulary import STEPS, TESTS, WHENS
from ebbtide.refusal import Refusal

STEP_STARTS = ("step", "named_step")
_MOST_FAULTS = 10


class Reading(NamedTuple, Generic[Entry]):
    """The entry has all that could be read. It is sound, and the whole sentence, only if there are no `faults`."""

    entry: Entry
    faults: list[Fault]


def read_sentence(text: str, over: Entry, names: Names, games: Collection[str]) -> Reading[Entry]:
    """Read a sentence in the place of an entry's own.

    What a sentence never says stays as it was: the name, text and tags, and the numbers of a game that is off.
    """
    if len(text) > limits.SENTENCE:
        return Reading(over, [Fault(0, len(text), f"A sentence is limited to {limits.SENTENCE:,} characters.")])
    draft_of, check, in_words = _KINDS[type(over)]
    draft = draft_of(text, names, over)
    draft.read(games)
    entry: Any = draft.entry(over, games)
    if not draft.faults:
        try:
            check(entry)
        except Refusal as refusal:
            draft.faults.append(Fault(*draft.place_of(str(refusal)), str(refusal)))
    return Reading(over if in_words(entry, games) == in_words(over, games) else entry, draft.faults)


def entry_from(text: str, over: Entry, names: Names, games: Collection[str]) -> Entry:
    """Return what a sentence says, or refuse with the place of its first fault marked."""
    entry, faults = read_sentence(text, over, names, games)
    if faults:
        start, _, message = faults[0]
        marked = f"{'…' * (start > 30)}{text[max(0, start - 30) : start]}▸{text[start : start + 30]}"
        raise Refusal(f"At '{' '.join(marked.split())}': {message}")
    return entry


class _Draft:
    """The fields that have been read so far, and where each stood."""

    def __init__(self, text: str, names: Names, over: Power | Condition | Item) -> None:
        self.text, self.reader = text, ClauseReader(text, names)
        self.old_steps: tuple[Step, ...] = (*getattr(over, "steps", ()), *getattr(over, "expiry", ()))
        self.fields: dict[str, Any] = {}
        self.places: dict[str, tuple[int, int]] = {}
        self.steps: dict[str, list[Step]] = {"": [], "tick: ": [], "expiry: ": []}
        self.step_clauses: list[Clause] = []
        self.faults: list[Fault] = []

    def read(self, games: Collection[str]) -> None:
        self.reader.games = games
        for start, end, follows in stretches(self.text):
            place, goes_on = start, follows
            while place < end and len(self.faults) < _MOST_FAULTS:
                clause, place = self.reader.first(place, end, self.starts(goes_on))
                if isinstance(clause, Fault):
                    self.faults.append(clause)
                elif clause:
                    goes_on = not clause.fields.keys().isdisjoint(("lead", "do"))
                    if refusal := self.fault_in(clause.fields, games):
                        self.refuse(clause, refusal)
                    else:
                        self.take(clause)

    def starts(self, goes_on: bool) -> Sequence[str]:
        """Return what the next clause may be, likeliest first. It `goes_on` if steps are being listed."""
        raise NotImplementedError

    def take(self, clause: Clause) -> None:
        raise NotImplementedError

    def entry(self, over: Any, games: Collection[str]) -> Any:
        raise NotImplementedError

    def fault_in(self, fields: Mapping[str, Any], games: Collection[str]) -> str:
        # A step from when its game was on is still in the sentence, and must not stand in the way of other edits.
        is_old = any((one.do, one.pool) == (fields.get("do"), fields.get("pool")) for one in self.old_steps)
        return _of_a_game_that_is_off(fields, games) or ("" if is_old else _pool_that_is_off(fields, games))

    def place_of(self, refusal: str) -> tuple[int, int]:
        """Return where the field stood that a refusal opens with."""
        named = (place for field, place in self.places.items() if refusal.startswith((f"{field}:", f"{field} ")))
        return next(named, (0, len(self.text)))

    def refuse(self, clause: Clause, message: str) -> None:
        self.faults.append(Fault(clause.start, clause.end, message))

    def put(self, clause: Clause, **fields: Any) -> None:
        for field, value in fields.items():
            if isinstance(value, tuple):
                self.fields[field] = (*self.fields.get(field, ()), *value)
            elif self.fields.setdefault(field, value) != value:
                start, end = self.places[field]
                self.refuse(clause, f"This goes against “{self.text[start:end][:60]}”. Keep one of them.")
                return
            self.places.setdefault(field, (clause.start, clause.end))

    def add_step(self, clause: Clause, holder: str = "") -> None:
        fields = {field: value for field, value in clause.fields.items() if field not in ("lead", "of_the_roller")}
        test = {field: fields.pop(field) for field in TESTS if field in fields}
        repeats = fields.pop("repeats", 1)
        if not repeats:
            self.refuse(clause, "The number here must be at least 1.")
        elif fields.get("rounds") == 0:
            self.refuse(clause, "A condition lasts for at least 1 round.")
        elif len(self.steps[holder]) + repeats > limits.STEPS:
            self.refuse(clause, f"The limit is {limits.STEPS} steps.")
        else:
            if fields.get("until") == "scene":
                del fields["until"]
            for _ in range(repeats):
                self.steps[holder].append(Step(**fields, test=StepTest(**test) if test else None))
                self.step_clauses.append(clause)
                self.places[f"{holder}step {len(self.steps[holder])}"] = clause.start, clause.end

    def gathered(self, kind: type, old: Any, unsaid: Collection[str]) -> Any:
        """Take the fields of a record of numbers, which keeps from the `old` one those that are `unsaid`."""
        said = {field: self.fields.pop(field) for field in asdict(old) if field in self.fields}
        return kind(**{field: getattr(old, field) for field in unsaid} | said)


class _PowerDraft(_Draft):
    def starts(self, goes_on: bool) -> Sequence[str]:
        return ("power_clause", *STEP_STARTS)

    def take(self, clause: Clause) -> None:
        fields = dict(clause.fields)
        part = fields.pop("part", "")
        self.put(clause, **{key: fields.pop(key) for key in ("usual_range", "range", "area") if key in fields})
        if "do" in fields or part == "roll":
            self._aim_with_step(clause, {key: fields.pop(key) for key in ("targets", "most", "other") if key in fields})
        if "do" in fields:
            if roll := {key: fields.pop(key) for key in ("kind", "against", "stat") if key in fields}:
                self.put(clause, roll=PowerRoll(**roll))
            self.add_step(clause._replace(fields=fields))
        elif part == "only" and fields.keys() & {"face", "margin"}:
            self.refuse(clause, "Targets are chosen before the roll. Put this after a step, with “if”.")
        elif part == "only":
            self.put(clause, only=TargetTest(**{field: fields.pop(field) for field in TESTS if field in fields}))
            self.take(clause._replace(fields=fields))
        elif part == "area":
            self.put(clause, **fields, area="zone")
        elif record := {"roll": PowerRoll, "uses": Uses, "boost": Boost}.get(part):
            self.put(clause, **{part: record(**fields)})
        elif 0 in (fields.get("most"), fields.get("recharge"), fields.get("windup"), fields.get("broken_by")):
            self.refuse(clause, "The number here must be at least 1.")
        else:
            self.put(clause, **fields)
            if part:
                self.places.setdefault(part, (clause.start, clause.end))
        self.reader.always = self.fields.get("when") == "always"

    def _aim_with_step(self, clause: Clause, aim: dict[str, Any]) -> None:
        """Take the targets that a step names, unless that would turn earlier steps on them too."""
        if aim and "targets" not in self.fields and any(not step.happens_once for step in self.steps[""]):
            self.refuse(clause, "A power's steps share their targets. Say whom it is for first, or use another power.")
        elif aim.get("most") == 0:
            self.refuse(clause, "The number here must be at least 1.")
        else:
            self.put(clause, **aim)

    def entry(self, over: Any, games: Collection[str]) -> Power:
        unsaid = [*(() if "tidal" in games else (*POOLS, *SHELL_FIELDS)), *(() if "dwindle" in games else ("checks",))]
        cost, other = self.gathered(Price, over.cost, unsaid), self.fields.pop("other", "")
        self._halve_on_a_save()
        self.fields.setdefault("range", self.fields.pop("usual_range", None))
        power = Power(
            over.id,
            over.name,
            over.text,
            cost,
            steps=tuple(self.steps[""]),
            tags=over.tags,
            forecast=over.forecast,
            **self.fields,
        )
        meant = WHENS[power.when].other
        is_the_dealer = (other, meant) == (WHENS["struck"].other, WHENS["damaged"].other)
        if other and other != meant and not is_the_dealer:
            advice = f"Here it is “{meant}”." if meant else "Say first when the power happens."
            self.faults.append(Fault(*self.places["other"], f"“{other}” does not fit when it happens. {advice}"))
        if "tidal" not in games:
            boost = power.boost or (over.boost if any(step.amount for step in power.steps) else None)
            power = replace(power, boost=boost, roll=_with_unsaid_pool(power.roll, over.roll))
        if "targets" not in self.fields:
            power = replace(power, targets=_likely_targets(power, self.reader.names.get("helpful", ())))
        steps = (_as_meant(*pair, power) for pair in zip(power.steps, self.step_clauses, strict=True))
        return replace(power, steps=tuple(steps))

    def _halve_on_a_save(self) -> None:
        if not self.fields.pop("halves", False):
            return
        if (roll := self.fields.get("roll")) and roll.kind == "save":
            self.fields["roll"] = replace(roll, half=True)
        else:
            self.faults.append(Fault(*self.places["halves"], "Only a save halves. Add one: “Save against 12”."))


class _ConditionDraft(_Draft):
    holder = ""

    def starts(self, goes_on: bool) -> Sequence[str]:
        return (*STEP_STARTS, "condition_clause") if goes_on else ("condition_clause", *STEP_STARTS)

    def take(self, clause: Clause) -> None:
        fields = dict(clause.fields)
        part, lead = fields.pop("part", ""), fields.pop("lead", "")
        if lead:
            self.holder = "expiry: " if lead == "expiry" else "tick: "
            self.put(clause, **{} if lead == "expiry" else {"at": lead})
            self.places.setdefault(f"lead of {self.holder}", (clause.start, clause.end))
        if "do" in fields and not self.holder:
            self.refuse(clause, "Say first when this happens: “At the start of their turn:” or “When it runs out:”.")
        elif "targets" in fields:
            self.refuse(clause, "A condition's steps fall on its bearer. To reach others, have it use a power.")
        elif "do" in fields:
            self.add_step(clause, self.holder)
        elif part == "save":
            self.put(clause, save=SaveToEnd(**fields))
        elif part:
            self.put(clause, **fields or {part: True})

    def entry(self, over: Any, games: Collection[str]) -> Condition:
        for holder, steps in self.steps.items():
            if not steps and not self.faults and (place := self.places.get(f"lead of {holder}")):
                self.faults.append(Fault(*place, "This is unfinished. It goes on with a step, such as “1d4 damage”."))
        modifies = self.gathered(Modifiers, over.modifies, () if "tidal" in games else TIDAL_MODIFIERS)
        at = self.fields.pop("at", None)
        tick = Tick(at, tuple(self.steps["tick: "])) if at else None
        condition = Condition(
            over.id,
            over.name,
            over.text,
            modifies,
            tick=tick,
            tags=over.tags,
            expiry=tuple(self.steps["expiry: "]),
            **self.fields,
        )
        if "tidal" in games:
            return condition
        preventable = condition.preventable or over.preventable
        return replace(condition, preventable=preventable, save=_with_unsaid_pool(condition.save, over.save))


class _ItemDraft(_Draft):
    def starts(self, goes_on: bool) -> Sequence[str]:
        return ("item_clause",)

    def fault_in(self, fields: Mapping[str, Any], games: Collection[str]) -> str:
        off = next((field for field in hidden_fields(games) if field in fields), "")
        return off and f"{off.title()} belongs to a game that is turned off in this campaign."

    def take(self, clause: Clause) -> None:
        fields = dict(clause.fields)
        part = fields.pop("part")
        record = {"weapon": WeaponDice, "charges": Uses}.get(part)
        self.put(clause, **{part: record(**fields)} if record else fields or {part: True})
        self.places.setdefault(part, (clause.start, clause.end))

    def entry(self, over: Any, games: Collection[str]) -> Item:
        price = self.gathered(ItemPrice, over.price, hidden_fields(games))
        return Item(over.id, over.name, over.text, over.tags, price, **self.fields)


# How each kind of entry is read, checked and worded.
_KINDS: dict[type, tuple[type[_Draft], Any, Any]] = {
    Power: (_PowerDraft, check_power, entry_in_words),
    Condition: (_ConditionDraft, check_condition, entry_in_words),
    Item: (_ItemDraft, check_item, item_in_words),
}


def _of_a_game_that_is_off(fields: Mapping[str, Any], games: Collection[str]) -> str:
    """Return why a clause is refused, if it gives something that these games would neither show nor play."""
    part = fields.get("part")
    if "dwindle" not in games and part == "cost" and "checks" in fields:
        return (
            "Class checks belong to Dwindle, which is off. What fits here: a pool such as Focus, shells, HP or an item."
        )
    if "tidal" in games:
        return ""
    off = "belongs to Tidal Blades, which is off."
    if price := next((one for one in (*POOLS, *SHELL_FIELDS) if one in fields), ""):
        return f"{price.title()} {off} What fits here: Class checks, HP or an item."
    if number := next((one for one in TIDAL_MODIFIERS if one in fields), ""):
        return f"{number.title()} {off} What fits here: attacks, damage, checks, saves, speed or damage taken."
    if fields.get("stat", "").lower() in POOLS:
        return f"{fields['stat'].title()} {off} What fits here: a skill, or a plain “save against {fields['against']}”."
    if part == "boost":
        return f"Paying more {fields['pool'].title()} {off} Leave this out, or write a second, stronger power."
    return f"Unbreakable {off} Leave this out." if part == "preventable" else ""


def _pool_that_is_off(fields: Mapping[str, Any], games: Collection[str]) -> str:
    """Return why a step is refused, if it drains or restores what nobody has in these games."""
    if "do" not in fields or "pool" not in fields:
        return ""
    if fields["pool"] in RANK_POOLS:
        off = f"{fields['pool'].title()} ranks belong to Dwindle, which is off. What fits here: a pool."
        return "" if "dwindle" in games else off
    return "" if "tidal" in games else "Pools belong to Tidal Blades, which is off. What fits here: Class ranks."


def _with_unsaid_pool(save: Any, old: PowerRoll | SaveToEnd | None) -> Any:
    """Return a save with the pool that the old one added, which is not said without Tidal Blades."""
    is_bare_save = save and not save.stat and getattr(save, "kind", "save") == "save"
    return replace(save, stat=old.stat) if is_bare_save and old and old.stat.lower() in POOLS else save


def _as_meant(step: Step, clause: Clause, power: Power) -> Step:
    """Return a step with what depends on the rest of its power settled: whom it helps, and whose success it needs."""
    if helps_a_victim(step, power) and "to" not in clause.fields:
        step = replace(step, to="self")
    if "of_the_roller" in clause.fields and power.roll and power.roll.kind == "save":
        step = replace(step, on="failure" if step.on == "success" else "success")
    return step


def _likely_targets(power: Power, helpful: Collection[str]) -> str:
    """Return whom a power is for, where its sentence does not say."""
    if power.area:
        return "everyone"
    if power.when == "always" or (power.steps and not power.is_aimed):
        return "self"
    aimed = [step for step in power.steps if not step.happens_once]
    if aimed and all(STEPS[step.do].helps or (step.do == "apply" and step.condition in helpful) for step in aimed):
        return "ally" if WHENS[power.when].cast else "self"
    return "other" if WHENS[power.when].other else "enemy"
