"""The core's streams: back-pressure, wrong requests and reset."""

from random import Random

import pytest

from tooling.fpga.simulator import BenchError, Core, Operation, Status, library
from tooling.fpga.workload import jobs, run_checked

from .designs import NARROW, WIDE, designs

pytestmark = designs(WIDE, NARROW[:1])
each_operation = pytest.mark.parametrize("operation", Operation, ids=lambda each: each.name)
UNKNOWN = 4


@pytest.fixture
def job(design, operation):
    return jobs(design.scheme, Random(1))[operation]


def leftovers(core):
    """The state once the core has taken one more word, which makes its ports read the same."""
    assert core.exchange(UNKNOWN, b"").status == Status.UNKNOWN_OPERATION
    return core.state()


@each_operation
@pytest.mark.parametrize("percent", [30, 95])
def test_either_side_may_hold_back(core, operation, job, percent):
    prompt = run_checked(core, operation, job)
    assert run_checked(core, operation, job, stall_percent=percent).cycles > prompt.cycles


@each_operation
def test_a_wrong_length_gives_only_an_error_and_leaves_nothing(core, design, operation, job):
    other = jobs(design.scheme, Random(2))[operation]
    words = len(job.request) // 8
    for length in {0, 1, words // 2, words - 1, words + 1, 2 * words, *range(15, min(words, 18))}:
        states = set()
        for request in (job.request, other.request):
            answer = core.exchange(operation, (request * 2)[: 8 * length])
            status = Status.TOO_SHORT if length < words else Status.TOO_LONG
            assert (answer.status, answer.payload) == (status, b""), length
            states.add(core.state())
        assert len(states) == 1
    run_checked(core, operation, job)


@pytest.mark.parametrize("code", [UNKNOWN, 1 << 8, 1 << 63, 2**64 - 1])
@pytest.mark.parametrize("words", [0, 6, 5000])
def test_an_unknown_operation_is_read_to_its_end_and_refused(core, code, words):
    answer = core.exchange(code, bytes(8 * words), stall_percent=20)
    assert (answer.status, answer.payload) == (Status.UNKNOWN_OPERATION, b"")


@each_operation
def test_a_reset_at_any_time_clears_everything(core, operation, job):
    clean = leftovers(core)
    cycles = run_checked(core, operation, job).cycles
    # While the request arrives, in the product, while the answer leaves, and in the wipe.
    for stop in (4, 1000, cycles // 2, cycles - 4000, cycles - 2000):
        with pytest.raises(BenchError, match="did not finish"):
            core.exchange(operation, job.request, cycle_limit=stop)
        assert core.state() != clean
        core.reset()
        assert leftovers(core) == clean, stop
    run_checked(core, operation, job)


def test_nothing_depends_on_the_bits_at_power_on(design):
    cores = (Core(library(design), seed) for seed in range(1, 20))
    assert len({leftovers(core) for core in cores}) == 1
