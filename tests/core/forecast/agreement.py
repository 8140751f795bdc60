"""Comparing a forecast with a sample of fights that were really played."""

from math import sqrt
from statistics import fmean, variance

# Some hundreds of figures are compared, so the bar is 4 standard errors and not 2.
STANDARD_ERRORS = 4


def disagreements(sample, expected):
    """The figures whose mean in the sample is too far from what the forecast expects."""
    assert set(sample[0]) == set(expected)
    found = {}
    for name, forecast in expected.items():
        values = [float(played[name]) for played in sample]
        # A rare event may never show in the sample, and then its variance says too little.
        unseen = (0.01 if name == "drain" else 2) / len(values)
        error = sqrt((variance(values) + unseen) / len(values))
        if abs(fmean(values) - forecast) > STANDARD_ERRORS * error:
            found[name] = f"played {fmean(values):.3f} ± {error:.3f}, forecast {forecast:.3f}"
    return found
