"""Builds, runs and measures the firmware without Zephyr."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ToolError(Exception):
    """A failure that its message explains, so a script prints it without a traceback."""
