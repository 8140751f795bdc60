"""What hangs on someone's staying in the fight: their wind-ups, and the conditions that are tied to them."""

from mypy_extensions import i64

from ebbtide.engine.condition import SUSTAINED, TIED
from ebbtide.engine.effects import end_each
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.scene import Scene


def let_go(scene: Scene, who: Fighter, tie: i64) -> None:
    """Break their wind-ups, and end what is `TIED` to them, or only what is `SUSTAINED`."""
    if who.windups:
        break_windups(scene, who, 0)
    if scene.has_ties:
        _untie(scene, who.id, tie)


def stop_sustaining(scene: Scene, who: Fighter) -> None:
    if scene.has_ties:
        _untie(scene, who.id, SUSTAINED)


def break_windups(scene: Scene, who: Fighter, lost: i64) -> None:
    """Break those that a hit for so much HP breaks, or with 0, all."""
    for windup in who.windups.copy():
        if not lost or 0 < windup.power.broken_by <= lost:
            who.windups.remove(windup)
            if scene.tells:
                scene.host.tell(Event("broken", who, what=windup.power.name))


def drop_loose_ends(scene: Scene) -> None:
    """Let go for whoever has fallen or left by the GM's own hand."""
    for who in scene.everyone + scene.grounds:
        if who.windups and is_out(who):
            break_windups(scene, who, 0)
        for effect in who.effects.copy():
            source = scene.find(effect.giver) if effect.tie else who
            if effect.tie and (source is scene.nobody or is_out(source)):
                end_each(scene, who, TIED, effect.giver)


def is_out(who: Fighter) -> bool:
    """Say whether they have fallen, or have left the fight or the table."""
    return not who.hp or who.sheet.is_away or (not who.in_play and len(who.places) > 0)


def _untie(scene: Scene, giver: i64, tie: i64) -> None:
    for bearer in scene.everyone + scene.grounds:
        if bearer.traits & tie:
            end_each(scene, bearer, tie, giver)
