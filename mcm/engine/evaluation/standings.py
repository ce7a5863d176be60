"""Which of several measures is best, and whether the songs are enough to tell."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mcm.engine.evaluation.numbers import AGREEMENT
from mcm.engine.evaluation.truth import Truth, truth_of
from mcm.engine.status import Assessor
from mcm.errors import Invalid, NotComputed, counted, suggest
from mcm.hashing import digest
from mcm.metrics import significance, trec
from mcm.store import fields
from mcm.store.base import Transaction, log
from mcm.store.fields import Row
from mcm.store.schema import is_editorial
from mcm.values import Array


@dataclass(frozen=True)
class Standings:
    """By measure. `best` has the highest mean on the `choice` artists; all else is about the `reported` ones.

    Unless some are held out, both are all artists. `behind` is the gap to the best with its interval,
    and `p` is for "no other is better".
    """

    best: int
    choice: Array
    reported: Array
    low: Array
    high: Array
    behind: tuple[Array, Array, Array]
    p: Array
    artists: int
    held_out: int

    @property
    def worse(self) -> Array:
        return self.p < significance.LEVEL


def choose_metric(metric: str | None, truth: Truth) -> str:
    """The one that ranks measures."""
    known = [*trec.AVERAGED * truth.is_relevance, *[AGREEMENT] * truth.is_graded]
    if metric not in (None, *known):
        raise Invalid(
            f"against {truth.row.name}, nothing is ranked by {metric!r}: {suggest(metric or '', known)}"
        )
    return metric or known[0]


def measures(transaction: Transaction) -> tuple[list[str], list[str]]:
    """The Similarities that can be read, other than ground truths, and those that are stale."""
    assessor, rows, names, stale = Assessor(transaction), fields.all_rows(transaction), [], []
    assessor.load(rows)
    for row in (row for row in rows if row.has_distances and not (row.sweep and row.keep == "0")):
        if (state := assessor.status(row).state) == "stale" and not row.answers:
            stale.append(row.name)
        elif state in ("current", "incomplete"):
            found = assessor.readable(row)
            is_import = row.is_derived and not found.inputs
            if not (_is_relevance(transaction, row) if is_import else is_editorial(found.publication.source)):
                names.append(row.name)
    return names, stale


def _is_relevance(transaction: Transaction, row: Row) -> bool:
    return bool(row.answers) or truth_of(transaction, row).is_relevance


def require_measures(transaction: Transaction, truth: str | None) -> list[str]:
    names, stale = ([name for name in each if name != truth] for each in measures(transaction))
    for name in stale:
        log.warning("%s is left out as stale; run `mcm compute %s`", name, name)
    if not names:
        raise NotComputed("no measure is computed yet; run `mcm compute sound`")
    return names


def groups_of(artists: Sequence[str]) -> Array:
    """Numbered by hash, so that draws and splits depend on neither the alphabet nor the order of import."""
    places = {artist: place for place, artist in enumerate(sorted(set(artists), key=digest))}
    return np.array([places[artist] for artist in artists])


def standings_of(scores: Array, artists: Sequence[str], holdout: float | None) -> Standings:
    """From a row of scores for each measure, and each query's artist."""
    groups, count = groups_of(artists), len(set(artists))
    held_out = 0 if holdout is None else artists_held_out(holdout, count)
    choosing = groups >= held_out
    reporting = ~choosing if held_out else choosing
    choice, scores, groups = scores[:, choosing].mean(axis=1), scores[:, reporting], groups[reporting]
    best = int(choice.round(12).argmax())
    gaps = scores[best] - scores
    return Standings(
        best,
        choice,
        scores.mean(axis=1),
        *significance.intervals(scores, groups),
        (gaps.mean(axis=1), *significance.intervals(gaps, groups)),
        significance.worse_than_best(scores, groups).round(4),
        count,
        held_out,
    )


def artists_held_out(share: float, artists: int) -> int:
    if not (isinstance(share, float) and 0 < share < 1):
        raise Invalid(f"holdout is a share of the artists between 0 and 1, like 0.5; not {share!r}")
    if artists < 2:
        raise Invalid(
            f"a holdout needs at least two artists with queries, and there is {counted(artists, 'artist')}"
        )
    return min(max(1, round(share * artists)), artists - 1)
