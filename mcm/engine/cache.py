"""A measure's checkpoints, tiles and blocks alike: trim, copy and delete them."""

from collections.abc import Callable

from mcm.store import blocks, tiles
from mcm.store.base import Transaction
from mcm.values import Array


def measures(transaction: Transaction) -> set[str]:
    found = tiles.measures(transaction) | blocks.measures(transaction)
    return {name for name in found if name.isalnum()}  # the others belong to pair tables


def remove(transaction: Transaction, measure: str) -> None:
    tiles.remove(transaction, [each.id for each in tiles.outlines(transaction, measure)])
    blocks.remove(transaction, [each.id for each in blocks.outlines(transaction, measure)])


def filter_into(
    source: Transaction, target: Transaction, measure: str, keeps: Callable[[Array], Array]
) -> None:
    """Leave in the target, which may be the source, only what is about the tokens that a mask `keeps`."""
    for tile in tiles.outlines(source, measure):
        rows, columns = keeps(tiles.tokens(tile.rows)), keeps(tiles.tokens(tile.columns))
        if target is not source or not (rows.all() and columns.all()):
            if rows.any() and columns.any():
                tiles.save(target, measure, tiles.part(source, tile, rows, columns))
            if target is source:
                tiles.remove(source, [tile.id])
    for block in blocks.outlines(source, measure):
        if not (rows := keeps(block.tokens)).all() or target is not source:
            if rows.any():
                blocks.save(target, measure, block.tokens[rows], blocks.load(source, block)[rows])
            if target is source:
                blocks.remove(source, [block.id])
