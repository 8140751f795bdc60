"""The spends that are moves of their own. Each is built from its row in the rule tables, custom ones included."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace

from ebbtide.engine.condition import Condition
from ebbtide.engine.effects import has_as_strong
from ebbtide.engine.fighter import Fighter
from ebbtide.model.fight import Foe
from ebbtide.model.names import listed, signed
from ebbtide.model.ruleset import Deed, Ruleset, Spend
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.params import Args, Param, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.narration.phrases import gift_in_words
from ebbtide.refusal import Refusal
from ebbtide.rules.common.distances import ZONE, has_zones
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.movement import maneuver, zones_next_to
from ebbtide.rules.common.targets import CHARACTER, TARGET, allies, fallen, must_stand
from ebbtide.rules.powers.usage import use
from ebbtide.rules.tidal.pools import shortfall

# The spend whose allies move. House rules of earlier formats store its effect as `note`, so it goes by its key.
MANEUVER = "maneuver"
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


def spend_moves(rules: Ruleset) -> Iterator[Move]:
    for key, spend in rules.tidal.spends.items():
        if spend.effect in get_args(Deed):
            yield Move(
                name=key,
                title=spend.name,
                play=partial(make_spend, key=key),
                actor=CHARACTER,
                params=tuple(_params(key, spend)),
                aliases=(spend.name, *_ALIASES.get(key, ())),
                ready=partial(_ready, key=key),
                cost=spend,
                group="Spends",
                key=_KEYS.get(key, ""),
                gives=gives(spend),
            )


def gives(spend: Spend) -> str:
    """Return what a spend buys, in a few characters."""
    return {
        "critical": "19 becomes 20",
        "heal": f"{spend.dice} + Tier HP",
        "insight": "a weakness",
        "recover": "reroll the d100",
        "shrug": f"{signed(-spend.amount)} damage",
        "strike": f"+{spend.dice} each",
        "surge": "a second try",
    }.get(spend.effect) or ("" if spend.effect == "note" else gift_in_words(spend.effect, spend.amount, spend.dice))


def check_unstacked(bearer: Fighter, condition: Condition, target: int = 0) -> None:
    if has_as_strong(bearer, condition, target):
        raise Refusal(f"{bearer.sheet.name} already has {condition.name}, and it does not stack.")


def _params(key: str, spend: Spend) -> Iterator[Param]:
    if spend.allies:
        label = "Which ally?" if spend.allies == 1 else f"Which {spend.allies} allies?"
        many = (spend.allies, spend.allies)
        yield Pick(
            name="allies", label=label, options=allies, noun="ally", many=many, none="There are too few allies present."
        )
    if key == MANEUVER and spend.allies:
        yield replace(
            ZONE, label="To which zone?", options=_next_zones, applies=has_zones, none="No zone is next to theirs."
        )
    if spend.effect == "strike":
        yield TARGET
    if spend.effect == "insight":
        yield Pick(
            name="target",
            label="Which enemy?",
            options=_readable,
            noun="enemy",
            none="No weakness is left to learn of any enemy in sight.",
        )


def _next_zones(state: State, args: Args) -> list[Option]:
    return zones_next_to(state, args.get("allies", ()))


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


def make_spend(
    table: MoveContext, who: int, key: str, allies: tuple[int, ...] = (), target: int = 0, zone: int = 0
) -> None:
    """Play a spend as the power it is written as. It falls on the `allies`, an enemy that is read, or the payer."""
    spend = table.rules.tidal.spends[key]
    helped = f" with {listed(table[ally].name for ally in allies)}" if allies else ""
    table.title = f"{table[who].name} uses {spend.name}{helped}" + (f" on {table[target].name}" if target else "")
    if reason := shortfall(table, who, spend):
        raise Refusal(reason)
    if target in (who, *allies):
        raise Refusal(f"{table[target].name} cannot be their own target.")
    targets = (target,) if spend.effect == "insight" else allies or (who,)
    with playing(table) as host:
        power = host.loaded.loader.spend(key, table.character(who))
        for step in (step for step in power.steps if step.condition.key):
            for bearer in (who,) if step.once else targets:
                check_unstacked(host[bearer], step.condition, target)
        use(host, who, power, targets, target)
        for moved in targets if zone else ():
            maneuver(host, host[moved], zone)


def buy_for_the_roll(table: MoveContext, who: int, key: str) -> None:
    """Once per roll: an Aim or a Boost that is already waiting is not bought again."""
    if not any(
        effect.key == key or effect.kind == "advantage" == table.rules.tidal.spends[key].effect
        for effect in table[who].effects
    ):
        make_spend(table, who, key)


def learn_weakness(table: MoveContext, target: int) -> str:
    """Have the GM give away a weakness. The bestiary remembers it too, so that it is known in later fights."""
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
