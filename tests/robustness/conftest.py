import pytest

from tooling.probe import Probe


@pytest.fixture(scope="session")
def probe():
    with Probe.start("host", {"PAKEM": True, "PAKEM_PACE": True}) as started:
        yield started
