"""Scores by the value of a Field."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mcm.analysis.table import Table
from mcm.engine.classes import Classes
from mcm.metrics import significance
from mcm.values import Array


def breakdown(
    field: str,
    classes: Classes,
    ids: list[int],
    scores: Mapping[str, Array],
    chance: Array | None,
    groups: Array,
) -> Table:
    """The interval and `chance` are those of the first score. A song with several values counts for each."""
    places: dict[object, list[int]] = {}
    for place, id in enumerate(ids):
        for label in classes.of_song.get(id) or [None]:
            places.setdefault(label, []).append(place)
    rows: list[dict[str, Any]] = []
    for label in sorted(places, key=lambda label: (label is None, isinstance(label, str), label)):
        own = places[label]
        low, high = significance.intervals(next(iter(scores.values()))[None, own], groups[own])
        means = {metric: values[own].mean() for metric, values in scores.items()}
        rest = {"chance": np.nan if chance is None else chance[own].mean(), "low": low[0], "high": high[0]}
        rows.append({"queries": len(own), **means, **rest, "": classes.spelling.get(label, label)})
    table = pd.DataFrame(rows)
    table.insert(
        0, field if field not in table else f"{field}_", pd.Series([row[""] for row in rows], dtype=object)
    )
    return Table(table.drop(columns=""))
