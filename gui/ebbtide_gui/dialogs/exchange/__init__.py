"""Spreadsheets and share files in the window. Menus and buttons call `actions`."""
