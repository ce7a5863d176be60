"""What steps hand to each other, and how a value is stored: as MessagePack, never as a pickle."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from mcm.errors import Invalid

Array = NDArray[Any]
Audio = Annotated[Array, "audio"]  # mono float32 samples
Frames = Annotated[Array, "frames"]  # one row per frame, one column per feature
Vector = Annotated[Array, "array"]  # one row for the whole song
Stored = int | float | str | bytes

MAX_BYTES = 512 << 20  # both back ends refuse a gigabyte


@dataclass(frozen=True, eq=False)
class Gaussian:
    """One Gaussian with `mean` of shape (d,) and `covariance` of shape (d, d)."""

    mean: Array
    covariance: Array


@dataclass(frozen=True, eq=False)
class Gmm:
    """A mixture of m Gaussians: `weights` (m,), `means` (m, d), and `covariances` (m, d) or (m, d, d)."""

    weights: Array
    means: Array
    covariances: Array


@dataclass(frozen=True, eq=False)
class Hmm:
    """A hidden Markov model of s states, with `occupancies` (s,) and `transitions` (s, s).

    The rest is a mixture for each state: as in `Gmm`, with the state as a first axis.
    """

    occupancies: Array
    transitions: Array
    weights: Array
    means: Array
    covariances: Array


@dataclass(frozen=True, eq=False)
class Svm:
    """Support `vectors` (n, d) with their `weights` (n,), for the kernel exp(-gamma |x - y|²)."""

    weights: Array
    vectors: Array
    gamma: float


# MessagePack extension types. Stored data depends on these numbers.
_ARRAY = 1
MODELS: dict[int, type] = {2: Gaussian, 3: Gmm, 4: Hmm, 5: Svm}
_CODES = {model: code for code, model in MODELS.items()}


def to_stored(value: object) -> Stored:
    """A number or text as itself and anything else as a blob. Refuses what is not plain, finite data."""
    if value is None:
        raise Invalid("the value is None; the last step must return something")
    plain = _plain(value)
    if isinstance(plain, int | float) or (isinstance(plain, str) and "\0" not in plain):
        return int(plain) if isinstance(plain, bool) else plain
    return _encode(plain)


def to_blob(value: object) -> bytes:
    return _encode(_plain(value))


def _encode(plain: object) -> bytes:
    blob = msgspec.msgpack.encode(plain)
    if len(blob) > MAX_BYTES:
        raise Invalid(f"the value takes {len(blob) >> 20} MiB, over the limit of 512; end with a model")
    return blob


def from_stored(stored: Stored) -> Any:
    return from_blob(stored) if isinstance(stored, bytes) else stored


def from_blob(blob: bytes) -> Any:
    """The array, model or other value in a blob of a `val_<field>` view. Arrays are read-only."""
    try:
        return _DECODER.decode(blob)
    except (msgspec.DecodeError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise Invalid(f"this blob is not a value written by mcm ({error})") from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    match value:
        case float() | np.ndarray() if np.asarray(value).dtype.kind in "fc" and not np.isfinite(value).all():
            raise Invalid("the value holds NaN or infinity")
        case int() if not -(1 << 63) <= value < 1 << 63:
            raise Invalid("the value holds an integer of over 64 bits; return it as text")
        case str():
            return value.encode(errors="backslashreplace").decode()
        case None | bool() | bytes():
            return value
        case int() | float():  # a subclass loses its type
            return int(value) if isinstance(value, int) else float(value)
        case np.ndarray() if value.dtype.kind in "biufc":
            parts = [value.dtype.str, value.shape, value.tobytes()]
            return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode(parts))
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict() if all(isinstance(key, str | int) for key in value):
            return {_plain(key): _plain(item) for key, item in value.items()}
        case _ if type(value) in _CODES:
            parts_by_name = {name: _plain(np.asarray(part)) for name, part in vars(value).items()}
            return msgspec.msgpack.Ext(_CODES[type(value)], msgspec.msgpack.encode(parts_by_name))
    raise Invalid(
        f"a value of type {type(value).__name__} cannot be stored; "
        "return numbers, text, numeric arrays, or lists and dicts of those"
    )


def _extension(code: int, data: memoryview) -> object:
    parts = _DECODER.decode(data)
    if code != _ARRAY:
        return MODELS[code](**parts)
    dtype, shape, raw = parts
    return np.frombuffer(raw, dtype).reshape(shape)  # refuses object arrays


_DECODER = msgspec.msgpack.Decoder(ext_hook=_extension)
