import pytest

from tooling.probe import Probe
from tooling.rig import Rig

from .configs import DEFAULT


@pytest.fixture(scope="package")
def probe():
    with Probe.start("host", DEFAULT) as started:
        yield started


@pytest.fixture
def rig(probe):
    """The specimen card, under ASan and UBSan."""
    built = Rig(probe)
    yield built
    assert built.misuses == 0
    built.close()
