"""Whole processes: the main job against the plain script, and quick commands against bare imports."""

import json
import statistics
import sys
from pathlib import Path

from benchmarks.harness import MCM, databases, music_folder, report, run, timed

_IMPORTS = [sys.executable, "-c", "import sqlalchemy.orm, numpy"]


def main_job(location: str, folder: Path) -> float:
    run(*MCM, "--db", location, "scan", folder)
    run(*MCM, "--db", location, "compute", "timbre")
    return json.loads(run(*MCM, "--db", location, "evaluate", "timbre", "--format", "json"))[0]["Rprec"]


def quick_commands(back_end: str, location: str) -> None:
    commands = {
        "imports": _IMPORTS,
        "similar": [*MCM, "--db", location, "similar", "id:1", "--by", "timbre"],
        "compute with nothing to do": [*MCM, "--db", location, "compute", "timbre"],
    }
    rounds = [{name: timed(run, *command)[0] for name, command in commands.items()} for _ in range(15)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in commands}
    imports = medians.pop("imports")
    for name, seconds in medians.items():
        work = f"{name}, {back_end}"
        print(f"{work:52} {seconds:.3f} s: {seconds / imports:.2f}x the imports' {imports:.3f} s")


if __name__ == "__main__":
    folder = music_folder(__doc__)
    with databases() as scratch:  # compile the kernels
        main_job(scratch["SQLite"], min(path for path in folder.iterdir() if path.is_dir()))
    script_seconds, output = timed(run, sys.executable, Path(__file__).with_name("plain_script.py"), folder)
    with databases() as locations:
        for back_end, location in locations.items():
            seconds, score = timed(main_job, location, folder)
            report(f"scan, compute timbre, evaluate, {back_end}", seconds, script_seconds, "s")
            print(f"{'R-precision':52} mcm {score:.4f}, peer {json.loads(output)['Rprec']:.4f}")
            quick_commands(back_end, location)
