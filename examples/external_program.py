"""External programs as an extractor and as a distance. They could be in any language.

python examples/external_program.py FOLDER
"""

import shlex
import sys
from pathlib import Path

import mcm

run = shlex.join([sys.executable, "-S", str(Path(__file__).resolve().with_name("crossings.py"))])

with mcm.open() as db:
    db.scan(sys.argv[1])
    if "crossings" not in db.fields:
        db.add_field(
            "crossings",
            "program",
            distance="program_distance",
            command=run + " extract {input} {parts:int}",
            distance_command=run + " compare {a} {b}",
            symmetric=True,
            parts=20,
            excerpt=10,
        )
    print(db.fields["crossings"].compute())
    print(db.evaluate("crossings", truth="artist"))
