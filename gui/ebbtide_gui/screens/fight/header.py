"""Whose turn it is and who is next, large enough for the far side of the table, and the fight's few buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.views.fight import progress
from ebbtide_gui.dialogs import openers
from ebbtide_gui.screens.fight.clocks import edit_clock
from ebbtide_gui.screens.fight.controls import Controls
from ebbtide_gui.screens.fight.rows import likeness_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.portraits import LikenessMark
from ebbtide_gui.widgets.text import Elided, restyle, tooltip
from ebbtide_gui.widgets.theme import px

# The room for the face, who is up and who is next.
WORDS, LEAST_WORDS, SCENE_WORDS = 340, 200, 220
# The moves in the More menu.
IN_A_FIGHT = (
    "add",
    "add new",
    "add encounter",
    "reinforcements",
    "join",
    "award",
    "bestiary keep",
    "auto",
    "resolve",
    "pause",
    "resume",
    "end",
)
BETWEEN_FIGHTS = ("start", "improvise", "add new", "resume", "bestiary keep", "new scene", "name scene")


class Header(QWidget):
    """`menu_parts` each add to the More menu as it opens."""

    def __init__(self, controller: Controller, controls: Controls, views: Sequence[Button]) -> None:
        super().__init__()
        self.controller, self.keys = controller, controls.keys
        self.mark = LikenessMark(controller.campaign.portrait, 48)
        self.title, self.status = Elided(role="figure"), Elided(role="dim")
        self.title.setMinimumWidth(px(100))
        self.menu_parts: list[Callable[[Menu], None]] = [self._fight_moves]
        self.more = Button("", self._open_menu, tip="More", icon="dots-horizontal")
        self.more.setAccessibleName("More")
        self.loot = Button("", controls.end_and_loot, icon="treasure-chest")
        self.next = Button("", controls.go_on, tip="Next turn, or start a fight", icon="skip-next")
        self.pause = Button("Pause", partial(controller.play, call("pause")), tip="Pause the fight", icon="pause")
        self.check = Button("Group check", self._group_check, tip="Group check", icon="account-group")
        new_scene, put_away = (partial(controller.play, call(name)) for name in ("new scene", "put away"))
        self.scene = Button("New scene", new_scene, tip="New scene", icon="movie-open-outline")
        self.put_away = Button("Put away", put_away, tip="Take the handout off the player screen", icon="monitor-off")
        # These are in the menus too, so a narrow window does without them.
        self._spare = dict.fromkeys((self.pause, self.put_away, self.check, self.scene), False)
        self._foldable = [*self._spare, self.loot, *views, self.next]
        self._is_decided = False
        self._unfolding: list[QWidget] = [self.more]
        ours = self.more, self.put_away, self.pause, self.check, self.loot, self.scene, self.next
        self._buttons = row(row(*views, spacing=2), *ours, spacing=6)
        words = column(None, self.title, self.status, None, spacing=0)
        self.setLayout(row(self.mark, (words, 1), self._buttons, spacing=12))
        self.setFixedHeight(px(50))

    def add(self, part: QWidget) -> None:
        """Left of those that are there."""
        self._unfolding.append(part)
        self._buttons.insertWidget(0, part)

    def show_state(self, state: State) -> None:
        so_far = progress(state)
        up = state.find(so_far.up)
        self.mark.show_likeness(likeness_of(state, up) if up else None)
        self.title.setText(so_far.headline)
        self.status.say(so_far.words)
        self.status.setToolTip(tooltip(so_far.words))
        self._spare |= dict.fromkeys((self.check, self.scene), state.fight is None)
        self._spare |= {self.pause: state.fight is not None, self.put_away: bool(state.fight and state.shown)}
        self.loot.relabel("End and loot" if state.fight else "Loot")
        self.loot.setToolTip(tooltip(f"{self.loot.text()}  {self.keys.shown('loot')}"))
        self.next.relabel("Next turn" if state.fight else "Start a fight", self.keys.shown("next"))
        self._is_decided = so_far.decided
        restyle(self.loot, "suggested" if so_far.decided else "")
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Buttons fold to their icons, then the spare ones and the face go, until there is room to say who is next."""
        words = px(WORDS if self.controller.state.fight else SCENE_WORDS)
        shown = [button for button in self._foldable if self._spare.get(button, not button.isHidden())]
        unfolding = (part for part in self._unfolding if not part.isHidden())
        over = words - self.width() + sum(part.sizeHint().width() + 6 for part in unfolding)
        over += sum(button.whole_width() + 6 for button in shown)
        for button in shown:
            button.fold(over > 0 and not (button is self.loot and self._is_decided))
            over -= button.whole_width() - button.sizeHint().width()
        over -= words - px(LEAST_WORDS)
        for button, is_wanted in self._spare.items():
            button.setVisible(is_wanted and over <= 0)
            over -= (button.sizeHint().width() + 6) * (is_wanted and over > 0)
        self.mark.setVisible(self.controller.state.fight is not None and over <= 0)

    def _group_check(self) -> None:
        self.controller.play(call("check", who=tuple(one.id for one in self.controller.state.in_play)))

    def _open_menu(self) -> None:
        menu = Menu(self)
        for part in self.menu_parts:
            part(menu)
        menu.open_once(self.more)

    def _fight_moves(self, menu: Menu) -> None:
        controller, state, previews = self.controller, self.controller.state, self.controller.previews
        for name in IN_A_FIGHT if state.fight else BETWEEN_FIGHTS:
            play = partial(controller.play, call(name))
            menu.add(previews.moves[name].title, play, previews.barred(call(name)), self.keys.shown(name))
        if state.present:
            menu.add("Group check", self._group_check)
        menu.add("Clock or challenge…", partial(edit_clock, controller, self), key=self.keys.shown("clock"))
        if state.shown:
            menu.add("Put the handout away", partial(controller.play, call("put away")))
        if state.fight:
            menu.add("Loot without ending…", partial(openers.loot, controller, self))
            menu.add("Forecast from here…", partial(openers.live_forecast, controller, self))
