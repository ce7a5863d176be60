"""Add, change and drop rows, with the checks that a row gets when it is used."""

import itertools
import json
from collections.abc import Container, Mapping
from typing import Any

from mcm.engine import lineage
from mcm.engine.classes import editorial_of
from mcm.engine.definition import (
    ALL,
    NEAREST,
    Definition,
    check_name,
    executables_of,
    parse_arguments,
    shortlist_of,
    takers,
)
from mcm.engine.derivation import Derivation, parse_inputs
from mcm.errors import Invalid, NotFound, listed, suggest
from mcm.executables import approvals, registry
from mcm.executables.command import Command
from mcm.labels import COLUMNS
from mcm.store import evaluations, fields, results, sets, views
from mcm.store.base import Store, Transaction
from mcm.store.fields import Row
from mcm.store.schema import is_editorial


def add(store: Store, name: str, definition: Definition) -> int:
    with store.write() as transaction:
        return add_field(transaction, name, definition)


def add_field(transaction: Transaction, name: str, definition: Definition) -> int:
    views.follow_rows(transaction)  # or the new row would inherit the result of one deleted by SQL
    _claim(transaction, name)
    id = fields.insert(transaction, name=name, **approved_columns(transaction, name, definition))
    _show_if_editorial(transaction, id, definition)
    return id


def add_editorial(
    transaction: Transaction, name: str, distance: str | None, keep: object, arguments: Mapping[str, Any]
) -> int:
    """With a column of its own, which a Field that once had its name may still be using."""
    taken = {each.column for each in map(editorial_of, fields.all_rows(transaction)) if each}
    check_name(name)
    given = {"column": name if name in COLUMNS else free_name(name, taken), **arguments}
    return add_field(transaction, name, Definition.resolve("tag", distance or "equal", given, keep, None))


def free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}_{at}" for at in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def _show_if_editorial(transaction: Transaction, id: int, definition: Definition) -> None:
    """Its values need no computing, so their view is there at once."""
    row = existing(transaction, id)
    shown = results.publication(transaction, row.publication_id)
    if is_editorial(definition.source) and not (shown and shown.result):
        with views.kept_in_step(transaction):
            columns = {"source": definition.source, "numeric": definition.numeric}
            results.publish(transaction, row.publication_id, {}, name=row.name, row_id=id, **columns)


def approved_columns(transaction: Transaction, name: str, definition: Definition) -> dict[str, str | None]:
    """A definition as a row that is about to be written. Writing a command oneself approves it."""
    columns = definition.columns()
    lineage.ancestors(transaction, name, filter(None, [definition.shortlist]))
    if definition.song_set:
        sets.require(transaction, definition.song_set)
    for command in definition.authored:
        approvals.grant(command)
    return columns


def commands(row: Row) -> list[Command]:
    """The external commands in a row, approved or not."""
    *_, executables = executables_of(row.executable, row.distance, parse_arguments(row.arguments))
    return [each.command for each in executables.values() if each.command]


def vary(row: Row, changes: Mapping[str, Any], unset: list[str], *, lenient: bool = False) -> Definition:
    """A row with changes, less the arguments that a new chain, distance or command does not take.

    If `lenient`, changes that nothing takes are dropped too.
    """
    arguments = dict(changes)
    chain, distance, keep = (
        arguments.pop(name, getattr(row, name)) for name in ("executable", "distance", "keep")
    )
    within, shortlist = arguments.pop("within", row.song_set), arguments.pop("shortlist", shortlist_of(row))
    if shortlist and "keep" not in changes and keep in (ALL, "0"):
        keep = NEAREST
    inherited, arguments = _inherited(row, arguments, unset)
    *_, executables = executables_of(chain, distance, inherited | arguments)
    commanding = {each.command_name for each in executables.values()} & {
        k.rpartition(".")[2] for k in arguments
    }
    if commanding or (chain, distance) != (row.executable, row.distance):
        inherited = {key: value for key, value in inherited.items() if takers(key, executables)}
    if lenient:
        arguments = {key: value for key, value in arguments.items() if takers(key, executables)}
    return Definition.resolve(
        chain, distance, inherited | arguments, keep, within, shortlist, authored=arguments
    )


def _inherited(
    row: Row, arguments: dict[str, Any], unset: list[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The row's arguments that stay, and the new ones. `arguments` among those replaces them all."""
    replacement = arguments.pop("arguments", None)
    inherited = parse_arguments(row.arguments) if replacement is None else {}
    arguments = {**_as_mapping(replacement or {}), **arguments}
    for key in unset:
        if key not in inherited:
            raise NotFound(f"{row.name} does not set {key!r}: {suggest(key, inherited)}")
        del inherited[key]
    # A plain key replaces the same key with a step in front, which would otherwise override it.
    inherited = {key: value for key, value in inherited.items() if key.rpartition(".")[2] not in arguments}
    return inherited, arguments


def _as_mapping(arguments: object) -> Mapping[str, Any]:
    return arguments if isinstance(arguments, Mapping) else parse_arguments(str(arguments))


def edit(store: Store, id: int, changes: Mapping[str, Any], unset: list[str]) -> None:
    with store.write() as transaction:
        row = existing(transaction, id)
        definition = vary(row, changes, unset)
        if definition.distance is None:
            _refuse_if_used(transaction, [row])
            views.refuse_to_break(
                transaction, [view for view in _views(transaction, row) if view.startswith("sim_")]
            )
        fields.update(transaction, id, **approved_columns(transaction, row.name, definition))
        _show_if_editorial(transaction, id, definition)


def add_derived(transaction: Transaction, name: str, derivation: Derivation) -> int:
    views.follow_rows(transaction)
    _claim(transaction, name)
    lineage.ancestors(transaction, name, derivation.inputs)
    return fields.insert(transaction, name=name, **derivation.columns())


def edit_derived(store: Store, id: int, changes: Mapping[str, Any], unset: list[str]) -> None:
    """Change `operation`, `inputs`, `keep` or any argument. A new operation drops what it does not take."""
    with store.write() as transaction:
        row, given = existing(transaction, id), dict(changes)
        operation, keep = given.pop("operation", row.executable), given.pop("keep", row.keep)
        inputs = given.pop("inputs") if "inputs" in given else parse_inputs(row.inputs)
        inherited, given = _inherited(row, given, unset)
        if operation != row.executable:
            taken = registry.find(operation, "operation").parameters
            inherited = {key: value for key, value in inherited.items() if key in taken}
        derivation = Derivation.resolve(operation, inputs, inherited | given, keep)
        lineage.ancestors(transaction, row.name, derivation.inputs)
        fields.update(transaction, id, **derivation.columns())


def rename(store: Store, id: int, name: str) -> None:
    with store.write() as transaction:
        views.follow_rows(transaction)
        if (row := existing(transaction, id)).name != name:
            _claim(transaction, name)
            views.refuse_to_break(transaction, _views(transaction, row))
            fields.update(transaction, id, name=name)
            _rename_input(transaction, row.name, name)
            views.follow_rows(transaction)


def drop(store: Store, id: int) -> None:
    with store.write() as transaction:
        delete(transaction, [existing(transaction, id)])


def delete(transaction: Transaction, rows: list[Row]) -> None:
    _refuse_if_used(transaction, rows)
    for row in rows:
        views.refuse_to_break(transaction, _views(transaction, row))
        fields.delete(transaction, row.id)
    evaluations.remove_orphans(transaction)
    views.follow_rows(transaction)


def _refuse_if_used(transaction: Transaction, rows: list[Row]) -> None:
    names = [row.name for row in rows]
    if users := [each.name for each in lineage.users(transaction, names) if each.name not in names]:
        used = names[0] if len(names) == 1 else "one of them"
        raise Invalid(f"{used} is an input of {listed(users)}; drop or edit that first")


def _rename_input(transaction: Transaction, old: str, new: str) -> None:
    definitions = {}
    for user in lineage.users(transaction, [old]):
        inputs = [new if name == old else name for name in parse_inputs(user.inputs)]
        fields.update(
            transaction, user.id, **{"inputs": json.dumps(inputs)} if user.is_derived else {"shortlist": new}
        )
        definitions[user.definition] = existing(transaction, user.id).definition
    results.follow_rename(transaction, old, new, definitions)


def existing(transaction: Transaction, id: int) -> Row:
    if row := fields.row_with(transaction, "id", id):
        return row
    raise NotFound("this row has been deleted; look it up again by name")


def _claim(transaction: Transaction, name: str) -> None:
    check_name(name)
    if name in fields.names(transaction):
        raise Invalid(f"{name} already exists; choose another name, or edit or drop that one")
    views.refuse_foreign(transaction, [f"val_{name}", f"sim_{name}"])


def _views(transaction: Transaction, row: Row) -> list[str]:
    shown = results.publication(transaction, row.publication_id)
    return list(views.views_of(shown)) if shown else []
