"""Spreadsheets and share files: reading them into one move, and writing them."""
