"""An outcome as figures, text and a plot."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from tooling.leakage.experiment import PROTECTIONS, WINDOWS, Outcome
from tooling.leakage.recorder import MODELS
from tooling.leakage.subjects import SUBJECTS

_FUNCTIONS_LISTED = 6
_PLOT_COLUMNS = 1000
_PLOT_CEILING = 1000


@dataclass(frozen=True)
class Finding:
    place: str
    samples: int
    leaking: int
    """Samples above the threshold in either model."""
    largest: list[float]
    """|t| for each of MODELS."""


def findings_by_stage(outcome: Outcome) -> list[Finding]:
    ladder, position = outcome.ladder_span, outcome.sample_instructions
    if ladder is None:
        return [_finding(outcome, "the call", position >= 0)]
    stages = {
        "before the ladder": position < ladder.start,
        "in the ladder": (position >= ladder.start) & (position < ladder.stop),
        "after the ladder": position >= ladder.stop,
    }
    return [_finding(outcome, name, chosen) for name, chosen in stages.items() if chosen.any()]


def leaking_functions(outcome: Outcome) -> list[Finding]:
    """Those with the most leaking samples come first."""
    leaking = outcome.t.max(axis=0) > outcome.threshold
    findings = [
        _finding(outcome, outcome.function_names[number], outcome.sample_functions == number)
        for number in np.unique(outcome.sample_functions[leaking])
    ]
    return sorted(findings, key=lambda finding: -finding.leaking)


def _finding(outcome: Outcome, place: str, chosen: NDArray[np.bool_]) -> Finding:
    t = outcome.t[:, chosen]
    leaking = int(np.count_nonzero(t.max(axis=0) > outcome.threshold))
    return Finding(place, t.shape[1], leaking, t.max(axis=1).tolist())


def title(outcome: Outcome) -> str:
    experiment = outcome.experiment
    protection = PROTECTIONS[experiment.protection]
    if experiment.blinding_bits is not None:
        protection += f", {experiment.blinding_bits}-bit factor"
    return f"{experiment.subject} on an emulated {experiment.board}: {protection}"


def describe(outcome: Outcome) -> str:
    experiment, span = outcome.experiment, outcome.span
    functions = leaking_functions(outcome)
    lines = [
        title(outcome),
        f"Traces:    {experiment.traces:,}, seed {experiment.seed}; "
        f"fixed against random {SUBJECTS[experiment.subject].secrets}",
        f"Window:    {WINDOWS[experiment.window]}; "
        f"instructions {span.start + 1:,} to {span.stop:,} of {outcome.call_instructions:,}",
        f"Threshold: {outcome.threshold:.2f}, for {outcome.t.shape[1]:,} samples in each model",
        "",
        _row("", "samples", "leaking", *(f"|t| {model}" for model in MODELS)),
        *map(_finding_row, findings_by_stage(outcome)),
    ]
    if functions:
        lines += ["", *map(_finding_row, functions[:_FUNCTIONS_LISTED])]
    if len(functions) > _FUNCTIONS_LISTED:
        lines.append(f"and {len(functions) - _FUNCTIONS_LISTED} more functions")
    verdict = "FAIL: this window leaks" if outcome.leaks else "PASS: no leak found in this window"
    return "\n".join([*lines, "", verdict])


def _finding_row(finding: Finding) -> str:
    counts = f"{finding.samples:,}", f"{finding.leaking:,}"
    return _row(finding.place, *counts, *(f"{t:.2f}" for t in finding.largest))


def _row(name: str, *cells: str) -> str:
    return f"{name:<34}" + "".join(f"{cell:>14}" for cell in cells)


def plot(outcome: Outcome, file: Path) -> None:
    """Each column of the picture shows the largest |t| among its samples, so no peak is lost."""
    samples = outcome.t.shape[1]
    edges = np.unique(np.linspace(0, samples, _PLOT_COLUMNS, endpoint=False, dtype=np.intp))
    positions = outcome.sample_instructions[edges] / 1000
    peaks = np.minimum(np.maximum.reduceat(outcome.t, edges, axis=1), _PLOT_CEILING)

    figure = Figure(figsize=(9, 4.5), layout="constrained")
    figure.suptitle(f"{title(outcome)}, {outcome.experiment.traces:,} traces")
    for row, (model, row_peaks) in enumerate(zip(MODELS, peaks, strict=True), start=1):
        axes = figure.add_subplot(len(MODELS), 1, row)
        axes.plot(positions, row_peaks, linewidth=0.8)
        axes.axhline(outcome.threshold, color="tab:red", linestyle="--", label="threshold")
        ladder = outcome.ladder_span
        if ladder and outcome.experiment.window == "call":
            axes.axvspan(ladder.start / 1000, ladder.stop / 1000, color="0.92", label="ladder")
        axes.set_yscale("symlog", linthresh=10)
        axes.set(ylim=(0, 1.5 * _PLOT_CEILING), ylabel=f"|t|, Hamming {model}")
    figure.axes[0].legend(loc="upper center", ncols=2)
    figure.axes[-1].set_xlabel("thousands of instructions into the call")
    figure.savefig(file)
