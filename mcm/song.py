"""A song, as it was when it was read from the database."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Song:
    """An audio file and its editorial values. Songs are equal when their ids and keys are."""

    id: int
    key: str
    path: str | None = field(compare=False, repr=False)
    missing: bool = field(compare=False, repr=False)
    duration: float | None = field(compare=False, repr=False)
    title: str | None = field(compare=False)
    artist: str | None = field(compare=False)
    album: str | None = field(compare=False, repr=False)
    genre: str | None = field(compare=False, repr=False)
    year: int | None = field(compare=False, repr=False)

    def __str__(self) -> str:
        return " - ".join(filter(None, [self.artist, self.title or self.key]))
