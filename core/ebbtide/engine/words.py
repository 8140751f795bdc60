"""The class that plays each step of the vocabulary."""

from typing import Final

from ebbtide.engine import clocks, steps, using
from ebbtide.engine.power import Step

STEPS: Final[dict[str, type[Step]]] = {
    "damage": steps.Damage,
    "heal": steps.Heal,
    "drain": steps.Drain,
    "restore": steps.Restore,
    "apply": steps.Apply,
    "stack": steps.Stack,
    "clear": steps.Clear,
    "summon": steps.Summon,
    "say": steps.Say,
    "temp hp": steps.TempHp,
    "use": using.Use,
    "one of": using.Use,
    "choose": using.Choose,
    "reduce": steps.Reduce,
    "intercept": steps.Intercept,
    "tick": clocks.Tick,
    "push": steps.Push,
    "pull": steps.Pull,
    "feed": steps.Feed,
    "progress": steps.Progress,
    "reveal": steps.Reveal,
}
