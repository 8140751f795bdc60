"""Enemies and powers as one encounter has them: the library's own, with that encounter's tweaks laid over."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.encounter import Encounter, Tweak
from ebbtide.model.enemy import Enemy
from ebbtide.model.power import AMOUNT_WORD, PLAY_WORD, Power


def tweaked_enemy(enemy: Enemy, tweaks: Iterable[Tweak]) -> Enemy:
    for number, by in ((one.number, one.by) for one in tweaks if one.enemy == enemy.id):
        if number == "hp":
            enemy = replace(enemy, hp=_within(enemy.hp + by))
        elif number == "accuracy":
            enemy = replace(enemy, accuracy=_within(enemy.accuracy + by, -limits.NUMBER))
        elif number == "damage":
            enemy = replace(enemy, attacks=tuple(replace(one, damage=_plus(one.damage, by)) for one in enemy.attacks))
        elif number == "drain":
            enemy = replace(enemy, drains=tuple(replace(one, amount=_plus(one.amount, by)) for one in enemy.drains))
        elif number == "save":
            drains = (replace(one, save=_within(one.save + by)) if one.save else one for one in enemy.drains)
            enemy = replace(enemy, drains=tuple(drains))
    return enemy


def tweaked_power(power: Power, tweaks: Iterable[Tweak]) -> Power:
    """Return the power with its tweaks. One for a number that it no longer has does nothing."""
    for number, by in ((one.number, one.by) for one in tweaks if one.power == power.name):
        if number == "save" and power.roll and power.roll.kind == "save":
            power = replace(power, roll=replace(power.roll, against=_within(power.roll.against + by)))
        elif number == "recharge" and power.recharge:
            power = replace(power, recharge=_within(power.recharge + by, most=6))
        elif number == "phase":
            power = replace(power, percent=_within(power.percent + by, most=99))
        elif (index := step_tweaked(power, number)) is not None:
            step = replace(power.steps[index], amount=_plus(power.steps[index].amount, by))
            power = replace(power, steps=(*power.steps[:index], step, *power.steps[index + 1 :]))
    return power


def step_tweaked(power: Power, does: str) -> int | None:
    """Return the index of its first step that does this to its targets, by an amount that is plain dice."""
    for index, step in enumerate(power.steps):
        is_plain = not (AMOUNT_WORD.search(step.amount) or PLAY_WORD.search(step.amount))
        if step.do == does and step.to == "targets" and is_plain:
            return index
    return None


def renumbered(encounter: Encounter, ids: Mapping[int, int]) -> Encounter:
    """Return the encounter with its enemies under other ids. Tweaks for an enemy that has none are dropped."""
    return replace(
        encounter,
        squads=tuple(replace(one, enemy=ids[one.enemy]) for one in encounter.squads),
        tweaks=tuple(
            one if one.power else replace(one, enemy=ids[one.enemy])
            for one in encounter.tweaks
            if one.power or one.enemy in ids
        ),
    )


def tweaks_in_words(
    tweaks: Iterable[Tweak], enemies: Iterable[Enemy], powers: Iterable[Power], before: int = 0
) -> Iterator[str]:
    """Say what each tweak makes of one of these, such as `Reef Crab: HP 10 → 12`, in place of one by `before`."""
    by_id, by_name = {one.id: one for one in enemies}, {one.name: one for one in powers}
    for tweak in tweaks:
        both = replace(tweak, by=before), tweak
        if enemy := by_id.get(tweak.enemy):
            name, (old, new) = enemy.name, (_of_enemy(tweaked_enemy(enemy, [one]), tweak) for one in both)
        elif power := by_name.get(tweak.power):
            name, (old, new) = power.name, (_of_power(tweaked_power(power, [one]), tweak) for one in both)
        else:
            continue
        if old != new:
            label = {"hp": "HP", "accuracy": "Accuracy", "phase": "begins at"}.get(tweak.number, tweak.number)
            yield f"{name}: {label} {old} → {new}"


def _of_enemy(enemy: Enemy, tweak: Tweak) -> str:
    return {
        "hp": str(enemy.hp),
        "accuracy": f"{enemy.accuracy:+}",
        "damage": ", ".join(one.damage for one in enemy.attacks),
        "drain": ", ".join(one.amount for one in enemy.drains),
        "save": ", ".join(str(one.save) for one in enemy.drains if one.save),
    }.get(tweak.number, "")


def _of_power(power: Power, tweak: Tweak) -> str:
    if (index := step_tweaked(power, tweak.number)) is not None:
        return power.steps[index].amount
    numbers = {"save": power.roll and power.roll.against, "recharge": power.recharge, "phase": f"{power.percent}% HP"}
    return str(numbers.get(tweak.number))


def _plus(amount: str, by: int) -> str:
    return str(with_added(parse_dice(amount), by))


def with_added(dice: Dice, by: int) -> Dice:
    """Return the dice with a number added. Where they are of several types, it joins the first."""
    labelled = tuple((with_added(part, 0 if index else by), label) for index, (part, label) in enumerate(dice.labelled))
    return Dice(dice.terms, dice.constant + by, labelled)


def _within(number: int, least: int = 1, most: int = limits.NUMBER) -> int:
    return max(least, min(most, number))
