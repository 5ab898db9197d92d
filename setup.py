"""Builds pakem._native from the card's own portable C. The rest is in pyproject.toml."""

import re
from pathlib import Path

from setuptools import Extension, setup

CORTEXPQ = Path("modules/cortexpq")
BINDINGS = Path("terminal/native")

primitives = sorted(CORTEXPQ.glob("*/*.c"))
headers = sorted([*CORTEXPQ.rglob("*.h"), *BINDINGS.glob("*.h")])
# Every KEM descriptor is offered to Python, so a new KEM needs no binding of its own.
kems = [
    name
    for source in primitives
    for name in re.findall(r"^const struct cpq_kem (\w+) =", source.read_text("utf-8"), re.M)
]

setup(
    ext_modules=[
        Extension(
            "pakem._native",
            sources=[path.as_posix() for path in [*sorted(BINDINGS.glob("*.c")), *primitives]],
            depends=[path.as_posix() for path in headers],
            include_dirs=[(CORTEXPQ / "include").as_posix()],
            define_macros=[
                ("Py_LIMITED_API", "0x030A0000"),
                ("PAKEM_EACH_KEM", " ".join(f"KEM({name})" for name in kems)),
            ],
            extra_compile_args=["-std=c11", "-O2", "-g0", "-fvisibility=hidden"],
            py_limited_api=True,
        )
    ],
    options={
        "bdist_wheel": {"py_limited_api": "cp310"},
        "build": {"build_base": "build/python"},
    },
)
