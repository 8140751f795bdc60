"""Every dialog and action that the frame leads to. Each takes the controller and a parent widget first."""

from ebbtide_gui.widgets.lazy import later

loot = later("dialogs.loot.dialog:show_loot")
rest = later("dialogs.rest:show_rest")
session = later("dialogs.new_session:show_new_session")
rebind = later("shell.rebinding:show_keys")
stash = later("dialogs.stash:show_stash")
dice_tray = later("dialogs.dice.tray:show_dice_tray")
live_forecast = later("panels.forecast.live:show_live_forecast")
print_pages = later("printing.dialog:show_print_dialog")
import_table = later("dialogs.exchange.actions:import_table")
paste_table = later("dialogs.exchange.actions:paste_table")
export_table = later("dialogs.exchange.actions:export_table")
open_dropped = later("dialogs.exchange.actions:open_dropped")
share = later("dialogs.exchange.actions:share")
bring_in = later("dialogs.exchange.actions:bring_in")
export_campaign = later("dialogs.exchange.actions:export_campaign")
check_campaign = later("dialogs.recovery.actions:check_campaign")
save_a_copy = later("dialogs.recovery.actions:save_a_copy")
