"""Plain versions of what the tuned code computes."""

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from mcm import Gaussian
from mcm.audio.signal import Signal


def signal(samples, rate=22_050):
    return Signal([samples], rate)


def components(model):
    as_matrix = np.diag if model.covariances.ndim == 2 else np.asarray
    return [
        Gaussian(mean, as_matrix(each)) for mean, each in zip(model.means, model.covariances, strict=True)
    ]


def as_hmmlearn(model):
    from hmmlearn.hmm import GMMHMM

    machine = GMMHMM(*model.weights.shape, covariance_type="diag" if model.covariances.ndim == 3 else "full")
    machine.startprob_, machine.transmat_ = model.occupancies, model.transitions
    machine.weights_, machine.means_, machine.covars_ = model.weights, model.means, model.covariances
    return machine


def as_sklearn(model):
    full = model.covariances.ndim == 3
    mixture = GaussianMixture(len(model.weights), covariance_type="full" if full else "diag")
    mixture.weights_, mixture.means_, mixture.covariances_ = model.weights, model.means, model.covariances
    mixture.precisions_cholesky_ = (
        np.linalg.inv(np.linalg.cholesky(model.covariances)).mT if full else model.covariances**-0.5
    )
    return mixture


def symmetric_kl(a, b):
    gap, inverse_a, inverse_b = a.mean - b.mean, np.linalg.inv(a.covariance), np.linalg.inv(b.covariance)
    traces = np.trace(inverse_b @ a.covariance) + np.trace(inverse_a @ b.covariance)
    return (traces + gap @ (inverse_a + inverse_b) @ gap) / 2 - len(gap)


def jensen_shannon(a, b):
    gap = a.mean - b.mean
    merged = (a.covariance + b.covariance) / 2 + np.outer(gap, gap) / 4
    log_a, log_b, log_merged = (np.linalg.slogdet(each)[1] for each in (a.covariance, b.covariance, merged))
    return np.sqrt(max(0, log_merged / 2 - log_a / 4 - log_b / 4))


TREC_MEASURES = {
    "Rprec",
    "map",
    "recip_rank",
    "ndcg",
    "P",
    "iprec_at_recall",
    "num_ret",
    "num_rel",
    "num_rel_ret",
}


def assert_like_trec_eval(ours, theirs, relevant, tolerance=1e-6):
    """Apart from the levels of recall at which version 9 rounds otherwise through float error."""
    odd = {
        f"iprec_at_recall_{t / 10:.2f}"
        for t in range(11)
        if int(t / 10 * relevant + 0.9) != -(-t * relevant // 10)
    }
    names = theirs.keys() - odd
    assert {name: ours[name] for name in names} == pytest.approx(
        {name: theirs[name] for name in names}, abs=tolerance
    )
