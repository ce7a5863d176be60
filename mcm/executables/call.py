"""An executable with its arguments, in a form that another process can run."""

import functools
import inspect
import io
import marshal
import pickle
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

import msgspec
import numpy as np

from mcm.errors import Invalid, one_line
from mcm.executables.invocation import Invocation
from mcm.executables.kinds import AUDIO, Kinds, fit
from mcm.executables.registry import Executable
from mcm.executables.signatures import DEFAULT_RATE, RATE_NAMES
from mcm.values import Stored


@dataclass(frozen=True)
class Call:
    """Pickles travel only from the coordinator to its workers. None is ever stored."""

    name: str
    pickled: bytes
    arguments: dict[str, Any]
    seed: int | None
    sample_rate: int
    has_rate: bool  # whether it asks for that rate
    takes: Kinds
    streams: bool
    trusted: bool  # never changes its input
    fit: Stored | None = None  # what a distance learnt from the collection

    @classmethod
    def of(cls, executable: Executable, arguments: dict[str, Any]) -> "Call":
        rates = [arguments[name] for name in RATE_NAMES if name in arguments]
        rate = rates[0] if rates else executable.sample_rate or DEFAULT_RATE
        seed = arguments["seed"] if executable.seeded else None
        if executable.seeded and "seed" not in inspect.signature(executable.function).parameters:
            arguments = {name: value for name, value in arguments.items() if name != "seed"}
        if executable.command_name and (command := executable.command):
            invocation = Invocation(command, arguments, command.files())
            arguments = {name: value for name, value in arguments.items() if name not in command.parameters}
            arguments[executable.command_name] = invocation
        pickled = pickle.dumps(executable.function) if executable.built_in else _by_value(executable)
        has_rate = bool(rates or executable.sample_rate)
        traits = executable.takes, executable.streams, executable.built_in
        return cls(executable.name, pickled, arguments, seed, rate, has_rate, *traits)

    @property
    def is_external(self) -> bool:
        return any(isinstance(value, Invocation) for value in self.arguments.values())

    def arguments_within(self, seconds: float) -> dict[str, Any]:
        """An external program keeps its own time, so that a time-out can show what it last said."""
        return {
            name: replace(value, seconds=seconds) if isinstance(value, Invocation) else value
            for name, value in self.arguments.items()
        }

    def takes_as_audio(self, value: object) -> bool:
        """Whether an earlier step's value is audio to this one, and so must come at its rate."""
        could_be = isinstance(value, np.ndarray) and value.ndim == 1 and fit(frozenset({AUDIO}), self.takes)
        return self.takes == {AUDIO} or (self.has_rate and could_be)

    @property
    def function(self) -> Callable[..., Any]:
        return _unpickle(self.pickled)

    def rng(self, token: int) -> np.random.Generator:
        """Random numbers that depend on nothing but the song's input, the seed and the executable."""
        return np.random.default_rng([token, self.seed or 0, zlib.crc32(self.name.encode())])


@functools.lru_cache(maxsize=256)
def _unpickle(pickled: bytes) -> Callable[..., Any]:
    """Once per process, so that what a function loads into its globals stays loaded."""
    function: Callable[..., Any] = pickle.loads(pickled)
    return function


def _by_value(executable: Executable) -> bytes:
    """The function as it is in memory. A worker that imported its file might find other code there."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, functools._lru_cache_wrapper) and value.__module__ == module_name:
                return _cached, (value.__wrapped__, value.cache_parameters())
            if isinstance(value, CodeType):  # with its file's name, for errors and debuggers
                return marshal.loads, (marshal.dumps(value),)
            if isinstance(value, msgspec.Meta):  # cannot be pickled, and only annotates
                return tuple, ()
            return super().reducer_override(value)

    module_name = executable.function.__module__
    if module_name in sys.modules:
        cloudpickle.register_pickle_by_value(sys.modules[module_name])
    try:
        Pickler(buffer := io.BytesIO()).dump(executable.function)
    except Exception as error:
        raise Invalid(
            f"{executable.name} uses an object that cannot be sent to a worker ({one_line(error)}); "
            "make it inside the function, or in a helper under @functools.cache"
        ) from error
    finally:
        if module_name in sys.modules:
            cloudpickle.unregister_pickle_by_value(sys.modules[module_name])
    return buffer.getvalue()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
