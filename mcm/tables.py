"""Tables as CSV, JSON, Markdown or LaTeX. In each, users' text stays text."""

import csv
import io
import json
import math
import re
from collections.abc import Sequence
from decimal import Decimal

from mcm.errors import Invalid, suggest
from mcm.formats.sheets import as_text

FORMATS = ("csv", "json", "markdown", "latex")

Rows = Sequence[Sequence[object]]

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "[": "{[}",
        "*": "{*}",
    }
    | {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)


def render(columns: Sequence[str], rows: Rows, format: str) -> str:
    match format:
        case "csv":
            csv.writer(text := io.StringIO()).writerows(map(_for_csv, row) for row in [columns, *rows])
            return text.getvalue()
        case "json":
            names = [
                name if name not in columns[:at] else f"{name}_{at + 1}" for at, name in enumerate(columns)
            ]
            objects = (
                json.dumps(dict(zip(names, map(_for_json, row), strict=True)), default=str) for row in rows
            )
            return "[" + ",\n ".join(objects) + "]\n"
        case "markdown":
            head, *body = (
                [_MARKDOWN.sub(r"\\\g<0>", shown(cell)) for cell in row] for row in [columns, *rows]
            )
            rule = ["---:" if to_right else "---" for to_right in numeric(columns, rows)]
            return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *body])
        case "latex":
            top, *lines = (
                " & ".join(shown(cell).translate(_LATEX) for cell in row) + r" \\" for row in [columns, *rows]
            )
            alignment = "".join("r" if to_right else "l" for to_right in numeric(columns, rows))
            return "\n".join(
                [
                    rf"\begin{{tabular}}{{{alignment}}}",
                    r"\hline",
                    top,
                    r"\hline",
                    *lines,
                    r"\hline",
                    "\\end{tabular}\n",
                ]
            )
    raise Invalid(f"there is no format {format!r}: {suggest(format, FORMATS)}")


def numeric(columns: Sequence[str], rows: Rows) -> list[bool]:
    return [any(type(row[at]) in (int, float, Decimal) for row in rows[:100]) for at in range(len(columns))]


def shown(value: object) -> str:
    """A cell for people to read."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if math.isnan(value):
            return ""
        case float() | Decimal():
            return f"{value:.4f}" if value == 0 or 1e-4 <= abs(float(value)) < 1e9 else f"{value:.4g}"
        case bytes():
            return f"<{len(value):,} bytes>"
        case dict() | list():
            return json.dumps(value, default=str)
    return harmless(str(value))


def harmless(text: str) -> str:
    """A tag must not be able to send commands to the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == int(value) else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value.hex() if isinstance(value, bytes) else value


def _for_csv(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value, default=str)
    return as_text(value) if isinstance(value, str) else _for_json(value)
