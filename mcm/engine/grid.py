"""The points of a sweep: their definitions, their names, and their rows."""

import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mcm.engine import rows
from mcm.engine.definition import NEAREST, Definition, check_name, shortlist_of
from mcm.engine.derivation import Derivation, parse_inputs
from mcm.engine.lineage import ancestors
from mcm.errors import Invalid, Misfit, NotFound, counted, listed, suggest
from mcm.executables.arguments import as_json
from mcm.executables.ranges import MAX_POINTS
from mcm.hashing import digest
from mcm.store import fields, views
from mcm.store.base import Store, Transaction, log
from mcm.store.fields import Row
from mcm.store.views import MAX_NAME

_GROUP = 40  # characters of a sweep's name in those of its points
_HASH = 8
_COLUMNS = ("executable", "distance")  # of a row; what else is swept is an argument


Meaning = Definition | Derivation


@dataclass(frozen=True)
class Point:
    """`settings` are the swept values that it takes, in their checked types.

    A derived one has `inputs`: the variants of other rows that it needs, by name, each after its own.
    """

    name: str
    settings: dict[str, Any]
    meaning: Meaning
    inputs: dict[str, Meaning]

    @property
    def rows(self) -> dict[str, Meaning]:
        return {**self.inputs, self.name: self.meaning}


def points_of(
    transaction: Transaction,
    base: Row,
    group: str,
    grid: Mapping[str, Any],
    variants: Sequence[Mapping[str, Any]] | None,
    within: str | None,
) -> list[Point]:
    """Each variant with each combination of the grid's values. Equal points merge; misfits are skipped."""
    check_name(group)
    used = {
        row.name: row
        for row in ancestors(transaction, base.name, parse_inputs(base.inputs) if base.is_derived else ())
    }
    points: dict[object, Point] = {}
    misfits: list[Misfit] = []
    asked, taken = dict[str, None](), set[str]()
    for changes in _combinations(grid, variants):
        if changes.keys() & set(_COLUMNS) and sum(not row.is_derived for row in used.values()) > 1:
            raise Invalid(f"{base.name} is made from several Fields; sweep the executable or distance of one")
        inputs: dict[str, Meaning] = {}
        try:
            meaning, settings = _vary(base, {"keep": NEAREST, **changes}, within, group, used, inputs)
        except Misfit as misfit:
            misfits.append(misfit)
            continue
        settings = {key: settings[key] for key in changes if key in settings}
        asked |= dict.fromkeys(changes)
        taken |= {"keep", *settings}
        identity = (*map(_identity, inputs.values()), _identity(meaning)[0])
        points.setdefault(identity, Point(_name(group, settings), settings, meaning, inputs))
    if not points:
        raise misfits[0]
    for key in (key for key in asked if key not in taken):
        meanings = [*(point.meaning for point in points.values()), *map(_meaning_of, used.values())]
        known = {name for meaning in meanings for use in meaning.uses for name in use.arguments}
        raise Invalid(f"no point of the sweep takes {key[:80]!r}: {suggest(key, known)}")
    if misfits:
        log.warning(
            "skipped %s whose parts do not fit; the first: %s", counted(len(misfits), "point"), misfits[0]
        )
    names = Counter(point.name for point in points.values())
    return [
        replace(point, name=_hashed(point.name, point.settings)) if names[point.name] > 1 else point
        for point in points.values()
    ]


def _vary(
    row: Row,
    changes: Mapping[str, Any],
    within: str | None,
    group: str,
    used: Mapping[str, Row],
    made: dict[str, Meaning],
) -> tuple[Meaning, dict[str, Any]]:
    """A row with the changes that it or its inputs take, and those changes. New inputs join `made`."""
    if not row.is_derived:
        own = rows.vary(row, {"within": within or row.song_set, **changes}, [], lenient=True)
        if own.distance is None:
            raise Invalid(f"every point needs a distance; give {row.name} one, or add distance=NAME")
        values = {
            "executable": own.chain,
            "distance": own.distance.executable.name,
            "shortlist": own.shortlist,
            **own.given,
        }
        return own, {key: as_json(values[key]) for key in changes if key in values}
    before, inputs, settings = Derivation.of(row), [], dict[str, Any]()
    for name in before.inputs:
        # Only the points need pair tables.
        meaning, taken = _vary(
            used[name],
            {**changes, "keep": used[name].keep if shortlist_of(used[name]) else "0"},
            within,
            group,
            used,
            made,
        )
        if _identity(meaning)[::2] != _identity(_meaning_of(used[name]))[::2]:
            made[name := _hashed(_prefix(group) + name, {"": _identity(meaning)})] = meaning
        inputs.append(name)
        settings |= taken
    arguments = {key: value for key, value in changes.items() if key in before.operation.arguments}
    derivation = Derivation.resolve(row.executable, inputs, before.given | arguments, changes["keep"])
    return derivation, settings | {key: as_json(derivation.given[key]) for key in arguments}


def _meaning_of(row: Row) -> Meaning:
    return Derivation.of(row) if row.is_derived else Definition.of(row)


def _identity(meaning: Meaning) -> tuple[str, str | None, str | None]:
    """What its distances are, what its table keeps, and the set that it is restricted to."""
    if isinstance(meaning, Derivation):
        return digest(meaning.operation.identity, meaning.inputs), meaning.keep, None
    return digest(meaning.fingerprint, meaning.shortlist), meaning.keep, meaning.song_set


def _combinations(
    grid: Mapping[str, Any], variants: Sequence[Mapping[str, Any]] | None
) -> list[dict[str, Any]]:
    if variants is None and not grid:
        raise Invalid("name what to sweep, as in n_mfcc=10,20 (in Python, n_mfcc=[10, 20])")
    variants = [{}] if variants is None else variants
    if not (
        isinstance(variants, Sequence) and variants and all(isinstance(each, Mapping) for each in variants)
    ):
        raise Invalid("variants must be a list of dicts, like [{'n_mfcc': 8, 'components': 3}]")
    if twice := grid.keys() & {key for variant in variants for key in variant}:
        raise Invalid(f"{min(twice)} is set both by the grid and by a variant; keep one")
    axes = {key: _axis(key, values) for key, values in grid.items()}
    if len(variants) * math.prod(map(len, axes.values())) > MAX_POINTS:
        raise Invalid(f"a sweep may have {MAX_POINTS:,} points at most; sweep fewer arguments at once")
    return [
        {**variant, **dict(zip(axes, values, strict=True))}
        for variant in variants
        for values in itertools.product(*axes.values())
    ]


def _axis(key: str, values: Any) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        return [values]
    if not (axis := list(itertools.islice(values, MAX_POINTS + 1))):
        raise Invalid(f"{key} has no values to sweep")
    return axis


def _name(group: str, settings: Mapping[str, Any]) -> str:
    """Like timbre__components_10__n_mfcc_20. What a name cannot spell is told apart by a hash."""
    parts = [_spelt(settings[key]) for key in _COLUMNS if key in settings]
    parts += [
        f"{key.replace('.', '_')}_{_spelt(settings[key])}" for key in sorted(settings.keys() - _COLUMNS)
    ]
    name = _prefix(group) + ("__".join(parts) or "base")
    return name if views.is_valid_name(name) else _hashed(name, settings)


def _spelt(value: object) -> str:
    if isinstance(value, str):
        return value.replace(" | ", "_").replace(" + ", "_and_")
    if isinstance(value, list):
        return "_".join(map(_spelt, value))
    return json.dumps(value).removesuffix(".0").replace(".", "p").replace("-", "m")


def _hashed(name: str, settings: Mapping[str, Any]) -> str:
    legible = re.sub(r"[^a-z0-9_]+", "_", name.lower())
    return f"{legible[: MAX_NAME - _HASH - 1]}_{digest(name, settings)[:_HASH]}"


def _prefix(group: str) -> str:
    return f"{group if len(group) <= _GROUP else group[: _GROUP - _HASH] + digest(group)[:_HASH]}__"


def check_names(transaction: Transaction, group: str, points: Collection[Point]) -> None:
    """Refuse to take over a row that is not this sweep's."""
    names = {name for point in points for name in point.rows} - {
        row.name for row in members(transaction, group)
    }
    if taken := names & set(fields.names(transaction)):
        raise Invalid(
            f"{listed(sorted(taken))} exists and is no point of this sweep; give the sweep another name"
        )
    views.refuse_foreign(transaction, [f"{kind}_{name}" for name in names for kind in ("val", "sim")])


def write(store: Store, group: str, points: Collection[Point]) -> list[Row]:
    """Add the rows that are new, and bring the others into line with the base."""
    with store.write() as transaction:
        views.follow_rows(transaction)
        check_names(transaction, group, points)
        existing = {row.name: row for row in members(transaction, group)}
        for name, meaning in {name: each for point in points for name, each in point.rows.items()}.items():
            columns = (
                meaning.columns()
                if isinstance(meaning, Derivation)
                else rows.approved_columns(transaction, name, meaning)
            )
            if (row := existing.get(name)) is None:
                fields.insert(transaction, name=name, sweep=group, **columns)
            elif row.is_derived != isinstance(meaning, Derivation):
                raise Invalid(
                    f"the sweep {group} has points of another kind; drop it, or give this one another name"
                )
            elif not _means(row, meaning):
                fields.update(transaction, row.id, **columns)
        written = {row.name: row for row in members(transaction, group)}
    return [written[point.name] for point in points]


def _means(row: Row, meaning: Meaning) -> bool:
    try:
        return _identity(_meaning_of(row)) == _identity(meaning)
    except (Invalid, NotFound):
        return False


def members(transaction: Transaction, group: str) -> list[Row]:
    """A sweep's rows. One that was renamed has left it."""
    return [
        row
        for row in fields.all_rows(transaction)
        if row.sweep == group and row.name.startswith(_prefix(group))
    ]


def drop(store: Store, group: str) -> int:
    with store.write() as transaction:
        if not (found := members(transaction, group)):
            groups = {
                row.sweep
                for row in fields.all_rows(transaction)
                if row.sweep and row.name.startswith(_prefix(row.sweep))
            }
            raise NotFound(f"there is no sweep {group!r}: {suggest(group, groups)}")
        rows.delete(transaction, found)
    return sum(row.keep != "0" for row in found)
