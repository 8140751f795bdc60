"""The spends that are moves of their own. Each is built from its row in the rule tables, custom ones included."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace

from ebbtide.model.effect import Effect, EffectKind, Until
from ebbtide.model.fight import Foe
from ebbtide.model.names import listed, signed
from ebbtide.model.ruleset import Deed, Ruleset, Spend
from ebbtide.model.state import State
from ebbtide.model.written_as_powers import healing_spend_power
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.params import Args, Param, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.effects import for_rounds, place_effect, until_next_turn
from ebbtide.rules.common.targets import CHARACTER, TARGET, allies, fallen, must_stand
from ebbtide.rules.powers.casting import perform
from ebbtide.rules.powers.steps import Casting
from ebbtide.rules.tidal.pools import pay, shortfall

_KEYS = {
    "aim": "F",
    "infusion": "I",
    "precision": "P",
    "insight": "T",
    "assist": "S",
    "second wind": "W",
    "shield": "B",
}
_ALIASES = {"boost": ("forge enhancement",), "aim": ("aims",), "assist": ("assists",), "infusion": ("infuse",)}
_VERBS = {"aim": "aims", "assist": "assists"}


def spend_moves(rules: Ruleset) -> Iterator[Move]:
    for key, spend in rules.tidal.spends.items():
        if spend.effect in get_args(Deed):
            yield Move(
                name=key,
                title=spend.name,
                play=partial(make_spend, key=key),
                actor=CHARACTER,
                params=tuple(_params(spend)),
                aliases=(spend.name, *_ALIASES.get(key, ())),
                ready=partial(_ready, key=key),
                cost=spend,
                group="Spends",
                key=_KEYS.get(key, ""),
                gives=gives(spend),
            )


def gives(spend: Spend) -> str:
    """What a spend buys, in a few characters."""
    return {
        "advantage": "Advantage",
        "armor": f"{signed(spend.amount)} Armor",
        "boost": f"{signed(spend.amount)} Forge or spell",
        "critical": "19 becomes 20",
        "damage": f"+{spend.dice}",
        "heal": f"{spend.dice} + Tier HP",
        "help": signed(spend.amount),
        "insight": "a weakness",
        "note": "",
        "pierce": "ignores Armor",
        "push": f"+{spend.dice} Strength",
        "recover": "reroll the d100",
        "shrug": f"{signed(-spend.amount)} damage",
        "steadfast": "no Stun or Prone",
        "strike": f"+{spend.dice} each",
        "surge": "a second try",
    }[spend.effect]


def effect_of(table: MoveContext, who: int, key: str, bearer: int = 0, target: int = 0) -> Effect:
    """The effect that a spend by `who` leaves on the bearer."""
    spend = table.rules.tidal.spends[key]
    until = Until("used")
    if spend.effect == "armor":
        until = until_next_turn(table, bearer or who)
    elif spend.effect == "steadfast":
        until = for_rounds(table, bearer or who, 1)
    kind: EffectKind = "damage" if spend.effect == "strike" else spend.effect  # type: ignore[assignment]
    tag = spend.tag or (signed(spend.amount) if kind == "help" else "")
    giver = table[who].name if kind == "help" else ""
    return Effect(key, spend.name, kind, until, tag, spend.amount, spend.dice, target, giver)


def check_unstacked(table: MoveContext, who: int, effect: Effect) -> None:
    if any(
        (other.key, other.target) == (effect.key, effect.target) and other.amount >= effect.amount
        for other in table[who].effects
    ):
        raise Refusal(f"{table[who].name} already has {effect.name}, and it does not stack.")


def _params(spend: Spend) -> Iterator[Param]:
    if spend.allies:
        label = "Which ally?" if spend.allies == 1 else f"Which {spend.allies} allies?"
        many = (spend.allies, spend.allies)
        yield Pick(
            name="allies", label=label, options=allies, noun="ally", many=many, none="There are too few allies present."
        )
    if spend.effect == "strike":
        yield TARGET
    if spend.effect == "insight":
        yield Pick(
            name="target",
            label="Which enemy?",
            options=_readable,
            noun="enemy",
            none="No enemy in sight has a weakness left to learn.",
        )


def _readable(state: State, args: Args) -> list[Option]:
    options = []
    for foe in state.foes:
        assert state.fight
        left = state.fight.bestiary[foe.enemy].unrevealed
        barred = fallen(foe) or (f"{foe.name} is not in sight." if foe.hidden else "")
        options.append(
            Option(foe.id, foe.name, barred=barred or ("" if left else f"{foe.name} has no weakness left to learn."))
        )
    return options


def _ready(table: MoveContext, who: int, key: str) -> None:
    spend = table.rules.tidal.spends[key]
    if reason := shortfall(table, who, spend):
        raise Refusal(reason)
    must_stand(table, who)
    if spend.effect == "heal" and not spend.allies and table[who].hp == table[who].max_hp:
        raise Refusal(f"{table[who].name} is at full HP.")


def make_spend(table: MoveContext, who: int, key: str, allies: tuple[int, ...] = (), target: int = 0) -> None:
    spend = table.rules.tidal.spends[key]
    helped = f" {'' if key in _VERBS else 'with '}{listed(table[ally].name for ally in allies)}" if allies else ""
    deed = _VERBS.get(key, f"uses {spend.name}") + helped + (f" on {table[target].name}" if target else "")
    table.title = f"{table[who].name} {deed}"
    details = [pay(table, who, spend)]
    bearers = (who, *allies) if spend.effect == "strike" else allies or (who,)
    if spend.effect == "heal":
        table.say(who, f"{deed}.", details[0])
        perform(table, Casting(healing_spend_power(spend), who), bearers)
        return
    if spend.effect == "insight":
        deed += f": weak to {_learn_weakness(table, target)}"
    elif spend.effect != "note":
        if target in bearers:
            raise Refusal(f"{table[target].name} cannot be their own target.")
        for bearer in bearers:
            effect = effect_of(table, who, key, bearer, target)
            check_unstacked(table, bearer, effect)
            place_effect(table, bearer, effect)
        deed += "" if key == "aim" else f": {gives(spend)}"
    table.say(who, f"{deed}.", " · ".join(details))


def buy_for_the_roll(table: MoveContext, who: int, key: str) -> None:
    """Once per roll: an Aim or a Boost that is already waiting is not bought again."""
    if not any(
        effect.key == key or effect.kind == "advantage" == table.rules.tidal.spends[key].effect
        for effect in table[who].effects
    ):
        make_spend(table, who, key)


def _learn_weakness(table: MoveContext, target: int) -> str:
    """The bestiary remembers it too, so that it is known in later fights."""
    foe = table[target]
    assert isinstance(foe, Foe)
    enemy = table.fight.bestiary[foe.enemy]
    weakness = enemy.unrevealed[0]
    if len(enemy.unrevealed) > 1:
        options = tuple(Option(one, one) for one in enemy.unrevealed)
        weakness = table.ask(Choice(label="Give away which weakness?", options=options, default=weakness))
    table.edit_fight(bestiary=table.fight.bestiary | {enemy.id: replace(enemy, revealed=(*enemy.revealed, weakness))})
    entry = table.state.enemies.get(enemy.id)
    if entry and weakness in entry.unrevealed:
        table.put(replace(entry, revealed=(*entry.revealed, weakness)))
    return weakness
