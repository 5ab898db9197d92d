"""Runs the probe's ARM images on Unicorn, which shows what QEMU cannot: cycles and traces."""

from tooling.emulator.machine import Emulator, Estimate
from tooling.emulator.profile import Cost
from tooling.emulator.trace import Trace

__all__ = ["Cost", "Emulator", "Estimate", "Trace"]
