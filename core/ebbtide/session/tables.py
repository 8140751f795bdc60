"""The campaign's characters or enemies as rows, for the GM or for the players."""

from ebbtide.campaign import Campaign
from ebbtide.exchange.spreadsheets.columns import Kind
from ebbtide.exchange.spreadsheets.table_export import Rows, players_table, table_of
from ebbtide.session.recap import enemies_met


def spreadsheet(campaign: Campaign, kind: Kind, players: bool) -> Rows:
    if not players:
        return table_of(campaign.state, kind)
    return players_table(campaign.state, kind, enemies_met(campaign) if kind == "enemies" else {})
