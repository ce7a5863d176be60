"""A matrix in a .npy file. Its names are beside it in a text file, one to a line."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from mcm.errors import counted, one_line
from mcm.formats.files import bad
from mcm.formats.numbers import finite
from mcm.formats.pairs import Pairs
from mcm.values import Array


def names_beside(path: Path) -> Path:
    return path.with_suffix(".names.txt")


def load(path: Path) -> Array:
    try:  # mapped, as a damaged header could ask for any amount of memory; nor can a map hold a pickle
        return np.lib.format.open_memmap(path, "r")
    except Exception as error:
        raise bad(path, None, f"it is not a .npy file of numbers ({one_line(error)})") from None


def read(path: Path, names: list[str] | None) -> Pairs:
    matrix = load(path)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise bad(
            path, None, f"it holds {matrix.dtype} of shape {matrix.shape}, and not a square matrix of numbers"
        )
    if names is None:
        raise bad(
            path,
            None,
            f"it does not say which song each row is; list them in {names_beside(path).name}, or give names",
        )
    if len(names) != len(matrix):
        raise bad(path, None, f"it has {counted(len(matrix), 'row')} for {counted(len(names), 'name')}")
    rows, columns = np.indices(matrix.shape, np.int32).reshape(2, -1)
    return Pairs(names, rows, columns, finite(np.array(matrix, float).ravel()), rows + 1)


def write(path: Path, count: int, rows: Iterable[Array]) -> None:
    with open(path, "wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f4", "fortran_order": False, "shape": (count, count)}
        )
        for row in rows:
            file.write(np.where(row < np.inf, row, np.nan).astype("<f4").tobytes())
