"""A forecast in words, the same in the window and on the command line."""

from ebbtide.forecast.results import Cause, Forecast, Phase, Replay
from ebbtide.model.names import counted, listed
from ebbtide.moves.odds import percent

A_MODEL = "This is a model, not a promise: everyone follows one simple plan, and real players are cleverer."
NEVER_PLAYED = "Nobody moves, takes cover, flees, eats fruit or takes a Trauma, and no enemy singles out an allied NPC."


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


def left_out(forecast: Forecast) -> str:
    """Nothing, if all of this encounter is played."""
    return f"Left out of this one: {'; '.join(forecast.left_out)}." if forecast.left_out else ""


def cause_name(cause: Cause) -> str:
    return f"{cause.enemy}'s {cause.power or 'attacks'}" if cause.enemy else cause.power


def most_at_risk(forecast: Forecast) -> str:
    fate = max(forecast.fates, key=lambda fate: fate.down_rate)
    if not fate.down_rate:
        return "Nobody went down in any of these fights."
    return f"{fate.name} is most at risk: down in {percent(fate.down_rate)}, most often in round {fate.worst_round}."


def phase_reached(phase: Phase) -> str:
    if not phase.rate:
        return f"{phase.enemy} never reaches {phase.power}."
    return f"{phase.enemy} reaches {phase.power} in {percent(phase.rate)} of fights, around round {phase.round:.0f}."


def ending(replay: Replay) -> str:
    how = {"win": "won in", "defeat": "lost in", "stalemate": "still undecided after"}[replay.outcome]
    down = [name for name, hp in replay.hp.items() if not hp and replay.outcome != "defeat"]
    return f"{how} {counted(replay.rounds, 'round')}" + f", with {listed(down)} down" * bool(down)
