"""The values of a sweep as people type them: A,B,C or FROM..TO:STEP."""

import re
from decimal import Decimal

from mcm.errors import Invalid
from mcm.executables.arguments import Typed

MAX_POINTS = 2000  # of a sweep
_NUMBER = r"-?\d{1,12}(?:\.\d{1,12})?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?::({_NUMBER}))?")


def typed_values(key: str, text: str) -> list[Typed]:
    """Split at the commas that are outside brackets and double quotes. A command is one value."""
    if key.endswith("command"):
        return [Typed(text)]
    parts, depth = [""], 0
    for token in re.findall(r'"(?:\\.|[^"\\])*"|.', text, re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [Typed(value) for part in map(str.strip, parts) if part for value in _expanded(part)]


def _expanded(text: str) -> list[str]:
    if not (found := _RANGE.fullmatch(text)):
        return [text]
    start, stop, step = map(Decimal, found.groups("1"))
    if step <= 0 or stop < start:
        raise Invalid(f"the range {text} is empty; write it upwards, like 10..50:10")
    return [f"{start + step * count:f}" for count in range(min(MAX_POINTS, int((stop - start) / step)) + 1)]
