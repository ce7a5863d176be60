"""Define a variant of the paper's measure, and score it beside the original.

python examples/main_job.py FOLDER
"""

import sys

import mcm

with mcm.open() as db:
    db.scan(sys.argv[1])
    if "deltas" not in db.fields:
        db.add_field("deltas", "mfcc | delta | gmm", distance="monte_carlo", delta_window=2, components=20)

    for summary in db.compute("timbre", "deltas"):
        print(summary)
    for evaluation in db.compare("timbre", "deltas", truth="artist"):
        print(evaluation)

    similarity = db.similarities["deltas"]
    query = similarity.songs[0]
    print(f"nearest to {query}:")
    for song, distance in similarity.nearest(query, k=5):
        print(f"  {distance:7.2f}  {song}")
