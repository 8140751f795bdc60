"""The Forge before and during an attempt: the plans that can be made, and the odds of one."""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.item import Holding
from ebbtide.model.purse import SPICE, in_order
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.rules.common.holding import STASH, holdings, within_reach
from ebbtide.rules.tidal.forge import first_to_rise, forge_target, stake_for
from ebbtide.rules.tidal.overclocks import overclock_in_words
from ebbtide.rules.tidal.pools import price
from ebbtide.session.session import Session
from ebbtide.session.waiting import Waiting
from ebbtide.views.tidal.forge_odds import (
    AIDS,
    OUTCOMES,
    Advice,
    Aid,
    Outlook,
    Plan,
    advise,
    affordable,
    aid_barred,
    cost_of,
    first_roll,
    outlook,
)

__all__ = [
    "AIDS",
    "OUTCOMES",
    "Advice",
    "Aid",
    "Outlook",
    "Plan",
    "advise",
    "aid_barred",
    "cost_of",
    "forge_target",
    "price",
]

# These are paid before the d20. The others are offered after a failure.
AHEAD: tuple[Aid, ...] = ("boost", "allies")


class Prospect(Struct, frozen=True):
    title: str
    roll: str
    outlook: Outlook


class ShellCost(Struct, frozen=True):
    """One kind of shell that a plan commits, and how many the smith and the stash hold."""

    count: int
    is_tax: bool
    in_purse: int
    in_stash: int

    @property
    def short(self) -> int:
        return max(0, self.count - self.in_purse - self.in_stash)


def smiths(state: State) -> list[Character]:
    return [one for one in state.roster if one.weapons and one.attendance != "retired"]


def usual_weapon(smith: Character) -> int:
    return first_to_rise(smith.weapons)


def heritage_in_words(state: State, who: int) -> str:
    """What the optional heritage rule does for this smith, or nothing while it is off."""
    rules, smith = state.rules.tidal.heritage, state.characters[who]
    if not rules.on:
        return ""
    if (own := rules.of(smith.species)) is None:
        return f"{smith.name}'s species names no heritage, so the usual target stands."
    return f"{own.name}: fails on {own.fails} or less. From {own.overclocks}, {overclock_in_words(own)}."


def spice_held(state: State, who: int) -> int:
    return within_reach(state, who).get(SPICE, 0)


def fitted(state: State, plan: Plan | None) -> Plan | None:
    """The nearest plan that the campaign allows now, or None if nobody has a weapon."""
    armed = {one.id: one for one in smiths(state)}
    if not armed:
        return None
    if plan is None or plan.holder not in armed or plan.who not in state.characters:
        smith = min(armed.values(), key=lambda one: one.attendance != "present")
        plan = Plan(smith.id, usual_weapon(smith))
    weapons = armed[plan.holder].weapons
    weapon = plan.weapon if plan.weapon < len(weapons) else first_to_rise(weapons)
    return replace(
        plan,
        weapon=weapon,
        ultra=plan.ultra and not step_barred(state, weapons[weapon], ultra=True),
        aids=affordable(state, plan.who, plan.aids),
        spice=min(plan.spice, spice_held(state, plan.who)),
    )


def step_barred(state: State, weapon: Holding, ultra: bool) -> str:
    try:
        stake_for(state.rules.tidal.forge, weapon, ultra)
    except Refusal as refusal:
        return str(refusal)
    return ""


def shell_costs(state: State, plan: Plan) -> dict[str, ShellCost]:
    """Empty if the weapon cannot make the step."""
    weapon = _weapon(state, plan)
    if step_barred(state, weapon, plan.ultra):
        return {}
    stake = stake_for(state.rules.tidal.forge, weapon, plan.ultra)
    own, stash = holdings(state, plan.who), holdings(state, STASH)
    return {
        shell: ShellCost(count, stake.tax.get(shell) == count, own.get(shell, 0), stash.get(shell, 0))
        for shell, count in in_order(stake.shells)
    }


def attempt_under_way(session: Session) -> Waiting | None:
    attempts = (one for one in reversed(session.waiting()) if one.call.move == "forge")
    return next((one for one in attempts if one.args.get("who") in session.state.characters), None)


def plan_of(waiting: Waiting, planned: Plan | None) -> Plan:
    """The attempt may have been begun with a line. What it has not reached yet follows what was `planned`."""
    args, taken = waiting.args, {word for word, _ in waiting.call.taken}
    ultra = args.get("ultra", False)
    holder = waiting.state.characters[args.get("owner") or args["who"]]
    weapon = args.get("weapon", first_to_rise(holder.weapons, ultra))
    later = (planned.aids if planned else frozenset()) - set(AHEAD)
    aids = frozenset(aid for aid in AIDS if args.get(aid) or aid in taken or aid in later)
    saves = "save" in taken or bool(planned and planned.saves)
    return Plan(
        args["who"], weapon, ultra, aids, saves, args.get("spice", 0), args.get("against"), args.get("owner", 0)
    )


def prospect(state: State, plan: Plan, under_way: Waiting | None) -> Prospect:
    """The odds from here on. Refuses a step that the weapon cannot make."""
    weapon = _weapon(state, plan)
    tier = stake_for(state.rules.tidal.forge, weapon, plan.ultra).tier
    odds = outlook(state, plan, under_way.settled if under_way else {})
    return Prospect(f"{weapon.name}: Tier {weapon.tier} → {tier}", f"d20 · {first_roll(state, plan).detail}", odds)


def _weapon(state: State, plan: Plan) -> Holding:
    return state.characters[plan.holder].weapons[plan.weapon]
