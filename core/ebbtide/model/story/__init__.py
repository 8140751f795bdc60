"""What the text of a note says: its front matter, and its links."""
