"""Run several chains on one song: it is decoded once, and each distinct step runs once."""

import copy
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mcm.audio.files import AudioFile, signature
from mcm.audio.signal import Signal
from mcm.engine.work.faults import CAUGHT, failure
from mcm.errors import Invalid
from mcm.executables.call import Call
from mcm.hashing import token
from mcm.outcomes import Failure
from mcm.values import Stored, to_stored


class Node(NamedTuple):
    """Without a call it puts its inputs side by side. Without inputs it reads the song's file."""

    call: Call | None
    inputs: tuple[str, ...]


class Recording(NamedTuple):
    """A file that had this `signature` when its `content` was hashed. A program gets `seconds` for it."""

    file: AudioFile
    signature: str | None
    content: str
    seconds: float


class _Value(NamedTuple):
    value: Any
    rate: int = 0  # if it is audio


Graph = dict[str, Node]  # by the fingerprint of the value, each after its inputs
Outcomes = dict[str, Stored | Failure]


def run_chains(graph: Graph, recipes: list[str], song: Recording) -> Outcomes:
    """The outcome of each of the recipes."""
    order = _depth_first(graph, recipes)
    readers = Counter(input for key in order for input in graph[key].inputs)
    held: dict[str, _Value | Failure] = {}
    outcomes = {}
    for key in order:
        call, inputs = graph[key]
        held[key] = _step(call, [held[input] for input in inputs], song)
        if key in recipes:
            outcomes[key] = _stored(held[key], call)
        readers.subtract(inputs)
        for done in {key, *inputs}:
            if not readers[done]:
                del held[done]
    return outcomes


def _depth_first(graph: Graph, recipes: list[str]) -> list[str]:
    """The steps that the recipes need, in an order that keeps few values in memory."""
    needed = set(recipes)
    for key in reversed(graph):
        needed.update(graph[key].inputs if key in needed else ())
    paths: dict[str, tuple[str, ...]] = {}
    for key in filter(needed.__contains__, graph):
        paths[key] = (*max((paths[input] for input in graph[key].inputs), default=()), key)
    return sorted(paths, key=paths.__getitem__)


def _step(call: Call | None, inputs: list[_Value | Failure], song: Recording) -> _Value | Failure:
    values = []
    for each in inputs:
        if isinstance(each, Failure):
            return each
        values.append(each)
    try:
        if call is None:
            return _Value(_side_by_side([each.value for each in values]))
        if values:
            return _apply(call, *values[0], song)
        _confirm(song)
        try:
            return _apply(call, song.file if call.trusted else Path(song.file.path).absolute(), 0, song)
        finally:  # whatever came of other audio must not be stored under this content
            _confirm(song)
    except CAUGHT as error:
        return failure(error, call.name if call else None)


def _confirm(song: Recording) -> None:
    if (now := signature(song.file.path)) is None:
        raise OSError("the file is gone, or this worker cannot reach its path")
    if now != song.signature:
        raise OSError("the file changed while it was being read")


def _stored(outcome: _Value | Failure, call: Call | None) -> Stored | Failure:
    if isinstance(outcome, Failure):
        return outcome
    try:
        return to_stored(outcome.value.read() if isinstance(outcome.value, Signal) else outcome.value)
    except CAUGHT as error:
        return failure(error, call.name if call else None)


def _apply(call: Call, value: Any, rate: int, song: Recording) -> _Value:
    if isinstance(value, Signal) or call.takes_as_audio(value):
        rate, signal = call.sample_rate, _as_signal(value, rate or call.sample_rate)
        value = signal.at(rate) if call.streams else signal.at(rate).read()
    elif not call.trusted:
        value = copy.deepcopy(value)  # other chains get it too
    randomness = {} if call.seed is None else {"rng": call.rng(token(song.content))}
    with np.errstate(all="ignore"):  # what is not finite is refused when it is stored
        result = call.function(value, **call.arguments_within(song.seconds), **randomness)
    return _Value(result, rate or call.sample_rate)


def _side_by_side(values: list[Any]) -> Any:
    """Frames of equal length as wider frames, or numbers and vectors as one vector."""
    parts = list(map(np.asarray, values))
    if all(part.dtype.kind in "biuf" and part.ndim <= 2 for part in parts):
        if all(part.ndim < 2 for part in parts):
            return np.hstack(parts)
        if len({part.shape[:1] for part in parts}) == 1:
            return np.column_stack(parts)
    shapes = " and ".join(str(part.shape) if part.dtype.kind in "biuf" else "no numbers" for part in parts)
    raise Invalid(
        f"+ joins vectors, or equally many frames, but got {shapes}; use one frame_size and hop_size"
    )


def _as_signal(value: Any, rate: int) -> Signal:
    if isinstance(value, Signal):
        return value
    if not isinstance(value, np.ndarray) or value.ndim != 1 or not np.isfinite(value).all():
        raise Invalid("it takes audio, but the step before did not give a finite, one-dimensional array")
    return Signal([value.astype(np.float32)], rate)
