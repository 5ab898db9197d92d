"""Welch's t-test between two groups of traces, sample by sample."""

import ctypes
import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from tooling.leakage.recorder import hooks

FALSE_ALARM_RATE = 1e-5
"""For a whole test. For a single sample it gives about the customary threshold of 4.5."""
MIN_TRACES = 50
MAX_TRACES = 1_000_000


def threshold(samples: int, traces: int) -> float:
    """The |t| that code without leaks exceeds at any of `samples` only at FALSE_ALARM_RATE."""
    # Bonferroni's correction holds however the samples are correlated.
    normal = -NormalDist().inv_cdf(FALSE_ALARM_RATE / (2 * samples))
    # Few traces give t heavier tails. Wallace's approximation turns the quantile into Student's.
    freedom = traces - 2
    return math.sqrt(freedom * math.expm1(normal**2 / (freedom - 0.5)))


class Group:
    """Exact running sums, so traces need not be kept and their order does not matter."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.count = 0
        self._sums = np.zeros(shape, np.uint32)
        self._squares = np.zeros(shape, np.uint32)

    def add(self, trace: NDArray[np.uint8]) -> None:
        assert trace.shape == self._sums.shape
        assert trace.flags.c_contiguous
        arrays = self._sums, self._squares, trace
        hooks().accumulate(*(array.ctypes for array in arrays), ctypes.c_size_t(trace.size))
        self.count += 1

    def mean(self) -> NDArray[np.float64]:
        return np.divide(self._sums, self.count, dtype=np.float64)

    def variance_of_mean(self) -> NDArray[np.float64]:
        spread = self._squares.astype(np.int64) * self.count - self._sums.astype(np.int64) ** 2
        return spread.astype(np.float64) / (self.count**2 * (self.count - 1))


def t_values(first: Group, second: Group) -> NDArray[np.float64]:
    """A sample that is constant in both groups gives zero if they agree, else infinity."""
    difference = first.mean() - second.mean()
    error = np.sqrt(first.variance_of_mean() + second.variance_of_mean())
    with np.errstate(divide="ignore"):
        return np.divide(difference, error, out=difference, where=difference != 0)
