"""Certificates with ML-DSA and Ed448, and the stack that the whole protocol needs on a Cortex-M."""

from dataclasses import replace

import pytest

from pakem.cv_keys import ALGORITHMS, SigningKey
from pakem.cvc import Rights, Role
from tooling.build import resolve, suite_config
from tooling.card import suites_config
from tooling.probe import Probe
from tooling.rig import Rig

from .world import GEOMETRY, Chip, refused, terminal_under, under

HYBRID = suite_config("eac")
ED448_SIGNATURE_BYTES = 114
OTHER_BUILDS = {
    "references": {"PAKEM_CLASSICAL_FROM_PSA": True, "PAKEM_MLKEM_FROM_PQCLEAN": True},
    "small memory": {"CORTEXPQ_SMALL_MEMORY": True},
    "saber": suites_config(["lightsaber-shake128-aes128"]),
    "x448": suites_config(["x448-mlkem768-shake256-aes256"]),
}


@pytest.fixture(scope="module")
def probe():
    with Probe.start("host", HYBRID) as started:
        yield started


@pytest.fixture
def rig(probe):
    built = Rig(probe, GEOMETRY, blank=True)
    yield built
    built.close()


def root(algorithm):
    return under(None, Role.CVCA, "UTCVCA00001", algorithm=ALGORITHMS[algorithm])


def half_wrong(key):
    other = SigningKey.generate(key.algorithm)
    return [
        replace(key, mldsa=other.mldsa).sign,
        replace(key, ed448=other.ed448).sign,
        lambda *signed: key.sign(*signed)[:-ED448_SIGNATURE_BYTES],
        lambda *signed: key.sign(*signed)[-ED448_SIGNATURE_BYTES:],
    ]


@pytest.mark.parametrize("algorithm", ["mldsa44-ed448", "mldsa65-ed448"])
def test_both_signatures_must_verify(rig, algorithm):
    cvca = root(algorithm)
    chip, terminal = Chip.issue(rig, cvca), terminal_under(cvca)
    verifier = terminal.chain[1]
    chip.open()
    for sign in half_wrong(cvca.key):
        with refused(0x6300, "signature on UTDV00002's"):
            chip.again().send_chain(
                [replace(verifier, signature=sign(verifier.body, b"pakem-cvc"))]
            )
    for sign in half_wrong(terminal.key):
        exchange = chip.again()
        exchange.send_chain(terminal.chain[1:])
        exchange.get_challenge()
        with refused(0x6300, "terminal's signature does not fit"):
            exchange.authenticate_terminal(sign)
    assert chip.run(terminal) == Rights.ALL
    assert chip.opens_dg3()


def test_link_moves_a_card_to_hybrid_certificates(rig):
    cvca = root("mldsa44")
    link = under(cvca, Role.CVCA, "UTCVCA00002", algorithm=ALGORITHMS["mldsa65-ed448"])
    chip, terminal = Chip.issue(rig, cvca), terminal_under(link)
    chip.run(terminal)
    rig.power_on()
    assert len(chip.run_as_terminal_does(terminal).chain) == 2


def assert_runs_within_its_stack(board, config):
    cvca = root("mldsa65-ed448")
    with Probe.start(board, config) as probe:
        chip = Chip.issue(Rig(probe, GEOMETRY, blank=True), cvca)
        assert chip.run(terminal_under(under(cvca, Role.CVCA, "UTCVCA00002"))) == Rights.ALL
        assert chip.opens_dg3()
    stack = int(resolve(board, config).syms["PAKEM_STACK_BYTES"].str_value)
    # The rest is for the port's own frames and for interrupts.
    assert 4096 < max(call.stack for call in chip.rig.calls) <= stack - 512


def test_default_stack_suffices():
    assert_runs_within_its_stack("m3", HYBRID)


@pytest.mark.long
@pytest.mark.parametrize("board", ["m3", "m4"])
@pytest.mark.parametrize("build", OTHER_BUILDS)
def test_other_builds(board, build):
    assert_runs_within_its_stack(board, HYBRID | OTHER_BUILDS[build])
