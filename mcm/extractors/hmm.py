"""A song as a hidden Markov model."""

from importlib.util import find_spec
from typing import Annotated, Literal

import numpy as np

from mcm.errors import needs_extra
from mcm.executables.arguments import Range
from mcm.executables.registry import extractor
from mcm.extractors.sample import Covariance, Sample
from mcm.values import Frames, Hmm


@extractor(version=1)
def hmm(
    frames: Frames,
    *,
    states: Annotated[int, Range(1, 256)] = 12,
    state_components: Annotated[int, Range(1, 64)] = 4,
    topology: Literal["left_right", "ergodic"] = "left_right",
    covariance: Covariance = "diag",
    iterations: Annotated[int, Range(1, 10_000)] = 20,
    rng: np.random.Generator,
) -> Hmm:
    """A hidden Markov model with a Gaussian mixture in each state, fitted by Baum-Welch."""
    if not find_spec("hmmlearn"):
        raise ImportError(str(needs_extra("it", "hmm")))
    from mcm.extractors.baum_welch import BaumWelch

    sample = Sample(frames, covariance)
    count = len(sample.points)
    if topology == "left_right":  # equal stretches of time
        path = np.arange(count) * min(states, count) // count
    else:
        path = np.unique(sample.clusters(states, rng), return_inverse=True)[1]
    components = path * state_components
    for state in range(path.max() + 1):
        components[path == state] += sample.clusters(state_components, rng, among=path == state)
    return BaumWelch(sample, components, state_components, topology == "left_right").run(iterations)
