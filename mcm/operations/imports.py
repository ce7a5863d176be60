"""The operations of Similarities that are given, and not made from others."""

from typing import Annotated

import msgspec

from mcm.executables.arguments import Range
from mcm.executables.registry import operation


@operation(name="import", version=1)
class Import:
    """Distances that `mcm import` read from `file`, and stored in the database under the digest `data`."""

    def __init__(
        self, inputs: list[bool], *, data: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")], file: str = ""
    ) -> None:
        if inputs:
            raise ValueError("it takes no inputs")


@operation(name="listening", version=1)
class Listening:
    """A listening `test`'s mean ratings, of the pairs that have `min_answers`, `without` some listeners."""

    def __init__(
        self,
        inputs: list[bool],
        *,
        test: str,
        min_answers: Annotated[int, Range(1)] = 1,
        without: tuple[int, ...] = (),
    ) -> None:
        if inputs:
            raise ValueError("it takes no inputs")
