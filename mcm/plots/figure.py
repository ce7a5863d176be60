"""What every plot starts from."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mcm.plots import as_png

BLUE, ORANGE, GREY = "#1f6fb2", "#d95f02", "#8a8f98"


class Picture(Figure):
    def _repr_png_(self) -> bytes:  # a notebook shows a plain Figure only once pyplot is in use
        return as_png(self)


def blank(width: float = 7, height: float = 4.2) -> tuple[Figure, Axes]:
    figure = Picture((width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return figure, axes


def label(value: object, most: int = 60) -> str:
    text = "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    return (text if len(text) <= most else f"{text[: most - 1]}…").replace("$", r"\$")
