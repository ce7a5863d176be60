"""Pictures of evaluations."""

import itertools
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from mcm.plots.figure import BLUE, GREY, ORANGE, blank, label
from mcm.values import Array

_CURVES = 10  # as many as there are colours


def recall_precision(curves: Mapping[str, Sequence[float]], chance: float, truth: str) -> Figure:
    figure, axes = blank()
    for (name, precisions), marker in zip(curves.items(), "osD^vP*X<>"[:_CURVES], strict=False):
        axes.plot(
            np.linspace(0, 1, len(precisions)),
            precisions,
            marker=marker,
            ms=4,
            label=label(name, 45),
            clip_on=False,
        )
    axes.axhline(chance, color=GREY, ls="--", label="share of relevant songs")
    more = f" (the first {_CURVES} of {len(curves):,})" * (len(curves) > _CURVES)
    axes.set(xlabel="recall", ylabel="interpolated precision", xlim=(0, 1), ylim=(0, None))
    axes.set_title(f"Against {label(truth)}{more}", loc="left")
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, fontsize=9)
    return figure


def per_query(scores: Array, metric: str, chance: float | None, title: str) -> Figure:
    figure, axes = blank()
    values, counts = zip(
        *((value, len(list(run))) for value, run in itertools.groupby(np.sort(scores.round(3))[::-1])),
        strict=True,
    )
    axes.stairs(values, np.cumsum([0, *counts]), fill=True, color=BLUE, alpha=0.8)
    axes.axhline(scores.mean(), color=ORANGE, label=f"mean, {scores.mean():.3f}")
    if chance is not None:
        axes.axhline(chance, color=GREY, ls="--", label=f"chance, {chance:.3f}")
    axes.set(
        xlabel=f"queries, from the best to the worst ({np.mean(scores == 0):.0%} score 0)", ylabel=metric
    )
    axes.set(xlim=(0, len(scores)), ylim=(0, max(1, scores.max())))
    axes.set_title(label(title, 70), loc="left")
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    return figure
