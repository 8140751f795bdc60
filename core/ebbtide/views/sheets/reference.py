"""The reference sheet: the tables that get looked up, as this campaign plays them."""

from collections.abc import Sequence

from ebbtide.model.state import State
from ebbtide.views.common.blocks import Sheet
from ebbtide.views.common.page_parts import masthead, notes
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.credit import sheet


def reference_sheet(state: State, house_rules: Sequence[str]) -> Sheet:
    parts = [game.reference() for game in views_of(state)]
    blocks = [masthead(state, "Table reference"), *(block for part in parts for block in part.blocks)]
    changes = "\n".join(f"• {change}" for change in house_rules)
    blocks.append(notes(changes or "None: this table plays the rules as they come.", "House rules"))
    return sheet(state, "Table reference", blocks, most_zoom=min(part.most_zoom for part in parts))
