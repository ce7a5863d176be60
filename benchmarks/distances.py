"""Each distance against a loop of plain library calls on the same models."""

import tempfile
from collections.abc import Callable

import numpy as np
import ot
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise
from threadpoolctl import threadpool_limits

import mcm
from benchmarks.harness import best_of, music_folder, report, timed
from mcm.executables.registry import find
from tests.algorithms import oracles

_OURS, _PEERS = 32, 6  # songs on each side of a block


def one_core(name: str, values: list, sides: int = _OURS) -> float:
    """Pairs per second between two blocks that are prepared, as they are once in a run."""
    executable = find(name, "distance")
    measure, seeded = (
        executable.function(),
        {"rngs": np.random.default_rng(0).spawn(sides)} if executable.seeded else {},
    )
    a, b = (measure.prepare((part * sides)[:sides], **seeded) for part in (values[::2], values[1::2]))
    return sides**2 / best_of(2, lambda: measure.compare(a, b))


def looped(function: Callable, values: list, sides: int = _PEERS) -> float:
    pairs = [(a, b) for a in values[:sides] for b in values[-sides:]]
    return len(pairs) / best_of(2, lambda: [function(*pair) for pair in pairs])


def earth_movers(a: mcm.Gmm, b: mcm.Gmm) -> float:
    first, second, gaps = a.covariances[:, None], b.covariances, (a.means[:, None] - b.means) ** 2
    costs = ((first + gaps) / second + (second + gaps) / first - 2).sum(axis=2) / 2
    return ot.emd2(a.weights, b.weights, costs)


def asymptotic(a: mcm.Gmm, b: mcm.Gmm) -> float:
    def likelihood(p: mcm.Gmm, q: mcm.Gmm) -> float:
        spreads = ((p.means[:, None] - q.means) ** 2 + p.covariances[:, None]) / q.covariances
        scores = np.log(q.weights) - (spreads.sum(axis=2) + np.log(q.covariances).sum(axis=1)) / 2
        return p.weights @ scores.max(axis=1)

    return -likelihood(a, b) - likelihood(b, a)


def kernel_product(a: mcm.Svm, b: mcm.Svm) -> float:
    return a.weights @ pairwise.rbf_kernel(a.vectors, b.vectors, float(a.gamma)) @ b.weights


def likelihoods(a: tuple, b: tuple) -> float:
    """Of models given with the points drawn from them."""
    return -a[0].score(b[1]) - b[0].score(a[1])


def with_draws(convert: Callable) -> Callable:
    return lambda model: (peer := convert(model), peer.sample(2000)[0])


# Each with its chain, its arguments, what the peer makes of a value beforehand, and the peer.
MODELS = {
    "monte_carlo, HMMs of 12 x 4": ("mfcc | hmm", {}, with_draws(oracles.as_hmmlearn), likelihoods),
    "monte_carlo, 10 full covariances": (
        "mfcc | gmm",
        {"components": 10, "covariance": "full"},
        with_draws(oracles.as_sklearn),
        likelihoods,
    ),
    "emd, 16 clusters": ("mfcc | kmeans", {}, None, earth_movers),
    "emd, 50 components": ("mfcc | gmm", {}, None, earth_movers),
    "ala, 50 components": ("mfcc | gmm", {}, None, asymptotic),
    "svm_angle": ("mfcc | svm", {}, None, kernel_product),
    "kl": ("mfcc | gaussian", {}, None, oracles.symmetric_kl),
    "js": ("mfcc | gaussian", {}, None, oracles.jensen_shannon),
}


def models(db: mcm.Database) -> None:
    fields = [
        db.add_field(f"m{at}", chain, **arguments)
        for at, (chain, arguments, *_) in enumerate(MODELS.values())
    ]
    db.compute(*fields)
    for field, (work, (*_, convert, peer)) in zip(fields, MODELS.items(), strict=True):
        name, values = work.split(",")[0], list(field.values().values())
        with threadpool_limits(1):
            peer_rate = looped(
                peer,
                [*map(convert, values[:_PEERS] + values[-_PEERS:])] if convert else values,
                _PEERS if convert else 16,
            )
            report(
                f"{work}, one core",
                one_core(name, values, 128 if name in ("kl", "js") else _OURS),
                peer_rate,
                "pairs/s",
            )
        if "HMM" in work or name == "emd":
            field.edit(distance=name)
            seconds, summary = timed(field.compute)
            report(
                "  a whole compute, with start-up, all cores",
                summary.pairs_computed / seconds,
                peer_rate,
                "pairs/s",
            )


def vectors() -> None:
    """Synthetic vectors, against the faster of scipy and scikit-learn."""
    rows = np.random.default_rng(0).normal(size=(2048, 128))
    a, b = rows[::2].copy(), rows[1::2].copy()
    with threadpool_limits(1):
        for name, metric in {"euclidean": "euclidean", "manhattan": "cityblock", "cosine": "cosine"}.items():
            peers = [
                lambda f=f, metric=metric: f(a, b, metric=metric)
                for f in (cdist, pairwise.pairwise_distances)
            ]
            peer_rate = len(a) ** 2 / min(best_of(3, peer) for peer in peers)
            report(
                f"{name}, 128 dimensions, one core", one_core(name, list(rows), len(a)), peer_rate, "pairs/s"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, mcm.open(f"{scratch}/benchmark.db") as db:
        db.scan(music_folder(__doc__))
        models(db)
    vectors()
