"""A step and a distance of your own: how the level is spread over a song, compared as histograms.

python examples/custom_extractor.py FOLDER
mcm --plugin examples/custom_extractor.py compute dynamics
"""

import sys
from typing import Annotated

import numpy as np

import mcm


@mcm.extractor(sample_rate=8000)
def level_histogram(audio: mcm.Audio, *, bins: Annotated[int, mcm.Range(2, 200)] = 24) -> np.ndarray:
    """The share of 50 ms frames at each level, down to 48 dB below the loudest."""
    frames = audio[: len(audio) // 400 * 400].reshape(-1, 400)
    power = np.square(frames, dtype=float).mean(axis=1)
    decibels = 10 * np.log10(np.maximum(power / power.max(), 10**-4.8))
    return np.histogram(decibels.clip(min=-48), bins, (-48, 0))[0] / len(frames)


@mcm.distance(symmetric=True)
def shift(a: np.ndarray, b: np.ndarray) -> float:
    """How many bins the mass of one histogram must move, on average, to make the other."""
    return float(np.abs(np.cumsum(a - b)).sum())


if __name__ == "__main__":
    with mcm.open() as db:
        db.scan(sys.argv[1])
        if "dynamics" not in db.fields:
            db.add_field("dynamics", "level_histogram", distance="shift", bins=16)
        print(db.fields["dynamics"].compute())
        print(db.evaluate("dynamics", truth="artist"))
