"""Dwindle: five resources whose dice shrink."""
