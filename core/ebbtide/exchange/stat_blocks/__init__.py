"""Stat blocks as text, YAML or JSON. Each becomes a row, which is then imported as a spreadsheet's is."""
