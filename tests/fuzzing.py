"""Hypothesis settings for fuzzing: a few seeded cases, or as many fresh ones as EBBTIDE_FUZZ asks for."""

import os

from hypothesis import HealthCheck, settings


def fuzzing(cases):
    asked = int(os.environ.get("EBBTIDE_FUZZ") or 0)
    return settings(
        max_examples=asked or cases,
        derandomize=not asked,
        # No input may take long. This is far above the slowest that is known, so a busy machine does not trip it.
        deadline=60_000,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
