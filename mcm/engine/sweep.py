"""Compute and score the points of a sweep, and say which is best."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mcm.engine import grid
from mcm.engine.compute import Incomplete, Run, check_timeout, compute, plan
from mcm.engine.definition import Definition
from mcm.engine.estimate import Estimate, estimate
from mcm.engine.evaluation.contest import artists_of
from mcm.engine.evaluation.scope import Scope
from mcm.engine.evaluation.scoring import Scores, check_scorable, evaluate
from mcm.engine.evaluation.standings import Standings, artists_held_out, choose_metric, standings_of
from mcm.engine.evaluation.truth import truth_of
from mcm.engine.grid import Point
from mcm.engine.pool import Pool
from mcm.engine.progress import Progress
from mcm.engine.scan import refresh
from mcm.errors import Error
from mcm.store import fields
from mcm.store.base import Store, log
from mcm.store.fields import Row

_LONG = 60  # seconds, from which Python shows the estimate too


@dataclass(frozen=True)
class Swept:
    """`scores` are those of the points that could be computed. `errors` say why the others could not."""

    points: list[Point]
    scores: list[Scores]
    metric: str
    standings: Standings
    errors: list[Error]


def estimate_points(
    store: Store, group: str, points: Sequence[Point], pool: Pool, timeout: float, progress: Progress
) -> Estimate:
    check_timeout(timeout)
    with store.read() as transaction:
        grid.check_names(transaction, group, points)
    refresh(store, pool, progress)
    meanings = {name: each for point in points for name, each in point.rows.items()}
    unwritten = {Row.unwritten(name): each for name, each in meanings.items() if isinstance(each, Definition)}
    found = estimate(store, plan(store, unwritten, []), pool, timeout)
    return replace(found, points=len(points), missing=min(found.missing, len(points)))


def sweep(
    store: Store,
    group: str,
    points: list[Point],
    truth: Row,
    scope: Scope,
    metric: str | None,
    holdout: float | None,
    pool: Pool,
    timeout: float,
    progress: Progress,
) -> Swept:
    with store.read() as transaction:
        metric = choose_metric(metric, judge := truth_of(transaction, truth))
        queries = check_scorable(transaction, judge, scope)
        if holdout is not None:
            artists_held_out(holdout, len(set(artists_of(transaction, queries))))
    ahead = estimate_points(store, group, points, pool, timeout, progress)
    log.log(logging.WARNING if ahead.seconds > _LONG else logging.INFO, "%s", ahead)
    rows, errors = grid.write(store, group, points), list[Error]()
    try:
        summaries = compute(store, rows, Run(pool, timeout, progress))
    except Incomplete as incomplete:
        summaries, errors = incomplete.summaries, incomplete.errors
    summaries = [each for each in summaries if each.name in {row.name for row in rows}]
    computed = {each.name for each in summaries if each.computed + each.reused}
    errors += [
        Error(f"{each.name}: every song failed; see `mcm failures`")
        for each in summaries
        if each.name not in computed
    ]
    if not computed:
        raise errors[0]
    with store.read() as transaction:
        now = {row.name: row for row in fields.all_rows(transaction) if row.name in computed}
    scores = evaluate(store, [now[row.name] for row in rows if row.name in now], truth, scope, twins=False)
    with store.read() as transaction:
        artists = artists_of(transaction, scores[0].queries)
    standings = standings_of(np.array([each.per_query[metric] for each in scores]), artists, holdout)
    return Swept(points, scores, metric, standings, errors)
