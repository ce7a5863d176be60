"""Read one file's identity and tags."""

from mcm.audio.probe import Probe, probe
from mcm.engine.work.faults import failure
from mcm.outcomes import Failure


def read_file(path: str) -> Probe | Failure:
    try:
        return probe(path)
    except Exception as error:
        return failure(error)
