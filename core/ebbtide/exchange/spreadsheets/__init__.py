"""Characters and enemies as spreadsheets, in and out."""
