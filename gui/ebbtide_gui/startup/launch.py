"""Starting the application."""

from pathlib import Path

from ebbtide_gui.startup.display import check_display


def open_window(path: Path | None) -> int:
    # Before Qt is imported: without a display, it would abort the process.
    check_display()
    from ebbtide_gui.startup.application import Application

    return Application().run(path)
