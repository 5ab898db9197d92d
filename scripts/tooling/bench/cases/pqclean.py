"""The KEMs that only PQClean has. Its ML-KEM is beside ours, in mlkem.py."""

from tooling.bench import kem_case

HQC = ("hqc128", "hqc192", "hqc256")
HQC_CONFIG = {"PQCLEAN": True, "PORT_PROBE_STACK_BYTES": 256 * 1024} | {
    f"PQCLEAN_{name.upper()}": True for name in HQC
}
MCELIECE = [
    f"mceliece{size}{fast}"
    for size in (348864, 460896, 6688128, 6960119, 8192128)
    for fast in ("", "f")
]


def mceliece_config(name: str) -> dict[str, bool | int]:
    """Key generation holds the whole parity-check matrix on the stack."""
    return {"PQCLEAN": True, f"PQCLEAN_{name.upper()}": True, "PORT_PROBE_STACK_BYTES": 2 << 20}


# None of them fits the 64 KB of the m3 board.
CASES = [
    *(kem_case("pqclean", name, HQC_CONFIG, boards=["m4"], keys=1) for name in HQC),
    *(
        kem_case(
            "pqclean",
            name,
            mceliece_config(name),
            boards=["m4"],
            keys=1,
            slow=True,
            by_name_only="348864" not in name,
        )
        for name in MCELIECE
    ),
]
