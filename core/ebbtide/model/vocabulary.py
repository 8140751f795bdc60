"""The words that powers and conditions are made of, each declared once.

Validation, the share files' schema, the editor, the printed sentence, its parser and the icons all read these tables.
A sentence is a template, and its slots are the word's fields: it needs a `{field}`, and may have a `{field?}`.
`{pool:from}` also gives the preposition for a pool that takes one. A word's `also` are other ways to type it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

SLOT = re.compile(r"\{(\w+)(\?)?(?::(\w+))?\}")


def filled(template: str, words: Mapping[str, str]) -> str:
    """Put each field's words in its slot. An empty slot leaves no gap."""

    def slot(found: re.Match[str]) -> str:
        return words[found[1]].format(found[3]) if found[3] else words[found[1]]

    return " ".join(filter(None, (SLOT.sub(slot, part) if "{" in part else part for part in template.split())))


@dataclass(frozen=True)
class Word:
    sentence: str
    icon: str = ""  # A name in the Material Design Icons font.
    also: tuple[str, ...] = field(default=(), kw_only=True)

    def said(self, **words: object) -> str:
        """Return its sentence with these words in its slots."""
        return filled(self.sentence, {name: str(value) for name, value in words.items()})

    @cached_property
    def fields(self) -> dict[str, bool]:
        """Each field that the word takes, and whether it is needed."""
        return {name: not optional for name, optional, _ in SLOT.findall(self.sentence)}


@dataclass(frozen=True)
class StepWord(Word):
    menu: str = ""  # Its name in the editor, with & before its key. The first word opens the step's line.
    gist: str = ""  # A shorter template, for a button.
    rolled_for: str = ""  # The label of its dice.
    usual: str = "1"  # The amount of a new one.
    once: bool = False  # It happens once, on the owner, and not to each target.
    harms: bool = False  # It takes something away, so a save may halve it.
    helps: bool = False  # It is for a friend.
    during_hit: bool = False  # It changes a hit that has not landed yet.
    offered: bool = True  # If not, only the games' own rules use it, and it is never stored.


@dataclass(frozen=True)
class WhenWord(Word):
    label: str = ""  # Its name in the editor, where that is not its sentence.
    gist: str = ""  # A shorter template, for a button, where that is not its sentence.
    cast: bool = False  # The owner chooses to use it.
    during_hit: bool = False  # It comes after an attack has hit, and before the damage lands.
    other: str = ""  # Who the target `other` is, if there is one.

    @property
    def name(self) -> str:
        return self.label or self.sentence


@dataclass(frozen=True)
class TargetWord(Word):
    friendly: bool = False  # It reaches only the owner's side.
    fixed: bool = False  # Nobody has to choose, so it suits a power that is always on.
    up_to: str = ""  # Its sentence with a `most`, if it can have one.


@dataclass(frozen=True)
class RollWord(Word):
    label: str = ""  # Its name in the editor.
    noun: str = ""  # Its name in a refusal.
    chance: str = ""  # What follows its percentage.


STEPS: dict[str, StepWord] = {
    "damage": StepWord(
        "{amount} {type?} damage {piercing?}",
        "flare",
        "&Deal damage",
        "{amount} {type}",
        "Damage",
        "1d6",
        harms=True,
        also=("deal {amount} {type?} damage {piercing?}", "take {amount} {type?} damage {piercing?}"),
    ),
    "heal": StepWord(
        "heal {amount}",
        "heart-plus",
        "&Heal",
        "heals {amount}",
        "Healing",
        "1d6",
        helps=True,
        also=("heal {amount} HP", "heal for {amount}", "regain {amount} HP", "restore {amount} HP"),
    ),
    "drain": StepWord(
        "drain {amount} {pool:from}",
        "arrow-down-bold-circle",
        "Drain a &pool",
        "drains {amount} {pool:from}",
        "Drain",
        harms=True,
    ),
    "restore": StepWord(
        "restore {amount} {pool:to}",
        "arrow-up-bold-circle",
        "&Restore a pool",
        "restores {amount} {pool:to}",
        "Points",
        helps=True,
    ),
    "apply": StepWord(
        "{condition} {rounds?} {until?} {tie?}",
        "tag",
        "&Apply a condition",
        "{condition}",
        also=("apply {condition} {rounds?} {until?} {tie?}",),
    ),
    "stack": StepWord(
        "add {amount} stacks of {condition} {rounds?} {until?} {tie?}",
        "layers-plus",
        "Pile up stacks &of a condition",
        "{amount} {condition}",
        "Stacks",
        "2",
        also=(
            "add {amount} as stacks of {condition} {rounds?} {until?} {tie?}",
            "{amount} stacks of {condition} {rounds?} {until?} {tie?}",
        ),
    ),
    "clear": StepWord(
        "end {condition}",
        "broom",
        "&End a condition",
        "ends {condition}",
        also=("clear {condition}", "cure {condition}", "remove {condition}"),
    ),
    "summon": StepWord(
        "summon {amount} {enemy}", "account-multiple-plus", "&Summon enemies", "{amount} {enemy}", "How many", once=True
    ),
    "say": StepWord("{text}", "message-text", "Say something to the &GM", once=True, also=("say {text}",)),
    "temp hp": StepWord(
        "{amount} temporary HP",
        "shield-plus",
        "Shield with &temporary HP",
        "{amount} temporary HP",
        "Temporary HP",
        "5",
        helps=True,
        also=("give {amount} temporary HP", "gain {amount} temporary HP"),
    ),
    "use": StepWord("use {power}", "redo", "&Use a power or a weapon", "uses {power}", also=("cast {power}",)),
    "one of": StepWord(
        "use one of {powers} at random",
        "dice-multiple",
        "Pick a power at ra&ndom",
        "one of {powers}",
        also=("use one of {powers}", "one of {powers}"),
    ),
    "choose": StepWord(
        "choose one of {powers}",
        "call-split",
        "Choose a &mode",
        "{powers}",
        also=("use either {powers}", "choose between {powers}"),
    ),
    "reduce": StepWord(
        "reduce the hit by {amount?} {half?}",
        "shield-half-full",
        "Redu&ce the hit",
        "{amount} {half} less",
        "Reduction",
        "1d6",
        once=True,
        during_hit=True,
        also=("reduce the damage by {amount?} {half?}", "reduce it by {amount?} {half?}", "reduce {amount}"),
    ),
    "intercept": StepWord(
        "take the hit instead",
        "shield-account",
        "&Intercept the hit",
        "takes the hit",
        once=True,
        during_hit=True,
        also=("take the hit", "intercept the hit", "intercept"),
    ),
    "tick": StepWord(
        "tick {clock} by {amount}",
        "clock-outline",
        "Tic&k a clock",
        "ticks {clock}",
        "Segments",
        once=True,
        also=("advance {clock} by {amount}",),
    ),
    "push": StepWord(
        "push {amount} zones",
        "arrow-expand-right",
        "Push a&way",
        "pushes {amount}",
        "Zones",
        also=(
            "push {amount}",
            "push them {amount} zones",
            "push the target {amount} zones",
            "knock back {amount} zones",
        ),
    ),
    "pull": StepWord(
        "pull {amount} zones",
        "arrow-collapse-left",
        "Pu&ll nearer",
        "pulls {amount}",
        "Zones",
        also=("pull {amount}", "pull them {amount} zones", "pull the target {amount} zones"),
    ),
    "feed": StepWord("heal by the points drained", once=True, offered=False),
    "progress": StepWord("{amount} healing progress", rolled_for="Healing", offered=False),
    "reveal": StepWord("reveal a weakness", offered=False),
}
_DEALER, _HIT, _ATTACKER = "Whoever dealt the damage", "Whoever was hit", "The attacker"
WHENS: dict[str, WhenWord] = {
    "action": WhenWord("", label="As an action", cast=True, also=("As an action", "Action")),
    "free": WhenWord("Takes no action", cast=True, also=("Free", "Free action", "As a free action")),
    "always": WhenWord("Always", also=("Always on", "Passive")),
    "fight start": WhenWord("When a fight starts", also=("At the start of a fight",)),
    "turn start": WhenWord("At the start of their turn", also=("At the start of each turn", "Each turn")),
    "turn end": WhenWord("At the end of their turn", also=("At the end of each turn",)),
    "hit": WhenWord("When their attack hits", other=_HIT, also=("When they hit",)),
    "damaged": WhenWord("When damaged", other=_DEALER, also=("When they take damage", "When they are damaged")),
    "below": WhenWord(
        "Once a fight, at {percent}% HP or less",
        label="When low on HP",
        gist="at {percent}% HP",
        other=_DEALER,
        also=(
            "At {percent}% HP or less",
            "At {percent}% HP",
            "When below {percent}% HP",
            "When at {percent}% HP or less",
        ),
    ),
    "down": WhenWord("When they fall", other=_DEALER, also=("When they die", "When defeated")),
    "miss": WhenWord("When their attack misses", other="Whoever was missed", also=("When they miss",)),
    "missed": WhenWord("When an attack misses them", other=_ATTACKER, also=("When missed", "When they are missed")),
    "kill": WhenWord("When they defeat someone", other="Whoever fell", also=("When they kill", "On a kill")),
    "enemy turn start": WhenWord(
        "At the start of an enemy's turn", other="That enemy", also=("When an enemy's turn starts",)
    ),
    "hitting": WhenWord("As their attack hits", during_hit=True, other=_HIT, also=("As they hit", "When hitting")),
    "struck": WhenWord(
        "As an attack hits them",
        during_hit=True,
        other=_ATTACKER,
        also=("When struck", "When hit", "When an attack hits them", "When they are hit"),
    ),
    "ally struck": WhenWord(
        "As an attack hits an ally",
        during_hit=True,
        other=_ATTACKER,
        also=("When an ally is struck", "When an ally is hit", "When an attack hits an ally"),
    ),
    "enters": WhenWord(
        "When someone enters the zone",
        other="Whoever came in",
        also=("When someone enters", "When entered", "When an enemy enters their zone"),
    ),
    "round start": WhenWord("At the start of each round", also=("Each round", "When a round starts")),
}
TARGETS: dict[str, TargetWord] = {
    "self": TargetWord("Self", friendly=True, fixed=True, also=("Themselves", "Yourself")),
    "enemy": TargetWord("One enemy", also=("An enemy", "1 enemy", "One foe")),
    "ally": TargetWord("One ally", friendly=True, also=("An ally", "1 ally")),
    "enemies": TargetWord("All enemies", fixed=True, up_to="Up to {most} enemies", also=("Every enemy", "Each enemy")),
    "allies": TargetWord(
        "All allies", friendly=True, fixed=True, up_to="Up to {most} allies", also=("Every ally", "Each ally")
    ),
    "everyone": TargetWord("Everyone else", fixed=True, up_to="Up to {most} others", also=("Everyone",)),
    "chosen": TargetWord("Any chosen", up_to="Up to {most} chosen", also=("Anyone",)),
    "other": TargetWord("{other}"),
}
ROLLS: dict[str, RollWord] = {
    "attack": RollWord(
        "Attack {bonus?} {edge?}",
        label="Attack",
        noun="an attack",
        chance="to hit",
        also=("Attack roll {bonus?} {edge?}",),
    ),
    "spell": RollWord("Spell against {against}", label="Spell", noun="a spell", chance="to work"),
    "save": RollWord(
        "{stat?} save against {against}{half?}",
        label="The target saves",
        noun="a save",
        chance="to beat their save",
        also=("DC {against} {stat?} save {half?}",),
    ),
}
# The other sentences of a power, by the field that each is about.
POWER_FIELDS: dict[str, Word] = {
    "needs": Word("Only while {needs}", also=("Needs {needs}", "While {needs}")),
    "unless": Word("Not while {unless}", also=("Unless {unless}",)),
    "cost": Word("Costs {prices}", also=("Spend {prices}", "Pay {prices}")),
    "uses": Word("{times} a {per}", also=("{times} per {per}", "{times} each {per}", "{count} / {per}")),
    "recharge": Word("Recharges on {recharge}", also=("Recharge {recharge}",)),
    "windup": Word("Winds up for {windup} rounds", also=("Wind-up {windup}", "Charges for {windup} rounds")),
    "broken_by": Word("Broken by a hit of {broken_by} or more", also=("Broken by {broken_by} damage",)),
    "range": Word("Range {range}", also=("Range {range} zones", "Within {range} zones")),
    "area": Word("In one zone", also=("One zone", "In a zone", "Area")),
    "only": Word("Only if {tests}"),
    "boost": Word("+{adds} for each further {each} {paid}", also=("+{adds} per {each?} {paid}",)),
}
TESTS: dict[str, Word] = {
    "has": Word("the target is {has}", also=("the target has {has}", "they are {has}", "it is {has}")),
    "lacks": Word("the target is not {lacks}", also=("the target lacks {lacks}", "they are not {lacks}")),
    "tag": Word("the target is tagged {tag}", also=("tagged {tag}",)),
    "untagged": Word("the target is not tagged {untagged}", also=("not tagged {untagged}",)),
    "hp": Word("the target has {hp:number} HP or less", also=("the target has {hp:number} HP or fewer",)),
    "below": Word(
        "the target is at {below}% HP or less",
        also=(
            "at {below}% HP or less",
            "below {below}% HP",
            "the target is below {below}% HP",
            "they are below {below}% HP",
        ),
    ),
    "face": Word("the d20 is {face}", also=("the d20 shows {face}",)),
    "margin": Word("the roll wins by {margin} or more", also=("the save fails by {margin} or more",)),
}
OUTCOMES: dict[str, Word] = {
    "success": Word("on a success", also=("on a hit", "on a failed save")),
    "failure": Word("on a failure", also=("on a miss", "on a successful save")),
    "either": Word("either way", also=("hit or miss",)),
    "critical": Word("on a critical", also=("on a crit", "on a critical hit", "on a natural 20")),
}
# What a failure is called after each kind of roll that has a word for it.
FAILURES = {"attack": "on a miss", "save": "on a successful save"}
TIES: dict[str, Word] = {
    "source": Word("while the owner stands", also=("until the owner falls",)),
    "sustained": Word("while the owner sustains it", also=("while sustained",)),
}
MODIFIERS: dict[str, Word] = {
    "accuracy": Word(
        "{amount} Accuracy", "crosshairs", also=("{amount} to hit", "{amount} to Accuracy", "{amount} to attacks")
    ),
    "evasion": Word("{amount} Evasion", "run-fast", also=("{amount} to Evasion",)),
    "armor": Word("{amount} Armor", "shield", also=("{amount} to Armor",)),
    "damage": Word("{amount} damage", "flare", also=("{amount} to damage",)),
    "checks": Word("{amount} to checks", "dice-d20", also=("{amount} on checks",)),
    "saves": Word("{amount} to saves", "dice-d20", also=("{amount} on saves",)),
    "taken": Word(
        "{amount} damage taken from each hit",
        "target",
        also=("{amount} damage taken", "Takes {amount} damage from each hit"),
    ),
    "speed": Word("{amount} speed", "run", also=("{amount} to speed", "{amount} move", "{amount} movement")),
    "max_hp": Word("{amount} maximum HP", "heart-minus", also=("{amount} to maximum HP", "{amount} max HP")),
}
SCOPES: dict[str, Word] = {
    "source": Word("only with its source", also=("only against its source", "only from its source")),
    "others": Word(
        "with anyone but its source",
        also=("against anyone but its source", "except against its source", "only with anyone but its source"),
    ),
}
STOPS: dict[str, Word] = {
    "healing": Word("be healed", also=("heal",)),
    "moving": Word("move"),
    "powers": Word("use powers", also=("cast",)),
    "reactions": Word("react", also=("take reactions",)),
    "targeting": Word("be targeted by enemies", also=("be targeted",)),
}
ENDINGS: dict[str, Word] = {
    "attack": Word("attack"),
    "damaged": Word("take damage", also=("are damaged",)),
    "move": Word("move"),
    "long rest": Word("take a Long Rest", also=("finish a Long Rest",)),
}
# In the order that they are said. Each is said only of a condition that has it.
ITEM_FIELDS = {
    "price": Word("Costs {coins}", also=("Price {coins}", "Worth {coins}")),
    "weapon": Word(
        "A weapon of {dice} {type?} damage {reach?}",
        also=("A weapon {dice} {type?} damage {reach?}", "A weapon {dice} {type?} {reach?}"),
    ),
    "conditions": Word("Gives {worn}", also=("Gives {worn} while worn", "Gives {worn} while held")),
    "powers": Word("Casts {cast}", also=("Grants {cast}", "Knows {cast}")),
    "used_up": Word("Used up", also=("Consumable", "Single use", "One use")),
    "charges": Word(
        "{count} charges a {per}", also=("{count} charges per {per}", "{times} a {per}", "{times} per {per}")
    ),
}
CONDITION_FIELDS: dict[str, Word] = {
    "modifies": Word("{modifies}"),
    "attacks": Word("Attacks with {attacks}", also=("{attacks} on attacks",)),
    "attacked": Word("Is attacked with {attacked}", also=("Attacked with {attacked}",)),
    "saving": Word("Saves with {saving}", "dice-d20", also=("{saving} on saves",)),
    "checking": Word("Checks with {checking}", "dice-d20", also=("{checking} on checks",)),
    "only_for": Word(
        "For {only_for} saves and checks alone",
        also=("Only for {only_for} saves and checks", "Only for {only_for} saves"),
    ),
    "scope": Word("That counts {scope}", also=("{scope}",)),
    "skips_turn": Word("Loses their turn", "timer-sand", also=("Skips their turn",)),
    "stops": Word("Cannot {stops}", "cancel", also=("Can't {stops}",)),
    "powers": Word("Grants {powers}", "creation", also=("Knows {powers}",)),
    "tick": Word("{at}: {tick}"),
    "ticks_on_entry": Word("Also on entering its zone", also=("Also when they enter the zone",)),
    "resist": Word("Resists {resist}", also=("Resistant to {resist}",)),
    "vulnerable": Word("Vulnerable to {vulnerable}", "shield-alert", also=("Weak to {vulnerable}",)),
    "immune": Word("Immune to {immune}"),
    "save": Word("A {save} ends it", also=("{save} ends",)),
    "ends_on": Word("Ends when they {ends_on}", also=("Ends after they {ends_on}", "Until they {ends_on}")),
    "expiry": Word("When it runs out: {expiry}", also=("When it expires: {expiry}",)),
    "stacks": Word(
        "Stacks {stacks} times", also=("Stacks up to {stacks} times", "Stacks to {stacks}", "Stacks up to {stacks}")
    ),
    "preventable": Word("Unbreakable stops it"),
}


def offered_steps() -> dict[str, StepWord]:
    """Return the steps that a GM may write."""
    return {do: word for do, word in STEPS.items() if word.offered}
