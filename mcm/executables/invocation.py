"""Run an external program once: values go in as files, and come back as JSON or a .npy file."""

import contextlib
import json
import os
import subprocess
import tempfile
import threading
import time
import wave
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mcm.audio.files import AudioFile
from mcm.audio.signal import Signal
from mcm.errors import Invalid, one_line
from mcm.executables.command import OUTPUT, Command
from mcm.values import MAX_BYTES

_TAIL = 400  # bytes of stderr in a failure's reason


@dataclass(frozen=True)
class Invocation:
    """A command with a Field's arguments. `files` are as they were when its version was taken."""

    command: Command
    arguments: dict[str, Any]
    files: dict[str, str | None]
    seconds: float = 0

    def run(self, **values: object) -> Any:
        """What the program makes of these values, by placeholder."""
        # It works in an empty folder, so that nothing beside someone else's database can be imported.
        with tempfile.TemporaryDirectory(prefix="mcm-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            paths = {name: _as_file(value, folder / name) for name, value in values.items()}
            paths[OUTPUT] = folder / f"{OUTPUT}.npy"
            try:
                self._execute(self.command.filled({**self.arguments, **paths}), folder)
                return _read(paths[OUTPUT]) if OUTPUT in self.command.paths else _parse(folder / "stdout")
            except (Invalid, TimeoutError, MemoryError) as error:
                said = _tail(folder / "stderr", paths)
                raise type(error)(f"{error}; its stderr ends: {said}" if said else str(error)) from None
            finally:  # whatever came of another program must not be stored under this version
                if self.command.files() != self.files:
                    raise OSError("the program changed during the run")

    def _execute(self, words: list[str], folder: Path) -> None:
        with open(folder / "stdout", "wb") as out, open(folder / "stderr", "wb") as err:
            process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, cwd=folder)
            ended, deadline = threading.Event(), time.monotonic() + self.seconds
            reasons: list[Exception] = []

            def watch() -> None:  # waiting with a time-out polls, which is slow for a quick program
                while not (reasons or ended.wait(0.1)):
                    if time.monotonic() > deadline:
                        reasons.append(TimeoutError(f"it timed out after {self.seconds:g} s"))
                    elif max(os.fstat(stream.fileno()).st_size for stream in (out, err)) > MAX_BYTES:
                        reasons.append(Invalid("it printed over 512 MiB"))
                if process.returncode is None:
                    kill_with_children(process.pid)

            (watcher := threading.Thread(target=watch)).start()
            try:
                status = process.wait()
            finally:
                ended.set()
                watcher.join()
        if reasons:
            raise reasons[0]
        if status == -9:
            raise MemoryError("it was killed, probably for lack of memory")
        if status:
            raise Invalid(f"it exited with status {status}" if status > 0 else f"it died of signal {-status}")


def kill_with_children(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*parent.children(recursive=True), parent]:
            with contextlib.suppress(psutil.Error):
                process.kill()


def _as_file(value: object, stem: Path) -> Path:
    if isinstance(value, AudioFile):
        return Path(value.path).absolute()  # so never an option or an address
    if isinstance(value, Signal):
        with wave.open(str(path := stem.with_suffix(".wav")), "wb") as file:
            file.setparams((1, 2, value.rate, 0, "NONE", ""))
            for block in value.blocks():
                file.writeframes(np.rint(block * 32768).clip(-32768, 32767).astype(np.int16).tobytes())
    elif isinstance(value, np.ndarray):
        np.save(path := stem.with_suffix(".npy"), value, allow_pickle=False)
    else:
        text = json.dumps(value, default=lambda part: vars(part) if is_dataclass(part) else part.tolist())
        (path := stem.with_suffix(".json")).write_text(text)
    return path


def _parse(path: Path) -> Any:
    _check_size(path)
    try:
        return json.loads(printed := path.read_bytes())
    except (ValueError, RecursionError):
        with contextlib.suppress(ValueError):
            return float(printed)  # as bc and others write it: .5
    shown = printed.strip()[:80].decode(errors="replace")
    raise Invalid(f"it printed {repr(shown) if shown else 'nothing'}, and not one number or JSON value")


def _read(path: Path) -> Any:
    if not path.is_file():
        raise Invalid("it wrote no file to {output}")
    _check_size(path)
    try:
        # Mapped, as a damaged header could ask for any amount of memory. Nor can a map hold a pickle.
        return np.array(np.lib.format.open_memmap(path, "r"))
    except Exception as error:
        raise Invalid(
            f"what it wrote to {{output}} is not a .npy file of numbers ({one_line(error)})"
        ) from None


def _check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise Invalid("its output is over the limit of 512 MiB")


def _tail(path: Path, paths: Mapping[str, Path]) -> str:
    """With paths as their placeholders, so that failures for the same reason read alike."""
    with open(path, "rb") as file:
        file.seek(max(0, path.stat().st_size - 10 * _TAIL))
        text = file.read(10 * _TAIL)
    for name, each in paths.items():
        text = text.replace(os.fsencode(each), f"{{{name}}}".encode())
    return text.strip()[-_TAIL:].decode(errors="replace")
