"""The built-in steps. Raise a step's `version` whenever its results change."""

from mcm.extractors import (
    chroma,
    contrast,
    decode,
    descriptors,
    dynamics,
    gaussian,
    hmm,
    imported,
    lpc,
    mel,
    mfcc,
    mixtures,
    program,
    segments,
    statistics,
    svm,
    tag,
    tempo,
)
