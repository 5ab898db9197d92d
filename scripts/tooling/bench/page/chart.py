"""The page's chart: where a handshake's work falls, and ML-KEM beside its peers."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tooling.bench.measure import Row
from tooling.bench.page.published import KEM_OPS, PEERS
from tooling.bench.page.tables import Index, code_name, index

KEM = "mlkem768"
COLOURS = ("#9ecae1", "#4292c6", "#08306b")
# Text stays text, and equal figures give an equal file.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "pakem", "font.size": 9}


def draw(rows: Sequence[Row], path: Path) -> None:
    found = index(rows)
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(9, 7), layout="constrained")
        upper, lower = figure.subplots(2, height_ratios=(12, 5))
        _stack(upper, _handshakes(found), ("done ahead", "in between", "after the last command"))
        upper.set_title("The card's whole handshake (FrodoKEM is off this scale)", loc="left")
        _stack(lower, _kems(found), KEM_OPS)
        lower.set_title("ML-KEM-768, with nothing kept between operations", loc="left")
        lower.set_xlabel("Millions of instructions on an emulated Cortex-M4")
        figure.savefig(path, metadata={"Date": None})


def _handshakes(found: Index) -> dict[str, Sequence[int]]:
    bars: dict[str, Sequence[int]] = {}
    for key, row in found.items():
        if key[3:] == ("m4", "handshake") and "frodo" not in row.scheme:
            parts = (found.get((*key[:4], op)) for op in ("ahead", "last command"))
            ahead, last = (part.instructions if part else 0 for part in parts)
            name = f"{row.scheme} ({code_name(row)})"
            bars[name] = (ahead, row.instructions - ahead - last, last)
    return bars


def _kems(found: Index) -> dict[str, Sequence[int]]:
    bars: dict[str, Sequence[int]] = {
        peer.name: peer.instructions for peer in PEERS if (peer.scheme, peer.board) == (KEM, "m4")
    }
    return bars | {"ours": [found[KEM, "cortexpq", "", "m4", op].instructions for op in KEM_OPS]}


def _stack(axes: Axes, bars: dict[str, Sequence[int]], parts: Sequence[str]) -> None:
    names = sorted(bars, key=lambda name: -sum(bars[name]))
    for position, (part, colour) in enumerate(zip(parts, COLOURS, strict=True)):
        widths = [bars[name][position] / 1e6 for name in names]
        starts = [sum(bars[name][:position]) / 1e6 for name in names]
        axes.barh(names, widths, left=starts, label=part, color=colour)
    axes.legend(loc="upper right", frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
