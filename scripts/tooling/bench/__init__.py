"""The benchmark. Each file in cases/ has a list CASES, made of what is exported here."""

from tooling.bench.case import Case, Goal, Measured
from tooling.bench.kems import kem_case

__all__ = ["Case", "Goal", "Measured", "kem_case"]
