"""What the stretches of a campaign are called."""


def session_title(number: int) -> str:
    """Game session 0 is whatever was set up before the first."""
    return f"Game session {number}" if number else "Prep"
