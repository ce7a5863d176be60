"""Figures. They leave pyplot and its global state alone, and users' text is never read as TeX."""

import base64
import io
import os
from pathlib import Path
from typing import TYPE_CHECKING

from mcm.errors import Invalid
from mcm.formats.files import writable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Place = str | os.PathLike[str] | None  # where to save a figure, if anywhere

_FORMATS = (".png", ".svg", ".pdf")


def check_path(path: str | os.PathLike[str]) -> Path:
    """Refuse a place for a figure before the work that it will show."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise Invalid(f"a figure's file must end in {', '.join(_FORMATS)}; not {Path(path).name}")
    return writable(path)


def save(figure: "Figure", path: Place) -> "Figure":
    if path is not None:
        figure.savefig(check_path(path), dpi=150)
    return figure


def as_png(figure: "Figure", dpi: int = 100) -> bytes:
    figure.savefig(buffer := io.BytesIO(), format="png", dpi=dpi)
    return buffer.getvalue()


def as_data_url(figure: "Figure") -> str:
    """For a web page."""
    return f"data:image/png;base64,{base64.b64encode(as_png(figure, dpi=130)).decode()}"
