"""The built-in distances. Raise a distance's `version` whenever its results change.

`prepare` turns the values of some songs into a block, and `compare` turns two blocks into a matrix.
Given the same block twice, a symmetric distance need only fill the lower triangle.
A cheap symmetric one whose block is an array with a row for each song says for how many songs its distances
are `stored_up_to`. Beyond, the rows are `stored_as` some type, and compared whenever they are read.
One that is `heavy_tailed` gets its logarithm or root taken by operations that assume a bell shape.
"""

from mcm.distances import components, gaussian, labels, monte_carlo, program, svm, vectors, whitened
