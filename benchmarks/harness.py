"""Timing, scratch databases and reporting."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests import postgres

MCM = [sys.executable, "-m", "mcm"]


def music_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="one folder of tagged audio files per artist")
    return parser.parse_args().folder.resolve()


def timed(action: Callable[..., object], *arguments: object) -> tuple[float, object]:
    started = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - started, result


def best_of(rounds: int, action: Callable[[], object]) -> float:
    """The shortest time, after a run that loads and compiles."""
    action()
    return min(timed(action)[0] for _ in range(rounds))


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


@contextmanager
def databases() -> Iterator[dict[str, str]]:
    """An unused location on each back end. PostgreSQL runs on loopback with its default settings."""
    with ExitStack() as stack:
        locations = {"SQLite": f"{stack.enter_context(tempfile.TemporaryDirectory())}/benchmark.db"}
        if programs := postgres.find_programs():
            locations["PostgreSQL"] = stack.enter_context(postgres.server(programs))
        else:
            print("PostgreSQL is not installed, so it is left out")
        yield locations


def beside(location: str, name: str) -> str:
    """Another unused location on the same back end."""
    return f"{location}?schema={name}" if "://" in location else f"{location}.{name}"


def report(work: str, ours: float, peer: float, unit: str) -> None:
    """A rate is a unit with a slash. The ratio is how many times faster mcm is."""
    ratio = ours / peer if "/" in unit else peer / ours
    digits = ",.0f" if ours > 1000 else ".3g"
    print(f"{work:52} mcm {ours:{digits}} {unit}, peer {peer:{digits}} {unit}: {ratio:.2f}x", flush=True)
