"""Checks, spells, Defensive Stance and the Assist action."""

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect, Until
from ebbtide.model.names import fold, listed, signed
from ebbtide.model.purse import SPICE
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result, Trial
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Amount, Args, Number, Pick, Text, flag
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved
from ebbtide.rules.common.acting import take_action
from ebbtide.rules.common.damage import deal
from ebbtide.rules.common.effects import place_effect, until_next_turn, use_up
from ebbtide.rules.common.goods import pay_goods
from ebbtide.rules.common.targets import ANY_NUMBER, CHARACTER, COMBATANT, allies, must_stand, opponents, targets
from ebbtide.rules.tidal.d20 import Bonus, Check, roll_check, roll_total
from ebbtide.rules.tidal.pools import offer, pay
from ebbtide.rules.tidal.spends import buy_for_the_roll, check_unstacked

MOVES = Moves("Actions")
STRENGTH = "Strength"


def stats_of(character: Character) -> dict[str, str]:
    stats = dict(character.stats)
    # Resilience Push needs a Strength check, whether or not the sheet has the stat.
    if not any(_is_strength(stat) for stat in stats):
        stats[STRENGTH] = 0
    return {stat: signed(amount) for stat, amount in stats.items()}


def _is_strength(stat: str) -> bool:
    return fold(stat) in ("strength", "str")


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


def commit_spice(table: MoveContext, who: int, fragments: int) -> Bonus:
    """Spice is used up whatever happens."""
    if fragments:
        pay_goods(table, who, {SPICE: fragments}, "That roll")
        table.say(who, f"uses {fragments} {SPICE}.")
    return SPICE, fragments * table.rules.tidal.spice_bonus


def _test(table: MoveContext, check: Check) -> Result:
    table.title = f"{table[check.who].name}'s {check.label}"
    result = roll_check(table, check)
    table.ask.conclude("success" if result.success else "failure")
    passed, failed = ("casts", "fails to cast") if check.kind == "spell" else ("passes", "fails")
    table.say(check.who, f"{passed if result.success else failed} their {check.label}.", result.working)
    return result


def roll_stat(table: MoveContext, trial: Trial) -> Result:
    """An enemy has no stats, and rolls a plain d20."""
    roller, stat = table[trial.who], trial.stat
    pushes = use_up(table, trial.who, "push") if _is_strength(stat) and trial.kind == "check" else []
    bonuses: tuple[Bonus, ...] = (("bonus", trial.bonus),)
    if isinstance(roller, Character):
        species = roller.tidal.species_bonus * (trial.kind == "check")
        bonuses = ((stat, roller.stats.get(stat, 0)), ("species", species), ("equipment", trial.bonus))
    extra = tuple((push.name, push.dice) for push in pushes)
    check = Check(trial.who, trial.label, bonuses, trial.against, trial.kind, trial.edges, extra)
    return roll_total(table, check) if trial.opposed else roll_check(table, check)


@MOVES.add("spirit check", "Spirit Check", _AGAINST, SPICE_USED, _BONUS, actor=CHARACTER, tested=True)
def spirit_check(table: MoveContext, who: int, against: int, spice: int = 0, bonus: int = 0) -> None:
    bonuses = (("Spirit", table.character(who).tidal.spirit_rating), commit_spice(table, who, spice), ("bonus", bonus))
    _test(table, Check(who, "Spirit Check", bonuses, against))


@MOVES.add("focus check", "Focus Check", _AGAINST, _BONUS, actor=CHARACTER, tested=True)
def focus_check(table: MoveContext, who: int, against: int, bonus: int = 0) -> None:
    sheet = table.character(who).tidal
    bonuses = (("Focus", sheet.focus_rating), ("species", sheet.species_accuracy), ("bonus", bonus))
    _test(table, Check(who, "Focus Check", bonuses, against))


@MOVES.add(
    "spell",
    "Spell",
    _AT_FIRST,
    _AGAINST,
    Number(name="spend", keyword="spend", label="Spirit spent", optional=True),
    BOOST,
    Amount(name="damage", keyword="damage", label="Damage", optional=True),
    Text(name="effect", keyword="effect", label="Effect", optional=True),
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
) -> None:
    take_action(table, who)
    at = tuple(target for target in at if target != _NOBODY)
    if boost:
        buy_for_the_roll(table, who, "boost")
    if spend:
        table.say(who, f"puts {spend} Spirit into a spell.", pay(table, who, Cost("That spell", "spirit", spend)))
    result = _test(
        table, Check(who, "Spell", (("Spirit", table.character(who).tidal.spirit_rating),), against, "spell")
    )
    if result.success and at and not damage:
        table.say(0, f"It falls on {listed(table[target].name for target in at)}.")
    if result.success and effect:
        table.say(0, f"The spell: {effect}")
    if result.success and damage:
        aimed_at = at or _AT.ask(table.ask, table.state, {"who": who})
        deal(table, who, aimed_at, [("Spell", str(damage), "")], result)


@MOVES.add("stance", "Defensive Stance", actor=COMBATANT, ready=must_stand, key="G", aliases=("defensive stance",))
def stance(table: MoveContext, who: int) -> None:
    rules = table.rules.tidal
    table.title = f"{table[who].name} takes a Defensive Stance"
    more = rules.enhancements["stance"]
    effect = Effect("stance", "Defensive Stance", "armor", until_next_turn(table, who), "Stance", rules.stance_armor)
    check_unstacked(table, who, effect)
    take_action(table, who)
    paid = offer(
        table,
        who,
        "enhanced",
        more,
        f"{signed(rules.stance_armor + more.amount)} Armor instead of {signed(rules.stance_armor)}",
    )
    armor = rules.stance_armor + (more.amount if paid else 0)
    place_effect(table, who, replace(effect, amount=armor))
    table.say(who, f"takes a Defensive Stance: {signed(armor)} Armor.", paid)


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
    check_unstacked(table, ally, effect)
    take_action(table, who)
    place_effect(table, ally, effect)
    table.say(who, f"helps {table[ally].name}: {signed(amount)}.", paid)
