"""The player screen's window. It hands the painting a `PlayerView` and the players' map, and never the campaign."""

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.views.map.for_players import players_map
from ebbtide.views.map.parts import Map, zone_aloud
from ebbtide.views.map.picture import PlayersPicture
from ebbtide.views.player_view import PlayerView, player_view
from ebbtide_gui.screens.player.handout import HandoutPainter, handout_in_words
from ebbtide_gui.screens.player.moment import paint_moment
from ebbtide_gui.screens.player.stage import HEIGHT, WIDTH, in_words, moment_place, paint_around_a_handout, paint_stage
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.theme import colour

# How many entries back the latest results and the loot are looked for.
_RECENT = 40
_TUMBLE_MS = 450
_PAGE_KEYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1}


class PlayerScreen(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.view: PlayerView = player_view(controller.state)
        self.map, self._map_picture = Map(), QPixmap()
        self._players_picture = PlayersPicture(controller.campaign.portrait)
        # The id of the last move, which an undo lowers.
        self._newest = 0
        self.handout = HandoutPainter(controller.campaign.portrait, self)
        self.tumble = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_TUMBLE_MS)
        self.tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.tumble.valueChanged.connect(self._tumbled)
        self.setWindowTitle("Ebbtide player screen: F11 or a double click for full screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(480, 270)
        self.resize(1024, 576)
        controller.changed.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._look()
        self.tumble.stop()
        super().showEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, (stage, scaled) = self.view, self._stage()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            painter.setTransform(scaled)
            if view.showing:
                room = paint_around_a_handout(painter, stage, view, self.controller.campaign.portrait)
                self.handout.paint(painter, room, view.showing)
                return
            if not (view.latest and event.rect() == scaled.mapRect(moment_place(stage)).toAlignedRect()):
                paint_stage(painter, stage, view, self.controller.campaign.portrait, self.map, self._map_picture)
            if view.latest:
                moving = self.tumble.state() == QVariantAnimation.State.Running
                paint_moment(painter, moment_place(stage), view.latest, self.tumble.currentValue() if moving else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._switch_full_screen()
        elif pages := _PAGE_KEYS.get(Qt.Key(event.key())):
            self._turn(pages)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._turn(1 if event.position().x() > self.width() / 3 else -1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.setCursor(Qt.CursorShape.BlankCursor if self.isFullScreen() else Qt.CursorShape.ArrowCursor)

    def _stage(self) -> tuple[QRectF, QTransform]:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        return QRectF(0, 0, self.width() / scale, self.height() / scale), QTransform.fromScale(scale, scale)

    def _turn(self, pages: int) -> None:
        if self.view.showing:
            self.handout.turn(pages)
            self.update()

    def _tumbled(self) -> None:
        stage, scaled = self._stage()
        self.update(scaled.mapRect(moment_place(stage)).toAlignedRect())

    def _changed(self) -> None:
        if self.isVisible():
            self._look()

    def _look(self) -> None:
        try:
            recent = self.controller.campaign.recent(_RECENT)
        except Refusal:
            # Trouble with the file is for the GM's window to tell.
            recent = []
        before, view = self.view, player_view(self.controller.state, recent)
        newest, self._newest = self._newest, recent[0].id if recent else 0
        self.view = view
        self._look_at_the_map()
        handout = [handout_in_words(view.showing)] if view.showing else []
        zones = (zone_aloud(self.map, zone) for zone in self.map.zones)
        self.setAccessibleDescription(". ".join((*handout, in_words(view), *zones)))
        if view.results != before.results:
            self.tumble.stop()
            if view.latest and self._newest > newest and not view.showing:
                self.tumble.start()
        if view != before:
            self.update()

    def _look_at_the_map(self) -> None:
        before, self.map = self.map, players_map(self.controller.state)
        if self.map.picture != before.picture:
            self._map_picture = QPixmap()
            self._map_picture.loadFromData(self._players_picture.jpeg(self.controller.state))
        if self.map != before:
            self.update()
