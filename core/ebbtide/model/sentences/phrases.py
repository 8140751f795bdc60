"""Every phrase that a sentence may hold, gathered from the vocabulary.

A slot such as `{tests}` stands for one of the phrases of that name, or for a value if it is in `VALUES`.
`{rounds:number}` is a value of that kind, whatever its field is called.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ebbtide.model.character import POOLS
from ebbtide.model.item import ItemPrice
from ebbtide.model.power import EVERY_TYPE, OWN_ATTACK, RANK_POOLS
from ebbtide.model.power_words import (
    LASTING,
    ON_THE_TARGET,
    ON_THE_ZONE,
    OWN_ATTACK_IN_WORDS,
    PERIOD,
    PIERCING,
    SHELL_FIELDS,
    SOME_POOLS,
)
from ebbtide.model.vocabulary import (
    CONDITION_FIELDS,
    ENDINGS,
    ITEM_FIELDS,
    MODIFIERS,
    OUTCOMES,
    POWER_FIELDS,
    ROLLS,
    SCOPES,
    STOPS,
    TARGETS,
    TESTS,
    TIES,
    WHENS,
    Word,
    offered_steps,
)

NAME_KINDS = ("condition", "clock", "power", "enemy", "type", "guard", "stat", "tag", "item")
# The kind of value that a slot of the vocabulary takes.
VALUES = {
    **dict.fromkeys(
        ("percent", "most", "against", "count", "windup", "broken_by", "each", "below", "margin", "stacks", "range"),
        "number",
    ),
    **dict.fromkeys(("condition", "needs", "unless", "has", "lacks"), "condition"),
    **{kind: kind for kind in ("amount", "clock", "enemy", "stat", "tag", "text")},
    "adds": "amount",
    "untagged": "tag",
    "only_for": "stat",
}
# The fields that a clause may give more than once.
LISTS = ("powers", "conditions", "stops", "ends_on", "resist", "vulnerable", "immune", "modified")
_NAMED_BY = {
    "tidal": rf"\b({'|'.join((*POOLS, *SHELL_FIELDS))}|pool|accuracy|evasion|unbreakable|further)\b|^armor$",
    "dwindle": r"\b(class|contacts|preparation|wealth|loot)\b",
}
# The range of a ranged attack whose sentence gives none.
_RANGED = 2
_SELF = {"targets": "self"}


class Phrase(NamedTuple):
    """A template, and the fields that it sets by being said. Completion offers only those that are `usual`."""

    template: str
    sets: Mapping[str, Any]
    usual: bool


def phrases() -> dict[str, list[Phrase]]:
    """Return the phrases by the name of the slot that they fill. A clause sets `part` to say what it is about."""
    known = _of_powers() | _of_steps() | _of_conditions() | _of_items()
    for slot, ways in _of_prose().items():
        known[slot] = [*known.get(slot, ()), *ways]
    return known | {"and": _ways(",", "and", "or", ", and", ", or")}


def is_of_a_game_that_is_off(words: str, games: Collection[str]) -> bool:
    """Say whether the fixed words of a phrase name something that these games lack, so that they are not suggested."""
    return any(game not in games and re.search(named, words, re.IGNORECASE) for game, named in _NAMED_BY.items())


def _of_powers() -> dict[str, list[Phrase]]:
    others = dict.fromkeys(word.other for word in WHENS.values() if word.other)
    groups = [Phrase(word.up_to, {"targets": key}, True) for key, word in TARGETS.items() if word.up_to]
    counted = {**{key: key.title() for key in (*POOLS, *SHELL_FIELDS)}, "hp": "HP", "checks": "Class checks"}
    return {
        "power_clause": [
            # A card has a label before each of these.
            *_ways("{aim}", "On {aim}"),
            *_ways("{roll}", "Roll {roll}", part="roll"),
            *_ways("{when}", "When {when}"),
            *_ways("{field}", "Limit {field}", "Delay {field}", "On {field}"),
            *_ways("", "{step} to {whom}", "{whom} {step}"),
            *_ways("", "{whom} {tests}", part="only"),
            *_ways("", "{whom} {in_a_zone}", "{whom} {in_a_zone} {forced_save}"),
            *_ways("", "Same zone", "Melee", "Touch", part="range", range=0),
        ],
        # After a step, `to self` is about that step alone.
        "whom": [one._replace(usual=False) for one in _words(TARGETS, "targets") + groups if one.sets != _SELF],
        "in_a_zone": _ways("", "in one zone", "in a zone", area="zone")
        + _ways("", "in their zone", "in the same zone", area="zone", range=0),
        "when": _words(WHENS, "when"),
        "aim": _words(TARGETS, "targets") + groups,
        "other": [Phrase(other, {"other": other}, True) for other in others],
        "roll": _words(ROLLS, "kind") + _ways("", "Make a {stat?} save against {against} {half?}", kind="save"),
        "field": _words(POWER_FIELDS, "part"),
        "prices": _ways("{price}", "{price} {and} {prices}"),
        "price": [Phrase(f"{{{key}:number}} {name}", {}, True) for key, name in counted.items()]
        + _ways("", "1 {item:item}"),
        "times": [*_ways("Once", count=1), *_ways("Twice", count=2), *_ways("{count} times", "{count} uses")],
        "per": [Phrase(words, {"per": per}, True) for per, words in PERIOD.items()]
        + _ways("", "session", per="session")
        + _ways("", "fight", "encounter", "combat", per="scene"),
        "recharge": _ways(
            "{recharge:number}", "{recharge:number} +", "{recharge:number} or more", "{recharge:number} -6"
        ),
        "paid": [Phrase(pool.title(), {"pool": pool}, True) for pool in POOLS],
        "bonus": _ways("at {bonus:signed}", "{bonus:signed}"),
        "edge": [Phrase(f"with {edge}", {"edge": edge}, True) for edge in ("advantage", "disadvantage")],
        "half": _ways("half", ", for half", "for half damage", ", half on a success", half=True),
        "tests": _ways("{test}", "{test} and {tests}"),
        "test": _words(TESTS) + _ways("", "the target falls", "that kills the target", hp=0),
        "face": [
            *_ways("even", face="even"),
            *_ways("odd", face="odd"),
            *_ways("{face:number} or more", "{face:number} +"),
        ],
    }


def _other_ways_to_say(rank: str) -> tuple[str, ...]:
    return rank, f"{rank} die", f"their {rank} die", f"ranks of {rank}"


def _of_steps() -> dict[str, list[Phrase]]:
    steps = _words(offered_steps(), "do")
    # A step that opens with a name could be anything, so it is read apart, and last.
    named = [one for one in steps if one.template.startswith("{condition}")]
    pools: dict[str, str] = {
        **{pool: pool.title() for pool in POOLS},
        **{key: words.format("").strip() for key, words in SOME_POOLS.items()},
        **{pool: f"{pool.title()} ranks" for pool in RANK_POOLS},
    }
    riders = "{{{0}}}", "{{{0}}} {{riders}}", "{{provisos}} {{comma?}} {{{0}}} {{riders?}}"
    return {
        "step": _ways(*(one.format("deed") for one in riders)),
        "named_step": _ways(*(one.format("named_deed") for one in riders)),
        "deed": [
            *(one for one in steps if one not in named),
            *_ways("", "counterattack", "attack back", "attack with their weapon", do="use", power=OWN_ATTACK),
            *_ways("", "attack the attacker", "attack the attacker with their weapon", do="use", power=OWN_ATTACK),
            *_ways("", "attack {repeats}", do="use", power=OWN_ATTACK),
            *_ways("", "use {power} {repeats}", do="use"),
            *_ways("", "heal {oneself} {amount}", "heal {oneself} for {amount}", do="heal", to="self"),
            *_ways("", "deal a further {amount} {type?} damage {piercing?}", "{amount:weapon_sum}", do="damage"),
            *_ways("", "knock the target Prone {rounds?}", "knock them Prone {rounds?}", do="apply", condition="Prone"),
            *_ways("", "tick {clock}", do="tick", amount="1"),
            *_ways("", "halve the hit", "halve the damage", do="reduce", half=True),
        ],
        "repeats": _ways("", "twice", repeats=2) + _ways("", "{repeats:number} times"),
        "oneself": _ways("", "self", "themselves", "myself", "yourself"),
        "named_deed": named,
        "riders": _ways("{rider}", "{rider} {riders}"),
        "rider": [
            *_ways("(self)", "on self", "to self", to="self"),
            *_ways("", ON_THE_TARGET, "to the target", to="targets"),
            *_ways(ON_THE_ZONE, "in the zone", to="zone"),
            *_ways("{proviso}"),
        ],
        "provisos": _ways("{proviso}", "{proviso} {provisos}"),
        "proviso": [*map(_for_the_roller, _words(OUTCOMES, "on")), *_ways("if {tests}")],
        "comma": _ways("", ",", ":"),
        "type": _ways("{type:type}", "as {type:type}", "as"),
        "piercing": _ways(PIERCING, ", ignoring Armor", piercing=True),
        "pool": _ways("{which_pool}", "from {which_pool}", "to {which_pool}"),
        "which_pool": [
            *(Phrase(words, {"pool": pool}, True) for pool, words in pools.items()),
            *(way for pool in RANK_POOLS for way in _ways("", *_other_ways_to_say(pool), pool=pool)),
        ],
        "rounds": [*_ways("for {rounds:number} rounds"), *_ways("", "for a round", rounds=1)],
        "until": [
            *(Phrase(words, {"until": until}, True) for until, words in LASTING.items()),
            *_ways("", "until the end of the scene", until="scene"),
            *_ways("", "until cleared", until="removed"),
        ],
        "tie": _words(TIES, "tie"),
        "power": _used("power"),
        "powers": _ways("{one_power}", "{one_power} {and} {powers}"),
        "one_power": _used("powers"),
    }


def _for_the_roller(outcome: Phrase) -> Phrase:
    """Mark a bare `on a success` or `on a failure`. After a save, those are the target's and not the power's."""
    is_bare = outcome.usual and outcome.sets["on"] in ("success", "failure")
    return outcome._replace(sets={**outcome.sets, "of_the_roller": True}) if is_bare else outcome


def _of_prose() -> dict[str, list[Phrase]]:
    """Return the ways in which a rule book says it, with a subject and a verb. Completion offers none of them.

    A phrase that sets `needs_length` takes a name for a new condition only if it says how long that lasts.
    """
    borne = "{condition} {rounds?} {until?} {tie?} {riders?}"
    applies: dict[str, Any] = {"do": "apply", "needs_length": True}
    return {
        "power_clause": [
            *_ways("", "Reaction {when}", "As a reaction {comma?} {when}"),
            *_ways("", "{step} on {whom}", "{step} from {whom}"),
            *_ways("", "{whom} {forced_save}", "the target {forced_save}"),
            *_ways("", "attack {whom} {edge?}", "{an_attack} {bonus?} {edge?}", part="roll", kind="attack"),
            *_ways("", "{an_attack} against {whom} {edge?}", part="roll", kind="attack"),
            *_ways("", "{strikes} {whom} for {amount} {type?} damage", do="damage", kind="attack"),
            *_ways("", "{half_damage} {saved}", "{saved} {comma?} {half_damage}", halves=True),
            *_ways("", "heal {whom} {amount} {points?}", "heal {whom} for {amount} {points?}", do="heal"),
            *_ways("", "give {whom} {amount} temporary HP", do="temp hp"),
            *_ways("", "push {whom} {amount} zones", do="push"),
            *_ways("", "pull {whom} {amount} zones", do="pull"),
            *_ways("", f"{{whom}} gains {borne}", f"{{whom}} has {borne}", f"give {{whom}} {borne}", **applies),
            *_ways("", f"knock {{whom}} {borne}", **applies),
            *_ways("", "{me} heal {amount} {points?}", "{me} regain {amount} HP", do="heal", to="self"),
            *_ways("", "{me} gain {amount} temporary HP", do="temp hp", to="self"),
            *_ways("", "{me} take {amount} {type?} damage", do="damage", to="self"),
            *_ways("", f"{{me}} gain {borne}", f"{{me}} {{becomes}} {borne}", **applies, to="self"),
            *_ways("", "{when_hitting} {has} enemy", "{when_hitting} enemy that is {has}", part="only"),
        ],
        "an_attack": _ways("", "make an attack")
        + _ways("", "melee attack", "make a melee attack", usual_range=0)
        + _ways("", "ranged attack", "make a ranged attack", usual_range=_RANGED),
        "strikes": _ways("", "attack", "hit", "strike", "bite", "claw", "slam", "stab"),
        "when_hitting": _ways("", "When they hit a", when="hit") + _ways("", "As they hit a", when="hitting"),
        "forced_save": _ways("", "must {a_save}", "makes {a_save}", part="roll", kind="save")
        + _ways("", "must {a_save} or {step}", "makes {a_save} or {step}", kind="save"),
        "a_save": _ways("", "{passes?} a DC {against} {stat?} save", "{passes?} a {stat?} save against {against}"),
        "passes": _ways("", "make", "pass", "succeed on"),
        "half_damage": _ways("", "half", "half damage"),
        "saved": _ways("", "on a success", "on a save", "on a successful save"),
        "points": _ways("", "HP"),
        "me": _ways("", "I", "you", "the owner", "the caster"),
        "becomes": _ways("", "are", "be", "becomes", "are knocked", "be knocked", "falls"),
        "step": [
            *_ways("", "the target {deed} {riders?}", to="targets"),
            *_ways("", f"the target gains {borne}", **applies),
        ],
        "deed": [
            *_ways("", "{becomes} {condition} {rounds?} {until?} {tie?}", **applies),
            *_ways("", "knock {condition} {rounds?}", "inflict {condition} {rounds?} {until?} {tie?}", **applies),
            *_ways("", "are no longer {condition}", do="clear"),
            *_ways("", "attack them", "attack them back", "strike back", do="use", power=OWN_ATTACK),
            *_ways("", "halve it", do="reduce", half=True),
        ],
        "named_deed": _ways("", "{condition} {towards?} {whom} {rounds?} {until?} {tie?}", do="apply"),
        "towards": _ways("", "to", "on"),
        "until": _ways("", "until the start of its next turn", until="target turn start")
        + _ways("", "until the end of its next turn", until="target turn end"),
        "when": [
            *_ways("", "When they {sink} half HP", "When bloodied", when="below", percent=50),
            *_ways("", "When they {sink} {percent}% HP", when="below"),
            *_ways("", "When they drop to 0 HP", when="down"),
            *_ways("", "When they kill an enemy", "When they defeat an enemy", when="kill"),
            *_ways("", "When they hit an enemy", "When they hit with an attack", when="hit"),
            *_ways("", "When an enemy misses them", when="missed"),
            *_ways("", "When an enemy hits them", "When hit by an attack", when="struck"),
            *_ways("", "When they are hit by an attack", "When they {would_be_hit}", when="struck"),
            *_ways("", "When an ally {would_be_hit}", when="ally struck"),
        ],
        "would_be_hit": _ways("", "would take damage", "would be hit", "would be damaged", "are about to take damage"),
        "sink": _ways("", "drop below", "drop to", "fall below", "are below", "reach"),
        "tie": _ways("", "until I fall", "until you fall", tie="source"),
        "condition_clause": [
            *_ways("", "they {step} {lead}"),
            *_ways("", "Attacks against them have {attacked}", "Attackers have {attacked}", part="attacked"),
            *_ways("", "Has {attacks} on attacks", "{attacks} on attack rolls", part="attacks"),
            *_ways("", "Save ends ( DC {against} )", part="save"),
            *_ways("", "Ends when damaged", part="ends_on", ends_on="damaged"),
            *_ways("", "Resistance to {resist}", part="resist"),
        ],
        "one_stops": _ways("", "reactions", "use reactions", stops="reactions"),
    }


def _of_conditions() -> dict[str, list[Phrase]]:
    plain = {field: word for field, word in CONDITION_FIELDS.items() if field not in ("tick", "expiry")}
    expiry = CONDITION_FIELDS["expiry"]
    lists = {
        "modified": [
            Phrase(way.removeprefix("{amount} to "), {"modified": number}, False)
            for number, word in MODIFIERS.items()
            for way in (word.sentence, *word.also)
            if way.startswith("{amount} to ")
        ],
        "stops": _words(STOPS, "stops"),
        "ends_on": _words(ENDINGS, "ends_on"),
        **{
            guard: _ways(f"{{{guard}:guard}}", f"{{{guard}:guard}} damage")
            for guard in ("resist", "vulnerable", "immune")
        },
    }
    for guard in ("resist", "immune"):
        lists[guard] += _ways("all damage", "all", "everything", **{guard: EVERY_TYPE})
    return {
        "condition_clause": [
            *_words(plain, "part"),
            *_ways("{lead}", "{lead} :", "{step} {lead}"),
            *_ways("", "{attacks} on attacks {scope}", "Attacks with {attacks} {scope}", part="attacks"),
            *_ways("", "{shared:modifier} to {one_modified} {and} {modified}", part="modifies"),
        ],
        "lead": [
            *_words({at: WHENS[at] for at in ("turn start", "turn end")}, "lead"),
            *_ways(*(one.partition(":")[0] for one in (expiry.sentence, *expiry.also)), lead="expiry"),
        ],
        "modifies": [
            one
            for number, word in MODIFIERS.items()
            for one in _ways(
                *(way.replace("{amount}", f"{{{number}:modifier}}") for way in (word.sentence, *word.also))
            )
        ],
        **{
            field: [Phrase(edge.title(), {field: edge}, True) for edge in ("advantage", "disadvantage")]
            for field in ("attacks", "attacked", "saving", "checking")
        },
        "scope": _words(SCOPES, "scope"),
        "save": _ways("{stat?} save against {against}", "DC {against} {stat?} save"),
        **{field: _ways(f"{{one_{field}}}", f"{{one_{field}}} {{and}} {{{field}}}") for field in lists},
        **{f"one_{field}": ways for field, ways in lists.items()},
    }


def _of_items() -> dict[str, list[Phrase]]:
    kinds = ItemPrice.__struct_fields__
    counted = {"wealth": "checks", "spice": "Fragments", "loot": "pieces"}
    return {
        "item_clause": _words(ITEM_FIELDS, "part"),
        "coins": _ways("{coin}", "{coin} {and?} {coins}"),
        "coin": [
            one
            for kind in kinds
            for one in _ways(
                *(f"{{{kind}:number}} {kind.title()} {more}" for more in ("", counted.get(kind, "Shells")))
            )
        ],
        "dice": _ways("{damage:dice}"),
        "reach": _ways("at range {range:number}", ", range {range:number}", "with range {range:number}"),
        "worn": _ways("{conditions:condition}", "{conditions:condition} {and} {worn}"),
        "cast": _ways("{powers:power}", "{powers:power} {and} {cast}"),
    }


def _used(field: str) -> list[Phrase]:
    return _ways(f"{{{field}:power}}") + _ways(
        OWN_ATTACK_IN_WORDS, "their weapon", "a weapon", "attack", **{field: OWN_ATTACK}
    )


def _ways(*templates: str, **sets: Any) -> list[Phrase]:
    """Return ways to say one thing. The first is the usual one, and may be "" for none."""
    return [Phrase(template, sets, not index) for index, template in enumerate(templates) if template]


def _words(table: Mapping[str, Word], field: str = "") -> list[Phrase]:
    """Return the ways to say each word of a table, which set `field` to its key."""
    return [
        one
        for key, word in table.items()
        for one in _ways(word.sentence, *word.also, **({field: key} if field else {}))
    ]
