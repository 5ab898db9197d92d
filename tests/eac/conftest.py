import pytest

from tooling.probe import Probe
from tooling.rig import Rig

from ..terminal.conftest import pakem, profile_path
from .world import GEOMETRY, Chip

__all__ = ["pakem", "profile_path"]


@pytest.fixture(scope="package")
def probes():
    """The default card under ASan and UBSan, twice, because a probe holds one card."""
    with Probe.start("host", {"PAKEM": True}) as one, Probe.start("host", {"PAKEM": True}) as other:
        yield one, other


def blank_rig(probe):
    rig = Rig(probe, GEOMETRY, blank=True)
    yield rig
    assert rig.misuses == 0
    rig.close()


@pytest.fixture
def rig(probes):
    yield from blank_rig(probes[0])


@pytest.fixture
def other_rig(probes):
    for rig in blank_rig(probes[1]):
        rig.seed = 2
        yield rig


@pytest.fixture
def chip(rig):
    return Chip.issue(rig)
