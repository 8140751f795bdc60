"""A forecast in words, the same in the window and on the command line."""

from ebbtide.forecast.results import Forecast
from ebbtide.model.names import counted
from ebbtide.moves.odds import percent

A_MODEL = "This is a model, not a promise: everyone follows one simple plan, and real players are cleverer."
LEFT_OUT = (
    "It leaves out movement, cover, vulnerabilities, spells, Heavy Attacks, Stances, fruit, objectives, custom spends, "
    "Trauma and new conditions. Enemies never attack allied NPCs, and nobody flees or is revived."
)


def plus_or_minus(error: float) -> str:
    """A sampling error in percentage points, rounded so that it never reads as nothing."""
    return f"±{max(0.1, error * 100):.1f}"


def against_band(forecast: Forecast) -> str:
    miss = forecast.band.miss(forecast.mean_drain)
    # A drain that rounds to the band's edge would otherwise seem to contradict the verdict.
    just = "just " if 0 < abs(miss) < 0.01 else ""
    return f"{just}{'above' if miss > 0 else 'below' if miss else 'within'} the target of {forecast.band}"


def stalemates(forecast: Forecast) -> str:
    """Nothing, if every fight had a winner."""
    if not forecast.stalemate_rate:
        return ""
    cap = counted(forecast.round_cap, "round")
    return f"In {percent(forecast.stalemate_rate)} of fights neither side had won at the cap of {cap}."
