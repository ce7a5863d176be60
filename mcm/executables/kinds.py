"""What a step takes and gives, read from its annotations, so that a chain is checked before it runs."""

import typing
from pathlib import Path
from types import UnionType
from typing import Annotated, Any

import numpy as np

from mcm.audio.files import AudioFile
from mcm.audio.signal import Signal
from mcm.values import MODELS

Kinds = frozenset[str]  # empty when the annotation does not tell

AUDIO = "audio"
FILE = "file"
COLUMN = "column"  # of `songs`; the step's argument `column` says which
_MARKS = frozenset({AUDIO, COLUMN, "frames", "deltas", "array", "labels"})
_OF_TYPE: dict[object, set[str]] = {
    AudioFile: {FILE},
    Path: {FILE},
    Signal: {AUDIO},
    np.ndarray: {AUDIO, "frames", "array"},
    **{number: {"number"} for number in (int, float, bool)},
    str: {"text"},
    **{model: {model.__name__.lower()} for model in MODELS.values()},
}


def kinds_of(annotation: Any) -> Kinds:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return _MARKS.intersection(part for part in parts if isinstance(part, str)) or kinds_of(parts[0])
    if origin in (UnionType, typing.Union):
        each = [kinds_of(part) for part in parts]
        return frozenset().union(*each) if all(each) else frozenset()
    return frozenset(_OF_TYPE.get(origin or annotation, ()))


def fit(given: Kinds, taken: Kinds) -> bool:
    return not given or not taken or bool(given & taken)


def in_words(kinds: Kinds) -> str:
    if kinds >= _OF_TYPE[np.ndarray]:
        kinds -= {AUDIO, "frames"}
    if "frames" in kinds:
        kinds -= {"deltas"}
    return " or ".join(sorted(kinds)) or "anything"
