"""Hypothesis settings for fuzzing: a few seeded cases, or as many fresh ones as EBBTIDE_FUZZ asks for."""

import os

from hypothesis import HealthCheck, Phase, settings


def fuzzing(cases):
    asked = int(os.environ.get("EBBTIDE_FUZZ") or 0)
    return settings(
        max_examples=asked or cases,
        derandomize=not asked,
        # No input may take long. This is far above the slowest that is known, so a busy machine does not trip it.
        deadline=60_000,
        database=None,
        # Shrinking a failure can take minutes, so only a long run does it.
        phases=tuple(Phase) if asked else (Phase.explicit, Phase.generate),
        suppress_health_check=list(HealthCheck),
    )
