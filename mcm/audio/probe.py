"""What a scan learns of a file without decoding it."""

import hashlib
from dataclasses import dataclass, field

from mcm.audio.files import open_regular, signature
from mcm.audio.tags import Tags, read_tags
from mcm.errors import BadAudio
from mcm.hashing import DIGITS


@dataclass(frozen=True)
class Probe:
    """A file's identity and tags. Without `content`, it could not be read this time."""

    signature: str | None = None
    content: str | None = None
    duration: float | None = None
    tags: Tags = field(default_factory=dict)
    problem: str | None = None


def probe(path: str) -> Probe:
    """Hash the codec, rate, layout and audio packets, none of which a tagger changes, and read the tags."""
    from mcm.audio.container import open_container, packets

    with open_regular(path) as file:
        before = signature(file.fileno())
        try:
            container = open_container(file)
        except BadAudio as error:
            file.seek(0)
            return Probe(before, hashlib.file_digest(file, "sha256").hexdigest()[:DIGITS], problem=str(error))
        with container:
            stream = container.streams.audio[0]
            codec = stream.codec_context
            # The codec by name: FFmpeg renumbers them between releases.
            coding = f"{codec.codec.canonical_name} {codec.sample_rate} {codec.layout.name}"
            content = hashlib.sha256(coding.encode())
            ticks = 0
            for packet in packets(container):
                if packet.size:
                    content.update(packet)
                    ticks += packet.duration or 0
            duration = float((ticks or stream.duration or 0) * (stream.time_base or 0))
            metadata = {**stream.metadata, **container.metadata}
        return Probe(before, content.hexdigest()[:DIGITS], duration, read_tags(file, metadata))
