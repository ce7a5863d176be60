"""For a cheap distance on many songs: store each song's row in the place of n x n distances."""

import functools
from collections import Counter

import numpy as np

from mcm.engine import tiling
from mcm.engine.inputs import load_block, value_bytes
from mcm.engine.job import Job, refuse_if_alike
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.progress import Progress, bar
from mcm.engine.work.vectors import run_rows
from mcm.errors import Error
from mcm.outcomes import Failure
from mcm.store import blocks
from mcm.store.base import Store
from mcm.values import Array

_BLOCK = 4096  # songs


def prepare(store: Store, job: Job, pool: Pool, timeout: float, progress: Progress, label: str) -> None:
    """Songs that the distance cannot take join the job's failures."""
    tokens, failed = job.cover.distinct, dict[int, Failure]()
    load = functools.partial(load_block, store, job.definition, job.cover)

    def stored() -> list[blocks.Outline]:
        with store.read() as transaction:
            return blocks.outlines(transaction, job.measure)

    lacking = tokens[~np.isin(tokens, np.concatenate([tokens[:0], *(each.tokens for each in stored())]))]
    size, call = (
        min(_BLOCK, tiling.most_songs(value_bytes(load(lacking[:8]).values))),
        Shared(job.measure, lambda: job.calls[-1]),
    )
    parts = (lacking[start : start + size] for start in range(0, len(lacking), size))
    units = (Unit(run_rows, (call, load(part)), timeout, None) for part in parts)
    with bar(label, len(lacking), "songs", progress) as advance:
        # It is built in and quick, so a single block is not worth the start of a worker.
        for _, outcome in (pool if len(lacking) > size else Pool(0)).run(units):
            if isinstance(outcome, Failure):
                raise Error(f"stopped at the distance {job.calls[-1].name}: {outcome.reason}")
            with store.write(alone=False) as transaction:
                for own, rows in outcome:
                    if isinstance(rows, Failure):
                        failed[int(own[0])] = rows
                    else:
                        blocks.save(transaction, job.measure, own, rows)
                    advance(len(own))
    refuse_if_alike(failed.values(), len(tokens), "song")
    job.fail(failed | _of_other_lengths(stored(), tokens, job.calls[-1].name))
    old = len(tokens) - len(lacking)
    job.pairs_computed = (len(tokens) * (len(tokens) - 1) - old * (old - 1)) // 2


def _of_other_lengths(outlines: list[blocks.Outline], tokens: Array, name: str) -> dict[int, Failure]:
    if len({each.width for each in outlines}) < 2:
        return {}
    widths = {
        token: each.width for each in outlines for token in np.intersect1d(each.tokens, tokens).tolist()
    }
    usual = max(sorted(counts := Counter(widths.values())), key=counts.__getitem__)
    failure = Failure(f"{name}: its value has another length than most", lasting=True)
    return {token: failure for token, width in widths.items() if width != usual}
