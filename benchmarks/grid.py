"""The paper's 50-point (N, M) grid as whole processes, against the plain script run once per point."""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import MCM, music_folder, report, run, timed

# The script is timed on these. Their means of N, of M and of N x M are those of the grid.
_SAMPLE = [(20, 30), (20, 80), (40, 30), (40, 80)]


def sweep(folder: Path, *grid: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        run(*MCM, "--db", f"{scratch}/grid.db", "scan", folder)
        return run(*MCM, "--db", f"{scratch}/grid.db", "sweep", "timbre", *grid)


if __name__ == "__main__":
    folder, script = music_folder(__doc__), Path(__file__).with_name("plain_script.py")
    sweep(min(path for path in folder.iterdir() if path.is_dir()), "components=2")  # compile the kernels
    seconds, table = timed(sweep, folder, "n_mfcc=10..50:10", "components=10..100:10")
    print(table)
    each = [timed(run, sys.executable, script, folder, *point)[0] for point in _SAMPLE]
    print(
        "the script:", ", ".join(f"{point} {time:.0f} s" for point, time in zip(_SAMPLE, each, strict=True))
    )
    report("scan and sweep 50 points", seconds, 50 * statistics.mean(each), "s")
