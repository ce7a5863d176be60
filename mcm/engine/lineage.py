"""Which rows are made from which."""

import contextlib
from collections.abc import Iterable, Sequence

from mcm.engine.derivation import parse_inputs
from mcm.errors import Invalid, NotFound, suggest
from mcm.store import fields
from mcm.store.base import Transaction
from mcm.store.fields import Row

MAX_USES = 256  # of other Similarities by one, however deep: each is read every time that it is


def find_row(transaction: Transaction, name: str) -> Row:
    if isinstance(name, str) and name.isprintable() and (row := fields.row_with(transaction, "name", name)):
        return row
    # The Field of the step `tempo` is called bpm.
    by_step = [row.name for row in fields.all_rows(transaction) if row.executable == name != "tag"]
    hint = f"did you mean {by_step[0]!r}?" if by_step else suggest(name, fields.names(transaction))
    raise NotFound(f"there is no Field or Similarity {repr(name)[:80]}: {hint}")


def find_rows(transaction: Transaction, names: Sequence[str]) -> list[Row]:
    known = {row.name: row for row in fields.all_rows(transaction)} if len(names) > 3 else {}
    return [known.get(name) or find_row(transaction, name) for name in names]


def check_has_distances(row: Row) -> None:
    if not row.has_distances:
        raise Invalid(
            f"{row.name} has no distance; give it one with `mcm field edit {row.name} --distance NAME`"
        )


def ancestors(transaction: Transaction, name: str, inputs: Iterable[str]) -> list[Row]:
    """Every row that these inputs of `name` need, each after its own inputs. Refuses a cycle."""
    found: list[Row] = []

    def visit(path: tuple[str, ...], names: Iterable[str]) -> None:
        for each in names:
            if each in path:
                raise Invalid(
                    f"the inputs form a cycle, {' -> '.join([*path[path.index(each) :], each])}; break it"
                )
            if len(found) + len(path) > MAX_USES:
                raise Invalid(f"a Similarity may draw on others {MAX_USES} times at most, at all depths")
            check_has_distances(row := find_row(transaction, each))
            visit((*path, each), parse_inputs(row.inputs))
            found.append(row)

    visit((name,), inputs)
    return list(dict.fromkeys(found))


def users(transaction: Transaction, names: Iterable[str]) -> list[Row]:
    """The rows that have one of these as an input."""
    wanted, found = set(names), []
    for row in fields.all_rows(transaction):
        with contextlib.suppress(Invalid):  # a broken row uses nothing
            found += [row] * bool(wanted.intersection(parse_inputs(row.inputs)))
    return found
