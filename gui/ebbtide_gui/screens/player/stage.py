"""The whole player screen, laid out on a stage of at least `WIDTH` by `HEIGHT` that the window scales."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.views.player_view import Goods, OpenRoll, PlayerView
from ebbtide_gui.screens.player.heroes import paint_party
from ebbtide_gui.screens.player.marks import lettering, write
from ebbtide_gui.screens.player.order import paint_order
from ebbtide_gui.widgets.painting import CENTRE, RIGHT, paint_box, text_width

WIDTH, HEIGHT = 1280, 720
_MARGIN, _GAP, _TOP, _FOOT, _ORDER = 20, 10, 62, 74, 360
_MOST_FACES = 4
_GOOD, _BAD = ("hit", "success", "held", "natural 20", "miracle"), ("miss", "failure", "dwindled", "shattered")


def in_words(view: PlayerView) -> str:
    """For a screen reader."""
    parts = [view.campaign, _moment(view), *(f"{hero.name} {hero.hp.now} of {hero.hp.most} HP" for hero in view.party)]
    return ". ".join([*parts, *(f"{turn.name}: {turn.health}" for turn in view.order if turn.side != "party")])


def paint_stage(painter: QPainter, stage: QRectF, view: PlayerView) -> None:
    rect = stage.adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN + 4)
    top = QRectF(rect.left(), 4, rect.width(), _TOP - 6)
    said = write(painter, top.adjusted(0, 0, -rect.width() * 0.25, 0), _moment(view), 32, "accent", True)
    write(painter, top.adjusted(said + 30, 4, 0, 0), view.campaign, 21, "dim", align=RIGHT)
    body = rect.adjusted(0, _TOP, 0, -_FOOT - _GAP)
    if view.order:
        paint_order(painter, QRectF(body.left(), body.top(), _ORDER, body.height()), view.order)
        body.adjust(_ORDER + _GAP, 0, 0, 0)
    if view.party:
        paint_party(painter, body, view.party)
    else:
        write(painter, body, "The party has yet to gather", 34, "dim", align=CENTRE)
    foot = QRectF(rect.left(), rect.bottom() - _FOOT, rect.width(), _FOOT)
    goods = ("Loot", view.loot) if view.loot else ("Stash", view.stash)
    if view.rolls:
        _paint_rolls(painter, foot.adjusted(0, 0, -foot.width() * 0.42 - _GAP, 0), view.rolls)
        foot.setLeft(foot.right() - foot.width() * 0.42)
    _paint_goods(painter, foot, *goods)


def _moment(view: PlayerView) -> str:
    if not view.round:
        return f"Game session {view.session}"
    return f"Round {view.round}" + "".join(f" · {turn.name} is up" for turn in view.order if turn.up)


def _paint_goods(painter: QPainter, rect: QRectF, title: str, goods: Goods) -> None:
    paint_box(painter, rect, 10, "panel", "warning" if title == "Loot" else "line")
    line = QRectF(rect.left() + 14, rect.top() + 6, rect.width() - 28, 22)
    write(painter, line, title.upper(), 14, "warning" if title == "Loot" else "dim", True)
    names = [f"{count} {name}" for name, count in goods] or ["Empty"]
    size = next((size for size in (26, 22) if text_width(" · ".join(names), lettering(size)) <= line.width()), 0)
    if size:
        write(painter, line.adjusted(0, 22, 0, 38), " · ".join(names), size, "text" if goods else "dim")
        return
    fit = (n for n in range(len(names), 1, -1) if text_width(" · ".join(names[:n]), lettering(17)) <= line.width())
    first = next(fit, 1)
    write(painter, line.translated(0, 20), " · ".join(names[:first]), 17)
    write(painter, line.translated(0, 41), " · ".join(names[first:]), 17)


def _paint_rolls(painter: QPainter, rect: QRectF, rolls: tuple[OpenRoll, ...]) -> None:
    """Side by side, as many as fit."""
    paint_box(painter, rect, 10, "panel", "line")
    left, who, label = rect.left() + 14, "", ""
    for index, roll in enumerate(rolls):
        title = " · ".join(filter(None, (roll.who * (roll.who != who), roll.label * (roll.label != label)))) or label
        faces = [*map(str, roll.faces[:_MOST_FACES]), *["…"] * (len(roll.faces) > _MOST_FACES)]
        # The loot roll's outcome is only its row of the table.
        outcome, who, label = roll.outcome.capitalize() * bool(roll.who or not faces), roll.who, roll.label
        below = len(faces) * 52 + text_width(outcome, lettering(24, True))
        room = QRectF(left, rect.top() + 6, rect.right() - 14 - left, 22)
        width = max(below, text_width(title, lettering(15)))
        if index and width > room.width() - 70 * (index < len(rolls) - 1):
            write(painter, room.adjusted(0, 22, 0, 38), f"{len(rolls) - index} more", 17, "dim")
            return
        write(painter, room, title, 15, "dim")
        for place, face in enumerate(faces):
            box = QRectF(left + place * 52, rect.top() + 30, 46, 36)
            paint_box(painter, box, 7, "card", "dim")
            write(painter, box, face, 25 if len(face) < 3 else 18, bold=True, align=CENTRE)
        ink = "accent" if roll.outcome in _GOOD else "danger" if roll.outcome in _BAD else "text"
        write(painter, room.adjusted(len(faces) * 52 + 2, 24, 0, 38), outcome, 24, ink, True)
        left += width + 26
