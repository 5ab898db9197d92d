"""The package, installed as a user would, far from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tooling import ROOT

# The dependencies are this environment's, so only the build backend is downloaded.
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree's files, committed afresh, so that no build product can help."""
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.splitlines()):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *step, cwd=copy)
    return copy


def test_installed_from_a_git_url_it_reads_a_card(repository, tmp_path, plug_in):
    site = tmp_path / "site"
    run(*PIP, "install", "--no-deps", "--target", site, f"git+{repository.as_uri()}")
    shutil.rmtree(repository)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "import pakem._native as n; print(n.__file__)", **options)
    assert where.startswith(str(site))
    assert (site / "pakem/py.typed").exists()
    read = (site / "bin/pakem", "read", "--port", plug_in().port, "--pin", "123456")
    assert "ERIKSSON" in run(*read, **options)


@pytest.mark.long
def test_wheel_made_from_the_sdist_works_in_a_fresh_environment(repository, tmp_path, plug_in):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", repository)
    shutil.rmtree(repository)
    (wheel,) = (tmp_path / "dist").glob("*-cp310-abi3-*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", wheel)
    read = (tmp_path / "venv/bin/pakem", "read", "--port", plug_in().port, "--pin", "123456")
    assert "ERIKSSON" in run(*read, cwd=tmp_path)


def test_script_in_the_checkout_is_the_same_program(tmp_path):
    zone = ROOT / "examples/specimen-zone.txt"
    assert "L898902C3674081221204159" in run(
        ROOT / "scripts/terminal.py", "mrz", zone, cwd=tmp_path
    )
