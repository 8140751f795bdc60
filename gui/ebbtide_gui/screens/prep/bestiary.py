"""The bestiary and its editor."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence

from ebbtide import limits
from ebbtide.exchange.catalogue import adding, starter_enemies
from ebbtide.forecast.games import enemies_roll
from ebbtide.model.catalogue_entries import lacking
from ebbtide.model.enemy import ROLES, Attack, Enemy
from ebbtide.model.names import counted, listed
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.library.powers_section import PowersSection
from ebbtide_gui.panels.games.columns import damage_field
from ebbtide_gui.panels.games.reach import RANGE, zones_field
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.panels.library.guards import DAMAGE_TYPE, VulnerabilitiesField
from ebbtide_gui.panels.summaries import enemy_summary
from ebbtide_gui.screens.prep.treasure import carries_card, treasure_card
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import ChoiceField, NotesField, NumberField, TextField, WordsField, titled
from ebbtide_gui.widgets.layout import card, column, empty_screen, frame, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.portrait_frame import Portrait
from ebbtide_gui.widgets.portraits import enemy_likeness
from ebbtide_gui.widgets.records import Column, Counts, Records
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.terms import explain
from ebbtide_gui.widgets.text import Label


class Bestiary(ListEditor):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "enemies", Enemy, enemy_summary)
        self.list.show_likenesses(
            lambda enemy: enemy_likeness(enemy.role, portrait=enemy.portrait), controller.campaign.portrait
        )
        bind, most = self.binding.bind, limits.NUMBER
        role = labelled("Role", bind(ChoiceField("Role", titled(ROLES)), "role"))
        explain(role, "swarm")
        self.hp_caption = Label("HP", "small")
        hp = frame(column(self.hp_caption, bind(NumberField("HP", 1, width=76), "hp"), spacing=3))
        self.parts = [game.enemy_editor(self.binding) for game in panels_of(controller.state)]
        initiative = labelled("Initiative", bind(NumberField("Initiative", -most), "initiative"))
        actions = labelled("Actions", bind(NumberField("Actions", 1, limits.ACTIONS), "actions"))
        speed = labelled("Speed", bind(zones_field("Speed, in zones"), "speed"))
        figures = (figure for part in self.parts for figure in part.figures)
        tools = (tool for part in self.parts for tool in part.tools)
        numbers = Wrap(role, hp, *figures, initiative, actions, speed, None, *tools, spacing=12)
        attacks = bind(
            Records(
                "attack",
                (Column("name", "Name", TextField, 1), Column("damage", "Damage", damage_field, 1), DAMAGE_TYPE, RANGE),
                Attack,
            ),
            "attacks",
        )
        weak = bind(VulnerabilitiesField("Vulnerabilities", "Fire; the soft underside"), "vulnerabilities")
        known = labelled(
            "Already known to the players", bind(WordsField("Known vulnerabilities", "None yet"), "revealed")
        )
        hidden = labelled("Secret, with ; between. A damage type is doubled", weak)
        saves = bind(Counts("save bonus", "Bonus", partial(NumberField, least=-most), start=1), "stats")
        about_saves = Label(
            "Added to a save that is made with that stat, such as Focus or Strength", "small", wrap=True
        )
        self.saves = card("Save bonuses", about_saves, saves, None, icon="dice-d20")
        self.portrait = Portrait(self.binding, 56)
        self.powers = PowersSection(self.binding, for_enemies=True)
        self.used_in = Label(role="small", wrap=True)
        page = column(
            row(self.portrait, (self.name, 1), spacing=10),
            card("", numbers),
            Wrap(
                (card("Attacks", attacks, None, icon="sword"), 1, 340),
                (card("Vulnerabilities", hidden, known, None, icon="shield-alert"), 1, 280),
            ),
            Wrap((self.powers, 2, 420), (self.saves, 1, 240)),
            Wrap(
                (treasure_card(self.binding, "Each of them leaves this when it is defeated."), 1, 480),
                (carries_card(self.binding), 1, 320),
            ),
            *(one for part in self.parts for one in part.cards),
            card(
                "",
                labelled("Tags, with ; between", bind(WordsField("Tags", "reef; beast"), "tags")),
                labelled("Notes", bind(NotesField("Notes"), "notes")),
            ),
            self.used_in,
            None,
            spacing=10,
            margins=12,
        )
        importing = partial(exchange.import_table, controller, self, "enemies")
        self.paste = partial(exchange.paste_table, controller, self, "enemies")
        buttons = Button("Add the starter set", self._add_starters, "primary"), Button("Import…", importing)
        empty = empty_screen(
            "No enemies here",
            "Write one, paste a stat block, import a sheet, or begin with twenty of ours.",
            *buttons,
        )
        self.more = Button("Import, export, share…", self._offer_files, "small")
        tip = "From a book, a website or another campaign; or cells from a spreadsheet"
        paste = Button("Paste a stat block", self.paste, "small", tip=tip, icon="content-paste")
        self.lay_out(scrolling(page), empty, paste, self.more)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A field keeps Paste for itself, so this hears it only from the list and the buttons."""
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def show_subject(self) -> None:
        super().show_subject()
        state, enemy = self.controller.state, self.subject()
        if enemy:
            self.hp_caption.setText("HP: head count" if enemy.role == "swarm" else "HP")
            self.portrait.show_likeness(enemy_likeness(enemy.role, portrait=enemy.portrait))
            self.powers.show_owner(enemy)
            # With Dwindle alone, enemies roll no saves.
            self.saves.setVisible(enemies_roll(state))
            for part in self.parts:
                part.show_enemy(enemy)
            names = [
                one.name for one in state.encounters.values() if any(squad.enemy == enemy.id for squad in one.squads)
            ]
            where = listed(names) if len(names) < 5 else counted(len(names), "encounter")
            self.used_in.setText(
                f"An edit reaches {where}, but never a running fight." if names else "No encounter has it yet."
            )

    def _offer_files(self) -> None:
        menu, controller = Menu(self), self.controller
        menu.add("Import a spreadsheet or stat blocks…", partial(exchange.import_table, controller, self, "enemies"))
        menu.add("Paste copied cells…", self.paste)
        if enemy := self.subject():
            menu.add("Copy this stat block as text", partial(exchange.copy_stat_block, controller, enemy))
            menu.add("Scale this enemy to the party…", partial(exchange.scale_enemy, controller, self, enemy))
        menu.add("Export a spreadsheet…", partial(exchange.export_table, controller, self, "enemies"))
        menu.add(
            "Export for players…",
            partial(exchange.export_table, controller, self, "enemies", True),
            tip="The enemies that they have met, and what they have learnt",
        )
        menu.add("Share the bestiary…", partial(exchange.share, controller, self, "bestiary"))
        menu.add("Add the starter set", self._add_starters)
        menu.open_once(self.more)

    def _add_starters(self) -> None:
        state = self.controller.state
        if not lacking(state, starter_enemies()):
            self.controller.tell("The whole starter set is in the bestiary already.")
            return
        self.controller.play(adding(state, *starter_enemies(), title="Add the starter set"))
