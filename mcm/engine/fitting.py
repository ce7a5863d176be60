"""Fit a distance to the collection, or keep the fit that it has."""

import hashlib
from dataclasses import replace

import numpy as np

from mcm.engine.inputs import load_block
from mcm.engine.job import Job
from mcm.engine.matrices.base import REFERENCE, still_fits
from mcm.engine.pool import Pool, Unit
from mcm.engine.work.vectors import run_fit
from mcm.errors import Error
from mcm.executables.call import Call
from mcm.hashing import digest
from mcm.outcomes import Failure
from mcm.store import bundles, results
from mcm.store.base import Store, Transaction
from mcm.values import Array, from_blob, to_blob

_FIT, _FITTED_TO = "fit", "fitted to"


def fit(store: Store, job: Job, pool: Pool, timeout: float, refit: bool) -> None:
    """Give the job's distance its fit, and the job the name under which such distances are stored."""
    if not len(tokens := np.unique(job.cover.tokens)):
        return
    fingerprint = job.definition.fingerprint
    with store.read() as transaction:
        shown = results.publication(transaction, job.row.publication_id)
        old = shown.result.measure if shown and shown.result and not refit else ""
        before = from_blob(stored) if (stored := bundles.load(transaction, old, _FITTED_TO)) else tokens[:0]
        is_kept = old == _name(fingerprint, before) and still_fits(before, tokens)
        job.measure = old if is_kept else _name(fingerprint, tokens)
        is_stored = bundles.load(transaction, job.measure, _FITTED_TO) is not None
    if not is_stored:
        reference = load_block(store, job.definition, job.cover, tokens[:REFERENCE])
        ((_, made),) = pool.run([Unit(run_fit, (job.calls[-1], reference), timeout, None)])
        if isinstance(made, Failure):
            raise Error(f"the distance could not be fitted: {made.reason}")
        with store.write(alone=False) as transaction:
            bundles.save(transaction, job.measure, {_FIT: to_blob(made), _FITTED_TO: to_blob(tokens)})
    with store.read() as transaction:
        job.calls[-1] = with_fit(transaction, job.calls[-1], job.measure)


def with_fit(transaction: Transaction, call: Call, measure: str) -> Call:
    stored = bundles.load(transaction, measure, _FIT)
    return replace(call, fit=stored and from_blob(stored))


def _name(fingerprint: str, tokens: Array) -> str:
    return digest(fingerprint, hashlib.sha256(tokens.astype("<i8").tobytes()).hexdigest())
