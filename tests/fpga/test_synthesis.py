"""Yosys and nextpnr on the core. `-rP` shows the figures."""

from random import Random

from tooling.bench.fpga import AREA_GOALS
from tooling.fpga import synthesis
from tooling.fpga.simulator import Core, verilate
from tooling.fpga.workload import jobs, run_checked

from .designs import BETWEEN, NARROW, WIDE, designs


@designs(NARROW[:1], [NARROW[1], *WIDE, *BETWEEN])
def test_the_circuit_that_yosys_reads_gives_the_same_answers(design):
    """Verilator can pass a source that Yosys reads as some other circuit."""
    with design.folder("netlist") as folder:
        core = Core(verilate(folder, "-Wno-fatal", synthesis.write_netlist(design, folder)))
    for operation, job in jobs(design.scheme, Random(0)).items():
        assert run_checked(core, operation, job).payload == job.answer


@designs([], NARROW + WIDE)
def test_multipliers_become_dsps_and_memories_block_ram(design):
    areas = synthesis.area_by_module(design)
    area = synthesis.total(areas)
    print(*(f"{name}: {dict(each)}" for name, each in (areas | {"in all": area}).items()), sep="\n")
    assert area["DSP"] == areas["frodo_multipliers"]["DSP"] == design.multipliers
    assert area["BRAM"] == areas["frodo_ram"]["BRAM"] > 0
    assert not [name for name, most in AREA_GOALS.get(design, {}).items() if area[name] > most]


@designs([], AREA_GOALS)
def test_it_routes_on_an_ecp5(design):
    megahertz = synthesis.routed_megahertz(design)
    print(f"{megahertz:.1f} MHz")
    assert megahertz > 0
