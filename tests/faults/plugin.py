"""Executables for the drill. They are slow enough to be caught at work, and misbehave once on request."""

import os
import time
from pathlib import Path

import mcm


def misbehave(stage):
    Path("at work").write_text(stage)
    for fault, action in {"crash": os.abort, "hang": lambda: time.sleep(600)}.items():
        try:
            Path(f"{fault} {stage}").unlink()
        except FileNotFoundError:
            continue
        action()


@mcm.extractor
def peak(audio, *, gain=1.0):
    misbehave("extract")
    time.sleep(0.01)
    return gain * float(audio.max())


@mcm.distance(symmetric=True)
def gap(a, b):
    misbehave("compare")
    time.sleep(0.0003)
    return abs(a - b)
