"""A whole study as one HTML file that needs nothing else."""

import contextlib
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mcm
from mcm import tables
from mcm.errors import Invalid
from mcm.formats.files import replacing
from mcm.plots import as_data_url

if TYPE_CHECKING:
    import pandas as pd

    from mcm.analysis.leaderboard import Leaderboard
    from mcm.evaluation import Evaluation
    from mcm.workbench import Workbench

_DETAILED = 6  # measures that get a section of their own
_COMPARED = 15  # and that are compared in pairs
_ROWS, _HUBS = 8, 15


def write(db: "Workbench", board: "Leaderboard", path: Path, by: str | None, scope: dict[str, Any]) -> None:
    import jinja2

    best, names = board.evaluations[0], list(board["similarity"])[:_COMPARED]
    agreement = _if_possible(lambda: db.agreement(*names, best.truth, **scope))
    queries = agreement.queries(*names[:2]) if agreement and len(names) > 1 else None
    pairs = board.pairs()
    page = {
        "version": mcm.__version__,
        "today": date.today(),
        "database": Path(db.name).name,
        "board": board,
        "best": best,
        "pairs": pairs[pairs["better"].isin(names) & pairs["worse"].isin(names)],
        "agreement": agreement,
        "queries": queries,
        "sections": [_section(db, each, by, scope) for each in board.evaluations[:_DETAILED]],
        "rows": _ROWS,
    }
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("mcm.report", ""), autoescape=True, undefined=jinja2.StrictUndefined
    )
    pages.filters |= {"picture": as_data_url, "cells": _cells}
    text = pages.get_template("page.html").render(page)
    with replacing(path) as partial:
        partial.write_text(text, "utf-8", "backslashreplace")


def _section(
    db: "Workbench", evaluation: "Evaluation", by: str | None, scope: dict[str, Any]
) -> dict[str, Any]:
    similarity = db.similarities[evaluation.similarity]
    hubs = similarity.hubs(truth=evaluation.truth)
    count = min(_HUBS, len(hubs) // 15)
    return {
        "evaluation": evaluation,
        "definition": {
            name: value
            for name, value in similarity.row.items()
            if value not in (None, "{}", "[]") and name not in ("name", "keep", "sweep")
        },
        "hubs": hubs,
        "removed": count,
        "with_hubs": _if_possible(lambda: hubs.without(0)),
        "without_hubs": _if_possible(lambda: hubs.without(count)) if count else None,
        "breakdown": evaluation.by(by) if by else None,
        "classification": _if_possible(lambda: similarity.classify(by, **scope)) if by else None,
        "matrix": _if_possible(lambda: similarity.draw(by=evaluation.truth))
        or (similarity.draw(by=by) if by else None),
    }


def _if_possible(make: Callable[[], Any]) -> Any:
    """A small or unlabelled collection has no room for some parts."""
    with contextlib.suppress(Invalid):
        return make()
    return None


def _cells(table: "pd.DataFrame") -> tuple[list[tuple[str, bool]], list[list[tuple[str, bool]]]]:
    """Its header and rows, each cell with whether it is a number."""
    columns, rows = list(map(str, table.columns)), [list(row) for row in table.itertuples(index=False)]
    numeric: Sequence[bool] = tables.numeric(columns, rows)
    header, *body = ([*zip(map(tables.shown, row), numeric, strict=True)] for row in [columns, *rows])
    return header, body
