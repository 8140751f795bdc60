"""The top of the player screen: whose turn it is and who follows, or between fights the campaign's name."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from ebbtide.views.player_view import PlayerView
from ebbtide_gui.screens.player.marks import fitting, lettering, turn_likeness, write
from ebbtide_gui.widgets.painting import text_width
from ebbtide_gui.widgets.portraits import Pictures, paint_likeness


def headlines(view: PlayerView) -> tuple[str, str]:
    if not view.round:
        return view.campaign, f"Game session {view.session}"
    at = next((index for index, turn in enumerate(view.order) if turn.up), None)
    if at is None:
        return f"Round {view.round}", f"{view.next} is next" * bool(view.next)
    coming = [turn.name for turn in (*view.order[at + 1 :], *view.order[:at]) if turn.standing][:2]
    return f"{view.order[at].name} is up", f"Round {view.round}" + f" · next: {', then '.join(coming)}" * bool(coming)


def paint_banner(painter: QPainter, rect: QRectF, view: PlayerView, pictures: Pictures) -> None:
    if up := next((turn for turn in view.order if turn.up), None):
        side = rect.height()
        paint_likeness(painter, QRectF(rect.left(), rect.top(), side, side), turn_likeness(view.party, up), pictures)
        rect = rect.adjusted(side + 22, 0, 0, 0)
    title, under = headlines(view)
    size = fitting(title, rect.width(), 60, 48, 40, 32)
    if up:
        # It is the name that gives way, and not what is said of it.
        metrics = QFontMetricsF(lettering(size, True))
        room = rect.width() - metrics.horizontalAdvance(title.removeprefix(up.name))
        title = metrics.elidedText(up.name, Qt.TextElideMode.ElideRight, room) + title.removeprefix(up.name)
    if text_width(under, lettering(24)) > rect.width():
        under = under.partition(", then ")[0]
    write(painter, QRectF(rect.left(), rect.top() + 8, rect.width(), 72), title, size, bold=True)
    write(painter, QRectF(rect.left(), rect.top() + 80, rect.width(), 34), under, 24, "accent")
