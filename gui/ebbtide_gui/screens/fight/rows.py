"""The rows of the order, and how they are laid out and painted."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_effects
from ebbtide_gui.panels.games.cells import HP, Cell, common_facts
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.services.shortcuts import character_keys
from ebbtide_gui.widgets.painting import CENTRE, LEFT, chip_width, paint_chip, paint_key, paint_text
from ebbtide_gui.widgets.theme import Size, colour, font, px

GUTTER, NAME, EFFECTS, GAP = 26, 150, 120, 14


class OrderRow(Struct, frozen=True):
    """`id` is the place's, or between fights the character's. A boss's later places have an `action` above 1."""

    id: int
    combatant: Combatant
    enemy: Enemy | None = None
    initiative: int | None = None
    key: str = ""
    action: int = 1
    current: bool = False


def order_rows(state: State) -> list[OrderRow]:
    keys = character_keys(state)
    fight = state.fight
    if fight is None:
        return [OrderRow(character.id, character, key=keys.get(character.id, "")) for character in state.present]
    rows, actions = [], dict.fromkeys(fight.fighters, 0)
    for place in fight.lineup:
        combatant = state.find(place.who)
        assert combatant
        actions[place.who] += 1
        enemy = fight.bestiary[combatant.enemy] if isinstance(combatant, Foe) else None
        if combatant.hp or actions[place.who] == 1 or place.id == fight.turn:
            key, action = keys.get(place.who, ""), actions[place.who]
            rows.append(OrderRow(place.id, combatant, enemy, place.initiative, key, action, place.id == fight.turn))
    return rows


def foe_facts(state: State, foe: Foe, enemy: Enemy) -> str:
    facts = [
        *common_facts(foe, enemy),
        *(fact for game in panels_of(state) for fact in game.foe_facts(state, foe, enemy)),
    ]
    return " · ".join(facts) if foe.hp else "defeated"


class Columns:
    """Where each column lies in a row of some width."""

    def __init__(self, state: State, width: int) -> None:
        cells = [HP, *(cell for game in panels_of(state) for cell in game.cells())]
        if width < 0.8 * _wanted(cells):
            cells = [cell for cell in cells if not cell.spare]
        squeeze = max(0.7, min(1.3, width / _wanted(cells)))
        self.width = width
        self.name = (px(GUTTER), px(GUTTER) + px(NAME) * squeeze)
        self.cells: list[tuple[Cell, float, float]] = []
        left = self.name[1]
        for cell in cells:
            right = left + round(px(cell.width) * squeeze)
            self.cells.append((cell, left, right))
            left = right + round(px(GAP) * min(1, squeeze))
        self.effects = left
        self.facts = next((left for cell, left, _ in self.cells if not cell.for_foes), left)

    def cell_at(self, x: float, combatant: Combatant) -> Cell | None:
        cell = next((cell for cell, left, right in self.cells if left <= x <= right), None)
        return cell if cell and (cell.for_foes or isinstance(combatant, Character)) else None

    def paint_headings(self, painter: QPainter, height: int) -> None:
        small = font("tiny")
        paint_text(painter, QRectF(self.name[0], 0, px(100), height), "Combatant", "dim", small)
        for cell, left, right in self.cells:
            room = QRectF(left - px(6) * cell.centred, 0, right - left + px(12), height)
            paint_text(painter, room, cell.heading, cell.ink, small, CENTRE if cell.centred else LEFT)
        paint_text(painter, QRectF(self.effects, 0, self.width - self.effects, height), "Effects", "dim", small)

    def paint_row(
        self, painter: QPainter, rect: QRectF, state: State, row: OrderRow, selected: bool, aimed: bool
    ) -> None:
        if selected:
            painter.fillRect(rect, colour("selected"))
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colour("line"))
        self._paint_gutter(painter, rect, row)
        self._paint_name(painter, rect, row)
        if row.action == 1:
            inset = max(1, (rect.height() - px(31)) / 2)
            for cell, left, right in self.cells:
                if cell.for_foes or row.enemy is None:
                    cell.paint(
                        painter,
                        QRectF(left, rect.top() + inset - 1, right - left, rect.height() - 2 * inset),
                        state,
                        row.combatant,
                    )
            self._paint_remarks(painter, rect, state, row)
        if aimed:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(colour("enemy_bar"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(0, 0, -1, -2))

    def _paint_gutter(self, painter: QPainter, rect: QRectF, row: OrderRow) -> None:
        if row.current:
            x, y, half = px(6), rect.center().y(), px(7)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent"))
            painter.drawPolygon([QPointF(x, y - half), QPointF(x + 1.8 * half, y), QPointF(x, y + half)])
        elif row.initiative is not None:
            paint_text(
                painter,
                QRectF(0, rect.top(), px(GUTTER - 3), rect.height()),
                str(row.initiative),
                "dim",
                font("tiny"),
                CENTRE,
            )

    def _paint_name(self, painter: QPainter, rect: QRectF, row: OrderRow) -> None:
        combatant = row.combatant
        ink = (
            "dim"
            if not combatant.hp
            else "text"
            if not isinstance(combatant, Foe)
            else "accent"
            if combatant.ally
            else "enemy"
        )
        room = QRectF(self.name[0], rect.top(), self.name[1] - self.name[0] - px(6), rect.height())
        if row.action > 1:
            room.setRight(self.width)
            paint_text(painter, room, f"{combatant.name} · action {row.action}", ink, font("small"))
            return
        if row.key:
            room.setLeft(room.left() + paint_key(painter, room.left(), room.center().y(), row.key) + px(5))
        size: Size = "row" if len(combatant.name) <= 16 else "body"
        # From the middle, since the end of a name is what tells one crab from another.
        name = QFontMetricsF(font(size, bold=True)).elidedText(
            combatant.name, Qt.TextElideMode.ElideMiddle, room.width()
        )
        width = paint_text(painter, room, name, ink, font(size, bold=True))
        if not combatant.hp and row.enemy:
            painter.fillRect(QRectF(room.left(), room.center().y(), width, 1), colour("dim"))

    def _paint_remarks(self, painter: QPainter, rect: QRectF, state: State, row: OrderRow) -> None:
        combatant = row.combatant
        chips = [(_chip(effect), _fill(effect)) for effect in visible_effects(state, combatant)]
        if not combatant.hp:
            chips = [] if row.enemy else [("Down", "danger_chip"), *chips]
        _paint_chips(painter, chips, self.effects, self.width, rect.center().y())
        if isinstance(combatant, Foe) and row.enemy:
            right = self.effects - px(6) if chips else self.width
            room = QRectF(self.facts, rect.top(), right - self.facts, rect.height())
            used = paint_text(painter, room, foe_facts(state, combatant, row.enemy), "dim")
            known = [(f"weak: {weakness}", "chip") for weakness in row.enemy.revealed if combatant.hp]
            _paint_chips(painter, known, self.facts + used + px(8), right, rect.center().y())


def _wanted(cells: list[Cell]) -> int:
    return px(GUTTER + NAME + EFFECTS + sum(cell.width + GAP for cell in cells))


def _chip(effect: Effect) -> str:
    timed = effect.kind == "condition" and effect.until.moment == "round"
    return f"{effect.chip} to R{effect.until.round}" if timed else effect.chip


def _fill(effect: Effect) -> str:
    return "danger_chip" if effect.kind == "condition" else "chip"


def _paint_chips(painter: QPainter, chips: list[tuple[str, str]], left: float, right: float, middle: float) -> None:
    """Those that do not fit are counted, and the row's tooltip names them."""
    for index, (text, fill) in enumerate(chips):
        room = right - left - (px(24) if index < len(chips) - 1 else 0)
        if room < min(chip_width(text), px(52)):
            paint_text(
                painter, QRectF(left, middle - px(10), px(40), px(20)), f"…{len(chips) - index}", "dim", font("small")
            )
            return
        left = paint_chip(painter, left, middle, text, fill, room).right() + px(3)
