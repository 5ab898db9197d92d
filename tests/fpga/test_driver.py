"""The descriptor cpq_frodo_core on the simulated core, alone and inside the host card."""

import subprocess
from contextlib import ExitStack
from random import Random

import pytest

from pakem.crypto.kems import KEMS
from tooling import ROOT
from tooling.fpga import Design
from tooling.fpga.simulator import card_config, suite_name
from tooling.target import Out
from tooling.target.kem import BadKeyError, Kem
from tooling.target.probe import Probe

from .designs import designs

WIDE = Design(640, 32)
CPQ_ERROR_KEY, CPQ_ERROR_DEVICE = -1, -3
WRONG_PASSWORD, REFUSED = 5, 8
each_design = designs([WIDE], [Design(976, 32), Design(640, 1)])

# Words on the bus of eFrodoKEM-640, with the operation's code and the status.
KEYGEN_REQUEST, KEYGEN_ANSWER = 7, 2487
DECAPS_REQUEST, DECAPS_ANSWER = 2424, 3
AFTER_KEYGEN = KEYGEN_REQUEST + KEYGEN_ANSWER


@pytest.fixture
def start_kem():
    with ExitStack() as probes:
        yield lambda design: Kem(
            probes.enter_context(Probe.start("host", card_config(design))), "cpq_frodo_core"
        )


def generate(kem, seed):
    key = kem.target.buffer(b"\xaa" * kem.key_bytes)
    return kem.target.call(kem.descriptor["try_ephemeral_generate"], key, seed, 0, 0).value, key


def decaps(kem, ciphertext, key):
    out = Out(kem.shared_secret_bytes)
    result = kem.target.call(kem.descriptor["try_ephemeral_decaps"], out, ciphertext, key, 0)
    return result.value, *result.outputs


@each_design
def test_the_descriptor_agrees_with_cortexpq(start_kem, design):
    kem, software, random = start_kem(design), KEMS[design.scheme], Random(0)
    seed, message = random.randbytes(kem.keygen_seed_bytes), random.randbytes(kem.encaps_seed_bytes)
    public_key, secret_key = software.keygen(seed)
    ciphertext, shared_secret = software.encaps(public_key, message)
    assert kem.keygen(seed) == (public_key, secret_key)
    assert kem.encaps(public_key, message) == (ciphertext, shared_secret)
    assert kem.decaps(ciphertext, secret_key) == shared_secret

    error, key = generate(kem, seed)
    assert (error, kem.reveal(kem.hidden(key), kem.rho(key))) == (0, public_key)
    assert decaps(kem, ciphertext, key) == (0, shared_secret)
    damaged = bytes(len(ciphertext))
    assert decaps(kem, damaged, key) == (0, software.decaps(damaged, secret_key))


def test_a_key_that_the_core_refuses_is_a_bad_key(start_kem):
    kem = start_kem(WIDE)
    with pytest.raises(BadKeyError):
        kem.decaps(bytes(kem.ciphertext_bytes), b"\x55" * kem.secret_key_bytes)
    assert kem.last.value == CPQ_ERROR_KEY


def test_a_core_of_the_other_level_is_a_failed_device(start_kem):
    other = card_config(Design(976, 32))["PORT_FRODO_CORE"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LD_PRELOAD", other)
        patch.setenv("ASAN_OPTIONS", "verify_asan_link_order=0")
        kem = start_kem(WIDE)
    assert generate(kem, bytes(kem.keygen_seed_bytes))[0] == CPQ_ERROR_DEVICE


@pytest.mark.parametrize(
    "fault",
    ["hang:1", "hang:3", "hang:7", "hang:100", f"hang:{AFTER_KEYGEN - 1}"]
    + [f"{kind}:{word}" for kind in ("drop", "repeat") for word in (3, 100, AFTER_KEYGEN - 2)],
)
def test_a_fault_gives_an_error_and_no_key_and_the_next_call_works(start_kem, monkeypatch, fault):
    monkeypatch.setenv("PAKEM_FRODO_FAULT", fault)
    kem = start_kem(WIDE)
    seed = Random(0).randbytes(kem.keygen_seed_bytes)
    error, key = generate(kem, seed)
    assert (error, key.read()) == (CPQ_ERROR_DEVICE, bytes(kem.key_bytes))
    assert kem.keygen(seed) == KEMS[WIDE.scheme].keygen(seed)


def test_a_shared_secret_without_its_status_is_wiped(start_kem, monkeypatch):
    status = AFTER_KEYGEN + DECAPS_REQUEST + DECAPS_ANSWER - 1
    monkeypatch.setenv("PAKEM_FRODO_FAULT", f"hang:{status}")
    kem = start_kem(WIDE)
    _, key = generate(kem, bytes(kem.keygen_seed_bytes))
    assert decaps(kem, bytes(kem.ciphertext_bytes), key) == (CPQ_ERROR_DEVICE, bytes(16))


@pytest.fixture
def read(pakem, start_card):
    def start(design):
        card = start_card("host", card_config(design))
        access = ("--port", card.url, "--suite", suite_name(design))
        return lambda pin="123456": pakem("read", *access, "--pin", pin)

    return start


@each_design
def test_the_terminal_reads_a_card_through_the_core(read, design):
    with_pin = read(design)
    assert "ERIKSSON" in with_pin().out
    with_pin("654321").assert_fails(WRONG_PASSWORD, "PIN")
    assert with_pin().status == 0


def test_a_dead_core_gives_one_line_and_costs_no_try(read, monkeypatch):
    monkeypatch.setenv("PAKEM_FRODO_FAULT", "dead:0")
    with_pin = read(WIDE)
    for _ in range(4):
        with_pin().assert_fails(REFUSED, "6F00")


@pytest.mark.parametrize("kind", ["hang", "drop", "repeat"])
def test_the_card_recovers_from_a_fault_while_decapsulating(read, monkeypatch, kind):
    # The first key after power-on is made twice, once as a rehearsal.
    monkeypatch.setenv("PAKEM_FRODO_FAULT", f"{kind}:{2 * AFTER_KEYGEN + DECAPS_REQUEST + 1}")
    with_pin = read(WIDE)
    with_pin().assert_fails(REFUSED, "6F00")
    assert with_pin().status == 0


def test_the_demo_runs():
    output = subprocess.check_output([ROOT / "scripts/demo", "fpga"], text=True)
    assert "ERIKSSON" in output
    assert "6F00" in output
