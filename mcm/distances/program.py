"""An external program as a distance."""

from typing import Any

import numpy as np

from mcm.errors import Invalid
from mcm.executables.invocation import Invocation
from mcm.executables.registry import distance


@distance(version=1)
def program_distance(a: Any, b: Any, *, distance_command: Invocation, symmetric: bool = False) -> float:
    """Run a command on two files of values, {a} and {b}. It prints their distance."""
    answer = distance_command.run(a=a, b=b)
    if type(answer) not in (int, float) and not (isinstance(answer, np.ndarray) and answer.size == 1):
        raise Invalid(f"it gave {repr(answer)[:80]}, and not one number")
    return float(np.asarray(answer).item())
