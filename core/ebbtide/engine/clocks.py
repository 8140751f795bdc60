"""The step that ticks a clock. The clocks themselves are the host's, and a forecast has none."""

from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Step
from ebbtide.engine.scene import Scene


class Tick(Step):
    def take(self, scene: Scene, casting: Casting, who: Fighter, halved: bool) -> None:
        scene.host.tick_clock(self.text, casting.amounts[self.index])

    def would_change(self, scene: Scene, who: Fighter) -> bool:
        return False
