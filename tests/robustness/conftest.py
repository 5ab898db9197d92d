import pytest

from tooling.probe import Probe


@pytest.fixture(scope="session")
def probe():
    with Probe.start("host", {"PAKEM": True}) as started:
        yield started
