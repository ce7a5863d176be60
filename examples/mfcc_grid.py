"""The paper's figure 4: R-precision by the number of MFCCs and of Gaussians.

python examples/mfcc_grid.py FOLDER
"""

import sys

import mcm

with mcm.open() as db:
    db.scan(sys.argv[1])
    table = db.sweep(
        "timbre", truth="artist", name="grid", n_mfcc=range(10, 51, 10), components=range(10, 101, 10)
    )
    print(table.pivot(index="n_mfcc", columns="components", values="Rprec").round(3).to_string())
    print(table.verdict)
    table.draw("mfcc_grid.png")
