"""The half of a Database that scores and compares Similarities."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcm import plots
from mcm.computable import Named, name_of
from mcm.engine import grid as grids
from mcm.engine.cluster import open_pool
from mcm.engine.collection.selection import Chosen
from mcm.engine.compute import TIMEOUT
from mcm.engine.estimate import Estimate
from mcm.engine.evaluation.lists import Hit, agreements
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.scoring import evaluate
from mcm.engine.evaluation.standings import choose_metric, measures, require_measures
from mcm.engine.evaluation.truth import relevance, truth_of
from mcm.engine.lineage import find_row, find_rows
from mcm.engine.progress import Progress
from mcm.engine.sweep import estimate_points, sweep
from mcm.errors import Invalid
from mcm.evaluation import Evaluation
from mcm.field import Field
from mcm.formats.files import writable
from mcm.lookup import SongLike, find_song
from mcm.similarity import Similarity
from mcm.store import songs
from mcm.store.base import Store
from mcm.store.fields import Row

if TYPE_CHECKING:
    from mcm.analysis.agreement import Agreement
    from mcm.analysis.leaderboard import Leaderboard
    from mcm.analysis.sweep import Sweep

Changes = Mapping[str, Any]


class Workbench:
    _store: Store
    name: str
    fields: Mapping[str, Field]
    similarities: Mapping[str, Similarity]

    def evaluate(
        self, similarity: Named = "sound", truth: Named = "artist", *, twin: bool = True, **scope: Any
    ) -> Evaluation:
        """Score a Similarity against another, the ground truth.

        `queries` and `candidates` are songs or a query, and `within` limits both, or names a set. `exclude`
        names the columns, such as "artist" or "none", by which a query's own are left out of its list.
        `duplicates=True` keeps its copies in, and `unlabelled=True` the songs that the truth does not
        cover. With `twin=False`, a same-artist score comes without its album-filtered twin.
        """
        return self.compare(similarity, truth=truth, twin=twin, **scope)[0]

    def compare(
        self, *similarities: Named, truth: Named = "artist", twin: bool = True, **scope: Any
    ) -> list[Evaluation]:
        """Evaluate several Similarities on the songs that they all cover."""
        if not similarities:
            raise Invalid("name at least one Similarity to evaluate")
        scored = evaluate(
            self._store, self._rows(similarities), self._rows((truth,))[0], self._scope(scope), twins=twin
        )
        return [Evaluation(self._store, each) for each in scored]

    def leaderboard(
        self, *similarities: Named, truth: Named = "artist", metric: str | None = None, **scope: Any
    ) -> "Leaderboard":
        """`compare` as a ranked table with chance, intervals and tests. By default, of all measures."""
        from mcm.analysis.leaderboard import Leaderboard

        with self._store.read() as transaction:
            metric = choose_metric(metric, truth_of(transaction, find_row(transaction, name_of(truth))))
            similarities = similarities or tuple(require_measures(transaction, name_of(truth)))
        evaluations = self.compare(*similarities, truth=truth, **scope)
        return Leaderboard.of(evaluations, metric, evaluations[0].artists)

    def measures(self) -> list[str]:
        """The Similarities that can be read, other than ground truths."""
        with self._store.read() as transaction:
            return measures(transaction)[0]

    def hits(
        self, song: SongLike, by: Named = "sound", *, truth: Named | None = "artist", k: int = 10
    ) -> list[Hit]:
        """A song's k nearest, each marked as relevant or not by the truth."""
        nearest = self.similarities[name_of(by)].nearest(song, k)
        ids = [each.song.id for each in nearest]
        verdicts: list[bool | None] = [None] * len(ids)
        if truth is not None:
            with self._store.read() as transaction:
                query, row = find_song(transaction, song).id, find_row(transaction, name_of(truth))
                verdicts = relevance(truth_of(transaction, row, [query, *ids]), query, ids)
        return [Hit(rank + 1, *each, verdicts[rank]) for rank, each in enumerate(nearest)]

    def agreement(self, *similarities: Named, **scope: Any) -> "Agreement":
        """How far Similarities agree on each song's nearest. With no names, every computed measure."""
        from mcm.analysis.agreement import Agreement

        with self._store.read() as transaction:
            names = list(dict.fromkeys(map(name_of, similarities))) or require_measures(transaction, None)
            if len(names) < 2:
                raise Invalid("agreement is between two or more Similarities; name them")
            matrices = [truth_of(transaction, find_row(transaction, name)).distances for name in names]
            queries, scores = agreements(transaction, matrices, Scope.of(transaction, **scope))
            return Agreement(
                names, songs.songs_with(transaction, "id", [each.id for each in queries]), scores
            )

    def report(
        self,
        *similarities: Named,
        path: str | os.PathLike[str] = "report.html",
        truth: Named = "artist",
        metric: str | None = None,
        by: Named | None = None,
        **scope: Any,
    ) -> Path:
        """Write a leaderboard with its analyses and figures as one HTML file, broken down `by` a Field."""
        from mcm import report

        path, board = writable(path), self.leaderboard(*similarities, truth=truth, metric=metric, **scope)
        if by is None and "genre" in self.fields and len(set(self.fields["genre"].values().values())) > 1:
            by = "genre"
        report.write(self, board, path, None if by is None else name_of(by), scope)
        return path

    def sweep(
        self,
        base: Named,
        grid: Changes | None = None,
        /,
        *,
        truth: Named = "artist",
        variants: Sequence[Changes] | None = None,
        metric: str | None = None,
        within: str | None = None,
        queries: Chosen = None,
        candidates: Chosen = None,
        exclude: Iterable[str] = "auto",
        holdout: float | None = None,
        name: str | None = None,
        plot: str | os.PathLike[str] | None = None,
        workers: int | None = None,
        client: Any = None,
        timeout: float = TIMEOUT,
        progress: Progress = None,
        **values: Any,
    ) -> "Sweep":
        """Compute and score `base` at every combination of the values, as in `n_mfcc=[10, 20]`.

        Any argument can be swept, and so can `executable` and `distance`; for a derived base, those of its
        inputs too. One named like an option here goes in the dict `grid`.
        `variants` lists points one by one. Each point becomes a row of the
        sweep `name`, by default the base's. With `holdout`, the best is chosen without that share of
        the artists, and reported on them. `within` names a set, to which the points are restricted.
        """
        from mcm.analysis.sweep import Sweep

        if plot is not None:
            plots.check_path(plot)
        group, points = self._points(base, name, {**(grid or {}), **values}, variants, within)
        with open_pool(workers, client) as pool:
            scope = self._scope(
                {
                    "within": getattr(points[0].meaning, "song_set", within),
                    "queries": queries,
                    "candidates": candidates,
                    "exclude": exclude,
                }
            )
            judge = self._rows((truth,))[0]
            swept = sweep(self._store, group, points, judge, scope, metric, holdout, pool, timeout, progress)
        table = Sweep.of(swept, Evaluation(self._store, swept.scores[0]))
        if plot is not None:
            table.draw(plot)
        return table

    def estimate_sweep(
        self,
        base: Named,
        grid: Changes | None = None,
        /,
        *,
        variants: Sequence[Changes] | None = None,
        within: str | None = None,
        name: str | None = None,
        workers: int | None = None,
        client: Any = None,
        timeout: float = TIMEOUT,
        **values: Any,
    ) -> Estimate:
        """The `seconds` and `bytes` that a sweep would still take. It tries a few songs, and adds no row."""
        group, points = self._points(base, name, {**(grid or {}), **values}, variants, within)
        with open_pool(workers, client) as pool:
            return estimate_points(self._store, group, points, pool, timeout, None)

    def drop_sweep(self, name: str) -> int:
        """Drop all points of a sweep, and say how many there were. Its base stays."""
        return grids.drop(self._store, name)

    def _points(
        self,
        base: Named,
        name: str | None,
        grid: Changes,
        variants: Sequence[Changes] | None,
        within: str | None,
    ) -> tuple[str, list[grids.Point]]:
        (row,) = self._rows((base,))
        group = row.name if name is None else name
        with self._store.read() as transaction:
            return group, grids.points_of(transaction, row, group, grid, variants, within)

    def _scope(self, options: Mapping[str, Any]) -> Scope:
        with self._store.read() as transaction:
            return Scope.of(transaction, **options)

    def _rows(self, names: tuple[Named, ...]) -> list[Row]:
        with self._store.read() as transaction:
            return list(dict.fromkeys(find_rows(transaction, list(map(name_of, names)))))
