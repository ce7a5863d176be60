"""One Similarity scored against a ground truth."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from mcm.engine.evaluate import Scores
from mcm.errors import NotFound, counted, suggest

if TYPE_CHECKING:
    import pandas as pd


class Evaluation(Mapping[str, float]):
    """The overall scores by trec_eval's names, such as `result["Rprec"]`, as they were when evaluated.

    `queries` songs were scored. `left_out` counts the others by reason.
    """

    def __init__(self, scores: Scores) -> None:
        self._scores = scores
        self.similarity, self.truth, self.scope = scores.similarity, scores.truth, scores.scope
        self.queries, self.left_out = len(scores.queries), scores.left_out

    def __getitem__(self, metric: str) -> float:
        if metric not in self._scores.overall:
            raise NotFound(f"there is no metric {metric!r}: {suggest(metric, self)}")
        return self._scores.overall[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores.overall)

    def __len__(self) -> int:
        return len(self._scores.overall)

    def __repr__(self) -> str:
        scores = ", ".join(f"{metric} {self[metric]:.3f}" for metric in ("Rprec", "map", "P_10"))
        return f"{self.similarity} against {self.truth}: {scores} ({self.coverage})"

    @property
    def coverage(self) -> str:
        """In words, which songs the scores are about."""
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        return f"{counted(self.queries, 'song')} scored" + (f"; left out: {reasons}" if reasons else "")

    @cached_property
    def per_query(self) -> "pd.DataFrame":
        """One row for each query: `song_id`, `key` and every metric."""
        import pandas as pd

        queries = self._scores.queries
        names = {"song_id": [query.id for query in queries], "key": [query.key for query in queries]}
        return pd.DataFrame({**names, **self._scores.per_query})
