"""A sweep or a leaderboard as a picture."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mcm.plots.figure import BLUE, GREY, ORANGE, blank, label

_RANKED = 40  # points in a ranking
_NUMBERED = 200  # cells that have room for their scores


def draw(table: pd.DataFrame, settings: list[str], score: str, title: str) -> Figure:
    varied = [name for name in settings if len(set(map(repr, table[name]))) > 1]
    if len(varied) == 1 and all(map(_is_number, table[varied[0]])):
        return _line(table.sort_values(varied[0]), varied[0], score, title)
    if len(varied) == 2:
        sizes = {name: len(_levels(table[name])) for name in varied}
        rows, columns = sorted(varied, key=sizes.__getitem__)
        if len(table) > sizes[rows] * sizes[columns] / 2:
            return _heat_map(table, rows, columns, score, title)
    return ranking(table, varied, score, title)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_best(table: pd.DataFrame) -> Any:
    return table["standing"].isin(["best", "chosen"]).to_numpy()


def _levels(values: "pd.Series[Any]") -> list[Any]:
    levels = list({repr(value): value for value in values}.values())
    return sorted(levels) if all(map(_is_number, levels)) else levels


def _line(table: pd.DataFrame, setting: str, score: str, title: str) -> Figure:
    figure, axes = blank()
    x, y, best, worse = (
        table[setting].to_numpy(float),
        table[score].to_numpy(),
        _is_best(table),
        (table["standing"] == "worse").to_numpy(),
    )
    axes.fill_between(x, table["low"], table["high"], color=BLUE, alpha=0.12, lw=0, label="95% interval")
    axes.plot(x, y, "o-", color=BLUE)
    if worse.any():
        axes.plot(x[worse], y[worse], "o", color=BLUE, mfc="white", label="significantly worse")
    axes.plot(x[best], y[best], "o", color=ORANGE, ms=9, label=table["standing"][best].iloc[0])
    if x[0] > 0 and x[-1] / x[0] >= 16 and np.median(x) < (x[0] + x[-1]) / 4:
        axes.set_xscale("log")
        axes.minorticks_off()
    if len(x) <= 16:
        axes.set_xticks(x, map(label, x.tolist()))
    axes.set(xlabel=label(setting), ylabel=label(title))
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _heat_map(table: pd.DataFrame, rows: str, columns: str, score: str, title: str) -> Figure:
    ys, xs = _levels(table[rows]), _levels(table[columns])
    at = [
        [list(map(repr, levels)).index(repr(value)) for value in table[name]]
        for levels, name in [(ys, rows), (xs, columns)]
    ]
    cells = np.full((len(ys), len(xs)), np.nan)
    cells[at[0], at[1]] = table[score]
    figure, axes = blank(min(16, 3.6 + 0.62 * len(xs)), min(12, 1.8 + 0.5 * len(ys)))
    image = axes.imshow(cells, cmap="Blues", origin="lower", aspect="auto")
    figure.colorbar(image, label=label(title))
    tilted: dict[str, Any] = {"rotation": 30, "ha": "right"} if max(len(label(x)) for x in xs) > 7 else {}
    axes.set_xticks(range(len(xs)), [label(x, 30) for x in xs], **tilted)
    axes.set_yticks(range(len(ys)), [label(y, 30) for y in ys])
    axes.set(xlabel=label(columns), ylabel=label(rows))
    dark = 0.4 * np.nanmin(cells) + 0.6 * np.nanmax(cells)
    for y, x, value, standing, best in zip(
        *at, table[score], table["standing"], _is_best(table), strict=True
    ):
        if cells.size <= _NUMBERED:
            text = "failed" if standing == "failed" else f"{value:.3f}{'↓' * (standing == 'worse')}"
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                size=8.5,
                color="white" if value > dark else "black",
            )
        if best:
            axes.fill(
                [x - 0.5, x + 0.5, x + 0.5, x - 0.5],
                [y - 0.5, y - 0.5, y + 0.5, y + 0.5],
                fill=False,
                ec=ORANGE,
                lw=2.5,
                clip_on=False,
                zorder=3,
            )
            axes.set_title(f"Framed: {standing}.   ↓ significantly worse", size=9, loc="left")
    return figure


def ranking(table: pd.DataFrame, varied: list[str], score: str, title: str) -> Figure:
    ranked = table.dropna(subset=score).sort_values(score, ascending=False, kind="stable")
    shown = ranked[(np.arange(len(ranked)) < _RANKED) | _is_best(ranked)]
    names = [
        ", ".join(
            str(row[name]) if isinstance(row[name], str) else f"{name}={row[name]}"
            for name in varied
            if row[name] is not None
        )
        or row["similarity"]
        for row in shown.to_dict("records")
    ]
    figure, axes = blank(8, max(2.6, 1.4 + 0.28 * len(shown)))
    for standing, colour in {"best": ORANGE, "chosen": ORANGE, "tied": BLUE, "worse": GREY}.items():
        if len(places := np.flatnonzero(shown["standing"] == standing)):
            axes.hlines(places, shown["low"].iloc[places], shown["high"].iloc[places], color=colour)
            axes.plot(shown[score].iloc[places], places, "o", color=colour, label=standing)
    if "chance" in shown and shown["chance"].notna().all():
        axes.axvline(shown["chance"].iloc[0], color=GREY, ls="--", label="chance")
    axes.set_yticks(range(len(shown)), map(label, names))
    more = f" (the first {_RANKED} of {len(ranked):,} points)" * (len(ranked) > len(shown))
    axes.set(xlabel=f"{label(title)}, with 95% intervals{more}", ylim=(len(shown) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure
