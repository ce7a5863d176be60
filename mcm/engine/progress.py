"""Progress bars on stderr, for people at a terminal or in a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def bar(label: str, total: int, unit: str, shown: bool | None) -> Iterator[Callable[[int], object]]:
    """Yields the function that advances the bar. With `shown` None, it is shown if anyone is watching."""
    in_notebook = "ipykernel" in sys.modules
    if shown is None:
        shown = in_notebook or bool(sys.stderr and sys.stderr.isatty())
    if not (shown and total):
        yield lambda _: None
        return
    from tqdm import tqdm

    # Text rather than a widget, which a notebook shows only if an extension is installed.
    with tqdm(
        desc=label, total=total, unit=f" {unit}", unit_scale=total > 9999, leave=in_notebook
    ) as shown_bar:
        yield shown_bar.update
