"""Turning the optional rules on and off. Each is a switch among the house rules."""

from ebbtide.model.house_rules import house_rules_for, tables_of
from ebbtide.model.ruleset import OPTIONAL_RULES
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Pick, among
from ebbtide.rules.tidal.convergence import stock_library

MOVES = Moves("Campaign")


@MOVES.add(
    "preset",
    "Turn an optional rule on or off",
    Pick(name="rule", label="Which optional rule?", options=among(*OPTIONAL_RULES), noun="optional rule"),
    Pick(name="switch", label="On or off?", options=among("on", "off"), noun="setting"),
    yields=True,
)
def switch_preset(table: MoveContext, rule: str, switch: str) -> None:
    """Turning one off keeps its numbers, and its powers in the library."""
    tables = tables_of(table.rules)
    tables["tidal"][rule]["on"] = switch == "on"
    table.edit_party(house_rules=house_rules_for(tables))
    table.say(0, f"The optional rule {rule.title()} is {switch}.")
    if (rule, switch) == ("convergence", "on"):
        stock_library(table)
