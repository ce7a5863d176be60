"""A measure as a k-nearest-neighbour classifier."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from mcm.analysis.table import Table
from mcm.engine.evaluation.lists import Vote
from mcm.errors import Invalid, counted
from mcm.plots import Place, save

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_CLASSES = 5000


class Classification(Table):
    """A DataFrame of each query's `actual` and `predicted` class.

    `baseline` is the accuracy of always guessing the commonest class.
    """

    accuracy: float
    baseline: float
    _title: str

    @classmethod
    def of(cls, votes: list[Vote], spelling: Mapping[object, object], title: str) -> "Classification":
        rows = [
            [query.id, query.key, spelling.get(actual, actual), spelling.get(guess, guess)]
            for query, actual, guess in votes
        ]
        table = cls(
            pd.DataFrame(rows, columns=["song_id", "key", "actual", "predicted"], dtype=object).astype(
                {"song_id": int}
            )
        )
        table.accuracy = sum(vote.actual == vote.predicted for vote in votes) / len(votes)
        table.baseline, table._title = (
            max(Counter(vote.actual for vote in votes).values()) / len(votes),
            title,
        )
        table.verdict = (
            f"{title}: accuracy {table.accuracy:.3f} on {counted(len(votes), 'song')}; "
            f"the commonest class has {table.baseline:.3f}."
        )
        return table

    @property
    def confusion(self) -> pd.DataFrame:
        """Counts, with a row for each actual class and a column for each predicted one."""
        classes = sorted(
            {*self["actual"], *self["predicted"]} - {None}, key=lambda name: str(name).casefold()
        )
        if len(classes) > _MAX_CLASSES:
            raise Invalid(f"a confusion matrix may have {_MAX_CLASSES:,} classes at most; limit the queries")
        counts = pd.crosstab(self["actual"], self["predicted"]).reindex(
            index=classes, columns=classes, fill_value=0
        )
        return counts.rename_axis(index="actual", columns="predicted")

    def draw(self, path: Place = None) -> "Figure":
        """The confusion matrix."""
        from mcm.plots import neighbours

        return save(
            neighbours.confusion(self.confusion, f"{self._title}\naccuracy {self.accuracy:.3f}"), path
        )
