#!/usr/bin/env python3
"""The `pakem` command, run from a checkout in the environment that scripts/setup makes."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / "bin" / "python"


def main() -> None:
    if not (PYTHON.parent / "pakem").exists():
        # Standard output belongs to the command, which may be printing JSON.
        status = subprocess.call([ROOT / "scripts" / "setup"], stdout=sys.stderr)
        if status:
            sys.exit(status)
    os.execv(PYTHON, [str(PYTHON), "-m", "pakem", *sys.argv[1:]])


if __name__ == "__main__":
    main()
