"""Which of several measures is best, and whether the songs are enough to tell."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mcm.errors import Invalid, counted, suggest
from mcm.hashing import digest
from mcm.metrics import significance, trec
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


def check_contest(metric: str, holdout: float | None, artists: Sequence[str]) -> None:
    if metric not in trec.AVERAGED:
        raise Invalid(f"points cannot be ranked by {metric!r}: {suggest(metric, trec.AVERAGED)}")
    if holdout is not None:
        _held_out(holdout, len(set(artists)))


def standings_of(scores: Array, artists: Sequence[str], holdout: float | None) -> Standings:
    """From a row of scores for each measure, and each query's artist."""
    # By hash: the split then depends neither on the alphabet nor on the order of import.
    places = {artist: place for place, artist in enumerate(sorted(set(artists), key=digest))}
    groups = np.array([places[artist] for artist in artists])
    held_out = 0 if holdout is None else _held_out(holdout, len(places))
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
        len(places),
        held_out,
    )


def _held_out(share: float, artists: int) -> int:
    if not (isinstance(share, float) and 0 < share < 1):
        raise Invalid(f"holdout is a share of the artists between 0 and 1, like 0.5; not {share!r}")
    if artists < 2:
        raise Invalid(
            f"a holdout needs at least two artists with queries, and there is {counted(artists, 'artist')}"
        )
    return min(max(1, round(share * artists)), artists - 1)
