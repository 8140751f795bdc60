"""The resources as ladders, with the abilities that Class powers and the slots that items fill."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ebbtide.model.character import RESOURCES, Ability, Character, resource_name
from ebbtide.model.names import counted
from ebbtide.model.purse import LOOT
from ebbtide.moves.move import call
from ebbtide.moves.odds import percent
from ebbtide.views.dwindle.odds import rank_odds
from ebbtide_gui.screens.dwindle.parts import OWN_RESOURCE_ICON, RESOURCE_ICONS, Lines, MoveButton, Tab, titled_row
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.ladder import Die, Ladder
from ebbtide_gui.widgets.layout import card, column, frame, row
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, restyle, tooltip
from ebbtide_gui.widgets.theme import px

_PURPOSES: dict[str, str] = {
    "class": "Powers abilities",
    "armor": "Blocks damage",
    "contacts": "Opens a door",
    "preparation": "Has it to hand",
    "wealth": "Pays the way",
}
_EFFECTS = {"damage": "{} damage", "healing": "{} healing progress", "restore": "Restores {} Class"}


class _ResourceRow(QWidget):
    def __init__(self, controller: Controller, resource: str = "") -> None:
        """Without a `resource`, it is for any of the GM's own."""
        super().__init__()
        self.controller, self.resource, self.who = controller, resource, 0
        self.name = Elided(role="strong")
        self.ladder = Ladder()
        self.ladder.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.ladder.customContextMenuRequested.connect(self._set_by_hand)
        self.risk, self.uses = Label(), Label(role="small")
        self.use = MoveButton(controller, "Use", "suggested")
        self.ladder.used.connect(self.use.play)
        self.buy = MoveButton(controller, role="small")
        self.repair = MoveButton(controller, role="small", name="Repair Armor")
        regain: dict[str, list[QWidget]] = {
            "class": [Label("Fills on a rest", "small")],
            "armor": [self.buy, self.repair],
        }
        purpose = Elided(_PURPOSES.get(resource, "Your own"), "small")
        title = frame(column(None, self.name, purpose, None, spacing=0))
        # However long its name, every ladder stands in one column.
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        odds = column(None, self.risk, self.uses, None, spacing=0)
        regaining = _fixed(column(None, *regain.get(resource, [self.buy]), None, spacing=2), 108)
        self.use.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        icon = Icon(RESOURCE_ICONS.get(resource, OWN_RESOURCE_ICON), "text", 18)
        using = row(icon, (title, 1), (self.ladder, 2), self.use, spacing=6)
        self.setLayout(
            Wrap(
                (using, 3, 330),
                (row((odds, 1), regaining, spacing=0, margins=(px(18) + 6, 0, 0, 0)), 1, 244),
                spacing=0,
            )
        )

    def show_character(self, character: Character, resource: str) -> None:
        state, self.resource, self.who = self.controller.state, resource, character.id
        name = resource_name(resource)
        self.name.setText(name)
        for widget, says in ((self.ladder, "{} ladder"), (self.use, "Use {}"), (self.buy, "Buy a rank of {}")):
            widget.setAccessibleName(says.format(name))
        rules, tier = state.rules.dwindle, state.party.tier
        rank = character.rank(resource, tier)
        bought = tier if resource == "class" else character.dwindle.all_ranks[resource].bought
        self.ladder.show_ranks(rules, rank, bought, tier)
        self.ladder.setToolTip(tooltip(f"{self.ladder.accessibleDescription()}.\nRight-click to set it by hand."))
        odds = rank_odds(rules, rank)
        spent = "Spent" if bought else "Not bought"
        self.risk.setText(f"{percent(odds.to_dwindle)} to dwindle" if rank else spent)
        restyle(self.risk, "" if rank else "danger" if bought else "dim")
        self.uses.setText(f"about {round(odds.uses, 1):g} uses left" if rank else "no uses left" * bool(bought))
        self.use.offer(call("use", who=self.who, resource=resource), tip=f"It works; then roll {rules.die_name(rank)}")
        if resource != "class":
            key = resource if resource in RESOURCES else f"resource:{resource}"
            self.buy.offer(call("upgrade", who=self.who, resource=key), f"+1 rank · {rules.rank_xp} XP")
        if resource == "armor":
            mends = "every worn rank" if rules.repair_all_at_once else "one rank"
            tip = f"Mends {mends}, paid from their purse and then the stash"
            self.repair.offer(call("repair", who=self.who), f"Repair · {rules.repair_cost} {LOOT}", tip)

    def _set_by_hand(self, at: QPoint) -> None:
        state, menu = self.controller.state, Menu(self)
        for rank in range(state.party.tier + 1):
            move = call("set", who=(self.who,), field=f"dwindle.ranks.{self.resource}.now", value=rank)
            if self.resource not in RESOURCES:
                move = call("resource", who=self.who, name=self.resource, rank=rank)
            menu.add(f"Set to rank {rank} ({state.rules.dwindle.die_name(rank)})", partial(self.controller.play, move))
        if self.resource not in RESOURCES:
            removal = call("resource", who=self.who, name=self.resource, remove=True)
            menu.add("Take it away", partial(self.controller.play, removal))
        menu.open_once(self.ladder.mapToGlobal(at))


class _Entry(QWidget):
    """An ability or an item: its name, a note and perhaps a button."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.name, self.note = Elided(), Elided(role="small")
        self.note.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.button = MoveButton(controller, role="small")
        self.setLayout(row(self.name, (self.note, 1), self.button))

    def say(self, name: str, note: str, verb: str = "") -> None:
        self.name.setText(name)
        self.note.setText(" ".join(note[:200].split()))
        self.setToolTip(tooltip(f"{name}\n{note[:1_000]}".strip()))
        self.button.setVisible(bool(verb))
        self.button.relabel(verb)
        self.button.setAccessibleName(f"{verb} {name}")


class ResourcesTab(Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows = [_ResourceRow(controller, resource) for resource in RESOURCES]
        self.own = Lines(partial(_ResourceRow, controller), spacing=6)
        self.add = MoveButton(controller, "Your own…", "quiet", "Add a resource of your own", "plus")
        self.learn = MoveButton(controller, role="small", name="Buy a new ability", icon="creation")
        self.get = MoveButton(controller, "Item…", "quiet", "Get an item", "plus")
        self.cap = Label(role="small")
        self.abilities = Lines(partial(_Entry, controller))
        self.no_abilities = Label(role="dim", wrap=True)
        self.items = Lines(partial(_Entry, controller))
        self.slots = Elided(role="small")
        self.declare = MoveButton(controller, "Declare an item…", "small", icon="bag-personal")
        self.end_scene = MoveButton(controller, "End the scene", "small", icon="movie-open")
        meanings = (Die("now"), "rolls now"), (Die("lost"), "dwindled away"), (Die("open"), "not bought")
        legend = [row(die, Label(meaning, "small"), spacing=4) for die, meaning in meanings]
        foot = Wrap(self.add, None, *legend, self.cap, spacing=10)
        abilities = card(
            "",
            titled_row("star-four-points", "Abilities", self.edit_button()),
            self.abilities,
            self.no_abilities,
            None,
            row(self.learn, None),
        )
        items = card(
            "", titled_row("sack", "Items", self.slots, self.get), self.items, None, Flow(self.declare, self.end_scene)
        )
        ladders = frame(column(*self.rows, self.own, foot, spacing=6, margins=(10, 8, 10, 8)), "card")
        self.setLayout(column(ladders, (Wrap((abilities, 1, 270), (items, 1, 270)), 1)))

    def refresh(self) -> None:
        character = self.character
        self.cap.setText(f"|  Group Tier {self.controller.state.party.tier} is the cap")
        for one in self.rows:
            one.show_character(character, one.resource)
        own = character.dwindle.resources
        for one, resource in zip(self.own.resized(len(own)), own, strict=True):
            one.show_character(character, resource.name)
        self.own.setVisible(bool(own))
        self.add.offer(
            call("resource", who=self.who), tip="Arrows, Lamp Oil, Favour at Court: it dwindles like the others"
        )
        price = self.controller.state.rules.dwindle.rank_xp
        self.learn.offer(call("new ability", who=self.who), f"New ability · {price} XP")
        self.get.offer(call("gets", who=self.who), tip="Like items share a slot")
        abilities = character.dwindle.abilities
        for index, (line, ability) in enumerate(zip(self.abilities.resized(len(abilities)), abilities, strict=True)):
            line.say(ability.name, _effect(ability), "Use")
            line.button.offer(call("ability", who=self.who, index=index), tip="It works; then Class is checked")
        self.no_abilities.say("" if abilities else "None yet. Buy one with XP, or write it on their sheet.")
        self._show_items(character)

    def _show_items(self, character: Character) -> None:
        armored = character.dwindle.ranks["armor"].bought > 0
        lines = self.items.resized(len(character.gear) + armored)
        for line, item in zip(lines, character.gear, strict=False):
            line.say(item.in_words, "prepared" if item.prepared else "", "Keep" if item.prepared else "Use up")
            if item.prepared:
                line.button.offer(
                    call("keep", who=self.who, index=character.items.index(item)),
                    tip="Give it a slot, or it goes with the scene",
                )
            else:
                line.button.offer(call("drop", who=self.who, good=item.name), tip="Take one off their sheet")
        if armored:
            lines[-1].say("Armor", "takes a slot, even when worn out")
        used, slots = character.slots_used, character.dwindle.slots
        boxes = "■" * used + "□" * (slots - used) if max(used, slots) <= 12 else ""
        self.slots.setText(f"{boxes}  {used} of {counted(slots, 'slot')}".strip())
        self.declare.offer(call("prepare", who=self.who), tip="Carried or planted earlier; then Preparation is checked")
        self.end_scene.offer(call("new scene"), tip="Everyone keeps or drops what they prepared")


def _effect(ability: Ability) -> str:
    return " · ".join(filter(None, (_EFFECTS.get(ability.kind, "").format(ability.rank), ability.text)))


def _fixed(layout: QBoxLayout, width: int) -> QWidget:
    holder = frame(layout)
    holder.setFixedWidth(px(width))
    return holder
