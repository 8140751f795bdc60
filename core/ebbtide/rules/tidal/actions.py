"""Checks, spells, Defensive Stance and the Assist action."""

from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.engine.actions import take_stance
from ebbtide.engine.condition import CHECK, SPELL
from ebbtide.engine.d20 import roll_d20
from ebbtide.engine.order import take_action
from ebbtide.loading.dice import arm_for
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect, Until
from ebbtide.model.event import Event, Rolled
from ebbtide.model.names import listed, signed
from ebbtide.model.purse import SPICE
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, Args, Number, Pick, Text, flag
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved
from ebbtide.rules.common.checks import is_strength
from ebbtide.rules.common.d20_options import D20_OPTIONS, EDGES, give_to_d20s
from ebbtide.rules.common.damage import deal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.holding import pay_goods
from ebbtide.rules.common.targets import ANY_NUMBER, CHARACTER, COMBATANT, allies, must_stand, opponents, targets
from ebbtide.rules.tidal.pools import offer, pay
from ebbtide.rules.tidal.spends import buy_for_the_roll, check_unstacked

MOVES = Moves("Actions")
STRENGTH = "Strength"


def stats_of(character: Character) -> dict[str, str]:
    stats = dict(character.stats)
    # Resilience Push needs a Strength check, whether or not the sheet has the stat.
    if not any(is_strength(stat) for stat in stats):
        stats[STRENGTH] = 0
    return {stat: signed(amount) for stat, amount in stats.items()}


_AGAINST = Number(
    name="against",
    label="Against what number?",
    most=1_000,
    default="hard",
    named=lambda state: state.rules.tidal.targets,
)
_BONUS = Number(name="bonus", keyword="bonus", label="Equipment or other bonus", least=-100, most=100, optional=True)
_AT = Pick(
    name="at", keyword="at", label="At whom?", options=targets, noun="target", many=ANY_NUMBER, obvious=opponents
)
_NOBODY = 0


def _aimed_or_not(state: State, args: Args) -> list[Option]:
    return [*targets(state, args), Reserved(_NOBODY, "Nobody")]


# Asked before the number, which often follows from the target. A line that gives the number and no damage says it all.
_AT_FIRST = replace(
    _AT,
    options=_aimed_or_not,
    default=(_NOBODY,),
    obvious=lambda state, args: opponents(state, args) if "damage" in args else (),
    applies=lambda state, args: state.fight is not None and ("against" not in args or "damage" in args),
)
SPICE_USED = Number(name="spice", keyword="spice", label="Spice Fragments", most=100, optional=True)
BOOST = flag("boost", "Spirit Boost")


def commit_spice(table: MoveContext, who: int, fragments: int) -> tuple[str, int]:
    """Spice is used up whatever happens."""
    if fragments:
        pay_goods(table, who, {SPICE: fragments}, "That roll")
        table.announce(who, f"uses {fragments} {SPICE}.")
    return SPICE, fragments * table.rules.tidal.spice_bonus


def roll_check(
    table: MoveContext, who: int, kind: int, label: str, against: int, *bonuses: tuple[str, int], excels_from: int = 0
) -> Rolled:
    """Roll a d20 of this kind with these bonuses, whatever help is waiting, and each reaction."""
    with playing(table) as host:
        trial = host[who].trial
        trial.begin(kind, label, against, host.scene.nobody)
        trial.excels_from = excels_from
        for name, amount in bonuses:
            trial.add(name, amount)
        roll_d20(host.scene, host[who])
        return host.rolled(host[who])


def tell_roll(table: MoveContext, event: Event) -> None:
    """Tell of a roll that `roll_check` made, noting which of its terms are a hidden foe's."""
    assert event.who
    with playing(table) as host:
        table.tell(replace(event, secrets=tuple(host.secrets_on(host[event.who.id]))))


def _test(table: MoveContext, who: int, kind: int, label: str, against: int, *bonuses: tuple[str, int]) -> bool:
    table.title = f"{table[who].name}'s {label}"
    rolled = roll_check(table, who, kind, label, against, *bonuses)
    table.ask.conclude("failure" if rolled.outcome == "failure" else "success")
    tell_roll(table, Event("check", table.actor(who), what=label, outcome="spell" * (kind == SPELL), rolled=rolled))
    return rolled.outcome != "failure"


@MOVES.add("spirit check", "Spirit Check", _AGAINST, SPICE_USED, _BONUS, *EDGES, actor=CHARACTER, tested=True)
def spirit_check(table: MoveContext, who: int, against: int, spice: int = 0, bonus: int = 0, **edges: Any) -> None:
    give_to_d20s(table, **edges)
    bonuses = (("Spirit", table.character(who).tidal.spirit_rating), commit_spice(table, who, spice), ("bonus", bonus))
    _test(table, who, CHECK, "Spirit Check", against, *bonuses)


@MOVES.add("focus check", "Focus Check", _AGAINST, _BONUS, *EDGES, actor=CHARACTER, tested=True)
def focus_check(table: MoveContext, who: int, against: int, bonus: int = 0, **edges: Any) -> None:
    give_to_d20s(table, **edges)
    sheet = table.character(who).tidal
    bonuses = (("Focus", sheet.focus_rating), ("species", sheet.species_accuracy), ("bonus", bonus))
    _test(table, who, CHECK, "Focus Check", against, *bonuses)


@MOVES.add(
    "spell",
    "Spell",
    _AT_FIRST,
    _AGAINST,
    Number(name="spend", keyword="spend", label="Spirit spent", optional=True),
    BOOST,
    Amount(name="damage", keyword="damage", label="Damage", optional=True),
    Text(name="effect", keyword="effect", label="Effect", optional=True),
    *D20_OPTIONS,
    actor=CHARACTER,
    ready=must_stand,
    tested=True,
    key="M",
)
def spell(
    table: MoveContext,
    who: int,
    against: int,
    spend: int = 0,
    boost: bool = False,
    at: tuple[int, ...] = (),
    damage: Dice | None = None,
    effect: str = "",
    **d20: Any,
) -> None:
    give_to_d20s(table, **d20)
    with playing(table) as host:
        take_action(host.scene, host[who])
    at = tuple(target for target in at if target != _NOBODY)
    if boost:
        buy_for_the_roll(table, who, "boost")
    if spend:
        table.announce(who, f"puts {spend} Spirit into a spell.", pay(table, who, Cost("That spell", "spirit", spend)))
    if not _test(table, who, SPELL, "Spell", against, ("Spirit", table.character(who).tidal.spirit_rating)):
        return
    if at and not damage:
        table.say(0, f"It falls on {listed(table[target].name for target in at)}.")
    if effect:
        table.say(0, f"The spell: {effect}")
    if damage:
        aimed_at = at or _AT.ask(table.ask, table.state, {"who": who})
        with playing(table) as host:
            deal(host, who, aimed_at, arm_for("Spell", str(damage)))


@MOVES.add("stance", "Defensive Stance", actor=COMBATANT, ready=must_stand, key="G", aliases=("defensive stance",))
def stance(table: MoveContext, who: int) -> None:
    table.title = f"{table[who].name} takes a Defensive Stance"
    with playing(table) as host:
        check_unstacked(host[who], host.scene.rules.stance)
        take_stance(host.scene, host[who])


@MOVES.add(
    "help",
    "Assist (action)",
    Pick(name="ally", label="Which ally?", options=allies, noun="ally", none="No ally is present."),
    actor=COMBATANT,
    ready=must_stand,
    aliases=("helps",),
    key="Shift+S",
)
def help_ally(table: MoveContext, who: int, ally: int) -> None:
    rules = table.rules.tidal
    table.title = f"{table[who].name} helps {table[ally].name}"
    more = rules.enhancements["help"]
    paid = offer(table, who, "enhanced", more, f"{signed(more.amount)} instead of {signed(rules.help_bonus)}")
    amount = more.amount if paid else rules.help_bonus
    effect = Effect("help", "Assist", "help", Until("used"), signed(amount), amount, giver=table[who].name)
    with playing(table) as host:
        check_unstacked(host[ally], host.loaded.loader.conditions.of(effect))
        take_action(host.scene, host[who])
        host.place(ally, effect)
    if paid:
        table.announce(who, f"uses {more.name}.", paid)
    table.tell(Event("helped", table.actor(who), table.actor(ally), amount=amount))
