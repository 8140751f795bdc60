"""Loading what the policy knows of each character: their style, their habits, and what they can choose from."""

from collections import defaultdict
from functools import lru_cache
from random import Random
from statistics import fmean

from ebbtide.dice import expression
from ebbtide.dice.distribution import is_quick, mean
from ebbtide.engine import rules as offers
from ebbtide.engine.condition import SKIPS_TURN
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import ACTION, FREE, Power
from ebbtide.engine.sheet import BOSS, ELITE
from ebbtide.engine.steps import Apply, Damage
from ebbtide.engine.using import Choose
from ebbtide.loading.dice import Rolling
from ebbtide.loading.idle_powers import is_modelled
from ebbtide.loading.loader import Loader
from ebbtide.loading.powers import use_of
from ebbtide.loading.tactics import BLOCK, CAST, SPREADING, STANCE, TOUGHEST, TRIGGER, Habit, Habits, Price, Tactics
from ebbtide.model.character import Character
from ebbtide.model.names import one_named
from ebbtide.model.ruleset import Style
from ebbtide.model.written_as_powers import ability_power
from ebbtide.policy import aiming, style
from ebbtide.policy.reactions import Policy
from ebbtide.policy.spends import least_importance

# After so many chances, a character's own habit counts for as much as the style does.
EVEN_AT = 2
# Each fight takes one of so many likely values for a habit.
_GUESSES = 512
# How far down the powers that a power uses are weighed.
_WEIGHED_DEEP = 2
_PURPOSES = {
    "heal": style.HEALING,
    "armor": style.ARMOR,
    "advantage": style.AIM,
    "help": style.HELP,
    "damage": style.DAMAGE,
    "strike": style.STRIKE,
    "pierce": style.PIERCE,
    "boost": style.BOOST,
}
# A style's word for whom something is worth it against.
_FROM = {"always": 0, "elites": ELITE, "bosses": BOSS, "never": style.NEVER}


def add_players(policy: Policy, loader: Loader, manner: Style, habits: Habits, seed: int = 0) -> None:
    """Give a policy a player for each character in its scene. Any habits lie over the style."""
    tactics = Tactics(loader.ruleset, manner, raid=True)
    for number, fighter in enumerate(policy.scene.characters):
        fighter.number = number
        learned = {
            word: _habit(habit, f"{seed} {who} {word}") for (who, word), habit in habits.items() if who == fighter.id
        }
        policy.players.append(_player(fighter, loader, tactics, policy.style, learned))


def mean_of(dice: Dice) -> float:
    """Return their mean, or that of some fixed rolls where the exact one would take long."""
    assert isinstance(dice.source, Rolling)
    return _mean(dice.source.dice, dice.is_simple)


@lru_cache(maxsize=1_000)
def _mean(notation: expression.Dice, is_simple: bool) -> float:
    if is_simple or is_quick(notation):
        return float(mean(notation))
    luck = Random(0)
    return fmean(notation.total(notation.roll(luck)) for _ in range(1 + 2_000 // len(notation.sides)))


def style_for(manner: Style, loader: Loader) -> style.Style:
    made = style.Style()
    made.aim_from, made.assist_from = _face_for(manner.aim_below), _face_for(manner.assist_below)
    made.infusion_from, made.teamwork_from = _FROM[manner.infusion], _FROM[manner.teamwork]
    made.heavy_from, made.precision_from = _FROM[manner.heavy], manner.precision_armor or style.NEVER
    made.shrug_from, made.reacts, made.checks_class = manner.shrug_from, manner.reactions, manner.abilities
    made.elemental_mean = sum(map(mean_of, loader.rules.elemental_damage.parts))
    return made


def _face_for(chance: int) -> int:
    """Return the lowest face needed to hit at which the chance of it is under so many percent."""
    if chance > 95:
        return -style.NEVER
    return next((face for face in range(2, 21) if (21 - face) * 5 < chance), style.NEVER)


def _habit(habit: Habit, seed: str) -> style.Habit:
    weight, luck = style.CERTAIN * habit.chances // (habit.chances + EVEN_AT), Random(seed)
    taken, passed = habit.taken + 0.1, habit.chances - habit.taken + 0.1
    return style.Habit(weight, [int(weight * luck.betavariate(taken, passed)) for _ in range(_GUESSES)])


def _share(whole: int, percent: int) -> int:
    return -(-whole * percent // 100)


def _player(
    fighter: Fighter, loader: Loader, tactics: Tactics, spending: style.Style, habits: dict[str, style.Habit]
) -> style.Player:
    character, manner, rules = fighter.sheet.source, tactics.style, loader.rules
    assert isinstance(character, Character)
    floors = [max(manner.floor_points, _share(pool.most, manner.floor_percent)) for pool in fighter.pools]
    lines = _share(fighter.max_hp, manner.mend_below), _share(fighter.max_hp, manner.stance_below)
    player = style.Player(fighter, floors, *lines)
    player.weapon_mean = sum((mean_of(part) for arm in fighter.sheet.arms for part in arm.parts), 0.0)
    player.has_habits = bool(habits)
    player.trigger_habit, player.stance_habit = (habits.get(word, style.NO_HABIT) for word in (TRIGGER, STANCE))
    for offer in (rules.surge, rules.critical, rules.shrug, rules.unbreakable, rules.elemental, rules.enhance_stance):
        player.habits[offer.kind] = habits.get(offer.word, style.NO_HABIT)
    player.habits[offers.BLOCK] = habits.get(BLOCK, style.NO_HABIT)

    def spend(price: Price) -> style.Spend:
        casting = Casting(loader.spend(price.word, character), fighter, Usage())
        least = price.cost + floors[price.pool] if price.cost else 0
        made = style.Spend(price.word, _PURPOSES[price.effect], casting, price.pool, price.cost, least)
        made.allies, made.raid_only, made.habit = price.allies, price.raid_only, habits.get(price.word, style.NO_HABIT)
        made.least_importance = least_importance(spending, made)
        return made

    if fighter.pools:
        player.mending, player.readying = [*map(spend, tactics.mending)], [*map(spend, tactics.readying)]
        player.boosting, player.helping = [*map(spend, tactics.boosting)], [*map(spend, tactics.helping)]
    else:
        skills, top = character.dwindle.skills, len(rules.rank_dice)
        player.attack_skill = min(top, skills.get(one_named(loader.ruleset.dwindle.attack_skill, skills) or "", 0))
        player.best_skill = min(top, max(skills.values(), default=0))
    _sort_powers(player, character, loader)
    player.toughest_habit, player.spreading_habit = (habits.get(word, style.NO_HABIT) for word in (TOUGHEST, SPREADING))
    for option in sorted((*player.once_a_fight, *player.damaging), key=lambda option: option.casting.power.name):
        if use_of(option.casting.power).sort == "power" and (habit := habits.get(CAST + option.casting.power.name)):
            option.habit = habit
            player.favourites.append(option)
    return player


def _sort_powers(player: style.Player, character: Character, loader: Loader) -> None:
    """Sort their powers and abilities by what they are for. An ability must beat the mean of their weapon."""
    fighter = player.fighter
    abilities = (
        loader.power(ability_power(one), character, sort="ability", rank=one.rank, index=index)
        for index, one in enumerate(character.dwindle.abilities if fighter.ranks else ())
        if one.kind in ("damage", "restore")
    )
    known = (one for one in fighter.castings if is_modelled(loader.library, use_of(one.power).power))
    castings = [*known, *(Casting(power, fighter, Usage()) for power in abilities)]
    player.free = [casting for casting in castings if casting.power.when == FREE]
    for casting in (casting for casting in castings if casting.power.when == ACTION):
        power, use = casting.power, use_of(casting.power)
        option, purpose = _option(casting, _WEIGHED_DEEP), aiming.purpose_of(power)
        option.is_for_the_hurt = purpose != aiming.TO_RESTORE_CLASS
        if aiming.harms(power) and any(
            isinstance(one, Apply) and one.condition.traits & SKIPS_TURN for one in power.each
        ):
            player.stunning.append(casting)
        if use.power.boost:
            option.boosted = Casting(
                loader.power(use.power, character, rank=use.rank, boosts=1, item=use.item, supply=use.supply),
                fighter,
                casting.usage,
            )
        if purpose == aiming.FOR_SOMETHING_ELSE:
            player.once_a_fight.append(option)
        elif purpose != aiming.TO_DAMAGE:
            player.tending.append(option)
        elif use.sort != "ability" or option.mean > player.weapon_mean:
            player.damaging.append(option)
    player.uses_class = any(option.casting.power.checks for option in player.damaging)
    player.tending.sort(key=lambda option: not option.is_for_the_hurt)
    player.has_powers = bool(player.tending or player.once_a_fight or player.damaging)


def _option(casting: Casting, depth: int) -> style.Option:
    """Return a power with its mean damage, and that of the powers that it uses, to this depth."""
    parts = [step for step in casting.power.each if isinstance(step, Damage)]
    option = style.Option(casting, [*parts], [max(0.0, mean_of(part.dice)) for part in parts])
    chances: dict[Power | None, float] = defaultdict(float)
    for step in casting.power.each:
        # Of modes, the first is taken while it does anything, as damage always does.
        likely = step.powers[:1] if isinstance(step, Choose) else step.powers
        for power in likely:
            chances[power] += 1 / len(likely)
    option.attacks = chances.pop(None, 0.0)
    used = ((Casting(power, casting.owner, Usage()), chance) for power, chance in chances.items() if power and depth)
    option.used = [(_option(one, depth - 1), chance) for one, chance in used]
    return option
