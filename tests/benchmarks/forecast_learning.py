"""How well the forecast learns simulated tables. Run with `python -m`; a number after it is how many tables."""

import json
import sys

from tests.core.forecast.simulated_table import measured


def measure(tables: int = 20) -> dict[str, float]:
    """`error_ratio` must be 0.5 or less, and `held` from 0.75 to 0.85."""
    result = measured(range(tables), real_fights=20, forecast_fights=4_000)
    return result | {"error_ratio": result["table_error"] / result["typical_error"]}


if __name__ == "__main__":
    print(json.dumps(measure(*map(int, sys.argv[1:])), indent=2))
