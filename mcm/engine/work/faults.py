"""From an exception in a unit to a song's failure."""

import os
import traceback
from pathlib import Path

from mcm.errors import BadAudio, Error, one_line
from mcm.outcomes import Failure

CAUGHT = (Exception, SystemExit)  # an interrupt is never a song's fault

# These depend on the machine and the moment, not on the song.
_PASSING = (OSError, MemoryError, ImportError)
_PACKAGE = str(Path(__file__).parents[2]) + os.sep


def failure(error: BaseException, step: str | None = None) -> Failure:
    reason = one_line(error)
    if isinstance(error, BadAudio):
        return Failure(reason, lasting=True, bad_audio=True)
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(_PACKAGE)
    ]
    if step and theirs and not isinstance(error, Error):
        reason += f" ({os.path.basename(theirs[0].filename)}, line {theirs[0].lineno})"
    # GPU libraries report a lack of memory with errors of their own.
    passing = (
        isinstance(error, _PASSING) or isinstance(error.__cause__, _PASSING) or "out of memory" in reason
    )
    return Failure(f"{step}: {reason}" if step else reason, lasting=not passing)
