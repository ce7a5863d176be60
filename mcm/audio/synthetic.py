"""A synthetic collection: each "artist" is one instrument, and each song is a random tune on it."""

from collections.abc import Callable
from pathlib import Path

import av
import numpy as np

from mcm.values import Array

RATE = 22_050
_SECONDS = 8
_SONGS = 5
_SCALE = (0, 2, 4, 7, 9, 12)  # pentatonic, in semitones

# An instrument makes one note from its phase in radians, its time in seconds and white noise.
Instrument = Callable[[Array, Array, Array], Array]


def _partials(phase: Array, levels: dict[float, float]) -> Array:
    return np.asarray(sum(level * np.sin(ratio * phase) for ratio, level in levels.items()))


_INSTRUMENTS: dict[str, tuple[float, Instrument]] = {  # with their lowest notes, in Hz
    "Organ": (165, lambda phase, time, noise: _partials(phase, {1: 1, 2: 0.8, 3: 0.5, 4: 0.6, 8: 0.3})),
    "Bells": (
        440,
        lambda phase, time, noise: _partials(phase, {1: 1, 2.76: 0.7, 5.4: 0.5}) * np.exp(-6 * time),
    ),
    "Bass": (55, lambda phase, time, noise: np.sin(phase + 2 * np.sin(phase) * np.exp(-8 * time))),
    "Flute": (392, lambda phase, time, noise: np.sin(phase + 0.8 * np.sin(35 * time)) + 0.06 * noise),
    "Brass": (147, lambda phase, time, noise: _partials(phase, {n: 1 / n for n in range(1, 21)})),
    "Drums": (70, lambda phase, time, noise: np.sin(phase) * np.exp(-20 * time) + noise * np.exp(-30 * time)),
}


def write_collection(folder: Path) -> None:
    """Write tagged FLAC files, one folder per artist. Files that are already there are left alone."""
    for seed, (name, (lowest, instrument)) in enumerate(_INSTRUMENTS.items()):
        for number in range(1, _SONGS + 1):
            path = folder / name.lower() / f"{number}.flac"
            if not path.exists():
                samples = _tune(instrument, lowest, np.random.default_rng([seed, number]))
                tags = {"artist": f"Synthetic {name}", "title": f"{name} tune {number}", "genre": "Synthetic"}
                _write(path, samples, tags)


def _tune(instrument: Instrument, lowest: float, rng: np.random.Generator) -> Array:
    tonic, beat = lowest * 2 ** (rng.integers(5) / 12), rng.uniform(0.18, 0.35)
    notes = []
    for _ in range(int(_SECONDS / beat / 1.5)):
        time = np.arange(int(RATE * beat * rng.integers(1, 3))) / RATE
        phase = 2 * np.pi * tonic * 2 ** (rng.choice(_SCALE) / 12) * time
        fade = np.minimum(1, 100 * np.minimum(time, time[::-1]))
        notes.append(instrument(phase, time, rng.standard_normal(len(time))) * fade)
    samples = np.concatenate(notes)
    return np.asarray(0.5 * samples / np.abs(samples).max() + 1e-3 * rng.standard_normal(len(samples)))


def _write(path: Path, samples: Array, tags: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    frame = av.AudioFrame.from_ndarray((samples[None] * 32767).astype(np.int16), format="s16", layout="mono")
    frame.sample_rate = RATE
    with av.open(str(partial), "w", format="flac") as container:
        container.metadata.update(tags)
        stream = container.add_stream("flac", rate=RATE, layout="mono")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    partial.replace(path)
