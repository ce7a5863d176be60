"""What a function's parameters and annotations declare."""

import contextlib
import inspect
import sys
import typing
from collections.abc import Callable
from typing import Annotated, Any

from mcm.errors import Invalid
from mcm.executables.arguments import REQUIRED, Parameter, Range, to_parameter
from mcm.executables.invocation import Invocation

DEFAULT_RATE = 22_050
RATE_NAMES = ("sample_rate", "sr")  # a step with such a parameter gets its audio at that rate
SampleRate = Annotated[int, Range(1000, 192_000)]
_SEED = Parameter("seed", Annotated[int, Range(0)], 0)

Declared = list[tuple[inspect.Parameter, Any]]


def arguments_of(
    owner: str, declared: Declared, seeded: bool, sample_rate: int | None
) -> dict[str, Parameter]:
    found = {"seed": _SEED} if seeded else {}
    for parameter, annotation in declared:
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if seeded and parameter.name == "rng":
            continue
        if parameter.name in RATE_NAMES:
            default = sample_rate or (
                DEFAULT_RATE if parameter.default in (REQUIRED, None) else parameter.default
            )
            found[parameter.name] = Parameter(parameter.name, SampleRate, int(default))
        elif annotation is Invocation:
            found[parameter.name] = Parameter(parameter.name, str)
        elif argument := to_parameter(parameter, annotation):
            found[parameter.name] = argument
        elif parameter.default is REQUIRED:
            raise Invalid(
                f"the parameter {parameter.name!r} of {owner} needs a default, or a type that JSON can hold"
            )
    return found


def parameters_of(function: Callable[..., Any]) -> Declared:
    declared = inspect.signature(function).parameters.values()
    return [(parameter, resolve(parameter.annotation, function)) for parameter in declared]


def resolve(annotation: Any, function: Callable[..., Any]) -> Any:
    """An annotation written as text, or REQUIRED if it names something imported only for type checkers."""
    if not isinstance(annotation, str):
        return annotation

    def holder() -> None: ...

    holder.__annotations__ = {"value": annotation}
    names = getattr(inspect.unwrap(function), "__globals__", None) or vars(sys.modules[function.__module__])
    with contextlib.suppress(NameError, AttributeError, SyntaxError, TypeError):
        return typing.get_type_hints(holder, names, include_extras=True)["value"]
    return REQUIRED
