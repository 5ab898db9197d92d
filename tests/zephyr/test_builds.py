"""What Zephyr will ask of the portable code, asked of it on the ports."""

import json
import os
import shlex
import subprocess

import pytest

from support import conda
from support.twister import ram_under_zephyr, ram_with_kernel, run_pytest_body, scenarios
from support.zephyr import BOARDS, configure, port_settings, portable, settings_of
from tooling import ROOT
from tooling.firmware import boards
from tooling.firmware.build import C_SUITES, build, c_suite_config
from tooling.firmware.card import RunningCard

SUITE_NAMES = sorted(path.parent.name for path in C_SUITES.glob("*/suite.conf"))

REFERENCE = scenarios("tests/twister/testcase.yaml")["pakem.card.reference"]
TOO_BIG_FOR_M3 = ("PAKEM_KEM_FRODO", "PAKEM_MCELIECE")


@pytest.mark.parametrize("name", SUITE_NAMES)
def test_a_suite_leaves_room_for_the_kernel_on_the_m3(name):
    assert ram_with_kernel(build("m3", c_suite_config(name), f"suite_{name}")) <= 64 * 1024


@pytest.mark.long
@pytest.mark.parametrize("fragment", ["conf/mceliece.conf", "conf/pace.conf"])
def test_a_variant_without_a_scenario_fits_stm32f4_disco(fragment):
    board, settings = "stm32f4_disco", settings_of(fragment)
    image = build("m4", port_settings(board, settings), "card")
    assert ram_under_zephyr(image, board, configure(board, settings)) <= 1024 * BOARDS[board].ram_kb


@pytest.mark.parametrize(
    ("board", "mode"),
    [
        ("m4", "-fsyntax-only"),
        *(
            pytest.param(board, mode, marks=pytest.mark.long)
            for board in ("m3", "m4")
            for mode in ("-O2", "-Og")
        ),
    ],
)
def test_the_sources_compile_as_zephyr_would_have_them(board, mode):
    """Strict C17, its warnings, and a fortified libc in which memcpy and its kin are macros."""
    features = [path.name for path in ROOT.glob("conf/*.conf") if path.stem != "small-memory"]
    config = portable(settings_of("prj.conf", *(f"conf/{name}" for name in features)))
    for name in SUITE_NAMES:
        config |= {key: True for key, value in c_suite_config(name).items() if value is True}
    if board == "m3":
        config = {key: value for key, value in config.items() if not key.startswith(TOO_BIG_FOR_M3)}
    # Only configures.
    folder = build(board, config, "help").parent
    flags = [
        *(mode, "-Wpointer-arith", "-Wdouble-promotion", "-Wexpansion-to-defined"),
        *("-Wformat-security", "-Wa,--fatal-warnings", "-D_FORTIFY_SOURCE=1"),
    ]
    # ztest's header brings these to each suite, whose own names must not clash with theirs.
    libc = ["-D_POSIX_C_SOURCE=200809L"]
    libc += [f"--include={name}.h" for name in ("errno", "stdio", "stdlib", "time", "sys/types")]
    complaints = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        if entry["file"].startswith((f"{ROOT}/modules/", f"{C_SUITES}/", f"{folder}/")):
            command = shlex.split(entry["command"].replace("-std=gnu11", "-std=c17"))
            command[command.index("-o") + 1] = os.devnull
            command += flags + (libc if entry["file"].startswith(f"{C_SUITES}/") else [])
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            complaints += [done.stderr] if done.returncode else []
    assert not complaints, "".join(complaints)


@pytest.fixture(scope="module")
def mbedtls4():
    """Zephyr 4.4 has Mbed TLS 4, and the ports' pinned source is 3.6."""
    prefix = conda.installed("mbedtls4", "mbedtls=4.1")
    return {**portable(settings_of("prj.conf")), "PORT_MBEDTLS_PREFIX": str(prefix)}


def test_the_card_opens_on_mbedtls_4(mbedtls4, tmp_path):
    with RunningCard("host", mbedtls4) as card:
        assert "libtfpsacrypto" in subprocess.check_output(["ldd", card.image], text=True)
        run_pytest_body(REFERENCE, card, configure("native_sim", {}), tmp_path)


def test_the_known_answers_hold_on_mbedtls_4(mbedtls4):
    image = build("host", mbedtls4 | c_suite_config("card_reference"), "suite_card_reference")
    done = subprocess.run(boards.command("host", image), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "PASS " in done.stderr
