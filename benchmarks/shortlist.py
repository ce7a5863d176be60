"""Costly distances on a shortlist: how many of the true ten nearest are found, and how much sooner."""

import logging
import tempfile
from pathlib import Path

import numpy as np

import mcm
from benchmarks.harness import music_folder, timed

COSTLY = {
    "monte_carlo": ("mfcc | gmm", "monte_carlo", {"components": 50}),
    "emd": ("mfcc | gmm", "emd", {"components": 50}),
    "hmm": ("mfcc | hmm", "monte_carlo", {}),
}


def ten_nearest(field: mcm.Field) -> list[set[int]]:
    matrix = field.similarity.matrix()
    np.fill_diagonal(matrix, np.nan)
    return list(map(set, matrix.argsort(axis=1)[:, :10].tolist()))


if __name__ == "__main__":
    folder = music_folder(__doc__)
    logging.getLogger("mcm").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, mcm.open(Path(scratch, "shortlist.db")) as db:
        db.scan(folder)
        db.compute("sound", "gaussian")
        for name, (chain, distance, arguments) in COSTLY.items():
            db.add_field(f"{name}_values", chain, **arguments).compute()
            exact = db.add_field(name, chain, distance, **arguments)
            whole, _ = timed(exact.compute)
            for cheap in ("gaussian", "sound"):
                db.execute("DELETE FROM mcm_blocks")  # the pairs that the other shortlist left
                seconds, summary = timed(
                    (rough := exact.copy(f"{name}_{cheap}", shortlist=cheap, keep=25)).compute
                )
                recall = np.mean(
                    [len(a & b) / 10 for a, b in zip(ten_nearest(exact), ten_nearest(rough), strict=True)]
                )
                scores = " against ".join(f"{db.evaluate(each)['Rprec']:.3f}" for each in (rough, exact))
                print(
                    f"{name:12} 25 by {cheap:9} recall {recall:.2f}, "
                    f"{whole / seconds:.1f}x as fast, "
                    f"{summary.pairs_computed:,} pairs; Rprec {scores}"
                )
