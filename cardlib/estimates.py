"""Simulated figures, and how far they can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean

Z_95 = 1.96  # 95% of a bell curve lies within this many standard errors of its middle


@dataclass(frozen=True, slots=True)
class Estimate:
    """The mean of some trials. About 19 times in 20, the truth lies from `low` to `high`."""

    mean: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval: the figure after "±"."""
        return (self.high - self.low) / 2


def estimate(results: Sequence[float]) -> Estimate:
    """From independent trials. For a chance, give True or False for each."""
    mean, count = fmean(results), len(results)
    squares = sum([(result - mean) ** 2 for result in results])
    margin = Z_95 * sqrt(squares / (count - 1) / count) if count > 1 else inf
    return Estimate(mean, mean - margin, mean + margin)
