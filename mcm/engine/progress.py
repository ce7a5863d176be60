"""Progress: bars on stderr for people at a terminal or in a notebook, or calls for a program."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Whether to show bars, or a function that gets a stage's label, what is done, the total and their unit.
Progress = bool | Callable[[str, int, int, str], object] | None


@contextmanager
def bar(label: str, total: int, unit: str, shown: Progress) -> Iterator[Callable[[int], object]]:
    """Yields the function that advances the bar. With `shown` None, it is shown if anyone is watching."""
    in_notebook = "ipykernel" in sys.modules
    if shown is None:
        shown = in_notebook or bool(sys.stderr and sys.stderr.isatty())
    if not (shown and total):
        yield lambda _: None
        return
    if callable(report := shown):
        done = 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            report(label, done, total, unit)

        advance(0)
        yield advance
        return
    from tqdm import tqdm

    # Text rather than a widget, which a notebook shows only if an extension is installed.
    with tqdm(
        desc=label, total=total, unit=f" {unit}", unit_scale=total > 9999, leave=in_notebook
    ) as shown_bar:
        yield shown_bar.update
