"""The paper's figure 5: R-precision by the number of states of a left-right HMM with 4 Gaussians in each.

python examples/hmm_states.py FOLDER
"""

import sys

import mcm

with mcm.open() as db:
    db.scan(sys.argv[1])
    table = db.sweep(
        "timbre", truth="artist", name="hmm", executable="mfcc | hmm", states=[2, 4, 8, 12, 16, 20, 25, 30]
    )
    print(table[["states", "Rprec", "low", "high", "standing"]])
    print(table.verdict)
    figure = table.draw()

    db.compute("timbre")
    static = db.evaluate("timbre", truth="artist")["Rprec"]
    axes = figure.axes[0]
    axes.legend(handles=[axes.axhline(static, color="grey", ls="--", label="a GMM of 50 Gaussians")])
    figure.savefig("hmm_states.png", dpi=150)
    print(f"A static GMM of 50 Gaussians scores {static:.3f}.")
