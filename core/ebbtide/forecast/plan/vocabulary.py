"""The words that the forecast knows. One that is added to the model and not here is refused, never passed over."""

from collections.abc import Collection
from functools import lru_cache

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from ebbtide.dice.expression import Dice
from ebbtide.refusal import Refusal

_POOLS = "spirit synergy focus resilience"
# By the name of each kind of value: its fields, and for some the words that they may hold.
_FIELDS = {
    "Power": "id name text cost uses recharge when percent needs targets roll steps boost tags forecast",
    "Price": f"{_POOLS} hp common prism glimmer spice checks item",
    "Uses": "count per",
    "PowerRoll": "kind bonus against stat half",
    "Step": "do amount type piercing pool condition rounds until enemy text to",
    "Boost": "pool each adds",
    "Condition": "id name text modifies attacks attacked skips_turn tick save resist vulnerable immune stacks "
    "preventable tags",
    "Modifiers": "accuracy evasion armor damage checks saves",
    "Tick": "at steps",
    "SaveToEnd": "against stat",
    "Effect": "key name kind until tag amount dice target giver stacks own fight",
    "Until": "moment anchor round last",
    "Spend": "name pool cost amount dice effect allies raid_only tag",
    "Squad": "enemy count round hidden ally dice",
    "Hazard": "name harms amount targets round repeats",
    "Dice": "terms constant labelled",
    "Quotient": "dice divisor factor",
    "Span": "start stop",
    "Term": "count sides keep lowest factor skip fate explodes rerolls floor successes",
}
_WORDS = {
    ("Power", "when"): "action,free,always,fight start,turn start,turn end,hit,damaged,below,down",
    ("Power", "targets"): "self,enemy,ally,enemies,allies,chosen,other",
    ("Uses", "per"): "round,scene,short rest,long rest,session",
    ("PowerRoll", "kind"): "attack,spell,save",
    ("Step", "do"): "damage,heal,drain,restore,apply,clear,summon,say",
    ("Step", "pool"): ",spirit,synergy,focus,resilience,highest,lowest,all,class",
    ("Step", "until"): ",turn start,turn end,scene,removed",
    ("Step", "to"): "targets,self",
    ("Tick", "at"): "turn start,turn end",
    ("Effect", "kind"): "condition,advantage,help,boost,damage,pierce,armor,steadfast,push",
    ("Until", "moment"): "removed,used,scene,start,end,next end,round,rounds,always",
    ("Spend", "effect"): "surge,critical,shrug,recover,advantage,armor,boost,damage,heal,help,insight,note,pierce,"
    "push,steadfast,strike",
}


@lru_cache(maxsize=1024)
def check_words(name: str, value: Struct) -> None:
    if word := _unknown(value):
        raise Refusal(f"The forecast cannot play {name}: it does not know '{word}'.")


def check_dice(dice: Dice) -> None:
    check_words(str(dice), dice)


def _unknown(value: object) -> str:
    if isinstance(value, tuple):
        return next(filter(None, map(_unknown, value)), "")
    if not isinstance(value, Struct):
        return ""
    kind = type(value).__name__
    known: Collection[str] = _FIELDS.get(kind, "").split()
    for name in value.__struct_fields__:
        held = getattr(value, name)
        if name not in known:
            default = next(field.default for field in fields(value) if field.name == name)
            if held != default and (held or default is not NODEFAULT):
                return name
        elif (kind, name) in _WORDS and held not in _WORDS[kind, name].split(","):
            return str(held)
        elif word := _unknown(held):
            return word
    return ""
