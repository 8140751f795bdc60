"""What the selected combatant carries: each thing with its key, and a menu to use, stow or give it."""

from functools import partial

from ebbtide.model.state import Combatant
from ebbtide.moves.move import Call, call
from ebbtide.session.goods import handing_over, holders
from ebbtide.session.items import ItemAtHand, is_unneeded, items_at_hand, stowing, using
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys, power_key
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.keyed_list import ActionList, Line
from ebbtide_gui.widgets.motifs import item_icon
from ebbtide_gui.widgets.text import shortened


class CarriedList(ActionList):
    """Its keys go on from those of the powers, of which `keys_taken` have one."""

    def __init__(self, controller: Controller, keys: Keys) -> None:
        super().__init__("Carries")
        self.controller, self.keys, self.keys_taken = controller, keys, 0
        self.things: list[ItemAtHand] = []
        self.chosen.connect(self._offer)

    def refresh(self) -> None:
        selection = self.controller.selection
        self.things = items_at_hand(self.controller.state, selection[0]) if len(selection) == 1 else []
        self.show_lines([self._line(index, one) for index, one in enumerate(self.things)])

    def tip(self, line: Line) -> str:
        one = self.things[line.id].carried
        return "\n".join(filter(None, (str(one), *one.card.does, shortened(one.card.text, 600))))

    def _line(self, index: int, thing: ItemAtHand) -> Line:
        one = thing.carried
        key = self.keys.shown(power_key(self.keys_taken + index + 1)) if thing.usual else ""
        state = "stowed" if one.holding.stowed else "{} of {}".format(*one.charges) if one.charges else ""
        barred = "No need now" if is_unneeded(self.controller.state, self.controller.selection[0], one) else ""
        return Line(index, one.holding.in_words, key, thing.gist, state, barred=barred, icon=item_icon(one.card.motif))

    def _offer(self, line: Line) -> None:
        controller, menu, one = self.controller, Menu(self), self.things[line.id].carried
        state, who, name = controller.state, controller.selection[0], one.card.name

        def add(to: Menu, text: str, made: Call, key: str = "") -> None:
            to.add(text, partial(controller.play, made), controller.previews.barred(made), key)

        if one.can_use:
            add(menu, "Use", using(who, one), line.key)
            if line.barred:
                add(menu, "Use anyway", using(who, one, anyway=True))
            others: list[Combatant] = [*state.in_play, *state.foes]
            aimed = [(other.name, using(who, one, other.id)) for other in others if other.id != who]
            if aimed := [(text, made) for text, made in aimed if not controller.previews.barred(made)]:
                on = menu.submenu("Use on")
                for text, made in aimed:
                    on.add(text, partial(controller.play, made))
        if one.can_stow:
            add(menu, "Equip" if one.holding.stowed else "Stow", stowing(who, one), "" if one.can_use else line.key)
        give = menu.submenu("Give to")
        for taker, text in holders(other for other in state.in_play if other.id != who):
            add(give, text, handing_over(who, taker, 1, name))
        add(menu, "Drop", call("drop", who=who, good=name, count=1))
        if item := state.items.get(one.card.key):
            menu.add("Open in the Library", partial(controller.show, "Library", item))
        menu.open_once(self.viewport().mapToGlobal(self.visualRect(self.lines.index(line.id)).bottomLeft()))
