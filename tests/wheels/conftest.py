import subprocess
from functools import cache

import pytest

from support import conda
from tooling import ROOT

PYTHONS = {
    "newest": ("linux-64", "python"),
    "oldest": ("linux-64", "python=3.10"),
    "aarch64": ("linux-aarch64", "python=3.10"),
    "windows": ("win-64", "python=3.10"),
}


@pytest.fixture(scope="session")
def run():
    def run(*command, **options):
        words = [str(word) for word in command]
        done = subprocess.run(
            words, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def python_folder():
    """Debian has one Python, for one system, so these come from conda-forge."""

    def install(name):
        platform, package = PYTHONS[name]
        return conda.installed(f"wheels/{name}", package, "--platform", platform)

    return install


@pytest.fixture(scope="session")
def wheel(run, python_folder, tmp_path_factory):
    """Builds a platform's wheel against the newest Python's headers."""

    @cache
    def build(platform):
        newest, out = python_folder("newest") / "bin/python", tmp_path_factory.mktemp("wheel")
        return run(ROOT / "scripts/wheels", platform, "--python", newest, "--out", out).strip()

    return build
