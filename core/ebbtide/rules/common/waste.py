"""Asking before something is spent on those who have no need of it."""

from collections.abc import Sequence

from ebbtide.engine.damage import most_hp
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Power, Step
from ebbtide.engine.steps import Clear, Heal, Restore
from ebbtide.model.character import Character
from ebbtide.model.names import listed
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Offer
from ebbtide.rules.common.engine_events import Recorder

# The topic of the offer to spend nothing.
SAVE_FOR_LATER = "save for later"


def only_mends(power: Power) -> bool:
    """Say whether all that it does is to heal, restore or cure, at once."""
    mends = (isinstance(step, Heal | Restore | Clear) and not step.to_zone for step in power.steps)
    return bool(power.steps) and not power.windup and all(mends)


def waste_of(host: Recorder, casting: Casting, aimed: Sequence[Fighter]) -> str:
    """Return `wasted on Bo, at full HP` if it only heals, restores or cures, and nobody needs that."""
    power, owner = casting.power, casting.owner
    falls = ((step, one) for step in power.steps for one in ([owner] if step.to_self else aimed))
    if not only_mends(power) or any(_would_mend(host, step, one) for step, one in falls):
        return ""
    whom = listed(map(host.loaded.name, [owner] if all(step.to_self for step in power.steps) else aimed))
    why = "at full HP" if all(isinstance(step, Heal) for step in power.steps) else "with nothing for it to mend"
    return f"wasted on {whom}, {why}"


def _would_mend(host: Recorder, step: Step, who: Fighter) -> bool:
    if isinstance(step, Heal):
        return who.hp < most_hp(who)
    if step.resource:
        sheet, tier = who.sheet.owner, host.table.party.tier
        return isinstance(sheet, Character) and sheet.rank(step.resource, tier) < sheet.full_rank(step.resource, tier)
    return step.would_change(host.scene, who)


def keeps_instead(table: MoveContext, who: int, what: str, why: str) -> bool:
    """Offer to spend nothing, and say whether that was taken. With nobody to ask, it is spent."""
    detail = f"{why}. Choose No to use it anyway"
    is_kept = table.ask.offer(Offer(label=f"Save {what} for later", who=who, topic=SAVE_FOR_LATER, detail=detail))
    if is_kept:
        table.title = f"{table[who].name} saves {what} for later"
        # A foe's powers are not the players' to know.
        tell = table.announce if who in table.state.characters else table.say
        tell(who, f"saves {what} for later.")
    return is_kept
