"""The values that a distance is given."""

from collections.abc import Iterable

from mcm.engine.definition import Definition
from mcm.engine.matrices.measured import Cover
from mcm.engine.work.blocks import Block
from mcm.store import values
from mcm.store.base import Store
from mcm.store.schema import is_editorial
from mcm.values import Array, Stored, to_stored


def load_block(store: Store, definition: Definition, cover: Cover, tokens: Array) -> Block:
    own = cover.inputs_of(tokens)
    if is_editorial(definition.source):
        step = definition.steps[0]
        return Block(tokens, [to_stored(step.executable.function(text, **step.arguments)) for text in own])
    with store.read() as transaction:
        stored = values.load(transaction, definition.recipe, own)
    return Block(tokens, [stored[content] for content in own])


def value_bytes(sample: Iterable[Stored]) -> int:
    return max((len(value) for value in sample if isinstance(value, bytes)), default=8)
