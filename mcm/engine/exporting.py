"""Write a Similarity in other programs' formats."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from mcm.engine.evaluation.truth import Truth, judgements, truth_of
from mcm.engine.importing import Between
from mcm.engine.matrices.base import Distances
from mcm.errors import Invalid
from mcm.executables.arguments import Parameter
from mcm.formats import arrays, mirex, tables, trec
from mcm.formats.files import replacing, writable
from mcm.formats.pairs import Ranking, write_lines
from mcm.formats.reading import BY_SUFFIX
from mcm.labels import artists
from mcm.metrics import ranking
from mcm.store import snapshots
from mcm.store.base import Transaction
from mcm.store.fields import Row
from mcm.values import Array

Written = Literal["pairs", "matrix", "npy", "mirex", "mirex_sparse", "run", "qrels"]
_DEFAULTS = {**BY_SUFFIX, ".csv": "pairs", ".tsv": "pairs", ".xlsx": "pairs", ".mirex": "mirex"}
_SPARSE = 100  # results for each query, as in MIREX


def export(
    transaction: Transaction, row: Row, path: Path, format: Written | None, k: int | None, between: Between
) -> None:
    writable(path)
    Parameter("between", Between).check(between)
    if not (chosen := format or _DEFAULTS.get(path.suffix.lower())):
        raise Invalid(f"the name {path.name} does not tell the format; give one")
    Parameter("format", Written).check(chosen)
    if k is not None and (chosen in ("matrix", "npy", "mirex", "qrels") or not isinstance(k, int) or k < 1):
        raise Invalid("k is a number of neighbours from 1, for the formats pairs, mirex_sparse and run")
    truth = truth_of(transaction, row)
    if chosen == "qrels" and not truth.is_relevance:
        raise Invalid(
            f"{row.name} does not say which songs are relevant, so it makes no qrels; write it as a run"
        )
    names, rows, salts = (
        _of_artists(transaction, truth.distances) if between == "artists" else _of_songs(truth.distances)
    )
    rankings = _rankings(rows, salts, k or (_SPARSE if chosen == "mirex_sparse" else len(names)))
    with replacing(path) as partial:
        match chosen:
            case "pairs":
                tables.write_list(partial, names, rankings, between[:-1])
            case "matrix":
                tables.write_matrix(partial, names, rows())
            case "mirex":
                mirex.write_full(partial, f"mcm {row.name}", names, rows())
            case "mirex_sparse":
                mirex.write_sparse(partial, f"mcm {row.name}", names, rankings)
            case "run":
                trec.write_run(partial, row.name, names, rankings)
            case "qrels":
                trec.write_qrels(partial, names, _judged(truth, rows()))
            case _:
                mirex.check_names(names)
                arrays.write(partial, len(names), rows())
                with replacing(arrays.names_beside(path)) as beside:
                    write_lines(beside, names)


Rows = Callable[[], Iterator[Array]]


def _of_songs(distances: Distances) -> tuple[list[str], Rows, Array]:
    def rows() -> Iterator[Array]:
        return (row for _, band in distances.bands(distances.ids, distances.ids) for row in band)

    return [member.key for member in distances.members], rows, distances.salts


def _of_artists(transaction: Transaction, distances: Distances) -> tuple[list[str], Rows, Array]:
    """The mean of the known distances between the songs of two lead artists."""
    covered, ids = set(distances.ids.tolist()), dict[str, list[int]]()
    for member in snapshots.take(transaction, "artist").members:
        if member.id in covered and (named := artists(member.input)):
            ids.setdefault(named[0], []).append(member.id)
    if not (names := sorted(ids)):
        raise Invalid("none of its songs has an artist")
    columns, sizes = np.concatenate([ids[name] for name in names]), [len(ids[name]) for name in names]
    starts = np.cumsum(sizes) - sizes

    def rows() -> Iterator[Array]:
        for own, name in enumerate(names):
            sums, counts = np.zeros((2, len(names)))
            for _, band in distances.bands(np.array(ids[name]), columns):
                sums += np.add.reduceat(band.sum(axis=0, dtype=float, where=band < np.inf), starts)
                counts += np.add.reduceat((band < np.inf).sum(axis=0), starts)
            means = np.where(counts, sums / np.maximum(counts, 1), np.inf).astype(np.float32)
            means[own] = 0
            yield means

    return names, rows, ranking.salts([("", name) for name in names])


def _rankings(rows: Rows, salts: Array, count: int) -> Iterator[Ranking]:
    for query, row in enumerate(rows()):
        row[query] = np.inf
        if len(nearest := ranking.nearest(row, count, salts[query], salts)):
            yield Ranking(query, nearest, row[nearest])


def _judged(truth: Truth, rows: Iterator[Array]) -> Iterator[Ranking]:
    for query, row in enumerate(rows):
        row[query] = np.inf
        yield Ranking(query, relevant := np.flatnonzero(row < 1), judgements(truth, 1 - row[relevant]))
