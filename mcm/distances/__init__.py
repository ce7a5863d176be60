"""The built-in distances. Raise a distance's `version` whenever its results change.

`prepare` turns the values of some songs into a block, and `compare` turns two blocks into a matrix.
Given the same block twice, a symmetric distance need only fill the lower triangle.
"""

from mcm.distances import components, equal, gaussian, monte_carlo, program, svm, vectors
