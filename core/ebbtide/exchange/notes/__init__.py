"""The story as a folder of Markdown, laid out as Obsidian keeps it."""
