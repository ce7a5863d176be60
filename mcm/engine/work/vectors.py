"""Fit a distance, and prepare the songs of one that is cheap enough to be worked out when it is read."""

import numpy as np

from mcm.engine.work.blocks import Block, prepare
from mcm.engine.work.faults import CAUGHT, failure
from mcm.errors import Invalid
from mcm.executables.call import Call
from mcm.outcomes import Failure
from mcm.values import Array, Stored, from_stored, to_stored

Prepared = list[tuple[Array, Array | Failure]]  # tokens with their rows, or one with its failure


def run_fit(call: Call, reference: Block) -> Stored | Failure:
    try:
        with np.errstate(all="ignore"):
            return to_stored(call.function(**call.arguments).fit(list(map(from_stored, reference.values))))
    except CAUGHT as error:
        return failure(error, call.name)


def run_rows(call: Call, block: Block) -> Prepared:
    """A block that raises is halved until the failing songs are alone."""
    try:
        measure = call.function(**call.arguments)
        with np.errstate(all="ignore"):
            rows = np.asarray(prepare(call, measure, block), measure.stored_as)
        if not np.isfinite(rows).all():
            raise Invalid("the value is too large")
        return [(block.tokens, rows)]
    except CAUGHT as error:
        if len(block.tokens) == 1:
            return [(block.tokens, failure(error, call.name))]
    return [each for half in block.halves() for each in run_rows(call, half)]
