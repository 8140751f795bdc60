"""A combatant as Tidal Blades plays it now."""

from ebbtide.loading.standing import fighter_of, modifier
from ebbtide.model.carrying import attacks_of
from ebbtide.model.character import POOLS, Character
from ebbtide.model.names import signed
from ebbtide.model.state import Combatant, State
from ebbtide.rules.tidal.drains import drain_in_words
from ebbtide.views.common.stats import Figure, Stats, figure, with_added


def defences(state: State, one: Combatant) -> tuple[Figure, ...]:
    who = fighter_of(state, one)
    armor = figure(state, one, "Armor", str(who.armor()), "armor")
    return armor, figure(state, one, "Evasion", str(who.evasion()), "evasion")


def stats(state: State, one: Combatant) -> Stats:
    accuracy = figure(state, one, "Accuracy", signed(fighter_of(state, one).attack_bonus()), "accuracy", "checks")
    added = modifier(state, one, "damage")
    if isinstance(one, Character):
        sheet = one.tidal
        arms = [
            (arm.name, arm.deals, f"{arm.damage_type}{' (Jammed)' * arm.jammed}")
            for arm in one.weapons
            if not arm.stowed
        ]
        more = [("Ratings", f"Spirit {signed(sheet.spirit_rating)}, Focus {signed(sheet.focus_rating)}")]
    else:
        assert state.fight
        enemy = state.fight.bestiary[one.enemy]
        arms = [(arm.name or "Attack", arm.damage, arm.damage_type) for arm in attacks_of(enemy, one.items)]
        more = [(drain.name, drain_in_words(drain)) for drain in enemy.drains]
    lines = [(name, f"{with_added(damage, added)} {kind.strip()}".strip()) for name, damage, kind in arms]
    return Stats((*defences(state, one), accuracy), (*lines, *more))


def pools_line(character: Character) -> str:
    pools = character.tidal.pools
    return ", ".join(f"{pool.title()} {pools[pool].now}/{pools[pool].most}" for pool in POOLS)
