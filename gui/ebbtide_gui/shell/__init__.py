"""The frame around the workspaces: top bar, rail, command bar, menus and the welcome screen."""
