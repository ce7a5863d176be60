"""Songs that are near too many others."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd

from mcm.analysis.table import Table
from mcm.engine.evaluation.lists import Occurrences
from mcm.errors import Invalid, counted
from mcm.evaluation import Evaluation
from mcm.hashing import digest
from mcm.metrics.hubness import hubness
from mcm.plots import Place, save
from mcm.song import Song

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Hubs(Table):
    """A DataFrame of each song's `occurrences` among the others' k nearest, the biggest hub first.

    `false_positives` are those where the truth says that the two are not related.
    """

    similarity: str
    k: int
    skewness: float
    robin_hood: float
    hubs: int
    antihubs: int
    _songs: list[Song]
    _evaluate: Callable[[list[Song] | None], Evaluation]

    @classmethod
    def of(
        cls,
        name: str,
        k: int,
        songs: list[Song],
        found: Occurrences,
        evaluate: Callable[[list[Song] | None], Evaluation],
    ) -> "Hubs":
        order = sorted(range(len(songs)), key=lambda at: (-found.counts[at], digest(songs[at].key)))
        ranked = [songs[at] for at in order]
        counts = {"occurrences": found.counts[order]} | (
            {} if found.false is None else {"false_positives": found.false[order]}
        )
        described = {
            column: [getattr(song, column) for song in ranked] for column in ("artist", "title", "key")
        }
        table = cls(pd.DataFrame({"song_id": [song.id for song in ranked], **counts, **described}))
        table.similarity, table.k, table._songs, table._evaluate = name, k, ranked, evaluate
        for statistic, value in hubness(found.counts, k).items():
            setattr(table, statistic, value)
        table.verdict = (
            f"In the {k} nearest by {name}: skewness {table.skewness:.2f}, "
            f"Robin Hood index {table.robin_hood:.2f}, {counted(table.hubs, 'hub')} and "
            f"{counted(table.antihubs, 'antihub')} among {counted(len(songs), 'song')}."
        )
        return table

    def without(self, count: int) -> Evaluation:
        """The evaluation again, with the biggest hubs neither queries nor candidates."""
        if not 0 <= count < len(self._songs):
            raise Invalid(
                f"the number of hubs to leave out must be from 0 to {len(self._songs) - 1:,}, not {count}"
            )
        return self._evaluate(self._songs[count:] if count else None)

    def draw(self, path: Place = None) -> "Figure":
        """A histogram of the occurrences."""
        from mcm.plots import neighbours

        return save(
            neighbours.hubs(self["occurrences"].to_numpy(), self.k, self.similarity, self.skewness), path
        )
