"""What the simulated core computes, and that no secret shows in when it does so."""

import hashlib
from random import Random

import pytest

from pakem.crypto.kems import KEMS
from tooling.fpga import Design
from tooling.fpga.simulator import Operation, Status
from tooling.fpga.workload import Job, jobs, run_checked

from .designs import BETWEEN, NARROW, WIDE, designs


def check_vector(core, design, vector):
    sizes = KEMS[design.scheme].sizes
    secret = sizes.encaps_seed
    secret_key = core.exchange(Operation.KEYGEN, bytes.fromhex(*vector["keygenRandom"])).payload
    public_key = secret_key[secret : secret + sizes.public_key]
    sent = core.exchange(Operation.ENCAPS, public_key + bytes.fromhex(*vector["encapsRandom"]))
    ciphertext = sent.payload[:-secret]
    received = core.exchange(Operation.DECAPS, ciphertext + secret_key)
    for field, value in {"pk": public_key, "sk": secret_key, "ct": ciphertext}.items():
        assert hashlib.sha256(value).hexdigest() == vector[f"{field}Sha256"], field
    assert sent.payload[-secret:].hex() == received.payload.hex() == vector["ss"]


@designs(WIDE + NARROW)
def test_known_answers(vectors, core, design):
    groups = {group["parameterSet"]: group for group in vectors("efrodokem")["groups"]}
    tests = groups[f"eFrodoKEM-{design.n}-SHAKE"]["tests"]
    assert tests
    for vector in tests if design in WIDE else tests[:1]:
        check_vector(core, design, vector)


@designs([*WIDE, NARROW[0], Design(640, 8)], [NARROW[1], *BETWEEN])
def test_other_secrets_take_the_same_cycles_and_leave_the_same_state(core, design):
    """Each answer is also compared with cortexpq's."""
    traces = {operation: set() for operation in Operation}
    for seed in range(4 if design in WIDE else 2):
        for operation, job in jobs(design.scheme, Random(seed)).items():
            answer = run_checked(core, operation, job)
            traces[operation].add((answer.cycles, answer.schedule, core.state()))
    assert [len(seen) for seen in traces.values()] == [1] * len(Operation)


def flipped(content, bit):
    return (int.from_bytes(content, "little") ^ 1 << bit).to_bytes(len(content), "little")


def damaged(ciphertext, design):
    """A low bit leaves the message alone, so only the comparison can notice it."""
    end = 8 * len(ciphertext)
    bits = end // (8 * design.n + 64)

    def low_bit_of(entry):
        return (bits * entry + bits - 1) ^ 7  # Packing starts at each byte's top.

    entries = [8 * design.n + 63, 5 * design.n + 2]
    if design in WIDE:
        entries += [0, 8 * design.n - 1, 8 * design.n]
        entries += [row * design.n + 5 * row for row in range(8)]
        yield from (flipped(ciphertext, bit) for bit in [7, *Random(0).sample(range(end), 6)])
        yield from (bytes([byte]) * len(ciphertext) for byte in (0, 0xFF))
    yield from (flipped(ciphertext, low_bit_of(entry)) for entry in entries)


@designs([*WIDE, NARROW[0]], [NARROW[1], *BETWEEN])
def test_a_damaged_ciphertext_is_rejected_in_the_same_cycles(core, design):
    kem = KEMS[design.scheme]
    work = jobs(design.scheme, Random("damage"))
    split = kem.sizes.ciphertext
    ciphertext, secret_key = work[Operation.DECAPS].request[:split], work[Operation.KEYGEN].answer
    for turn, operation in enumerate([Operation.DECAPS, Operation.DECAPS_EPHEMERAL]):
        good = run_checked(core, operation, work[operation])
        for changed in list(damaged(ciphertext, design))[turn::2]:
            job = Job(changed + work[operation].request[split:], kem.decaps(changed, secret_key))
            answer = run_checked(core, operation, job)
            assert answer.payload != good.payload
            assert (answer.cycles, answer.schedule) == (good.cycles, good.schedule)


@designs(WIDE)
@pytest.mark.parametrize("byte", [0x00, 0xFF])
def test_any_bytes_are_a_public_key(core, design, byte):
    kem = KEMS[design.scheme]
    public_key = bytes([byte]) * kem.sizes.public_key
    message = bytes([byte]) * kem.sizes.encaps_seed
    answer = core.exchange(Operation.ENCAPS, public_key + message)
    assert answer.payload == b"".join(kem.encaps(public_key, message))


@designs(WIDE)
@pytest.mark.parametrize(
    ("value", "fits"), [(15, True), (-16, True), (16, False), (-17, False), (-(2**15), False)]
)
@pytest.mark.parametrize("entry", [0, -1])
def test_a_secret_entry_beyond_five_bits_is_refused(core, design, entry, value, fits):
    kem = KEMS[design.scheme]
    request = bytearray(jobs(design.scheme, Random(0))[Operation.DECAPS].request)
    secret_matrix = memoryview(request)[: -kem.sizes.encaps_seed][-16 * design.n :].cast("h")
    secret_matrix[entry] = value
    ciphertext, secret_key = request[: kem.sizes.ciphertext], request[kem.sizes.ciphertext :]
    answer = core.exchange(Operation.DECAPS, bytes(request))
    assert (answer.status, answer.payload) == (
        (Status.DONE, kem.decaps(bytes(ciphertext), bytes(secret_key)))
        if fits
        else (Status.BAD_KEY, b"")
    )
