"""Numbers as people write them. A whole file has one decimal mark."""

import contextlib
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mcm.formats.files import bad
from mcm.values import Array

UNKNOWN = {
    "",
    "-",
    "--",
    "\u2013",
    "\u2014",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "inf",
    "infinity",
}
_LARGEST = 3e38  # Musly writes the largest float for a failure
_SPACES = str.maketrans({"\u2212": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "'": " ", "\u2019": " "})
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[+-]?\d+)? ?%?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_SPACES).strip().lower()


def is_number(cell: str) -> bool:
    return any(form.fullmatch(_tidy(cell)) for form in _FORMS.values())


def is_value(cell: str) -> bool:
    return is_number(cell) or _tidy(cell) in UNKNOWN


def parse(cells: Sequence[str], lines: Array, path: Path, decimal: str | None) -> Array:
    """Float64 numbers, with NaN for what is unknown. `lines` has each cell's line."""
    numbers = None
    if decimal != ",":
        with contextlib.suppress(ValueError):
            numbers = np.array([cell or "nan" for cell in cells], float)
    if numbers is None:
        distinct = dict(zip(reversed(cells), lines[::-1].tolist(), strict=True))  # each at its first line
        known = _parse_each({cell: distinct[cell] for cell in dict.fromkeys(cells)}, path, decimal)
        numbers = np.array([known[cell] for cell in cells], float)
    return finite(numbers)


def finite(numbers: Array) -> Array:
    return np.where(np.abs(numbers) < _LARGEST, numbers, np.nan)


def _parse_each(lines: dict[str, int], path: Path, decimal: str | None) -> dict[str, float]:
    texts = {cell: text for cell in lines if (text := _tidy(cell)) not in UNKNOWN}
    marks = {decimal} if decimal else set(_FORMS)
    for cell, text in texts.items():
        if not (fitting := {mark for mark in marks if _FORMS[mark].fullmatch(text)}):
            cause = "has another decimal mark than the rest" if is_number(cell) else "is not a number"
            raise bad(path, lines[cell], f"{cell[:40]!r} {cause}")
        marks = fitting
    if len(marks) > 1 and (doubtful := next((cell for cell, text in texts.items() if "," in text), None)):
        raise bad(
            path,
            lines[doubtful],
            f"the comma in {doubtful!r} could mark decimals or thousands; set decimal to , or .",
        )
    plain = str.maketrans({" ": "", "%": ""} | ({",": ""} if "." in marks else {".": "", ",": "."}))
    numbers = {
        cell: float(text.translate(plain)) / (100 if "%" in text else 1) for cell, text in texts.items()
    }
    return dict.fromkeys(lines, np.nan) | numbers
