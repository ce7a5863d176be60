"""Pictures of who is near whom."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mcm.plots.figure import BLUE, GREY, ORANGE, blank, label
from mcm.values import Array

_NAMED = 45  # classes that have room for their names
_NUMBERED = 15  # and for their counts


def hubs(occurrences: Array, k: int, name: str, skewness: float) -> Figure:
    figure, axes = blank()
    counts = np.bincount(occurrences)
    places = np.flatnonzero(counts)
    kinds = {
        "antihubs": (places == 0, GREY),
        "": ((places > 0) & (places < 2 * k), BLUE),
        "hubs": (places >= 2 * k, ORANGE),
    }
    for kind, (chosen, colour) in kinds.items():
        if chosen.any():
            own = places[chosen]
            axes.bar(
                own,
                counts[own],
                0.85,
                color=colour,
                ec=colour,
                lw=0.5,
                label=kind and f"{kind}: {counts[own].sum():,}",
            )
    axes.axvline(occurrences.mean(), color="black", ls="--", lw=1, label="an even share")
    axes.set(xlabel=f"times that a song is among another's {k} nearest", ylabel="songs")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title(f"{label(name)}: skewness {skewness:.2f}", loc="left")
    axes.legend(frameon=False)
    return figure


def confusion(counts: pd.DataFrame, title: str) -> Figure:
    side = min(10, 3.6 + 0.2 * len(counts))
    figure, axes = blank(side + 1.6, side)
    shares = counts.to_numpy() / np.maximum(counts.to_numpy().sum(axis=1, keepdims=True), 1)
    figure.colorbar(
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1), label="share of the actual class", shrink=0.8
    )
    names = [label(name, 24) for name in counts.index] * (len(counts) <= _NAMED)
    size = 10 if len(counts) <= _NUMBERED else 7
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", size=size)
    axes.set_yticks(range(len(names)), names, size=size)
    for (row, column), count in np.ndenumerate(counts.to_numpy()) if len(counts) <= _NUMBERED else ():
        axes.text(
            column,
            row,
            f"{count:,}",
            ha="center",
            va="center",
            color="white" if shares[row, column] > 0.6 else "black",
        )
    axes.set(xlabel="predicted", ylabel="actual")
    axes.set_title("\n".join(label(line, 80) for line in title.split("\n")), loc="left", size=10)
    return figure


def mds_map(points: pd.DataFrame, distances: Array) -> Figure:
    figure, axes = blank(7, 5)
    places = points.to_numpy()
    axes.scatter(*places.T, color=BLUE)
    span = max(float(np.ptp(places, axis=0).max()), 1e-3)
    written: list[Array] = []
    for name, place in zip(points.index, places, strict=True):
        spot = place + [0, 0.025 * span]  # noqa: RUF005
        while any(
            abs(spot[0] - other[0]) < 0.3 * span and abs(spot[1] - other[1]) < 0.04 * span
            for other in written
        ):
            spot[1] += 0.045 * span
        written.append(spot)
        line = {"arrowstyle": "-", "color": GREY, "lw": 0.5} if spot[1] - place[1] > 0.03 * span else None
        axes.annotate(label(name, 40), tuple(place), tuple(spot), ha="center", size=9, arrowprops=line)
    axes.update_datalim(np.array(written))
    axes.margins(0.18)
    axes.set_aspect("equal", "datalim")
    errors = np.linalg.norm(places[:, None] - places, axis=2) - distances
    stress = np.sqrt((errors**2).sum() / max((distances**2).sum(), 1e-12))
    axes.set_title(f"Apart by 1 less their top-10 agreement (stress {stress:.2f})", loc="left")
    axes.grid(alpha=0.3)
    return figure


def matrix(distances: Array, classes: Sequence[object], title: str) -> Figure:
    """`classes` has each row's, with equal ones together."""
    figure, axes = blank(9, 7.4)
    known = distances[np.isfinite(distances) & ~np.eye(len(distances), dtype=bool)]
    low, high = np.quantile(known, [0.005, 0.95]) if len(known) else (0, 1)
    image = axes.imshow(
        distances,
        cmap="magma_r",
        vmin=low,
        vmax=high if high > low else known.max(initial=1),
        interpolation="nearest",
    )
    image.set_cmap(image.get_cmap().with_extremes(bad="#d8dce2"))
    figure.colorbar(image, label="distance", shrink=0.8, extend="both")
    runs = [(name, len(list(run))) for name, run in itertools.groupby(classes)]
    ends = np.cumsum([size for _, size in runs]) - 0.5
    named = [
        (end - size / 2, label(name, 24))
        for (name, size), end in zip(runs, ends, strict=True)
        if size * _NAMED * 1.5 >= len(classes)
    ]
    axes.set_yticks(
        [place for place, _ in named], [name for _, name in named], size=10 if len(named) <= _NUMBERED else 7
    )
    axes.set_xticks([])
    for (_, size), end in zip(runs, ends, strict=True) if len(runs) <= 200 else ():
        start = end - size
        axes.fill([start, end, end, start], [start, start, end, end], fill=False, ec=BLUE, lw=0.9)
    axes.set_title(label(title, 70), loc="left")
    return figure
