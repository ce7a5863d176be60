"""The operation in the rows of imported Similarities."""

from typing import Annotated

import msgspec

from mcm.executables.registry import operation


@operation(name="import", version=1)
class Import:
    """Distances that `mcm import` read from `file`, and stored in the database under the digest `data`."""

    def __init__(
        self, inputs: list[bool], *, data: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")], file: str = ""
    ) -> None:
        if inputs:
            raise ValueError("it takes no inputs")
