"""A song as a file that every browser plays and seeks in. It has only the sound: no tag or picture."""

import itertools
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from mcm.audio.container import open_container, packets
from mcm.audio.decode import excerpt_of
from mcm.errors import BadAudio

MAX_SECONDS = 4 * 3600  # that are converted
_RATE = 48_000  # at most


def write(file: BinaryIO, stem: Path, start: float, seconds: float | None) -> Path:
    """MP3 stays as it is, and all else becomes FLAC. So does an excerpt, which hides what it came from."""
    with open_container(file) as source:
        kept = not seconds and source.streams.audio[0].codec_context.name in ("mp3", "mp3float")
        path = stem.with_suffix(".mp3" if kept else ".flac")
        try:
            _repack(source, path) if kept else _convert(source, path, start, seconds or MAX_SECONDS)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    return path


def _repack(source: InputContainer, path: Path) -> None:
    with av.open(str(path), "w", options={"id3v2_version": "0"}) as target:
        stream, time = target.add_stream_from_template(source.streams.audio[0]), 0
        for packet in (each for each in packets(source) if each.size):
            packet.stream, packet.pts, packet.dts = stream, time, time  # damaged files jump back
            time += packet.duration or 1
            target.mux(packet)
    if not time:
        raise BadAudio("the file has a header but no audio")


def _convert(source: InputContainer, path: Path, start: float, seconds: float) -> None:
    rate, blocks = excerpt_of(source, start, seconds)
    if (first := next(blocks, None)) is None or not first.size:
        raise BadAudio("the file has a header but no audio")
    channels, layout = (1, "mono") if len(first) == 1 else (2, "stereo")
    with av.open(str(path), "w") as target:
        stream = target.add_stream(
            "flac", min(rate, _RATE), {"compression_level": "0"}, layout=layout, format="s16"
        )
        for block in (each for each in itertools.chain([first], blocks) if each.size):
            if len(block) != channels:
                block = block.mean(axis=0, keepdims=True).repeat(channels, axis=0)
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block), format="fltp", layout=layout)
            frame.sample_rate = rate
            target.mux(stream.encode(frame))
        target.mux(stream.encode(None))
