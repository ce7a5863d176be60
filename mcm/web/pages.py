"""Templates. Whatever they are given is escaped."""

import dataclasses
import math
import re
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from mcm import query, tables
from mcm.database import Status
from mcm.errors import counted
from mcm.listening import SCALE

_BY = " \N{MULTIPLICATION SIGN} "


def url(path: str, /, **parameters: object) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "", [], ())}
    return quote(path, errors="replace") + f"?{urlencode(given, doseq=True, errors='replace')}" * bool(given)


def public(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """A page that tells nothing about the database, unless it is given that."""
    text = _TEMPLATES.get_template(template).render(context)
    return HTMLResponse(text.encode(errors="backslashreplace"), status)


def _message(text: object) -> Markup:
    """One of the library's messages as a sentence, with its commands set as code."""
    parts = re.split(r"`([^`]+)`", f"{text}".rstrip(".") + "." * (not f"{text}".endswith("?")))
    return Markup().join(
        Markup("<code>%s</code>") % each if at % 2 else escape(each) for at, each in enumerate(parts)
    )


def _mended_by(text: object) -> str | None:
    """The row that a message says to compute."""
    return found[1] if (found := re.search(r"run `mcm compute (\w+)`", f"{text}")) else None


def _why(status: Status) -> str:
    """Without the count of failures, which pages show by themselves."""
    return "; ".join(part for part in status.detail.split("; ") if "`mcm failures`" not in part)


def _clock(seconds: float | None) -> str:
    if not isinstance(seconds, int | float) or not math.isfinite(seconds):
        return ""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def _score(value: float | None, digits: int = 3) -> str:
    return "" if value is None or math.isnan(value) else f"{value:.{digits}f}"


def _cell(value: object) -> str:
    """Of any size."""
    if not isinstance(value, float):
        return tables.shown(value)
    return f"{value:,.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.4g}"


def _value(value: Any) -> str:
    """A Field's value: itself if it is short, and otherwise its shape."""
    if dataclasses.is_dataclass(value):
        shape = max((getattr(each, "shape", ()) for each in vars(value).values()), key=len)
        return f"{type(value).__name__}, {_BY.join(map(str, shape))}"
    if hasattr(value, "shape"):
        few = value.ndim == 1 and value.size <= 4
        return ", ".join(map(_cell, value.tolist())) if few else f"{_BY.join(map(str, value.shape))} numbers"
    return text if len(text := _cell(value)) <= 300 else f"{text[:300]}…"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mcm.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"url": url, "scale": SCALE, "exactly": query.from_values}
_TEMPLATES.filters |= {
    "message": _message,
    "mended_by": _mended_by,
    "why": _why,
    "clock": _clock,
    "score": _score,
    "value": _value,
    "counted": counted,
    "grouped": "{:,}".format,
}
