"""From a file of any known format to its pairs."""

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mcm.formats import arrays, lists, mirex, sheets, tables, trec
from mcm.formats.files import lines_of, readable, text_of
from mcm.formats.pairs import Pairs

Format = Literal["pairs", "matrix", "npy", "mirex", "mirex_sparse", "run", "qrels", "playlists", "documents"]
BY_SUFFIX: dict[str, Format] = {".npy": "npy", ".run": "run", ".qrels": "qrels"}


@dataclass(frozen=True)
class Options:
    """What only some formats need to be told."""

    names: str | os.PathLike[str] | Iterable[str] | None = None
    columns: Sequence[str] | None = None
    sheet: str | None = None
    decimal: str | None = None


def format_of(path: Path) -> Format | None:
    """None for a table, whose layout its reader finds."""
    if path.is_dir():
        return "playlists" if lists.files_in(path, lists.PLAYLISTS) else "documents"
    sheets.refuse_others(path)
    if (suffix := readable(path).suffix.lower()) in lists.PLAYLISTS:
        return "playlists"
    if suffix in BY_SUFFIX or suffix in sheets.WORKBOOKS or suffix in (".csv", ".npz"):
        return BY_SUFFIX.get(suffix)
    text = text_of(path)
    if (found := mirex.FULL.search(text)) and text[: found.start()].count("\t") + text[: found.start()].count(
        "\n"
    ) > 1:
        return "mirex"
    head = [line for _, line in itertools.islice(lines_of(text[: 1 << 20]), 20)]
    tests = {"run": trec.is_run, "qrels": trec.is_qrels, "mirex_sparse": mirex.is_sparse}
    for format, fits in tests.items():
        if (count := sum(map(fits, head))) >= max(1, len(head) / 2) and (format != "qrels" or count > 3):
            return format  # type: ignore[return-value]
    return None


def names_for(path: Path, names: str | os.PathLike[str] | Iterable[str] | None) -> list[str] | None:
    """Those given, those in a file, or those beside a .npy file."""
    if names is None and path.suffix.lower() == ".npy" and arrays.names_beside(path).is_file():
        names = arrays.names_beside(path)
    if isinstance(names, str | os.PathLike):
        names = [line.strip() for _, line in lines_of(text_of(readable(names)))]
    return None if names is None else list(names)


def read(path: Path, format: Format | None, options: Options) -> Pairs:
    path, names = readable(path), names_for(path, options.names)
    match format:
        case "npy":
            return arrays.read(path, names)
        case "mirex":
            return mirex.read_full(path, text_of(path), options.decimal)
        case "mirex_sparse":
            return mirex.read_sparse(path, text_of(path))
        case "run":
            return trec.read_run(path, text_of(path), options.decimal)
        case "qrels":
            return trec.read_qrels(path, text_of(path), options.decimal)
    return tables.read(path, format, names, options.columns, options.sheet, options.decimal)
