"""A vector of float32 lanes for kernels, which stays in the processor's registers.

numba vectorises plain loops, but keeps their running sums in memory. Lanes add, subtract, multiply and
divide with the usual operators. Nothing checks bounds: the last axis must hold WIDTH more numbers.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from mcm.kernels.compile import inlined, kernel
from mcm.values import Array

Lanes = Any  # exists only inside kernels
WIDTH = 16

_FLOATS, _INTEGERS = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
_FUSE = ["contract"]  # a * b + c becomes one instruction


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    indices = [
        context.cast(builder, index, kind, types.intp)
        for index, kind in zip(cgutils.unpack_tuple(builder, arguments[1]), signature.args[1], strict=True)
    ]
    first = cgutils.get_item_pointer(context, builder, signature.args[0], array, indices)
    return builder.bitcast(first, _FLOATS.as_pointer())


def _holds_lanes(array: Any, index: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C" and array.ndim == len(index))


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_LANES(array, index), emit) if _holds_lanes(array, index) else None


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, index, _LANES), emit) if _holds_lanes(array, index) else None


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_FLOATS(ir.Undefined), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _INTEGERS(0))

    return _LANES(types.float32), emit


def _lanewise(instruction: Callable[..., Any]) -> Any:
    """An operation on two vectors, from the function that emits its instructions."""

    def typer(_: Any, a: Any, b: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda context, builder, signature, both: instruction(builder, *both)

    return intrinsic(typer)


def _define(name: str, instruction: str) -> None:
    apply = _lanewise(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE))
    for function in (getattr(operator, name), getattr(operator, f"i{name}")):
        overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(_name, _instruction)

larger = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@_lanewise
def _times_power_of_two(builder: Any, a: Any, whole: Any) -> Any:
    exponent = builder.shl(builder.fptosi(whole, _INTEGERS), _INTEGERS(23))
    return builder.bitcast(builder.add(builder.bitcast(a, _INTEGERS), exponent), _FLOATS)


@intrinsic
def _rounded(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        rint = cgutils.get_or_insert_function(builder.module, kind, f"llvm.rint.v{WIDTH}f32")
        return builder.call(rint, arguments)

    return _LANES(_LANES), emit


@intrinsic
def _exponent(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        biased = builder.lshr(builder.bitcast(arguments[0], _INTEGERS), _INTEGERS(23))
        return builder.sitofp(builder.sub(biased, _INTEGERS(127)), _FLOATS)

    return _LANES(_LANES), emit


def _fitted(function: Callable[[Array], Array], degree: int, low: float, high: float) -> tuple[float, ...]:
    """A polynomial's coefficients, the highest first."""
    series = np.polynomial.Chebyshev.interpolate(function, degree, [low, high])
    return tuple(series.convert(kind=np.polynomial.Polynomial).coef[::-1].tolist())


_EXP2 = _fitted(np.exp2, 4, -0.5, 0.5)
_LOG2 = _fitted(lambda x: np.log2(1 + x), 6, 0, 1)


@inlined
def _polynomial(coefficients: tuple[float, ...], x: Lanes) -> Lanes:
    total = spread(coefficients[0])
    for coefficient in coefficients[1:]:
        total = total * x + spread(coefficient)
    return total


@inlined
def exp2(x: Lanes) -> Lanes:
    """2**x for x <= 0, within 4e-6 of itself. Never under 2**-60, where products would slow down."""
    x = larger(x, spread(-60))
    whole = _rounded(x)
    return _times_power_of_two(_polynomial(_EXP2, x - whole), whole)


@inlined
def log2(x: Lanes) -> Lanes:
    """For positive x, within 4e-6."""
    whole = _exponent(x)
    return whole + _polynomial(_LOG2, _times_power_of_two(x, spread(0) - whole) - spread(1))


@kernel
def scratch(rows: int) -> Array:
    """Room for some vectors, each on a cache line of its own."""
    room = np.empty((rows + 1) * WIDTH, np.float32)
    skip = (WIDTH - np.int64(room.ctypes.data) // 4 % WIDTH) % WIDTH
    return room[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


def to_lanes(rows: Array, width: int = WIDTH) -> Array:
    """Rows of shape (n, m) as float32 groups of shape (m, width). The last is filled up with repeats."""
    padded = np.concatenate([rows, rows[-1:].repeat(-len(rows) % width, axis=0)], dtype=np.float32)
    return np.ascontiguousarray(padded.reshape(-1, width, rows.shape[1]).transpose(0, 2, 1))
