"""The built-in steps. Raise a step's `version` whenever its results change."""

from mcm.extractors import dynamics, gaussian, hmm, mfcc, mixtures, tag

__all__ = ["dynamics", "gaussian", "hmm", "mfcc", "mixtures", "tag"]
