"""The bestiary and its editor."""

from functools import partial

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.catalogue import adding, lacking, starter_enemies
from ebbtide.model.enemy import ROLES, Attack, Drain, Enemy
from ebbtide.model.names import counted, listed
from ebbtide.moves.editing import editing
from ebbtide.rules.tidal.drains import drain_in_words
from ebbtide.rules.tidal.prep import at_preset
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.library.powers_section import PowersSection
from ebbtide_gui.panels.library.guards import DAMAGE_TYPE
from ebbtide_gui.panels.summaries import enemy_summary
from ebbtide_gui.screens.prep.columns import DRAINED, choice_of, dice_field, tick
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import ChoiceField, NotesField, NumberField, TextField, WordsField, titled
from ebbtide_gui.widgets.layout import card, column, empty_screen, frame, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.terms import Term, explain
from ebbtide_gui.widgets.text import Label

_DRAIN_COLUMNS = (
    Column("name", "Name", TextField, 1),
    Column("pool", "Pool", choice_of(DRAINED)),
    Column("amount", "Amount", dice_field),
    Column("targets", "From", choice_of(titled(("one", "chosen", "everyone")))),
    Column("save", "Save", lambda name: NumberField(name, 0, 100, 72, zero="None")),
    Column("save_with", "Adding", choice_of([("none", "Nothing"), ("spirit", "Spirit"), ("focus", "Focus")])),
    Column("heals", "Heals it", tick),
)


class Bestiary(ListEditor):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "enemies", Enemy, enemy_summary)
        bind, most = self.binding.bind, limits.NUMBER
        role = labelled("Role", bind(ChoiceField("Role", titled(ROLES)), "role"))
        explain(role, "swarm")
        self.hp_caption = Label("HP", "small")
        hp = frame(column(self.hp_caption, bind(NumberField("HP", 1, width=76), "hp"), spacing=3))
        tidal = [
            labelled(name, bind(NumberField(name, 0 if name == "Armor" else -most), name.lower()))
            for name in ("Armor", "Evasion", "Accuracy")
        ]
        initiative = labelled("Initiative", bind(NumberField("Initiative", -most), "initiative"))
        actions = labelled("Actions", bind(NumberField("Actions", 1, limits.ACTIONS), "actions"))
        self.presets = Button("Size for a party…", self._offer_presets)
        numbers = row(role, hp, *tidal, initiative, actions, None, column(None, self.presets), spacing=12)
        attacks = bind(
            Records(
                "attack",
                (Column("name", "Name", TextField, 1), Column("damage", "Damage", dice_field), DAMAGE_TYPE),
                Attack,
            ),
            "attacks",
        )
        weak = bind(WordsField("Vulnerabilities", "Fire; the soft underside"), "vulnerabilities")
        known = labelled(
            "Already known to the players", bind(WordsField("Known vulnerabilities", "None yet"), "revealed")
        )
        examples = Button("Examples…", lambda: self._offer_drains(examples), "quiet")
        drains = card(
            "",
            row(Term("DRAINS", "heading", "drains"), None, examples),
            bind(Records("drain", _DRAIN_COLUMNS, lambda: Drain("New drain")), "drains"),
        )
        self.tidal_only = [*tidal, self.presets, drains]
        self.powers = PowersSection(self.binding)
        self.used_in = Label(role="small", wrap=True)
        page = column(
            self.name,
            card("", numbers),
            row(
                (card("Attacks", attacks, None), 1),
                (card("Vulnerabilities", labelled("Hidden until revealed, with ; between", weak), known, None), 1),
            ),
            self.powers,
            drains,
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
        buttons = Button("Add the starter set", self._add_starters, "primary"), Button("Import…", importing)
        empty = empty_screen(
            "No enemies here", "Write one, import your spreadsheet, or begin with twenty of ours.", *buttons
        )
        self.more = Button("Import, export, share…", self._offer_files, "small")
        self.lay_out(scrolling(page), empty, self.more)

    def show_subject(self) -> None:
        super().show_subject()
        state, enemy = self.controller.state, self.subject()
        for widget in self.tidal_only:
            widget.setVisible(state.plays("tidal"))
        if enemy:
            self.hp_caption.setText("HP: head count" if enemy.role == "swarm" else "HP")
            self.powers.show_owner(enemy)
            self.presets.bar(
                "Swarms, elites and bosses have starting points by party size." * (enemy.role == "standard")
            )
            names = [
                one.name for one in state.encounters.values() if any(squad.enemy == enemy.id for squad in one.squads)
            ]
            where = listed(names) if len(names) < 5 else counted(len(names), "encounter")
            self.used_in.setText(
                f"An edit reaches {where}, but never a running fight." if names else "No encounter has it yet."
            )

    def _offer_presets(self) -> None:
        menu, enemy, players = Menu(self), self.subject(), len(self.controller.state.present)
        for preset in self.controller.state.rules.tidal.presets:
            sized = at_preset(enemy, preset)
            facts = [
                f"{sized.hp} HP",
                *[f"Armor {sized.armor}"] * bool(sized.armor),
                *[counted(sized.actions, "action")] * (enemy.role == "boss"),
            ]
            ours = " (your table)" * (preset.low <= players <= preset.high)
            menu.add(
                f"{preset.low}–{preset.high} players{ours}: {', '.join(facts)}",
                partial(self.controller.play, editing(enemy, sized)),
            )
        menu.open_once(self.presets)

    def _offer_drains(self, button: Button) -> None:
        menu, enemy = Menu(self), self.subject()
        menu.addAction("Ebbtide's own examples").setEnabled(False)
        for drain in (drain for one in starter_enemies() for drain in one.drains):
            menu.add(
                f"{drain.name}: {drain_in_words(drain)}",
                partial(self.controller.play, editing(enemy, replace(enemy, drains=(*enemy.drains, drain)))),
            )
        menu.open_once(button)

    def _offer_files(self) -> None:
        menu, controller = Menu(self), self.controller
        menu.add("Import a spreadsheet…", partial(exchange.import_table, controller, self, "enemies"))
        menu.add("Paste copied cells…", partial(exchange.paste_table, controller, self, "enemies"))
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
