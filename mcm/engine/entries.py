"""From a file's values to distances, where smaller is closer and each pair stands once."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mcm.formats.files import bad
from mcm.formats.pairs import Meaning, Pairs
from mcm.values import Array

MAX_TOGETHER = 200_000_000  # pairs within lists


class Entries(NamedTuple):
    """`rows` and `columns` are places in `nodes`, in order. `facts` are those that `Imported` reads."""

    nodes: list[Any]
    rows: Array
    columns: Array
    distances: Array
    facts: dict[str, Any]
    mirrored: bool


def from_pairs(
    path: Path,
    pairs: Pairs,
    nodes: Mapping[str, int | str],
    stated: Meaning | None,
    symmetric: bool | None,
    is_run: bool,
) -> Entries:
    meaning = _meaning(path, pairs, stated, is_run)
    distinct = sorted(set(nodes.values()))
    index = {node: place for place, node in enumerate(distinct)}
    places = np.array([index[nodes[name]] if name in nodes else -1 for name in pairs.names], np.int64)
    rows, columns = places[pairs.rows], places[pairs.columns]
    known = (rows >= 0) & (columns >= 0) & ~np.isnan(pairs.values)
    if pairs.meaning is None:
        _check_diagonal(path, pairs, meaning)
    taken = np.flatnonzero(known & (rows != columns))
    if symmetric is not False and not pairs.directed:
        taken = _without_blank_triangle(pairs, taken)
    taken = _each_once(path, pairs, taken, rows[taken] * len(distinct) + columns[taken])
    rows, columns, values = rows[taken], columns[taken], pairs.values[taken]

    there, back = rows * len(distinct) + columns, columns * len(distinct) + rows
    is_full = len(taken) == len(distinct) * (len(distinct) - 1)
    one_way = np.zeros(len(taken), bool) if is_full else ~np.isin(back, there, assume_unique=True)
    mirrored = bool(len(taken)) and (
        bool(one_way.all()) and not pairs.directed if symmetric is None else symmetric
    )
    if mirrored:
        keys, order = np.unique(np.concatenate([there, back]), return_index=True)
        (rows, columns), values = np.divmod(keys, len(distinct)), np.tile(values, 2)[order]
    top = float(values.max(initial=1))
    graded = meaning != "relevance" or len(np.unique(values[values > 0])) > 1
    if meaning == "relevance":
        top = float(values.max(initial=0)) or 1
        values = 1 - values.clip(min=0) / top
    elif meaning == "similarities":
        values = _inverted(values, top)
    facts = {
        "relevance": meaning == "relevance",
        "open": meaning == "relevance",
        "graded": graded,
        "top": top,
        "otherwise": None,
    }
    return Entries(distinct, rows, columns, values, facts, mirrored)


def _meaning(path: Path, pairs: Pairs, stated: Meaning | None, is_run: bool) -> Meaning:
    own = pairs.meaning
    if is_run and stated not in (None, "similarities"):
        raise bad(path, None, "a run's scores are always similarities")
    if is_run:  # they have become ranks
        return "distances"
    if own == "relevance" and stated == "distances":
        raise bad(path, None, "it has no distances, but only says which pairs are related")
    # A header is the file's own word. A format's convention gives way to the user's.
    if own and stated and not pairs.directed and (own == "distances") != (stated == "distances"):
        raise bad(path, None, f"it says that its values are {own}, and not {stated}")
    if meaning := own if own == "relevance" else stated or own:
        return meaning
    raise bad(path, None, "say whether its values are distances, similarities or relevance")


def _check_diagonal(path: Path, pairs: Pairs, meaning: Meaning) -> None:
    """A song that is farthest from itself shows that the values mean the opposite."""
    known, is_own = ~np.isnan(pairs.values), pairs.rows == pairs.columns
    own, others = pairs.values[known & is_own], pairs.values[known & ~is_own]
    # A diagonal of zeros proves nothing: similarity matrices are often saved with one.
    if (
        meaning == "distances"
        and len(own) > 1
        and len(others)
        and own.min() >= others.max() > others.min()
        and own.max() == 1
    ):
        raise bad(path, None, "each song has its largest value, 1, with itself; so they are similarities")


def _without_blank_triangle(pairs: Pairs, taken: Array) -> Array:
    """Half of a symmetric matrix is often saved as zeros."""
    above, zero = pairs.rows[taken] < pairs.columns[taken], pairs.values[taken] == 0
    for side in (above, ~above):
        if side.sum() == (~side).sum() >= 3 and zero[side].all() and not zero[~side].all():
            return np.asarray(taken[~side])
    return taken


def _each_once(path: Path, pairs: Pairs, taken: Array, keys: Array) -> Array:
    order = keys.argsort(kind="stable")
    taken, repeated = taken[order], np.diff(keys[order], prepend=-1) == 0
    for at in np.flatnonzero(repeated & (np.diff(pairs.values[taken], prepend=0) != 0))[:1]:
        first, second = taken[at - 1], taken[at]
        names = f"{pairs.names[pairs.rows[second]]!r} and {pairs.names[pairs.columns[second]]!r}"
        raise bad(
            path,
            int(pairs.lines[second]),
            f"{names} have another value on line {pairs.lines[first]}; keep one",
        )
    return np.asarray(taken[~repeated])


def _inverted(similarities: Array, top: float) -> Array:
    """`top` less each. Where float32 would round most of those together, the logarithm of their ratio."""
    positive = similarities[similarities > 0]
    if len(positive) and similarities.min() >= 0 and np.median(positive) < 1e-4 * top:
        return np.asarray(np.log(top) - np.log(np.maximum(similarities, positive.min() / 2)))
    return top - similarities


def cooccurrences(path: Path, groups: Sequence[Sequence[int | str]]) -> Entries:
    """1 less the cosine: how often two occur together, over the geometric mean of how often each does."""
    from scipy import sparse

    sets = list(map(set, groups))
    if sum(len(each) ** 2 for each in sets) > MAX_TOGETHER:
        raise bad(
            path, None, f"its lists hold over {MAX_TOGETHER:,} pairs; leave out those of a whole library"
        )
    nodes = sorted(set().union(*sets))
    index = {node: place for place, node in enumerate(nodes)}
    members = np.array([index[node] for each in sets for node in each], np.int64)
    bounds = np.cumsum([0, *map(len, sets)])
    occurs = sparse.csr_array((np.ones(len(members)), members, bounds), (len(sets), len(nodes)))
    together = (occurs.T @ occurs).tocsr().sorted_indices()
    counts, (rows, columns) = together.diagonal(), together.tocoo().coords
    distances, others = 1 - together.data / np.sqrt(counts[rows] * counts[columns]), rows != columns
    facts = {
        "relevance": True,
        "open": False,
        "graded": len(np.unique(distances[others])) > 1,
        "top": None,
        "otherwise": 1.0,
    }
    return Entries(nodes, rows[others], columns[others], distances[others], facts, mirrored=True)
