"""The top of the player screen: whose turn it is and who follows, or between fights the campaign's name."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.views.player_view import Hero, PlayerView, Turn
from ebbtide_gui.screens.player.marks import lettering, write
from ebbtide_gui.widgets.painting import text_width
from ebbtide_gui.widgets.portraits import Likeness, Pictures, paint_likeness


def hero_likeness(hero: Hero) -> Likeness:
    return Likeness(f"tint_{hero.colour}", hero.name[:1].upper(), portrait=hero.portrait)


def turn_likeness(view: PlayerView, turn: Turn) -> Likeness:
    """An enemy's role is the GM's to know, so all have the same mark."""
    if hero := next((hero for hero in view.party if hero.name == turn.name and turn.side == "party"), None):
        return hero_likeness(hero)
    return Likeness("tint_enemy", icon="sword") if turn.side == "enemy" else Likeness("tint_ally", icon="handshake")


def headlines(view: PlayerView) -> tuple[str, str]:
    if not view.round:
        return view.campaign, f"Game session {view.session}"
    at = next((index for index, turn in enumerate(view.order) if turn.up), None)
    if at is None:
        return f"Round {view.round}", f"Next: {view.next}" * bool(view.next)
    coming = [turn.name for turn in (*view.order[at + 1 :], *view.order[:at]) if turn.standing][:2]
    return f"{view.order[at].name} is up", f"Round {view.round}" + f" · next: {', then '.join(coming)}" * bool(coming)


def paint_banner(painter: QPainter, rect: QRectF, view: PlayerView, pictures: Pictures) -> None:
    if up := next((turn for turn in view.order if turn.up), None):
        side = rect.height()
        paint_likeness(painter, QRectF(rect.left(), rect.top(), side, side), turn_likeness(view, up), pictures)
        rect = rect.adjusted(side + 22, 0, 0, 0)
    title, under = headlines(view)
    size = next((size for size in (60, 48, 40) if text_width(title, lettering(size, True)) <= rect.width()), 32)
    if text_width(under, lettering(24)) > rect.width():
        under = under.partition(", then ")[0]
    write(painter, QRectF(rect.left(), rect.top() + 8, rect.width(), 72), title, size, bold=True)
    write(painter, QRectF(rect.left(), rect.top() + 80, rect.width(), 34), under, 24, "accent")
