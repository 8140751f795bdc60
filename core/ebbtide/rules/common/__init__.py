"""The ground that both games share: the roster, fights, damage, time and goods."""
