"""An external program as a step."""

from typing import Any

from mcm.executables.command import AUDIO, INPUT
from mcm.executables.invocation import Invocation
from mcm.executables.registry import extractor


@extractor(version=1)
def program(value: Any, *, command: Invocation) -> Any:
    """Run a command on the song's file, {audio}, or on the value so far, {input}.

    It prints a number or JSON, or writes a .npy file to {output}. Other placeholders are arguments.
    """
    return command.run(**{AUDIO if AUDIO in command.command.paths else INPUT: value})
