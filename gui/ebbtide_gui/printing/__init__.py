"""Sheets into pages, by one path for the preview, the printer and PDF."""
