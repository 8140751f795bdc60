"""Playing a forecast's replays through the real moves."""

from ebbtide import Refusal
from ebbtide.forecast.run import forecast_encounter, forecast_fight
from ebbtide.loading.standing import is_won
from ebbtide.model.character import pools_of
from ebbtide.model.library import library_of
from ebbtide.rules.registry import attempt, read_line


class NoDice:
    """Stands in for the generator, so that offers are declined and a face that the line lacks is an error."""

    def randint(self, low, high):
        raise Refusal(f"The line has no face for a d{high}.")


def check_in_turn(state, called, line):
    """The moves only remind about one action a turn, and the forecast must keep to it."""
    power = library_of(state).power(called.args.get("power", ""))
    if called.move in ("attack", "heavy", "stance", "drain", "ability") or (power and power.when == "action"):
        assert (state.fight.current.who, state.fight.has_acted) == (called.args["who"], False), f"{line}: out of turn"


def played(state, lines):
    for line in lines:
        try:
            called = read_line(state, line)
            check_in_turn(state, called, line)
            state = attempt(state, called, generator=NoDice()).table.state
        except Refusal as refusal:
            raise AssertionError(f"{line}: {refusal}") from None
    return state


def ending(state):
    """As a replay gives it."""
    outcome = "win" if is_won(state) else "stalemate" if any(one.hp for one in state.in_play) else "defeat"
    pools = pools_of(state.party.games)
    return {
        "outcome": outcome,
        "rounds": state.fight.round,
        "hp": {one.name: one.hp for one in state.in_play},
        "pools": {one.name: {pool: one.tidal.pools[pool].now for pool in pools} for one in state.in_play},
        "foes": {foe.name: foe.hp for foe in state.foes},
    }


def check_replays(case, replays=3, fights=None, seed=1, **choices):
    """Every fight must end exactly as the forecast says. Returns the forecast."""
    choices |= {"fights": fights or replays, "replays": replays, "seed": seed, "style": case.style}
    if case.encounter:
        forecast = forecast_encounter(case.state, case.encounter, level=case.level, **choices)
    else:
        forecast = forecast_fight(case.state, **choices)
    drains = []
    for replay in forecast.replays:
        after = played(case.state, replay.lines)
        real = ending(after)
        assert {field: getattr(replay, field) for field in real} == real, "\n".join(replay.lines)
        drains.append(after.fight.drained)
    assert len(drains) == replays
    if not fights:
        assert forecast.drains == {points: drains.count(points) for points in drains}
    return forecast
