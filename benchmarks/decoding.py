"""The floor of any analysis. It has a module of its own, so that workers import nothing else for it."""

from mcm.audio.decode import decode


def only_decode(path: str) -> int:
    with open(path, "rb") as file:
        return decode(file).at(22_050).length
