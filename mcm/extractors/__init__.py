"""The built-in steps. Raise a step's `version` whenever its results change."""

from mcm.extractors import dynamics, gaussian, gmm, mfcc, tag

__all__ = ["dynamics", "gaussian", "gmm", "mfcc", "tag"]
