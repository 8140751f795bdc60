"""The words that powers and conditions are made of, each declared once.

Validation, the share files' schema, the editor, the printed sentence and the icons all read these tables.
A sentence is a template, and its slots are the word's fields: it needs a `{field}`, and may have a `{field?}`.
`{pool:from}` also gives the preposition for a pool that takes one.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

_SLOT = re.compile(r"\{(\w+)(\?)?(?::(\w+))?\}")


def filled(template: str, words: Mapping[str, str]) -> str:
    """Put each field's words in its slot. An empty slot leaves no gap."""

    def slot(found: re.Match[str]) -> str:
        return words[found[1]].format(found[3]) if found[3] else words[found[1]]

    return " ".join(filter(None, (_SLOT.sub(slot, part) for part in template.split())))


@dataclass(frozen=True)
class Word:
    sentence: str
    icon: str = ""  # A name in the Material Design Icons font.

    @cached_property
    def fields(self) -> dict[str, bool]:
        """Each field that the word takes, and whether it is needed."""
        return {field: not optional for field, optional, _ in _SLOT.findall(self.sentence)}


@dataclass(frozen=True)
class StepWord(Word):
    menu: str = ""  # Its name in the editor, with & before its key. The first word opens the step's line.
    gist: str = ""  # A shorter template, for a button.
    rolled_for: str = ""  # The label of its dice.
    usual: str = "1"  # The amount of a new one.
    once: bool = False  # It happens once, on the owner, and not to each target.
    harms: bool = False  # It takes something away, so a save may halve it.
    offered: bool = True  # If not, only the games' own rules use it, and it is never stored.


@dataclass(frozen=True)
class WhenWord(Word):
    label: str = ""  # Its name in the editor, where that is not its sentence.
    gist: str = ""  # A shorter template, for a button, where that is not its sentence.
    cast: bool = False  # The owner chooses to use it.
    other: str = ""  # Who the target `other` is, if there is one.

    @property
    def name(self) -> str:
        return self.label or self.sentence


@dataclass(frozen=True)
class TargetWord(Word):
    friendly: bool = False  # It reaches only the owner's side.
    fixed: bool = False  # Nobody has to choose, so it suits a power that is always on.


@dataclass(frozen=True)
class RollWord(Word):
    label: str = ""  # Its name in the editor.
    noun: str = ""  # Its name in a refusal.
    chance: str = ""  # What follows its percentage.


STEPS: dict[str, StepWord] = {
    "damage": StepWord(
        "{amount} {type?} damage {piercing?}", "flare", "&Deal damage", "{amount} {type}", "Damage", "1d6", harms=True
    ),
    "heal": StepWord("heal {amount}", "heart-plus", "&Heal", "heals {amount}", "Healing", "1d6"),
    "drain": StepWord(
        "drain {amount} {pool:from}", "arrow-down-bold-circle", "Drain a &pool", "drains {amount}", "Drain", harms=True
    ),
    "restore": StepWord(
        "restore {amount} {pool:to}", "arrow-up-bold-circle", "&Restore a pool", "restores {amount}", "Points"
    ),
    "apply": StepWord("{condition} {rounds?} {until?}", "tag", "&Apply a condition", "{condition}"),
    "clear": StepWord("end {condition}", "broom", "&End a condition", "ends {condition}"),
    "summon": StepWord(
        "summon {amount} {enemy}", "account-multiple-plus", "&Summon enemies", "{amount} {enemy}", "How many", once=True
    ),
    "say": StepWord("“{text}”", "message-text", "Say something to the &GM", once=True),
    "feed": StepWord("heal by the points drained", once=True, offered=False),
    "progress": StepWord("{amount} healing progress", rolled_for="Healing", offered=False),
    "reveal": StepWord("reveal a weakness", offered=False),
}
_DEALER = "Whoever dealt the damage"
WHENS: dict[str, WhenWord] = {
    "action": WhenWord("", label="As an action", cast=True),
    "free": WhenWord("Takes no action", cast=True),
    "always": WhenWord("Always"),
    "fight start": WhenWord("When a fight starts"),
    "turn start": WhenWord("At the start of their turn"),
    "turn end": WhenWord("At the end of their turn"),
    "hit": WhenWord("When their attack hits", other="Whoever was hit"),
    "damaged": WhenWord("When damaged", other=_DEALER),
    "below": WhenWord(
        "Once a fight, at {percent}% HP or less", label="When low on HP", gist="at {percent}% HP", other=_DEALER
    ),
    "down": WhenWord("When they fall", other=_DEALER),
}
TARGETS: dict[str, TargetWord] = {
    "self": TargetWord("Self", friendly=True, fixed=True),
    "enemy": TargetWord("One enemy"),
    "ally": TargetWord("One ally", friendly=True),
    "enemies": TargetWord("All enemies", fixed=True),
    "allies": TargetWord("All allies", friendly=True, fixed=True),
    "chosen": TargetWord("Any chosen"),
    "other": TargetWord("{other}"),
}
ROLLS: dict[str, RollWord] = {
    "attack": RollWord("Attack {bonus?}", label="Attack", noun="an attack", chance="to hit"),
    "spell": RollWord("Spell against {against}", label="Spell", noun="a spell", chance="to work"),
    "save": RollWord(
        "{stat?} save against {against}{half?}", label="The target saves", noun="a save", chance="to beat their save"
    ),
}
MODIFIERS: dict[str, Word] = {
    "accuracy": Word("{amount} Accuracy", "crosshairs"),
    "evasion": Word("{amount} Evasion", "run-fast"),
    "armor": Word("{amount} Armor", "shield"),
    "damage": Word("{amount} damage", "flare"),
    "checks": Word("{amount} to checks", "dice-d20"),
    "saves": Word("{amount} to saves", "dice-d20"),
}
# In the order that they are said. Each is said only of a condition that has it.
CONDITION_FIELDS: dict[str, Word] = {
    "modifies": Word("{modifies}"),
    "attacks": Word("Attacks with {attacks}"),
    "attacked": Word("Is attacked with {attacked}"),
    "skips_turn": Word("Loses their turn", "timer-sand"),
    "tick": Word("{at}: {tick}"),
    "resist": Word("Resists {resist}"),
    "vulnerable": Word("Vulnerable to {vulnerable}", "shield-alert"),
    "immune": Word("Immune to {immune}"),
    "save": Word("A {save} ends it"),
    "stacks": Word("Stacks {stacks} times"),
}


def offered_steps() -> dict[str, StepWord]:
    """Return the steps that a GM may write."""
    return {do: word for do, word in STEPS.items() if word.offered}
