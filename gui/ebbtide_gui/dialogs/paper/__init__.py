"""Typing back an evening that was played on paper."""
