"""Naming the foes of a fight as they arrive."""

from ebbtide.model.enemy import Enemy
from ebbtide.model.names import exact
from ebbtide.model.state import State


class FoeNames:
    """The name and the kind of each foe that a fight has had, by id."""

    def __init__(self, state: State) -> None:
        foes = state.fight.foes.values() if state.fight else ()
        self.names = {foe.id: foe.name for foe in foes}
        self.kinds = {foe.id: state.fight.bestiary[foe.enemy] for foe in foes} if state.fight else {}
        self._characters = {exact(one.name) for one in state.characters.values()}

    def add(self, enemy: Enemy, newcomers: list[int]) -> None:
        """Name them. A lone name has no number, and becomes number 1 when a second arrives. None is given twice."""
        name, taken = enemy.name, self._characters | set(map(exact, self.names.values()))
        # A foe of another kind may bear this name, as the second Reef Crab does that of an enemy called Reef Crab 2.
        lone = [
            key for key, kind in self.kinds.items() if kind.id == enemy.id and exact(self.names[key]) == exact(name)
        ]
        self.kinds |= dict.fromkeys(newcomers, enemy)
        if len(newcomers) == 1 and not taken & {exact(name), exact(f"{name} 1")}:
            self.names[newcomers[0]] = name
            return
        number = 0
        for key in (*lone, *newcomers):
            number += 1
            while exact(f"{name} {number}") in taken:
                number += 1
            self.names[key] = f"{name} {number}"
