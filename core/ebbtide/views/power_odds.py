"""What a power is worth against one target, from playing it over every outcome of its dice."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine.casting import perform
from ebbtide.engine.fighter import Casting, Usage
from ebbtide.loading.loader import loader_of
from ebbtide.model.character import Character
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight
from ebbtide.model.library import copies_of, knowers, powers_known
from ebbtide.model.names import fold
from ebbtide.model.power import Known, Power
from ebbtide.model.state import State
from ebbtide.model.vocabulary import ROLLS, TARGETS
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.odds import chances, percent
from ebbtide.rules.common.attendance import join
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.initiative import bring_on, enlist
from ebbtide.rules.registry import registry_of

Sheet = Character | Enemy
# So far from both 0 and the maximum that neither cuts an amount short.
_HP = limits.NUMBER * limits.STEPS * 10


class Prospect(Struct, frozen=True):
    """The means are of each use, a miss counting as 0."""

    chance: Fraction
    damage: Fraction
    healing: Fraction
    drained: Fraction


def casters(state: State, power: Power) -> list[Sheet]:
    """Those who know it come first."""
    everyone: list[Sheet] = [*knowers(state, power), *state.roster, *_bestiary(state)]
    return list({one.id: one for one in everyone}.values())


def targets(state: State, power: Power, caster: Sheet) -> list[Sheet]:
    if power.targets == "self" or not power.is_aimed:
        return [caster]
    friendly = TARGETS[power.targets].friendly
    return [*state.roster] if isinstance(caster, Character) == friendly else [*_bestiary(state)]


def prospect(
    state: State, power: Power, caster: Sheet, target: Sheet, watch: Callable[[float], None] = lambda done: None
) -> Prospect:
    """One use, without boosts, spends or reactions. Both bear only what their own `always` powers give.

    Refuses a power with too many outcomes to count. `watch` is called for each, and may raise to stop.
    """
    rank = next((known.rank for known in caster.powers if known.name == power.name), 1)
    staged, who, whom = _staged(state, caster, target)
    # What falls on someone else would only multiply the outcomes.
    steps = (one for one in power.steps if one.do != "summon" and not (one.amount and one.happens_once and who != whom))
    now = replace(power, when="action", steps=tuple(steps))
    played = loader_of(staged).power(now, caster, copies_of(state, [power]), rank=rank)
    games = registry_of(staged).games

    def once(ask: Ask) -> tuple[bool, int, int]:
        watch(0)
        with MoveContext(staged, games, ask) as table, playing(table) as host:
            casting, host.scene.awaits_verdict = Casting(played, host[who], Usage()), True
            perform(host.scene, casting, host[whom].alone)
            return ask.verdict == "success", host[whom].hp - _HP, casting.drained

    outcomes = chances(once, whole=True).items()
    return Prospect(
        sum((chance for (works, _, _), chance in outcomes if works), Fraction()),
        sum((chance * max(0, -change) for (_, change, _), chance in outcomes), Fraction()),
        sum((chance * max(0, change) for (_, change, _), chance in outcomes), Fraction()),
        sum((chance * drained for (_, _, drained), chance in outcomes), Fraction()),
    )


def figures(power: Power, found: Prospect) -> list[tuple[str, str]]:
    """Each figure that says something about this power, and what it is."""
    hurts = any(step.do == "damage" and not step.happens_once for step in power.steps)
    means = (
        (found.damage, "mean damage", hurts),
        (found.healing, "mean healing", False),
        (found.drained, "mean drain", False),
    )
    chance = percent(found.chance), ROLLS[power.roll.kind if power.roll else "spell"].chance
    return [chance, *((f"{float(mean):,.1f}", what) for mean, what, always in means if mean or always)]


def _bestiary(state: State) -> list[Enemy]:
    return sorted(state.enemies.values(), key=lambda enemy: fold(enemy.name))


def _staged(state: State, caster: Sheet, target: Sheet) -> tuple[State, int, int]:
    """A fight of these two alone, and their ids in it."""
    sheets = {one.id: one for one in (caster, target)}
    auras = {key: [one for one, _ in powers_known(state, sheets[key]) if one.when == "always"] for key in sheets}
    powers = {one.id: one for known in auras.values() for one in known}
    conditions = {key: replace(one, powers=()) for key, one in state.conditions.items()}
    bare = replace(state, characters={}, powers=powers, conditions=conditions, fight=Fight(0, Encounter(0, "")))
    table, ids = MoveContext(bare, registry_of(state).games, Ask()), []
    for key, sheet in sheets.items():
        sheet = replace(sheet, powers=tuple(Known(one.name) for one in auras[key]))
        if isinstance(sheet, Character):
            pools = {name: replace(points, now=points.most) for name, points in sheet.tidal.pools.items()}
            table.put(replace(sheet, effects=(), tidal=replace(sheet.tidal, pools=pools)))
            join(table, key, initiative=0)
        else:
            enlist(table, sheet)
            bring_on(table, [Squad(key, 1)], initiative=0)
        ids.append(key if isinstance(sheet, Character) else max(table.fight.foes))
        table.edit(ids[-1], hp=_HP, max_hp=2 * _HP)
    return table.state, ids[0], ids[-1]
