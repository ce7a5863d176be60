"""The executables that this process knows. A row can name these, and can never load another."""

import inspect
import re
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Annotated, Any, Literal, TypeVar, overload

from mcm.audio.signal import Signal
from mcm.errors import Invalid, NotFound, suggest
from mcm.executables import plugins, source
from mcm.executables.arguments import Parameter, Range
from mcm.executables.command import AUDIO, Command
from mcm.executables.invocation import Invocation
from mcm.executables.kinds import FILE, Kinds, kinds_of
from mcm.executables.signatures import SampleRate, arguments_of, parameters_of, resolve
from mcm.executables.version import version_of

F = TypeVar("F", bound=Callable[..., Any])
Role = Literal["step", "distance", "operation"]

_ROW = (
    "name",
    "executable",
    "distance",
    "arguments",
    "keep",
    "within",
    "shortlist",
    "unset",
)  # set beside a Field's arguments
_WITH_ARTICLE = {"step": "a step", "distance": "a distance", "operation": "an operation"}
_BUILT_IN = ("mcm.extractors", "mcm.distances", "mcm.operations")


@dataclass(frozen=True, eq=False)
class Executable:
    """A step of a chain, a distance, or an operation on Similarities."""

    name: str
    role: Role
    function: Callable[..., Any]
    parameters: dict[str, Parameter]
    takes: Kinds
    gives: Kinds
    declared_version: str | int | None
    seeded: bool  # takes random generators, which are made from the song and the argument `seed`
    streams: bool  # takes a Signal in place of an array
    command_name: str | None  # the argument that holds the command, if it runs an external program
    sample_rate: int | None = None
    max_workers: int | None = None
    check: Callable[..., object] | None = None
    symmetric: bool = False
    command: Command | None = None

    @property
    def built_in(self) -> bool:
        return f"{self.function.__module__}.".startswith(tuple(f"{package}." for package in _BUILT_IN))

    @property
    def is_fitted(self) -> bool:
        """A distance that learns from the collection before it compares."""
        return self.role == "distance" and hasattr(self.function, "fit")

    @property
    def stored_up_to(self) -> int | None:
        """For a cheap built-in distance: the songs beyond which it is worked out when it is read."""
        return getattr(self.function, "stored_up_to", None) if self.built_in else None

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def version(self) -> str:
        """Changes whenever the results may. A built-in says so itself, and tests hold it to that."""
        if not self.built_in:
            return version_of(self.function, self.declared_version)
        return f"{self.declared_version}" + (f" {self.command.version()}" if self.command else "")

    def given(self, arguments: Mapping[str, Any]) -> "Executable":
        """As it is in a row with these arguments. What a program takes depends on its command."""
        name = self.command_name
        if name is None or (text := arguments.get(f"{self.name}.{name}", arguments.get(name))) is None:
            return self
        command = Command.parse(self.parameters[name].check(text), self.role)
        if taken := command.parameters.keys() & {*self.parameters, *_ROW}:
            raise Invalid(f"a placeholder cannot be called {min(taken)!r}; choose another name")
        takes = frozenset({FILE} if AUDIO in command.paths else ())
        parameters = self.parameters | command.parameters
        return replace(self, command=command, parameters=parameters, takes=takes, streams=True)


_REGISTRY: dict[str, Executable] = {}


@overload
def extractor(function: F, /) -> F: ...
@overload
def extractor(
    *,
    name: str | None = None,
    version: str | int | None = None,
    sample_rate: int | None = None,
    max_workers: int | None = None,
    check: Callable[..., object] | None = None,
) -> Callable[[F], F]: ...
def extractor(
    function: F | None = None,
    /,
    *,
    name: str | None = None,
    version: str | int | None = None,
    sample_rate: int | None = None,
    max_workers: int | None = None,
    check: Callable[..., object] | None = None,
) -> F | Callable[[F], F]:
    """Make a function a step that chains can name.

    Its first parameter gets the previous step's value, or mono float32 audio at `sample_rate` if it
    comes first. The other parameters are its arguments. Change `version` when something outside the
    function's module changes its results. `max_workers` caps the processes that run it. `check` gets
    the arguments by keyword when a Field is defined, and raises ValueError if they do not go together.
    """
    if sample_rate is not None:
        sample_rate = Parameter("sample_rate", SampleRate).check(sample_rate)
    if max_workers is not None:
        max_workers = Parameter("max_workers", Annotated[int, Range(1)]).check(max_workers)

    def register(function: F) -> F:
        _register(
            function, "step", name, version, sample_rate=sample_rate, max_workers=max_workers, check=check
        )
        return function

    return register if function is None else register(function)


@overload
def distance(function: F, /) -> F: ...
@overload
def distance(
    *, name: str | None = None, version: str | int | None = None, symmetric: bool = False
) -> Callable[[F], F]: ...
def distance(
    function: F | None = None,
    /,
    *,
    name: str | None = None,
    version: str | int | None = None,
    symmetric: bool = False,
) -> F | Callable[[F], F]:
    """Make a function of two values a distance that Fields can name. Smaller is closer.

    The other parameters are its arguments. With `symmetric`, only one direction of each pair is computed.
    For speed, decorate a class whose `prepare(values)` makes a block and whose `compare(a, b)` turns
    two blocks into a matrix; its constructor takes the arguments. If it has `fit(values)`, that learns
    from the collection, and `prepare(values, fit)` gets what it returned.
    """

    def register(function: F) -> F:
        _register(function, "distance", name, version, symmetric=symmetric)
        return function

    return register if function is None else register(function)


def operation(*, name: str, version: int) -> Callable[[F], F]:
    """Make a built-in class an operation that rows of `similarities` can name."""

    def register(function: F) -> F:
        _register(function, "operation", name, version)
        return function

    return register


def find(name: str, role: Role) -> Executable:
    executable = loaded(name)
    if executable is None:
        hint = suggest(name, (known.name for known in _REGISTRY.values() if known.role == role))
        own = " (load your own with --plugin, or import it)" * (role != "operation")
        raise NotFound(f"unknown {role} {name[:80]!r}: {hint}{own}")
    if executable.role != role:
        raise Invalid(
            f"{name!r} is {_WITH_ARTICLE[executable.role]}, not {_WITH_ARTICLE[role]}; see `mcm executables`"
        )
    return executable


def find_any(name: str) -> Executable:
    if executable := loaded(name):
        return executable
    raise NotFound(f"unknown executable {name!r}: {suggest(name, _REGISTRY)}")


def loaded(name: str) -> Executable | None:
    _load_built_ins()
    if name not in _REGISTRY:
        plugins.load_entry_points()
    return _REGISTRY.get(name)


def list_executables() -> list[Executable]:
    """Every step, distance and operation, with those of $MCM_PLUGINS and of entry points."""
    _load_built_ins()
    plugins.load_from_environment()
    plugins.load_entry_points()
    return sorted(_REGISTRY.values(), key=lambda known: (typing.get_args(Role).index(known.role), known.name))


def _load_built_ins() -> None:
    for package in _BUILT_IN:
        import_module(package)


def _register(
    function: Callable[..., Any], role: Role, name: str | None, version: str | int | None, **options: Any
) -> None:
    if not callable(function):
        raise Invalid(f"only a function can be a {role}; to name it, write name={function!r}")
    name = name or getattr(function, "__name__", "")
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise Invalid(f"{name!r} cannot name a {role}; pass name= with letters, digits and underscores")
    declared = parameters_of(function)
    if role == "operation":
        takes, declared, seeded = None, declared[1:], False
    elif isinstance(function, type):
        if role == "step" or not (hasattr(function, "prepare") and hasattr(function, "compare")):
            raise Invalid(f"{name} must be a function, or for a distance a class with prepare and compare")
        _, (_, values), *others = parameters_of(function.prepare)
        takes = next(iter(typing.get_args(values)), None)
        seeded = any(parameter.name == "rngs" for parameter, _ in others)
    else:
        inputs = 1 if role == "step" else 2
        if sum(parameter.kind <= parameter.POSITIONAL_OR_KEYWORD for parameter, _ in declared) < inputs:
            raise Invalid(f"{name} must first take {'its input' if role == 'step' else 'two values'}")
        takes, declared = declared[0][1], declared[inputs:]
        seeded = role == "step" and any(parameter.name == "rng" for parameter, _ in declared)
    gives = resolve(inspect.signature(function).return_annotation, function)
    executable = Executable(
        name,
        role,
        function,
        arguments_of(name, declared, seeded, options.get("sample_rate")),
        kinds_of(takes),
        kinds_of(gives if role == "step" else None),
        version,
        seeded,
        takes is Signal,
        next((parameter.name for parameter, annotation in declared if annotation is Invocation), None),
        **options,
    )
    if not executable.built_in:
        _load_built_ins()
        if name in _REGISTRY and _REGISTRY[name].built_in:
            raise Invalid(f"{name!r} is built in; rename your function, or pass name= to the decorator")
        source.remember(function)
    _REGISTRY[name] = executable
