"""ML-KEM: ours, ours with little memory, and PQClean's."""

from tooling.bench import kem_case
from tooling.bench.case import Goal

SCHEMES = ("mlkem512", "mlkem768", "mlkem1024")
OURS = {f"CORTEXPQ_{scheme.upper()}": True for scheme in SCHEMES}
SMALL_MEMORY = OURS | {"CORTEXPQ_SMALL_MEMORY": True}
PQCLEAN = {"PQCLEAN": True} | {f"PQCLEAN_{scheme.upper()}": True for scheme in SCHEMES}

OPERATIONS = ("keygen", "encaps", "decaps", "keygen+decaps")
# The first three of each are what pqm4 and pqm3 take.
THOUSANDS_OF_INSTRUCTIONS = {
    "mlkem512": {"m4": (351, 348, 378, 610)},
    "mlkem768": {"m4": (567, 581, 621, 915), "m3": (666, 796, 760, 1100)},
    "mlkem1024": {"m4": (899, 910, 960, 1390)},
}


def goals(scheme: str) -> dict[tuple[str, str], Goal]:
    return {
        (board, operation): Goal(instructions=1000 * limit)
        for board, limits in THOUSANDS_OF_INSTRUCTIONS[scheme].items()
        for operation, limit in zip(OPERATIONS, limits, strict=True)
    }


CASES = [
    case
    for scheme in SCHEMES
    for case in (
        kem_case("cortexpq", scheme, OURS, goals=goals(scheme)),
        kem_case("cortexpq", scheme, SMALL_MEMORY, variant="small-memory"),
        kem_case("pqclean", scheme, PQCLEAN),
    )
]
