"""One Similarity scored against a ground truth."""

import html
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mcm.engine import lineage
from mcm.engine.classes import classes_of
from mcm.engine.evaluation.contest import artists_of
from mcm.engine.evaluation.lists import Hit, hits, write_trec
from mcm.engine.evaluation.scoring import Scores
from mcm.engine.evaluation.standings import groups_of
from mcm.errors import Invalid, NotFound, check_count, counted, suggest
from mcm.formats.files import writable
from mcm.lookup import SongLike, find_song
from mcm.metrics import trec
from mcm.plots import Place, save
from mcm.store.base import Store
from mcm.values import Array

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from mcm.analysis.table import Table

_MAIN = ("Rprec", "map", "P_5", "P_10", "agreement")


class Evaluation(Mapping[str, float]):
    """The overall scores by trec_eval's names, such as `result["Rprec"]`, as they were when evaluated.

    `queries` songs were scored, and `left_out` counts the others by reason. `hidden` counts the pairs
    that were left out of lists. `chance` has the scores of a random order. For a same-artist score,
    `other_albums` is the same again without each query's album.
    """

    def __init__(self, store: Store, scores: Scores) -> None:
        self._store, self._scores = store, scores
        self.similarity, self.truth, self.scope = scores.similarity, scores.truth, scores.scope
        self.queries, self.left_out, self.hidden = len(scores.queries), scores.left_out, scores.hidden
        self.approximate = scores.approximate
        self.other_albums = Evaluation(store, scores.twin) if scores.twin else None
        self.main_metrics = [metric for metric in _MAIN if metric in scores.per_query]

    def __getitem__(self, metric: str) -> float:
        return trec.overall({metric: self.by_query(metric)})[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores.per_query)

    def __len__(self) -> int:
        return len(self._scores.per_query)

    def __repr__(self) -> str:
        scores = ", ".join(f"{metric} {self[metric]:.3f}" for metric in self.main_metrics if metric != "P_5")
        twin = f"; on other albums, Rprec {self.other_albums['Rprec']:.3f}" if self.other_albums else ""
        return f"{self.similarity} against {self.truth}: {scores}{twin} ({self.coverage})"

    def _repr_html_(self) -> str:
        import pandas as pd

        rows = {self.scope: self, "chance": self.chance} | (
            {twin.scope: twin} if (twin := self.other_albums) else {}
        )
        table = pd.DataFrame(
            [[row.get(metric) for metric in self.main_metrics] for row in rows.values()],
            list(rows),
            self.main_metrics,
        )
        title, coverage = html.escape(f"{self.similarity} against {self.truth}"), html.escape(self.coverage)
        return f"<b>{title}</b>{table.round(3).to_html()}<p>{coverage}</p>"

    @cached_property
    def chance(self) -> dict[str, float]:
        return trec.overall(self._scores.chance)

    @property
    def coverage(self) -> str:
        """In words, which songs the scores are about."""
        reasons = [f"{count:,} {reason}" for reason, count in self.left_out.items()]
        reasons += [f"{counted(count, 'pair')} {reason}" for reason, count in self.hidden.items()]
        left_out = f"; left out: {', '.join(reasons)}" * bool(reasons)
        rough = f"; {self.similarity} is approximate: {self.approximate}" * bool(self.approximate)
        return f"{counted(self.queries, 'song')} scored{left_out}{rough}"

    def summary(self, *metrics: str, others: bool = True) -> dict[str, object]:
        """As a row of a table: these metrics and the main ones, then the first one's twin and chance."""
        first, *_ = shown = dict.fromkeys([*metrics, *self.main_metrics * others])
        twin = {f"{first}_other_albums": self.other_albums[first]} if self.other_albums else {}
        scores = {metric: self[metric] for metric in shown}
        chance = trec.overall({name: each for name, each in self._scores.chance.items() if name == first})
        return {"similarity": self.similarity, **scores, **twin, "chance": chance.get(first)}

    def by_query(self, metric: str) -> Array:
        if metric not in self._scores.per_query:
            raise NotFound(f"there is no metric {metric!r} against {self.truth}: {suggest(metric, self)}")
        return self._scores.per_query[metric]

    @cached_property
    def per_query(self) -> "pd.DataFrame":
        """One row for each query: `song_id`, `key` and every metric."""
        import pandas as pd

        queries = self._scores.queries
        names = {"song_id": [query.id for query in queries], "key": [query.key for query in queries]}
        return pd.DataFrame({**names, **self._scores.per_query})

    def hits(self, query: SongLike, k: int = 10) -> list[Hit]:
        """The start of a query's list as it was scored, and then up to k relevant songs from further down."""
        check_count("k", k)
        with self._store.read() as transaction:
            return hits(transaction, self._scores, find_song(transaction, query), k)

    @cached_property
    def artists(self) -> list[str]:
        """Each query's lead artist, by which intervals and tests resample."""
        with self._store.read() as transaction:
            return artists_of(transaction, self._scores.queries)

    def by(self, field: str, *metrics: str) -> "Table":
        """The mean scores for each value of a Field, or for each fifth of its range of numbers."""
        from mcm.analysis.breakdown import breakdown

        scores = {metric: self.by_query(metric) for metric in metrics or self.main_metrics}
        with self._store.read() as transaction:
            classes = classes_of(transaction, lineage.find_row(transaction, getattr(field, "name", field)))
        ids, chance = (
            [query.id for query in self._scores.queries],
            self._scores.chance.get(next(iter(scores))),
        )
        return breakdown(getattr(field, "name", field), classes, ids, scores, chance, groups_of(self.artists))

    def export(
        self, *, run: str | os.PathLike[str] | None = None, qrels: str | os.PathLike[str] | None = None
    ) -> None:
        """Write the files from which trec_eval gives these very scores."""
        with self._store.read() as transaction:
            write_trec(
                transaction,
                self._scores,
                *(None if path is None else writable(path) for path in (run, qrels)),
            )

    def draw(self, path: Place = None, *, beside: Sequence["Evaluation"] = ()) -> "Figure":
        """Its recall-precision curve, and those of others."""
        from mcm.plots import scores

        if "Rprec" not in self:
            raise Invalid(f"{self.truth} does not say which songs are relevant, so there is no recall")
        curves = {each.similarity: [each[level] for level in trec.RECALL_LEVELS] for each in (self, *beside)}
        return save(scores.recall_precision(curves, self.chance["Rprec"], self.truth), path)

    def draw_queries(self, path: Place = None, *, metric: str | None = None) -> "Figure":
        """Each query's score, by default its R-precision, from the best to the worst."""
        from mcm.plots import scores

        metric = metric or self.main_metrics[0]
        title = f"{self.similarity} against {self.truth}"
        return save(scores.per_query(self.by_query(metric), metric, self.chance.get(metric), title), path)
