"""The built-in distances. Raise a distance's `version` whenever its results change.

`prepare` turns the values of some songs into a block, and `compare` turns two blocks into a matrix.
Given the same block twice, a symmetric distance need only fill the lower triangle.
One that is `heavy_tailed` gets its logarithm or root taken by operations that assume a bell shape.
"""

from mcm.distances import components, gaussian, labels, monte_carlo, program, svm, vectors
