"""The values that a distance is given."""

from collections.abc import Mapping

from mcm.engine.definition import Definition
from mcm.engine.work.blocks import Block
from mcm.store import values
from mcm.store.base import Transaction
from mcm.store.schema import is_editorial
from mcm.values import Array, to_stored


def load_block(
    transaction: Transaction, definition: Definition, inputs: Mapping[int, str], tokens: Array
) -> Block:
    """`inputs` has each token's recording, or its editorial text."""
    own = [inputs[token] for token in tokens.tolist()]
    if is_editorial(definition.source):
        step = definition.steps[0]
        return Block(tokens, [to_stored(step.executable.function(text, **step.arguments)) for text in own])
    stored = values.load(transaction, definition.recipe, own)
    return Block(tokens, [stored[content] for content in own])


def value_bytes(sample: Block) -> int:
    return max((len(value) for value in sample.values if isinstance(value, bytes)), default=8)
