"""Executables for the drill. They are slow enough to be caught at work, and misbehave once on request."""

import multiprocessing
import os
import time
from pathlib import Path

import mcm


def in_worker():
    return multiprocessing.current_process().name.startswith("Loky")


def misbehave(stage):
    if not in_worker():
        return
    Path(f"at {stage}").touch()
    time.sleep(0.02 if stage == "extract" else 0.0005)
    for fault, action in {"crash": os.abort, "hang": lambda: time.sleep(600)}.items():
        try:
            Path(f"{fault} {stage}").unlink()
        except FileNotFoundError:
            continue
        action()


@mcm.extractor
def peak(audio, *, gain=1.0):
    misbehave("extract")
    return gain * float(audio.max())


@mcm.distance(symmetric=True)
def gap(a, b):
    misbehave("compare")
    return abs(a - b)
