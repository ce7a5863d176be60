"""Fit a distance to the collection, or keep the fit that it has."""

import hashlib
from dataclasses import replace

import numpy as np

from mcm.engine.inputs import load_block
from mcm.engine.job import Job
from mcm.engine.matrices.base import REFERENCE, still_fits
from mcm.engine.matrices.measured import Cover
from mcm.engine.pool import Pool, Unit
from mcm.engine.work.vectors import run_fit
from mcm.errors import Error
from mcm.executables.call import Call
from mcm.hashing import digest
from mcm.outcomes import Failure
from mcm.store import results, values
from mcm.store.base import Store, Transaction
from mcm.values import Array, from_stored, to_stored

_FIT, _FITTED_TO = "fit", "fitted to"


def fit(store: Store, job: Job, pool: Pool, timeout: float, refit: bool) -> None:
    """Give the job's distance its fit, and the job the name under which such distances are stored."""
    definition = job.definition
    inputs = Cover(definition.source, job.snapshot.members, job.failures).inputs()
    if not inputs:
        return
    tokens = np.sort(np.fromiter(inputs, np.int64))
    with store.read() as transaction:
        shown = results.publication(transaction, job.row.publication_id)
        old = shown.result.measure if shown and shown.result and not refit else ""
        job.measure = _name(definition.fingerprint, tokens)
        for before in map(from_stored, values.load(transaction, old, [_FITTED_TO]).values()):
            if old == _name(definition.fingerprint, before) and still_fits(before, tokens):
                job.measure = old
        is_stored = bool(values.load(transaction, job.measure, [_FITTED_TO]))
        reference = None if is_stored else load_block(transaction, definition, inputs, tokens[:REFERENCE])
    if reference:
        ((_, made),) = pool.run([Unit(run_fit, (job.calls[-1], reference), timeout, None)])
        if isinstance(made, Failure):
            raise Error(f"the distance could not be fitted: {made.reason}")
        with store.write(alone=False) as transaction:
            values.save(
                transaction, [(job.measure, _FIT, made), (job.measure, _FITTED_TO, to_stored(tokens))]
            )
    with store.read() as transaction:
        job.calls[-1] = with_fit(transaction, job.calls[-1], job.measure)


def with_fit(transaction: Transaction, call: Call, measure: str) -> Call:
    return replace(call, fit=values.load(transaction, measure, [_FIT]).get(_FIT))


def _name(fingerprint: str, tokens: Array) -> str:
    return digest(fingerprint, hashlib.sha256(tokens.astype("<i8").tobytes()).hexdigest())
