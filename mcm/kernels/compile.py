"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Every fast-math licence but the one to assume that NaN and infinity never occur.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz", "afn"}


def kernel(function: F) -> F:
    try:
        return _compile(function, cache=True, nogil=True)
    except RuntimeError:  # numba can write neither beside the code nor in the user's cache folder
        return _compile(function, nogil=True)


def inlined(function: F) -> F:
    """A part of other kernels, whose lanes stay in registers."""
    return _compile(function, forceinline=True)


def _compile(function: F, **options: bool) -> F:
    compiled: F = numba.njit(fastmath=_FAST_MATH, error_model="numpy", **options)(function)
    return compiled
