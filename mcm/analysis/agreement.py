"""How alike several Similarities are."""

import html
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mcm.analysis.table import Table
from mcm.errors import NotFound, counted, suggest
from mcm.plots import Place, save
from mcm.song import Song
from mcm.values import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Agreement:
    """Top-10 ranking agreement. The rows of `matrix` are the references, and its columns the candidates."""

    def __init__(self, names: list[str], songs: list[Song], scores: Array) -> None:
        self._names, self._songs, self._scores = names, songs, scores
        means = scores.mean(axis=2, dtype=float)
        self.matrix = pd.DataFrame(
            means, pd.Index(names, name="reference"), pd.Index(names, name="candidate")
        )
        self._distances = np.where(np.eye(len(names)), 0, (1 - (means + means.T) / 2).clip(min=0))

    def __repr__(self) -> str:
        return f"{self.matrix.round(3)}\n\n{self._about}"

    def _repr_html_(self) -> str:
        return f"{self.matrix.round(3).to_html()}<p>{html.escape(self._about)}</p>"

    @property
    def _about(self) -> str:
        return f"Top-10 ranking agreement, on {counted(len(self._songs), 'song')}."

    @cached_property
    def map(self) -> pd.DataFrame:
        """Each one's `x` and `y` by metric multidimensional scaling of 1 less the mean of both directions."""
        from sklearn.manifold import smacof

        centring = np.eye(len(self._names)) - 1 / len(self._names)
        spreads, axes = np.linalg.eigh(centring @ self._distances**2 @ centring / -2)
        points = axes[:, :-3:-1] * np.sqrt(spreads[:-3:-1].clip(min=0))  # classical scaling, as the start
        if len(points) > 3 and points.any():
            points = smacof(self._distances, init=points, n_init=1, eps=1e-9, max_iter=1000)[0]
        return pd.DataFrame(
            points * np.where(points[0] > 0, -1, 1), pd.Index(self._names, name="similarity"), ["x", "y"]
        )

    def queries(self, first: str, second: str) -> Table:
        """Each query's agreement between two of them, as the mean of both directions, the highest first."""
        for name in {first, second}.difference(self._names):
            raise NotFound(f"{name!r} is not among these: {suggest(name, self._names)}")
        a, b = map(self._names.index, (first, second))
        scores = (self._scores[a, b].astype(float) + self._scores[b, a]) / 2
        rows = [
            [song.id, score, song.artist, song.title, song.genre, song.key]
            for song, score in zip(self._songs, scores, strict=True)
        ]
        table = pd.DataFrame(rows, columns=["song_id", "agreement", "artist", "title", "genre", "key"])
        return Table(table.sort_values(["agreement", "key"], ascending=[False, True], ignore_index=True))

    def draw(self, path: Place = None) -> "Figure":
        """The map."""
        from mcm.plots import neighbours

        return save(neighbours.mds_map(self.map, self._distances), path)
