"""What workers hand back to be stored, besides values."""

from dataclasses import dataclass, field

from mcm.values import Array


@dataclass(frozen=True)
class Failure:
    """Why a song has no result. One that is not `lasting` is tried again by the next run."""

    reason: str
    lasting: bool
    bad_audio: bool = field(default=False, compare=False)  # says nothing against the Field itself


@dataclass(frozen=True)
class Tile:
    """Distances from `rows` to `columns` (both tokens), and in the same shape those back, if they differ."""

    rows: Array
    columns: Array
    forward: Array
    backward: Array | None
    seconds: float
