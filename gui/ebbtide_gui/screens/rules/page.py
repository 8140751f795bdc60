"""Rules set as a page. Everything that goes into the markup is escaped, since a house rule holds the GM's words."""

from collections.abc import Sequence
from html import escape

from ebbtide.views.rulebook.book import AUTHOR, HOUSE, RULING, WRITTEN, Rule
from ebbtide_gui.widgets.theme import colour, px

INKS = {WRITTEN: "accent", AUTHOR: "resilience", RULING: "spirit", HOUSE: "warning"}


def page(rules: Sequence[Rule], chosen: Rule | None) -> str:
    """Each rule is one table, and so one frame of the document."""
    return "".join(_card(rule, rule == chosen) for rule in rules)


def _ink(text: str, ink: str, size: int = 14, bold: bool = False) -> str:
    style = f"color:{colour(ink).name()}; font-size:{px(size)}px; font-weight:{700 if bold else 400}"
    return f'<span style="{style}">{escape(text)}</span>'


def _card(rule: Rule, chosen: bool) -> str:
    title = _ink(rule.title, "accent" if chosen else "text", 17, bold=True)
    rows = [
        f'<tr><td colspan="2">{title} &nbsp; {_ink(rule.game, "dim", 12)}</td></tr>',
        *(_row(_ink(standing, INKS[standing], 12, True), _prose(text, "text")) for standing, text in rule.parts),
    ]
    if rule.table:
        marked = _ink(HOUSE, INKS[HOUSE], 12, True) if rule.changed_rows else ""
        # A table has the standing of the sentences that open the rule.
        rows.insert(2, _row(marked, _table(rule)))
    if rule.normally:
        rows.append(_row(_ink("Normally", "dim", 12, True), "<br>".join(_ink(one, "dim") for one in rule.normally)))
    ground = colour("selected" if chosen else "panel").name()
    return (
        f'<table width="100%" cellspacing="0" cellpadding="{px(10)}" bgcolor="{ground}" style="margin-bottom:8px">'
        f'<tr><td><table width="100%" cellspacing="0" cellpadding="3">{"".join(rows)}</table></td></tr></table>'
    )


def _row(standing: str, body: str) -> str:
    return f'<tr><td width="20%" style="padding-top:5px">{standing}</td><td>{body}</td></tr>'


def _prose(sentences: Sequence[str], ink: str) -> str:
    return "".join(f'<p style="margin:0 0 3px 0; line-height:112%">{_ink(one, ink)}</p>' for one in sentences)


def _table(rule: Rule) -> str:
    rows = []
    line = f"border-bottom:1px solid {colour('border').name()}; padding:4px {px(18)}px 4px 0"
    for index, cells in enumerate(rule.table):
        ink = "dim" if not index else INKS[HOUSE] if index in rule.changed_rows else "text"
        first, *rest = (_ink(cell, ink, 13, bold=bool(index) and not place) for place, cell in enumerate(cells))
        shown = [
            f'<td style="{line}; white-space:nowrap">{first}</td>',
            *(f'<td style="{line}">{c}</td>' for c in rest),
        ]
        rows.append(f"<tr>{''.join(shown)}</tr>")
    return f'<table cellspacing="0" style="border-collapse:collapse">{"".join(rows)}</table>'
