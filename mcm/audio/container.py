"""The audio packets of a file, through the FFmpeg that PyAV carries."""

import errno
import os
from collections.abc import Iterator
from typing import Any, BinaryIO

import av
from av.container import InputContainer

from mcm.errors import BadAudio

# Formats such as HLS and concat are lists of other files or addresses, which FFmpeg would open.
_FORMATS = "aac,aiff,ape,asf,au,caf,flac,matroska,mov,mp3,mpc,mpc8,ogg,w64,wav,wv"
_OPTIONS = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
# PyAV 18 refuses a file whose tags are not UTF-8 unless told otherwise. Later ones have no such option.
_TOLERANCE: dict[str, Any] = (
    {"metadata_errors": "surrogateescape"} if av.__version__.startswith("18.") else {}
)


class _Reader:
    """A file as FFmpeg expects it, so that only a real fault of the disk surfaces as an OSError."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.tell, self._file = file.read, file.tell, file

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        try:
            return self._file.seek(offset, whence)
        except OSError as error:
            if error.errno != errno.EINVAL:  # damaged headers point before the start
                raise
            return -1


def open_container(file: BinaryIO) -> InputContainer:
    """Open a file whose first audio stream can be decoded."""
    file.seek(0)
    if not file.read(1):
        raise BadAudio("the file is empty")
    file.seek(0)
    try:
        container: InputContainer = av.open(_Reader(file), "r", options=_OPTIONS, **_TOLERANCE)
    except MemoryError:
        raise
    except av.FFmpegError:
        raise BadAudio("the file is not audio in a known format, or its header is damaged") from None
    if not container.streams.audio or container.streams.audio[0].codec_context is None:
        container.close()
        raise BadAudio("the file holds no audio stream that can be decoded")
    return container


def packets(container: InputContainer) -> Iterator[Any]:
    """Packets up to the end, or up to damage that cannot be skipped. The last may be empty."""
    try:
        yield from container.demux(container.streams.audio[0])
    except MemoryError:
        raise
    except (av.FFmpegError, IndexError):  # IndexError: a stream that appears in mid-file
        return
