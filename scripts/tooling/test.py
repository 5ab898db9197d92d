"""Runs the tests: by default the lint checks and all that is not `long`.

GROUP is `lint`, `vectors` (needs the folder $PAKEM_VECTORS), `long`, `coverage`, or the name of a
folder in tests/. Anything after it goes to pytest.
"""

import os
import subprocess
import sys

import click

from tooling import ROOT

FOLDERS = {path.parent.name: path.parent for path in ROOT.glob("tests/*/test_*.py")}
PYTEST_GROUPS = {
    "default": [],
    "vectors": ["-m", "vectors and not long"],
    "long": ["-m", "long"],
    "suites": [str(ROOT / "tests/test_c_suites.py")],
    **{name: [str(path)] for name, path in FOLDERS.items()},
}


def run(module: str, *arguments: str) -> int:
    # Tests start the scripts too, and must not reinstall what other tests are using.
    environment = os.environ | {"PAKEM_SKIP_SETUP": "1"}
    return subprocess.call([sys.executable, "-m", module, *arguments], cwd=ROOT, env=environment)


@click.command(
    help=__doc__,
    context_settings={"help_option_names": ["-h", "--help"], "ignore_unknown_options": True},
)
@click.argument(
    "group", type=click.Choice(sorted([*PYTEST_GROUPS, "lint", "coverage"])), default="default"
)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def main(group: str, options: tuple[str, ...]) -> None:
    if group in ("lint", "coverage"):
        sys.exit(run(f"tooling.{group}", *options))
    lint_status = run("tooling.lint") if group == "default" and not options else 0
    parallel = ("--numprocesses", "auto", "--dist", "loadfile")
    sys.exit(
        run("pytest", "-q", "-rfEs", *parallel, *PYTEST_GROUPS[group], *options) or lint_status
    )


if __name__ == "__main__":
    main(prog_name="scripts/test")
