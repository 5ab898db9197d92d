"""Packages that Debian lacks, from conda-forge."""

import fcntl
import shutil
import subprocess

import pytest

from tooling import ROOT


def installed(name, package, *options):
    """The package's folder in .deps. Tests in other processes wait while one installs it."""
    folder = ROOT / ".deps" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".ready").exists():
            if not shutil.which("micromamba"):
                pytest.skip(f"{package} comes from conda-forge, and there is no micromamba")
            shutil.rmtree(folder, ignore_errors=True)
            create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
            command = [*create, "--prefix", folder, *options, package]
            subprocess.run(command, stdin=subprocess.DEVNULL, check=True)
            (folder / ".ready").touch()
    return folder
