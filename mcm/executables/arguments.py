"""An executable's typed keyword parameters, and the checking of values against them."""

import contextlib
import inspect
import json
import typing
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal

import msgspec

from mcm.errors import Invalid

REQUIRED = inspect.Parameter.empty


def Range(low: float | None = None, high: float | None = None) -> msgspec.Meta:
    """Inclusive bounds for a number, as in `window: Annotated[int, mcm.Range(1, 50)] = 2`."""
    return msgspec.Meta(ge=low, le=high)


class Typed(str):
    """A value typed on a command line: JSON where that fits the parameter, and otherwise text."""


@dataclass(frozen=True)
class Parameter:
    """A named argument. `default` is REQUIRED if there is none."""

    name: str
    type: Any
    default: Any = REQUIRED

    @property
    def choices(self) -> list[object]:
        """Its values, if it takes only a few, and otherwise none."""
        kinds, info = msgspec.inspect, msgspec.inspect.type_info(self.type)
        few: dict[type, Any] = {kinds.BoolType: (True, False), kinds.NoneType: (None,)}
        parts = [getattr(each, "values", few.get(type(each))) for each in getattr(info, "types", [info])]
        return [] if None in parts else [value for part in parts for value in part or ()]

    def check(self, value: object) -> Any:
        """The value as this parameter's type."""
        readings = [value.tolist() if hasattr(value, "tolist") else value]
        if isinstance(value, Typed):
            readings = [str(value)]
            with contextlib.suppress(ValueError, RecursionError):
                readings.insert(0, json.loads(value))
        for reading in readings:
            with contextlib.suppress(ValueError, TypeError, msgspec.ValidationError, RecursionError):
                checked = msgspec.convert(reading, self.type, strict=False)
                json.dumps(as_json(checked), allow_nan=False)
                return checked
        raise Invalid(f"{self.name} must be {describe(self.type)}, not {repr(readings[0])[:80]}")


def as_json(value: object) -> Any:
    return msgspec.to_builtins(value, order="deterministic")


def to_parameter(declared: inspect.Parameter, annotation: Any) -> Parameter | None:
    """The argument that a function's parameter declares, or None if JSON cannot express its type."""
    default = declared.default
    if annotation is REQUIRED:
        annotation = type(default)
        if default is None or default is REQUIRED:
            annotation = Any
        elif annotation in (int, float):
            annotation = int | float
    elif default is None:
        annotation = annotation | None
    try:
        if _is_custom(msgspec.inspect.type_info(annotation)):
            return None
        as_json(None if default is REQUIRED else default)
    except TypeError:
        return None
    parameter = Parameter(declared.name, annotation)
    # Checked like any value, so that leaving a default out and writing it out are the same variant.
    return (
        parameter if default is REQUIRED else Parameter(declared.name, annotation, parameter.check(default))
    )


def _is_custom(info: msgspec.inspect.Type) -> bool:
    return isinstance(info, msgspec.inspect.CustomType) or any(map(_is_custom, getattr(info, "types", ())))


_WORDS = {int: "an integer", float: "a number", str: "text", bool: "true or false", NoneType: "null"}


def describe(annotation: Any) -> str:
    """A type in words."""
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        bounds = {"from": "ge", "above": "gt", "to": "le", "below": "lt"}
        limits = [(word, getattr(note, name, None)) for note in parts[1:] for word, name in bounds.items()]
        return " ".join([describe(parts[0]), *(f"{word} {at}" for word, at in limits if at is not None)])
    if origin is Literal:
        return " or ".join(json.dumps(choice) for choice in parts)
    if origin in (UnionType, typing.Union):
        return " or ".join(map(describe, parts))
    if annotation is Any:
        return "any JSON value"
    return _WORDS.get(annotation) or inspect.formatannotation(annotation)
