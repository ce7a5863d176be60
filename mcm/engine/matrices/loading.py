"""From a result that may be read to its distances."""

import hashlib
from typing import Any

from mcm.engine.derivation import Derivation
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.derived import Derived
from mcm.engine.matrices.imported import Imported
from mcm.engine.matrices.judged import Judged
from mcm.engine.matrices.measured import Cover, Measured
from mcm.engine.matrices.recomputed import Recomputed
from mcm.engine.status import Readable
from mcm.hashing import digest
from mcm.store import bundles
from mcm.store.base import Transaction
from mcm.store.results import Result
from mcm.values import from_blob

STATISTICS = "statistics"  # the name under which a derived result keeps its fit


def distances_of(transaction: Transaction, found: Readable) -> Distances:
    result = found.result
    if not found.row.is_derived:
        return of_field(transaction, result, Cover.of(transaction, found.publication.source, result))
    derivation = Derivation.of(found.row)
    if distances := given(transaction, derivation):
        return distances
    return derived_from(transaction, derivation, found.inputs).with_fit(stored_fit(transaction, result))


def given(transaction: Transaction, derivation: Derivation) -> Imported | None:
    """Its distances, unless they are made from others."""
    if derivation.answers:
        return Judged(transaction, **derivation.operation.arguments)
    return Imported(transaction, derivation.data) if derivation.data else None


def of_field(transaction: Transaction, result: Result, cover: Cover) -> Distances:
    if result.approximate:
        listed = Imported(transaction, lists_of(result.fingerprint, cover))
        listed.members = cover.members
        return listed
    if result.recomputed:
        return Recomputed(transaction, result.measure, result.recomputed, cover)
    return Measured(transaction, result.measure, cover)


def lists_of(fingerprint: str, cover: Cover) -> str:
    """The name under which a Field with a shortlist keeps its distances."""
    return digest(fingerprint, hashlib.sha256(cover.ids.tobytes() + cover.tokens.tobytes()).hexdigest())


def derived_from(transaction: Transaction, derivation: Derivation, inputs: tuple[Readable, ...]) -> Derived:
    """Still without its fit."""
    operation = derivation.build([each.row for each in inputs])
    return Derived(operation, [distances_of(transaction, each) for each in inputs])


def stored_fit(transaction: Transaction, result: Result) -> dict[str, Any]:
    stored = bundles.load(transaction, result.recipe, STATISTICS)
    return dict(from_blob(stored)) if stored else {}
