"""The version of a user's function: its code, with the helpers and constants that it uses from its module."""

import copyreg
import dis
import functools
import hashlib
import inspect
import io
import logging
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from mcm.executables import source
from mcm.hashing import DIGITS

# Attributes of a class that say where it was written, or that Python keeps for itself.
_BOOKKEEPING = {
    *("__dict__", "__doc__", "__module__", "__weakref__", "__firstlineno__", "__static_attributes__"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "__slotnames__", "_abc_impl"),
    *("__dataclass_fields__", "__dataclass_params__"),
}


def version_of(function: Callable[..., Any], declared: object) -> str:
    """Helpers and constants count as they are now, because that is how a worker would receive them."""
    return _Hasher(inspect.unwrap(function).__module__).digest([function, declared]).hex()[:DIGITS]


class _Hasher:
    def __init__(self, module: str) -> None:
        self._module = module
        # Objects being walked, and their depth: values may refer to themselves.
        self._open: dict[int, int] = {}
        self._done: dict[int, tuple[object, bytes]] = {}

    def digest(self, value: Any) -> bytes:
        if value is None or type(value) in (bool, int, float, complex, str):
            return hashlib.sha256(ascii(value).encode()).digest()
        if type(value) in (bytes, bytearray):
            return hashlib.sha256(value).digest()
        if id(value) in self._open:
            return self.digest(f"cycle {len(self._open) - self._open[id(value)]}")
        if id(value) not in self._done:
            self._open[id(value)] = len(self._open)
            parts = [self.digest(part) for part in self._parts(value)]
            del self._open[id(value)]
            parts = sorted(parts) if isinstance(value, set | frozenset) else parts
            self._done[id(value)] = value, hashlib.sha256(b"".join(parts)).digest()
        return self._done[id(value)][1]

    def _parts(self, value: Any) -> Iterable[object]:
        kind = type(value).__qualname__
        own = getattr(value, "__module__", None) == self._module
        match value:
            case list() | tuple() | set() | frozenset() | KeysView() | ValuesView() | ItemsView():
                return [type(value), *value]
            case dict() | MappingProxyType():
                return [type(value), getattr(value, "default_factory", None), *value.items()]
            case np.ndarray() if not value.dtype.hasobject:
                return [value.dtype.str, value.shape, value.tobytes()]
            case ModuleType():
                return ["own module" if value.__name__ == self._module else value.__name__]
            case FunctionType() if value.__globals__.get("__name__") == self._module:
                return _function_parts(value)
            case FunctionType() if own or "<locals>" in value.__qualname__:  # a library's wrapper around ours
                return [value.__code__.co_qualname, _cells(value)]
            case FunctionType():
                return [value.__module__, value.__qualname__]
            case type() if own:
                members = {name: member for name, member in vars(value).items() if name not in _BOOKKEEPING}
                return [value.__qualname__, value.__bases__, sorted(members.items())]
            case type():
                return [value.__module__, value.__qualname__]
            case property():
                return [value.fget, value.fset]
            case functools.cached_property():
                return [value.func]
            case io.IOBase() | logging.Logger():
                return [kind]
            case _ if callable(value) and "__wrapped__" in dir(value):  # functools.cache, numba.njit
                return [kind, value.__wrapped__]
        try:  # any other object is what it would be rebuilt from
            reducer = copyreg.dispatch_table.get(type(value))
            recipe = reducer(value) if reducer else value.__reduce_ex__(4)
        except Exception:  # nor could it be sent to a worker
            return [kind]
        if isinstance(recipe, str):
            return [recipe]
        return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]


def _function_parts(function: FunctionType) -> list[object]:
    names = {
        instruction.argval
        for code in source.nested(function.__code__)
        for instruction in dis.get_instructions(code)
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    }
    used = {name: function.__globals__[name] for name in sorted(names) if name in function.__globals__}
    used.pop("__name__", None)
    defaults = [function.__defaults__, function.__kwdefaults__]
    return [source.text_of(function.__code__), used, defaults, _cells(function), vars(function)]


def _cells(function: FunctionType) -> list[object]:
    filled = []
    for cell in function.__closure__ or ():
        try:
            filled.append(cell.cell_contents)
        except ValueError:  # not assigned yet
            filled.append(None)
    return filled
