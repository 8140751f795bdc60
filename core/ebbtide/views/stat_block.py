"""All that the GM may need of one combatant in a fight, with every number as their conditions leave it."""

from msgspec import Struct

from ebbtide.engine.reach import range_of_arm, speed_of
from ebbtide.loading.standing import fighter_of, guards
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import damage_type
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.state import Combatant, State
from ebbtide.views.chips import Chip, chips_of
from ebbtide.views.common.stats import Figure, figure
from ebbtide.views.registry import views_of

_GUARDS = {"resist": "Resists", "vulnerable": "Vulnerable to", "immune": "Immune to"}


class StatBlock(Struct, frozen=True):
    """It is the GM's view: an enemy's has its secret weaknesses and its notes."""

    name: str
    kind: str
    figures: tuple[Figure, ...]
    lines: tuple[tuple[str, str], ...]
    chips: tuple[Chip, ...]

    def __str__(self) -> str:
        figures = ", ".join(f"{one.name} {one.text}" + f" ({one.why})" * bool(one.why) for one in self.figures)
        lines = (f"{name} {text}" for name, text in self.lines)
        return "\n".join(filter(None, (self.kind, figures, *lines, *map(str, self.chips))))


def stat_block(state: State, combatant: Combatant) -> StatBlock:
    parts = [game.stats(combatant) for game in views_of(state)]
    figures = [one for part in parts for one in part.figures]
    for name, number in (("Damage", "damage"), ("Checks", "checks"), ("Saves", "saves")):
        if (added := figure(state, combatant, name, "", number)).shift:  # type: ignore[arg-type]
            figures.append(Figure(name, signed(added.shift), added.shift, added.why))
    lines = [line for part in parts for line in part.lines]
    lines += _speed_and_range(state, combatant)
    enemy = state.fight.bestiary[combatant.enemy] if state.fight and not isinstance(combatant, Character) else None
    for kind, verb in _GUARDS.items():
        words = guards(state, combatant, kind)  # type: ignore[arg-type]
        if enemy and kind == "vulnerable":
            # Its own are listed below, with which of them are known.
            words -= set(map(damage_type, enemy.vulnerable))
        if words:
            lines.append((verb, listed(sorted(words))))
    if enemy:
        weak = [f"{one} ({'known' if one in enemy.revealed else 'secret'})" for one in enemy.vulnerabilities]
        facts = {"Saves": saves_in_words(enemy), "Weak to": ", ".join(weak), "Notes": enemy.notes}
        lines += [(name, text) for name, text in facts.items() if text]
    return StatBlock(combatant.name, _kind(state, combatant), tuple(figures), tuple(lines), chips_of(state, combatant))


def _speed_and_range(state: State, combatant: Combatant) -> list[tuple[str, str]]:
    """Return a line for each, where it is not the usual."""
    who = fighter_of(state, combatant)
    ranges = (f"{arm.name} {range_of_arm(who, arm)}".strip() for arm in who.sheet.arms if range_of_arm(who, arm))
    facts = {"Speed": counted(speed_of(who), "zone") if speed_of(who) != 1 else "", "Range": ", ".join(ranges)}
    return [(name, text) for name, text in facts.items() if text]


def saves_in_words(enemy: Enemy) -> str:
    return ", ".join(f"{stat} {signed(bonus)}" for stat, bonus in sorted(enemy.stats.items()))


def _kind(state: State, combatant: Combatant) -> str:
    fight = state.fight
    places = [place for place in fight.lineup if place.who == combatant.id] if fight else []
    if isinstance(combatant, Character):
        facts = [combatant.species]
    else:
        assert fight
        role = fight.bestiary[combatant.enemy].role
        facts = [role.title() * (role != "standard"), "Ally" * combatant.ally]
    facts += [counted(len(places), "action")] * (len(places) > 1)
    return " · ".join(filter(None, (*facts, *(f"initiative {place.initiative}" for place in places[:1]))))
