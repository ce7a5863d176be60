"""The built-in steps. Raise a step's `version` whenever its results change."""

from mcm.extractors import (
    chroma,
    contrast,
    decode,
    descriptors,
    dynamics,
    gaussian,
    hmm,
    lpc,
    mfcc,
    mixtures,
    program,
    statistics,
    svm,
    tag,
    tempo,
)
