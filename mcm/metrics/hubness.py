"""How unevenly songs occur among the others' k nearest."""

from mcm.values import Array


def hubness(occurrences: Array, k: int) -> dict[str, float]:
    gaps, deviation = occurrences - occurrences.mean(), occurrences.std()
    return {
        "skewness": float((gaps**3).mean() / deviation**3) if deviation else 0.0,
        "robin_hood": float(abs(gaps).sum() / max(1, 2 * occurrences.sum())),
        "hubs": int((occurrences >= 2 * k).sum()),
        "antihubs": int((occurrences == 0).sum()),
    }
