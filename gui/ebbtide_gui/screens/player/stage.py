"""The whole player screen, laid out on a stage of at least `WIDTH` by `HEIGHT` that the window scales."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from ebbtide.views.map.parts import Map
from ebbtide.views.player_view import Goods, PlayerView
from ebbtide_gui.screens.player.banner import headlines, paint_banner
from ebbtide_gui.screens.player.clocks import clocks_height, paint_clocks
from ebbtide_gui.screens.player.heroes import paint_party, paint_party_column
from ebbtide_gui.screens.player.map import paint_map
from ebbtide_gui.screens.player.marks import Chip, chips_width, draw_icon, paint_chips, write
from ebbtide_gui.screens.player.order import paint_order
from ebbtide_gui.widgets.painting import CENTRE, paint_box
from ebbtide_gui.widgets.portraits import Pictures

WIDTH, HEIGHT = 1280, 720
_MARGIN, _GAP, _TOP, _FOOT, _ORDER, _MOMENT = 20, 12, 128, 56, 330, 540
# The widths of the order and of the party, on either side of a map or a handout.
_NARROW_ORDER, _NARROW_PARTY = 270, 264


def in_words(view: PlayerView) -> str:
    """For a screen reader."""
    parts = [*filter(None, headlines(view)), *(one.text.removesuffix(".") for one in view.latest)]
    parts += [f"{clock.name}: {clock.words}" for clock in view.clocks]
    for hero in view.party:
        parts.append(", ".join((f"{hero.name} {hero.hp.now} of {hero.hp.most} HP", *(one.name for one in hero.marks))))
    return ". ".join([*parts, *(f"{turn.name}: {turn.health}" for turn in view.order if turn.side != "party")])


def moment_place(stage: QRectF) -> QRectF:
    """Left clear for the latest results, which are painted by themselves as they move."""
    return QRectF(stage.right() - _MARGIN - _MOMENT, _MARGIN - 4, _MOMENT, _TOP)


def paint_shown_clocks(painter: QPainter, stage: QRectF, view: PlayerView) -> QRectF:
    """Return the stage that they leave."""
    paint_clocks(painter, stage.adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN + 4), view.clocks)
    return stage.adjusted(0, 0, 0, -clocks_height(view.clocks))


def paint_around_a_handout(painter: QPainter, stage: QRectF, view: PlayerView, pictures: Pictures) -> QRectF:
    """Paint the order, the party and the clocks, and return the room that is left."""
    rect = paint_shown_clocks(painter, stage, view).adjusted(_MARGIN, _MARGIN - 4, -_MARGIN, -_MARGIN + 4)
    return _paint_sides(painter, rect, view, pictures)


def _paint_sides(painter: QPainter, rect: QRectF, view: PlayerView, pictures: Pictures) -> QRectF:
    if view.order:
        paint_order(painter, QRectF(rect.left(), rect.top(), _NARROW_ORDER, rect.height()), view, pictures)
        rect = rect.adjusted(_NARROW_ORDER + _GAP, 0, 0, 0)
    if view.party:
        paint_party_column(painter, rect.adjusted(rect.width() - _NARROW_PARTY, 0, 0, 0), view.party, pictures)
        rect = rect.adjusted(0, 0, -_NARROW_PARTY - _GAP, 0)
    return rect


def paint_stage(
    painter: QPainter, stage: QRectF, view: PlayerView, pictures: Pictures, shown: Map, map_picture: QPixmap
) -> None:
    rect = stage.adjusted(_MARGIN, _MARGIN - 4, -_MARGIN, -_MARGIN + 4)
    rect.setBottom(paint_shown_clocks(painter, stage, view).bottom() - _MARGIN + 4)
    banner = QRectF(rect.left(), rect.top() + 4, rect.width() - (_MOMENT + _GAP) * bool(view.latest), _TOP - 8)
    paint_banner(painter, banner, view, pictures)
    body = rect.adjusted(0, _TOP + _GAP, 0, 0)
    if view.loot or (view.stash and not view.round):
        foot = QRectF(rect.left(), rect.bottom() - _FOOT, rect.width(), _FOOT)
        _paint_goods(painter, foot, view.loot or view.stash, bool(view.loot))
        body.setBottom(foot.top() - _GAP)
    if shown.zones:
        paint_map(painter, _paint_sides(painter, body, view, pictures), shown, map_picture, pictures)
        return
    if view.order:
        paint_order(painter, QRectF(body.left(), body.top(), _ORDER, body.height()), view, pictures)
        body.adjust(_ORDER + _GAP, 0, 0, 0)
    if view.party:
        paint_party(painter, body, view.party, pictures)
    else:
        write(painter, body, "The party has yet to gather", 34, "dim", align=CENTRE)


def _paint_goods(painter: QPainter, rect: QRectF, goods: Goods, won: bool) -> None:
    ink = "warning" if won else "dim"
    paint_box(painter, rect, 14, "panel", "warning" if won else "line")
    draw_icon(painter, rect.left() + 16, rect.center().y(), "treasure-chest", 30, ink)
    rect = rect.adjusted(56, 0, -14, 0)
    rect.setLeft(rect.left() + write(painter, rect, "Loot" if won else "Stash", 24, ink, True) + 18)
    chips = [Chip(f"{count} {name}", "track") for name, count in goods]
    paint_chips(painter, rect, chips, 23 if chips_width(chips, 23) <= rect.width() else 18)
