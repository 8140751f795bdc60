"""Large purchases with their odds, counting your wealth, and the party's debts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.model.character import Character
from ebbtide.moves.move import call
from ebbtide.moves.odds import percent
from ebbtide.views.dwindle.odds import chance_to_afford, rank_odds
from ebbtide_gui.screens.dwindle.debt_editor import DebtDialog
from ebbtide_gui.screens.dwindle.parts import Lines, MoveButton, Tab, titled_row
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import ChoiceField, NumberField, TextField
from ebbtide_gui.widgets.figures import Bar
from ebbtide_gui.widgets.ladder import Die
from ebbtide_gui.widgets.layout import card, column, labelled, row
from ebbtide_gui.widgets.name_box import takes_a_name
from ebbtide_gui.widgets.portraits import LikenessMark, character_likeness
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, restyle


class _DebtLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.parties, self.account = Elided(), Elided(role="small")
        self.one, self.all, self.forgive = (
            MoveButton(controller, text, "small") for text in ("Repay 1", "Repay all", "Forgive")
        )
        self.controller = controller
        self.edit = Button("", self._edit, "quiet", tip="Edit this debt", icon="pencil")
        self._shown: tuple[Character, int] | None = None
        self.face = LikenessMark(controller.campaign.portrait, 26)
        debt = row(self.face, (column(self.parties, self.account, spacing=0), 1))
        self.setLayout(Wrap((debt, 1, 260), row(self.one, self.all, self.forgive, self.edit), spacing=4))

    def show_debt(self, debtor: Character, index: int) -> None:
        debt = debtor.dwindle.debts[index]
        owes = f"owes {debt.creditor} {debt.in_words}" if debt.owed else f"is square with {debt.creditor}"
        self._shown = debtor, index
        self.edit.setAccessibleName(f"Edit: {debtor.name} to {debt.creditor}")
        self.face.show_likeness(character_likeness(debtor))
        self.parties.setText(f"{debtor.name} {owes}")
        restyle(self.parties, "strong" if debt.owed else "dim")
        settled = "A favour" if debt.favour else f"{debt.repaid} of {debt.checks} settled"
        self.account.setText(f"{settled} · from game session {debt.session}")
        alike = (one for one in debtor.dwindle.debts[:index] if bool(one.favour) == bool(debt.favour))
        older = any(one.owed and one.creditor == debt.creditor for one in alike)
        self.all.relabel("Repay" if debt.favour else "Repay all")
        reason = f"The older debt to {debt.creditor} comes first." if older else ""
        which = {"who": debtor.id, "index": index}
        moves = (call("repay", checks=1, **which), call("repay", **which), call("forgive", **which))
        for button, move in zip((self.one, self.all, self.forgive), moves, strict=True):
            button.setVisible(debt.owed > 0 and not (debt.favour and button is self.one))
            button.setAccessibleName(f"{button.text()}: {debtor.name} to {debt.creditor}")
            if debt.owed:
                button.offer(move, reason=reason)

    def _edit(self) -> None:
        if self._shown:
            DebtDialog(self.controller, self, *self._shown).open()


class WealthTab(Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.price = NumberField("Price in checks", 1, limits.WEALTH_CHECKS, width=88)
        self.price.show_value(3)
        self.price.setKeyboardTracking(True)
        self.what, self.seller = TextField("For", "A fishing boat"), TextField("From", "Who is owed, if short")
        takes_a_name(self.seller)
        self.floor = ChoiceField("Stop at")
        for signal in (self.price.committed, self.floor.committed, self.what.textChanged, self.seller.textChanged):
            signal.connect(self._show_purchase)
        self.die, self.bar = Die(), Bar()
        self.chance, self.about = Label(role="figure"), Elided(role="dim")
        self.count_first = MoveButton(controller, "Count first", "suggested", icon="counter")
        self.blind = MoveButton(controller, "Pay blind", icon="eye-off")
        self.count, self.counting = MoveButton(controller), Label(role="dim", wrap=True)
        self.debts = Lines(partial(_DebtLine, controller), spacing=8)
        self.no_debts = Label(role="dim", wrap=True)
        self.owe = MoveButton(controller, "Debt or favour…", "quiet", "Add a debt or favour", "plus")
        self.possessions = Label(wrap=True)
        fields = Wrap(
            labelled("Price in checks", self.price),
            (labelled("For", self.what), 1, 140),
            (labelled("From", self.seller), 1, 140),
            labelled("Stop at", self.floor),
        )
        advice = (
            "Counting first loses nothing: then they pay, owe the rest or walk away. Paying blind keeps every dwindle."
        )
        purchase = card(
            "",
            titled_row("cart", "Large purchase"),
            fields,
            Wrap((row(self.die, self.chance, (self.about, 1)), 1, 260), row(self.count_first, self.blind)),
            self.bar,
            Label(advice, "small", wrap=True),
        )
        counting = card("", titled_row("counter", "Count their wealth"), Wrap((self.counting, 1, 220), row(self.count)))
        debts = card("", titled_row("handshake", "Debts", self.owe), self.debts, self.no_debts, None)
        owned = card("", titled_row("treasure-chest", "Possessions"), self.possessions)
        self.setLayout(column(purchase, counting, owned, (debts, 1)))

    def refresh(self) -> None:
        state = self.controller.state
        rank = self.character.rank("wealth", state.party.tier)
        self.die.show_rank(state.rules.dwindle, rank)
        self.floor.offer((floor, f"Rank {floor}") for floor in range(max(1, rank)))
        self._show_purchase()
        owned = self.character.dwindle.possessions
        self.possessions.setText(" · ".join(owned) or "Nothing yet. What a purchase is for is kept here.")
        restyle(self.possessions, "" if owned else "dim")
        self.owe.offer(call("owes", who=self.who))
        debts = [(one, index) for one in state.roster for index in range(len(one.dwindle.debts))]
        debts.sort(key=lambda debt: (not debt[0].dwindle.debts[debt[1]].owed, debt[0].id != self.who))
        for line, debt in zip(self.debts.resized(len(debts)), debts, strict=True):
            line.show_debt(*debt)
        self.no_debts.say("" if debts else "Nobody owes anything. A purchase that falls short can leave a debt here.")

    def _show_purchase(self) -> None:
        state = self.controller.state
        rules, rank = state.rules.dwindle, self.character.rank("wealth", state.party.tier)
        price, floor = self.price.value(), self.floor.value()
        named = {"floor": floor, "what": self.what.value(), "creditor": self.seller.value()}
        terms = {"who": self.who, "price": price} | {name: value for name, value in named.items() if value}
        reason = self.count_first.offer(call("buy", **terms))
        self.blind.offer(call("buy", blind=True, **terms))
        chance = chance_to_afford(rules, rank, price, floor)
        self.chance.setText(percent(chance))
        self.about.setText(reason or "to afford it")
        self.bar.show_share(chance.numerator, chance.denominator)
        self.count.offer(call("count", who=self.who, floor=floor), f"Count down to rank {floor}")
        mean = round(rank_odds(rules, rank, floor).uses, 1)
        counts = f"With no price in mind: about {mean:g} checks from rank {rank} down to {floor}."
        self.counting.setText(counts if rank else "There is nothing to count.")
