"""The step of Fields whose vectors came from a file."""

from typing import Annotated

import msgspec

from mcm.executables.registry import extractor


@extractor(version=1)
def imported(
    stored: Annotated[object, "column"],
    *,
    vectors: Annotated[str, msgspec.Meta(pattern="^[a-z][a-z0-9_]{0,62}$")],
) -> Annotated[object, "array", "frames"]:
    """The vectors that `mcm field import` stored under that name."""
    return stored
