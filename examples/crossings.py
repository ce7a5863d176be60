"""The program that external_program.py runs. It knows nothing of mcm.

crossings.py extract AUDIO.wav PARTS    prints the zero crossings per second of each part, ascending
crossings.py compare A.json B.json      prints the mean gap between two such lists, in octaves
"""

import json
import math
import sys
import wave
from array import array
from itertools import pairwise

if sys.argv[1] == "extract":
    with wave.open(sys.argv[2]) as audio:
        size, rate = audio.getnframes() // int(sys.argv[3]), audio.getframerate()
        parts = [array("h", audio.readframes(size)) for _ in range(int(sys.argv[3]))]
    print(sorted(sum((a < 0) != (b < 0) for a, b in pairwise(part)) * rate / size for part in parts))
else:
    with open(sys.argv[2]) as first, open(sys.argv[3]) as second:
        gaps = [
            abs(math.log2((a + 1) / (b + 1)))
            for a, b in zip(json.load(first), json.load(second), strict=True)
        ]
    print(sum(gaps) / len(gaps))
