"""The step that every chain on audio starts with, whether or not it is written."""

from typing import Annotated

from mcm.audio.files import AudioFile, open_regular
from mcm.audio.signal import Signal
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor


@extractor(version=1)
def decode(
    song: AudioFile,
    *,
    excerpt: Annotated[float, Range(0.5, 86_400)] | None = None,
    excerpt_start: Annotated[float, Range(0, 86_400)] | None = None,
) -> Signal:
    """Mono audio: all of it, or `excerpt` seconds from the middle or from `excerpt_start`. It is implied."""
    from mcm.audio import decode as decoding

    start = excerpt_start or 0
    if excerpt:
        spare = max(0, song.duration - excerpt)
        # Rounded, as containers differ by some milliseconds on the duration of the same audio.
        start = round(spare / 2, 1) if excerpt_start is None else min(start, round(spare, 1))
    with open_regular(song.path) as file:
        return decoding.decode(file, start, excerpt)
