"""The distance between one-class support vector machines."""

import numpy as np

from mcm.executables.registry import distance
from mcm.kernels.rbf import rbf
from mcm.values import Array, Svm

Block = list[tuple[Svm, float]]  # each with the length of its weight vector


@distance(name="svm_angle", version=1, symmetric=True)
class SvmAngle:
    """The angle in radians between two machines' weight vectors, in the space of their kernel."""

    def prepare(self, values: list[Svm]) -> Block:
        return [(machine, _product(machine, machine) ** 0.5) for machine in values]

    def compare(self, a: Block, b: Block) -> Array:
        cosines = np.zeros((len(a), len(b)))
        for i, (first, first_length) in enumerate(a):
            for j, (second, second_length) in enumerate(b[:i] if b is a else b):
                cosines[i, j] = _product(first, second) / (first_length * second_length)
        return np.asarray(np.arccos(cosines.clip(-1, 1)))


def _product(a: Svm, b: Svm) -> float:
    if a.gamma != b.gamma:
        raise ValueError("the machines have different kernels")
    return float(a.weights @ (rbf(a.vectors, b.vectors, a.gamma) @ b.weights.astype(np.float32)))
