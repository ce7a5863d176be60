"""A chain's text, and the graph of steps that it stands for.

`a | b` gives a's value to b. `a + b` gives both the same input, and puts their values side by side.
`+` binds tighter, and brackets group: `(mfcc | delta) + chroma | gmm`.
"""

import re
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from mcm.errors import Invalid, Misfit
from mcm.executables import kinds
from mcm.executables.kinds import Kinds
from mcm.executables.registry import Executable

MAX_STEPS = 32
DECODE = "decode"  # the step that is implied before any other that takes audio
_FRAMES, _VECTOR = frozenset({"frames"}), frozenset({"array", "number"})


class Link(NamedTuple):
    """A step, or without a name the joining of its inputs. One with no inputs reads the song itself."""

    name: str | None
    inputs: tuple["Link", ...]


class Chain(NamedTuple):
    """`last` gives its value. `names` are those of its steps, as written."""

    text: str
    names: list[str]
    last: Link

    @classmethod
    def parse(cls, text: str | None) -> "Chain":
        tokens = re.findall(r"[|+()]|[^|+()\s]+", text) if isinstance(text, str) else []
        names = [token for token in tokens if token not in "|+()"]
        if max(len(names), tokens.count("(")) > MAX_STEPS:
            raise Invalid(f"a chain may have {MAX_STEPS} steps at most, and as many brackets")
        remaining = deque([*tokens, ""])
        try:
            last = _sequence(remaining, (), until="")
        except SyntaxError:
            raise Invalid(
                "the executable must be step names joined by | or +, like 'mfcc + chroma | gmm', "
                f"not {repr(text)[:80]}; arguments go beside it, and a command into the step 'program'"
            ) from None
        return cls(" ".join(tokens).replace("( ", "(").replace(" )", ")"), list(dict.fromkeys(names)), last)


def _sequence(tokens: deque[str], inputs: tuple[Link, ...], until: str) -> Link:
    while True:
        parts = [_part(tokens, inputs)]
        while (sign := tokens.popleft()) == "+":
            parts.append(_part(tokens, inputs))
        inputs = (parts[0] if len(parts) == 1 else Link(None, tuple(parts)),)
        if sign == until:
            return inputs[0]
        if sign != "|":
            raise SyntaxError


def _part(tokens: deque[str], inputs: tuple[Link, ...]) -> Link:
    if (token := tokens.popleft()) == "(":
        return _sequence(tokens, inputs, until=")")
    if token in ("", "|", "+", ")"):
        raise SyntaxError
    return Link(token, inputs)


def with_decoding(last: Link, steps: Mapping[str, Executable]) -> list[Link]:
    """Every distinct link after its inputs, with the audio decoded for the first steps that need it.

    Nested tuples would be hashed and compared once for every path, so links are told apart by identity.
    """
    done: dict[int, Link] = {}
    decoded = Link(DECODE, ())

    def visit(link: Link) -> Link:
        if id(link) not in done:
            inputs = tuple(map(visit, link.inputs))
            if link.name and not inputs and not steps[link.name].takes & {kinds.FILE, kinds.COLUMN}:
                inputs = (done.setdefault(id(decoded), decoded),)
            done[id(link)] = Link(link.name, inputs)
        return done[id(link)]

    visit(last)
    return list(done.values())


def check_fit(links: list[Link], steps: Mapping[str, Executable], measure: Executable | None) -> None:
    """Refuse a step or distance that cannot take what comes before it."""
    if len(links) > 1 and any(kinds.COLUMN in step.takes for step in steps.values()):
        raise Misfit("'tag' and 'imported' read stored values, and each must be the only step of its chain")
    gives: dict[int, Kinds] = {}

    def check(before: Link, name: str, takes: Kinds) -> None:
        if kinds.fit(gives[id(before)], takes) and takes != {kinds.FILE}:
            return
        problem = f"{name!r} takes {kinds.in_words(takes)}"
        if takes == {kinds.FILE}:
            raise Misfit(f"{name!r} reads the song's file, so it must come first")
        if before.name == DECODE:
            raise Misfit(f"a chain starts from audio, but {problem}; put a step such as 'mfcc' before it")
        remedy = "put 'delta' before it" if takes == {"deltas"} else "`mcm executables` shows what fits"
        given = kinds.in_words(gives[id(before)])
        raise Misfit(f"{problem}, but {before.name or '+'!r} before it gives {given}; {remedy}")

    for link in links:
        if link.name:
            takes, gives[id(link)] = steps[link.name].takes, steps[link.name].gives
        else:
            shared = [
                kind
                for kind in (_FRAMES, _VECTOR)
                if all(kinds.fit(gives[id(each)], kind) for each in link.inputs)
            ]
            takes = gives[id(link)] = frozenset().union(*shared or [_FRAMES])
        for before in link.inputs:
            check(before, link.name or "+", takes)
    if measure:
        check(links[-1], measure.name, measure.takes)
