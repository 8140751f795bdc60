"""The feelings that an encounter can be tuned to, as limits on its forecast's figures."""

import tomllib
from functools import cache
from math import inf
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.results import Figures
from ebbtide_resources import resource

DEFAULT_AIM = "level"
# What a lever mostly changes: how long enemies last, the harm to one character or to many, or the drain.
Effect = Literal["length", "harm", "sweep", "drain"]
# A search aims inside a limit, so that fresh dice still land in it: by this share of a band, a ceiling and a floor.
_BAND_MARGIN, _CEILING_MARGIN, _FLOOR_MARGIN = 0.22, 0.35, 0.04
_FIRM = 0.7


class Limit(Struct, frozen=True):
    """Where one figure of a forecast must be, and the levers that it is moved `by`. The drain's is the level's band."""

    figure: Literal["mean_drain", "mean_rounds", "down_rate", "defeat_rate", "stalemate_rate", "risk"]
    by: tuple[Effect, ...]
    low: float = 0
    high: float = inf

    def value(self, seen: Figures) -> float:
        return float(getattr(seen, self.figure))

    def error(self, seen: Figures) -> float:
        errors = {"mean_drain": seen.drain_error, "mean_rounds": seen.rounds_error}
        return errors[self.figure] if self.figure in errors else seen.error(self.value(seen))

    def ends(self, seen: Figures) -> tuple[float, float]:
        return (seen.band.low, seen.band.high) if self.figure == "mean_drain" else (self.low, self.high)

    def inner_ends(self, seen: Figures) -> tuple[float, float]:
        low, high = self.ends(seen)
        if high == inf:
            return low * (1 + _FLOOR_MARGIN), high
        if not low:
            return low, high * (1 - _CEILING_MARGIN)
        # A mean is known far more closely than a rate.
        margin = _BAND_MARGIN * (high - low) / (2 if self.figure == "mean_drain" else 1)
        return low + margin, high - margin

    def miss(self, seen: Figures) -> float:
        """Return how far outside it is: negative below, and 0 within. Rounds count as a share of those wanted."""
        (low, high), value = self.ends(seen), self.value(seen)
        return (min(0.0, value - low) + max(0.0, value - high)) / max(1, low)

    def is_sure(self, seen: Figures, errors: float = 1) -> bool:
        """Say whether enough fights were played to tell which side of each end it is on."""
        return all(abs(self.value(seen) - end) > errors * self.error(seen) for end in self.ends(seen) if end)


class Aim(Struct, frozen=True):
    """The first of its `limits` is the feeling itself, and the rest are what must hold beside it."""

    name: str
    means: str
    limits: tuple[Limit, ...]

    def miss(self, seen: Figures) -> float:
        return sum(abs(limit.miss(seen)) for limit in self.limits)

    def holds_firmly(self, seen: Figures) -> bool:
        """Say whether it is met, by enough that other dice would very likely agree."""
        return not self.miss(seen) and all(limit.is_sure(seen, _FIRM) for limit in self.limits)

    def with_risk_under(self, high: float) -> "Aim":
        limits = tuple(replace(one, high=high) if one.figure == "risk" else one for one in self.limits)
        return replace(self, limits=limits)


@cache
def aims() -> dict[str, Aim]:
    return msgspec.convert(tomllib.loads(resource("rules/aims.toml").read_text(encoding="utf-8")), dict[str, Aim])
