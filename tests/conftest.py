import json
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tooling.card import RunningCard

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "vectors" in item.fixturenames:
            item.add_marker(pytest.mark.vectors)


@pytest.fixture(scope="session")
def vectors():
    """Loads a known-answer file by its name, without `.json`."""
    folder = os.environ.get("PAKEM_VECTORS", "")
    if not (folder and Path(folder).is_dir()):
        pytest.skip("PAKEM_VECTORS names no folder of known-answer files")
    return cache(lambda name: json.loads((Path(folder) / f"{name}.json").read_text()))


@pytest.fixture
def start_card():
    """Starts cards, with RunningCard's arguments, that stop when the test ends."""
    with ExitStack() as cards:
        yield lambda board="host", config=None, **options: cards.enter_context(
            RunningCard(board, config, **options)
        )
