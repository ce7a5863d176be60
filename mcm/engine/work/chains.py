"""Run several chains on one song: it is decoded once, and each distinct prefix runs once."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from mcm.audio.files import open_regular, signature
from mcm.audio.signal import Signal
from mcm.engine.work.faults import CAUGHT, failure
from mcm.errors import Invalid
from mcm.executables.call import Call
from mcm.hashing import token
from mcm.outcomes import Failure
from mcm.values import Stored, to_stored

Chain = list[tuple[str, Call]]  # each step, with the fingerprint of its value
Outcomes = dict[str, Stored | Failure]


def run_chains(
    chains: dict[str, Chain], recipes: list[str], path: str, expected: str | None, content: str
) -> Outcomes:
    """The outcome of each of the recipes, for the file that had the signature `expected`."""
    from mcm.audio.decode import decode

    try:
        with open_regular(path) as file:
            try:
                signal = decode(file)
            finally:  # whatever came of other audio must not be stored under this content
                if signature(file.fileno()) != expected:
                    raise OSError("the file changed while it was being read")
    except CAUGHT as error:
        return dict.fromkeys(recipes, failure(error))
    return dict(_descend([chains[recipe] for recipe in recipes], signal, signal.rate, token(content)))


def _descend(chains: list[Chain], value: Any, rate: int, song: int) -> Iterator[tuple[str, Stored | Failure]]:
    """Depth first, so that only the values along one chain are in memory."""
    for prefix, call in dict(chain[0] for chain in chains).items():
        branch = [chain for chain in chains if chain[0][0] == prefix]
        try:
            result, result_rate = _apply(call, value, rate, song)
        except CAUGHT as error:
            yield from ((chain[-1][0], failure(error, call.name)) for chain in branch)
            continue
        if any(len(chain) == 1 for chain in branch):
            try:
                yield prefix, to_stored(result.read() if isinstance(result, Signal) else result)
            except CAUGHT as error:
                yield prefix, failure(error, call.name)
        yield from _descend([chain[1:] for chain in branch if len(chain) > 1], result, result_rate, song)


def _apply(call: Call, value: Any, rate: int, song: int) -> tuple[Any, int]:
    """A step's value, and the sample rate that it has if it is audio."""
    if isinstance(value, Signal) or call.takes_as_audio(value):
        rate, signal = call.sample_rate, _as_signal(value, rate)
        value = signal.at(rate) if call.streams else signal.at(rate).read()
    elif not call.trusted:
        value = copy.deepcopy(value)  # other chains get it too
    randomness = {} if call.seed is None else {"rng": call.rng(song)}
    with np.errstate(all="ignore"):  # what is not finite is refused when it is stored
        return call.function(value, **call.arguments, **randomness), rate


def _as_signal(value: Any, rate: int) -> Signal:
    if isinstance(value, Signal):
        return value
    if not isinstance(value, np.ndarray) or value.ndim != 1 or not np.isfinite(value).all():
        raise Invalid("it takes audio, but the step before did not give a finite, one-dimensional array")
    return Signal([value], rate)
