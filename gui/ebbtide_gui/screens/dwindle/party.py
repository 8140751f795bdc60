"""The party at a glance, and what the group holds together: its Tier and team XP, and the GM's Plot Points."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from ebbtide.model.character import RESOURCES, TOP_RANK, Character
from ebbtide.model.tiers import has_own_tiers
from ebbtide.moves.move import Call, call
from ebbtide_gui.screens.dwindle.parts import RESOURCE_ICONS, MoveButton
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.entity_list import EntityList, Index
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.figures import Bar
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.icons import Icon, paint_icon
from ebbtide_gui.widgets.layout import card, column, row
from ebbtide_gui.widgets.painting import CENTRE, RIGHT, paint_box, paint_die, paint_text
from ebbtide_gui.widgets.portraits import character_likeness, paint_likeness
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import font, px

_FACE, _WHOLE, _FOLDED = 32, 244, 44


def _cell(left: float, top: float, place: int) -> QRectF:
    return QRectF(left + px(_FACE + 12) + px(39) * place, top, px(38), px(19))


def _standing(character: Character) -> str:
    sheet = character.dwindle
    if character.attendance != "present":
        return character.attendance
    notes = (f"{len(sheet.trauma)} Trauma" * bool(sheet.trauma), f"{sheet.xp} XP" * bool(sheet.xp))
    return " · ".join(filter(None, notes))


class PartyList(EntityList):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Party", _standing)
        self.controller = controller
        self.search.hide()
        self.model.describe = self._describe
        self.view.setItemDelegate(_Row(self))
        self.headings, self.folded = _Headings(), False
        self.setFixedWidth(px(_WHOLE))
        box = self.layout()
        box.insertWidget(1, self.headings)  # type: ignore[union-attr]
        box.setSpacing(2)  # type: ignore[union-attr]

    def fold(self, folded: bool) -> None:
        """Show only the faces."""
        self.folded = folded
        self.headings.setVisible(not folded)
        self.setFixedWidth(px(_FOLDED) + self.view.verticalScrollBar().sizeHint().width() if folded else px(_WHOLE))
        self.view.doItemsLayout()

    def refresh(self) -> None:
        order = ("present", "absent", "retired")
        self.show_things(sorted(self.controller.state.roster, key=lambda one: order.index(one.attendance)))
        # The Tier and the house rules change every row's dice, though no character changes.
        self.view.viewport().update()

    def _describe(self, character: Character) -> str:
        state = self.controller.state
        dice = (f"{one.title()} {state.rules.dwindle.standing(character, one, state.party.tier)}" for one in RESOURCES)
        return f"{character.name}: {', '.join(dice)}"


class _Headings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(px(22))
        self.setToolTip(tooltip(", ".join(map(str.title, RESOURCES))))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for place, resource in enumerate(RESOURCES):
            paint_icon(painter, _cell(0, 0, place).center().x() - px(8), self.height() / 2, RESOURCE_ICONS[resource])


class _Row(QStyledItemDelegate):
    def __init__(self, party: PartyList) -> None:
        super().__init__(party)
        self.party, self.rows, self.controller = party, party.model, party.controller

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(_FOLDED), px(_FOLDED if self.party.folded else 52))

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        QToolTip.showText(event.globalPos(), tooltip(index.data() or ""), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        character, rect = self.rows.rows[index.row()], QRectF(option.rect).adjusted(0, 1, 0, -1)
        state, ink = self.controller.state, "text" if character.attendance == "present" else "dim"
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        face = QRectF(rect.left() + px(6), rect.center().y() - px(_FACE) / 2, px(_FACE), px(_FACE))
        if self.party.folded:
            face.moveCenter(rect.center())
        is_away = character.attendance != "present"
        paint_likeness(painter, face, character_likeness(character), self.controller.campaign.portrait, faded=is_away)
        if self.party.folded:
            return
        top = QRectF(face.right() + px(8), rect.top() + px(3), rect.right() - face.right() - px(14), px(19))
        taken = paint_text(painter, top, _standing(character), "dim", font("tiny"), RIGHT)
        paint_text(painter, top.adjusted(0, 0, -taken - px(6), 0), character.name, ink, font(bold=True))
        rules, tier = state.rules.dwindle, state.party.tier
        for place, resource in enumerate(RESOURCES):
            rank, cell = character.rank(resource, tier), _cell(rect.left(), rect.top() + px(24), place)
            full = character.full_rank(resource, tier)
            if rank:
                name, its_ink = (f"{rules.die_name(rank)}↓", "warning") if rank < full else (rules.die_name(rank), ink)
                paint_die(painter, cell.adjusted(px(1), 0, -px(1), 0), name, its_ink)
            else:
                paint_text(painter, cell, "spent" if full else "–", "danger" if full else "dim", font("tiny"), CENTRE)


class Group(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.tier, self.xp = NumberField("Group Tier", 1, TOP_RANK, width=44), NumberField("Team XP", width=50)
        self.tier.committed.connect(self._set_tier)
        self.xp.committed.connect(self._set_xp)
        self.plot = NumberField("Plot Points", width=50)
        self.plot.committed.connect(lambda points: self._set(call("plot set", points=points)))
        self.spend = MoveButton(controller, "Spend…", "small", "Spend a Plot Point")
        self.bar, self.needed = Bar(), Label(role="small", wrap=True)
        self.raise_tier = MoveButton(controller, role="small", icon="arrow-up-bold")
        self.award = MoveButton(controller, "XP for all…", "small", icon="star-plus")
        plot = Wrap((row(Icon("drama-masks"), Label("Plot Points")), 1, 90), row(self.plot, self.spend), spacing=6)
        tier, xp = row(Label("Group Tier", "dim"), self.tier), row(Label("Team XP", "dim"), self.xp)
        growth = Wrap(tier, None, xp, spacing=6), self.bar, self.needed, Flow(self.raise_tier, self.award)
        self.setLayout(column(card("", plot), card("", *growth)))

    def refresh(self) -> None:
        state = self.controller.state
        tier, held = state.party.tier, state.party.team_xp
        self.tier.show_value(tier)
        other = " A character's own Tier is another number." if has_own_tiers(state.party) else ""
        self.tier.setToolTip(tooltip(f"It caps every rank.{other}"))
        self.xp.show_value(held)
        self.plot.show_value(state.party.plot_points)
        self.spend.offer(call("plot spend"), tip="On disadvantage, an NPC, the environment or a rival")
        top = tier == TOP_RANK
        price = 0 if top else state.rules.dwindle.tier_xp[tier - 1]
        self.bar.show_share(*((held, price) if price else (1, 1)))
        self.needed.setText("The group is at the top Tier" if top else f"{held} of {price} team XP for Tier {tier + 1}")
        self.raise_tier.offer(call("raise tier"), "Top Tier" if top else f"Buy Tier {tier + 1}")
        present = tuple(one.id for one in state.present)
        self.award.offer(
            call("xp", who=present), tip="For everyone present", reason="" if present else "Nobody is present."
        )

    def _set_tier(self, tier: int) -> None:
        self._set(call("tier", tier=tier))

    def _set_xp(self, points: int) -> None:
        self._set(call("team xp", points=points))

    def _set(self, move: Call) -> None:
        if not self.controller.play(move):
            self.refresh()
