"""Every dialog and action that the frame leads to. Each takes the controller and a parent widget first."""

from ebbtide_gui.widgets.lazy import later

loot = later("loot.dialog:show_loot")
rest = later("fight.rest:show_rest")
session = later("shell.session:show_new_session")
rebind = later("shell.rebinding:show_keys")
stash = later("roster.stash:show_stash")
dice_tray = later("dice.tray:show_dice_tray")
live_forecast = later("forecast.live:show_live_forecast")
print_pages = later("printing.dialog:show_print_dialog")
import_table = later("exchange.actions:import_table")
paste_table = later("exchange.actions:paste_table")
export_table = later("exchange.actions:export_table")
open_dropped = later("exchange.actions:open_dropped")
share = later("exchange.actions:share")
bring_in = later("exchange.actions:bring_in")
export_campaign = later("exchange.actions:export_campaign")
check_campaign = later("safety.actions:check_campaign")
save_a_copy = later("safety.actions:save_a_copy")
