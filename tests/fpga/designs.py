"""The sizes of core that are tested: both ends of the range of multipliers, and some between."""

import pytest

from tooling.fpga import Design

WIDE = [Design(640, 32), Design(976, 32)]
NARROW = [Design(640, 1), Design(976, 1)]
BETWEEN = [Design(640, 2), Design(640, 4), Design(640, 16), Design(976, 2), Design(976, 8)]


def designs(quick, slow=()):
    """Runs a test for each `design`, the slow ones only in the group `long`."""
    marked = [pytest.param(design, marks=pytest.mark.long) for design in slow]
    return pytest.mark.parametrize("design", [*quick, *marked], ids=str)
