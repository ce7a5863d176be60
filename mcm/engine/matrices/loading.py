"""From a result that may be read to its distances."""

from mcm.engine.derivation import Derivation
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.derived import Derived
from mcm.engine.matrices.imported import Imported
from mcm.engine.matrices.measured import Cover, Measured
from mcm.engine.status import Readable
from mcm.store import values
from mcm.store.base import Transaction
from mcm.values import Array, from_stored

STATISTICS = "statistics"  # the name under which a derived result keeps its fit


def distances_of(transaction: Transaction, found: Readable) -> Distances:
    if not found.row.is_derived:
        return Measured(
            transaction,
            found.result.fingerprint,
            Cover.of(transaction, found.publication.source, found.result),
        )
    stored = values.load(transaction, found.result.recipe, [STATISTICS])
    return made_by(transaction, Derivation.of(found.row), found.inputs, *map(from_stored, stored.values()))


def made_by(
    transaction: Transaction,
    derivation: Derivation,
    inputs: tuple[Readable, ...],
    statistics: dict[str, Array] | None = None,
) -> Distances:
    if derivation.data:
        return Imported(transaction, derivation.data)
    operation = derivation.build([each.row for each in inputs])
    return Derived(operation, [distances_of(transaction, each) for each in inputs], statistics)
