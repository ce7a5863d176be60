"""Several measures side by side."""

import itertools
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mcm.analysis.table import Table, standing_columns, verdict_of
from mcm.engine.evaluation.standings import groups_of, standings_of
from mcm.evaluation import Evaluation
from mcm.metrics import significance
from mcm.plots import Place, save
from mcm.values import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Leaderboard(Table):
    """A DataFrame with a row for each Similarity, the best first, and `evaluations` in that order."""

    evaluations: tuple[Evaluation, ...]
    metric: str
    _scores: Array
    _artists: list[str]

    @classmethod
    def of(cls, evaluations: list[Evaluation], metric: str, artists: list[str]) -> "Leaderboard":
        ranked = sorted(evaluations, key=lambda each: -each[metric])
        scores = np.array([each.by_query(metric) for each in ranked])
        standings, names = standings_of(scores, artists, None), [each.similarity for each in ranked]
        table = cls(
            pd.DataFrame([each.summary(metric) for each in ranked]).assign(**standing_columns(standings))
        )
        if any(each.approximate for each in ranked):
            table["approximate"] = [bool(each.approximate) for each in ranked]
        table.evaluations, table.metric, table._scores, table._artists = (
            tuple(ranked),
            metric,
            scores,
            artists,
        )
        table.verdict = f"{ranked[0].coverage}. {verdict_of(standings, names, metric)}"
        return table

    def pairs(self) -> Table:
        """For each two, the better one's `lead` with its interval, and a `p` corrected for all pairs."""
        groups, rows = groups_of(self._artists), []
        chances = significance.differences(self._scores, groups).round(4)
        for (a, better), (b, worse) in itertools.combinations(enumerate(self.evaluations), 2):
            rows.append([better.similarity, worse.similarity, chances[a, b]])
        first, second = np.triu_indices(len(self._scores), 1)
        gaps = self._scores[first] - self._scores[second]
        low, high = significance.intervals(gaps, groups) if rows else (np.empty(0), np.empty(0))
        table = pd.DataFrame(rows, columns=["better", "worse", "p"]).assign(
            lead=gaps.mean(axis=1), low=low, high=high
        )
        return Table(
            table[["better", "worse", "lead", "low", "high", "p"]].assign(
                significant=table["p"] < significance.LEVEL
            )
        )

    def draw(self, path: Place = None) -> "Figure":
        """Each score with its interval, beside chance."""
        from mcm.plots import sweeps

        title = f"{self.metric} against {self.evaluations[0].truth}"
        return save(sweeps.ranking(pd.DataFrame(self), [], self.metric, title), path)

    def draw_recall_precision(self, path: Place = None) -> "Figure":
        return self.evaluations[0].draw(path, beside=self.evaluations[1:])
