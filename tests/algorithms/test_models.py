"""Each model against an independent oracle, and on degenerate input."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from sklearn.svm import OneClassSVM

import mcm
from mcm.extractors.gaussian import gaussian
from mcm.extractors.mfcc import mfcc
from mcm.extractors.mixtures import gmm, kmeans
from mcm.extractors.statistics import statistics
from mcm.extractors.svm import svm
from tests.algorithms.oracles import as_sklearn, signal
from tests.helpers import sound


def test_gaussian_is_the_mean_and_covariance_at_any_scale():
    rng = np.random.default_rng(0)
    frames = rng.normal(size=(500, 4)) @ rng.normal(size=(4, 4)) * [1e-4, 1, 1e4, 1] + [0, 1e3, 0, 0]
    model = gaussian(frames)
    np.testing.assert_allclose(model.mean, frames.mean(axis=0))
    np.testing.assert_allclose(model.covariance, np.cov(frames.T, bias=True), rtol=1e-8)


def test_gmm_recovers_known_components():
    rng = np.random.default_rng(0)
    means, deviations = (
        np.array([[995.0, 0], [1000, 6], [1005, 0]]),
        np.array([[0.5, 1], [1, 0.5], [0.7, 0.7]]),
    )
    chosen = rng.choice(3, 20_000, p=[0.2, 0.3, 0.5])
    model = gmm(
        (means[chosen] + deviations[chosen] * rng.normal(size=(20_000, 2))).astype("f4"),
        components=3,
        rng=rng,
    )
    order = model.means[:, 0].argsort()
    np.testing.assert_allclose(model.weights[order], [0.2, 0.3, 0.5], atol=0.01)
    np.testing.assert_allclose(model.means[order], means, atol=0.05)
    np.testing.assert_allclose(np.sqrt(model.covariances[order]), deviations, rtol=0.05)


def test_gmm_is_as_likely_as_scikit_learns():
    gaps = []
    for seed in range(25):
        frames = mfcc(signal(np.concatenate([sound(seed + voice, voice, 3) for voice in range(4)]))).astype(
            float
        )
        ours = as_sklearn(gmm(frames, components=12, rng=np.random.default_rng(seed)))
        theirs = GaussianMixture(12, covariance_type="diag", reg_covar=1e-2, random_state=seed).fit(frames)
        gaps.append(ours.score(frames) - theirs.score(frames))
    assert np.mean(gaps) > -0.05


@given(st.integers(1, 6), st.integers(1, 30), st.integers(1, 5), st.sampled_from([0, 1e-6, 1, 1e6]))
def test_few_or_repeated_frames_give_a_proper_model(distinct, repeats, features, scale):
    rng = np.random.default_rng(distinct)
    frames = np.repeat(rng.normal(size=(distinct, features)) * scale, repeats, axis=0).astype(np.float32)
    mixture = gmm(frames, components=50, rng=rng)
    assert len(mixture.weights) <= distinct
    assert mixture.weights.sum() == pytest.approx(1)
    assert np.isfinite(mixture.means).all()
    assert (mixture.covariances > 0).all()
    assert np.isfinite(np.linalg.cholesky(gaussian(frames).covariance)).all()


@pytest.mark.parametrize("frames", [np.zeros((0, 3)), np.array([[np.nan]]), "text", np.zeros((2, 2, 2))])
def test_what_is_not_frames_is_refused(frames):
    with pytest.raises(mcm.Invalid, match="frames"):
        gaussian(frames)


def blobs(seed, count=3000):
    rng = np.random.default_rng(seed)
    centres, mixings = rng.normal(50, 12, (4, 3)), rng.normal(0, 0.5, (4, 3, 3)) + 3 * np.eye(3)
    return np.concatenate(
        [c + rng.normal(size=(count // 4, 3)) @ m for c, m in zip(centres, mixings, strict=True)]
    )


def test_full_covariances_are_as_likely_as_scikit_learns():
    gaps = []
    for seed in range(15):
        frames = blobs(seed)
        ours = gmm(frames, components=4, covariance="full", rng=np.random.default_rng(seed))
        gaps.append(
            as_sklearn(ours).score(frames) - GaussianMixture(4, random_state=seed).fit(frames).score(frames)
        )
    assert np.median(np.abs(gaps)) < 0.01
    assert np.mean(gaps) > -0.05


@pytest.mark.parametrize("covariance", ["diag", "full"])
def test_kmeans_describes_a_fixed_point_of_lloyds_algorithm(covariance):
    frames = blobs(1)
    model = kmeans(frames, clusters=6, covariance=covariance, rng=np.random.default_rng(0))
    settled = KMeans(6, init=model.means, n_init=1).fit(frames)
    np.testing.assert_allclose(settled.cluster_centers_, model.means, atol=1e-3)
    np.testing.assert_allclose(np.bincount(settled.labels_) / len(frames), model.weights)
    assert settled.inertia_ < 1.05 * KMeans(6, n_init=5, random_state=0).fit(frames).inertia_
    first, floor = np.cov(frames[settled.labels_ == 0].T, bias=True), 1e-3 * frames.var(axis=0)
    expected = first + np.diag(floor) if covariance == "full" else np.diag(first)
    np.testing.assert_allclose(model.covariances[0], expected, rtol=1e-3, atol=1e-4)


def test_svm_equals_scikit_learns():
    frames = blobs(0, 400)
    ours, theirs = svm(frames, nu=0.3, kernel_width=5), OneClassSVM(nu=0.3, gamma=0.02).fit(frames)
    scores = np.exp(-0.02 * ((frames[:, None] - ours.vectors) ** 2).sum(axis=2)) @ ours.weights
    np.testing.assert_allclose(scores, theirs.score_samples(frames) / theirs.dual_coef_.sum(), atol=1e-4)


def test_svm_takes_frames_from_the_whole_of_a_long_song():
    vectors = svm(np.arange(10_000.0), nu=0.99, max_frames=100).vectors
    assert (len(vectors) <= 100, vectors.max()) == (True, 9900)


def test_statistics_equal_scipys():
    frames = np.random.default_rng(0).gamma(2, size=(300, 4)) + np.array([0, 1e3, 0, 0])
    oracles = {"skewness": stats.skew, "kurtosis": stats.kurtosis}
    oracles |= {name: getattr(np, name) for name in ("mean", "std", "min", "max", "median")}
    expected = np.concatenate([oracle(frames, axis=0) for oracle in oracles.values()])
    np.testing.assert_allclose(statistics(frames, statistics=tuple(oracles)), expected)
    assert statistics(np.full((7, 1), 0.1), statistics=("skewness", "kurtosis")).tolist() == [0, 0]


@given(st.integers(1, 6), st.integers(1, 30), st.integers(1, 5), st.sampled_from([0, 1e-6, 1, 1e6]))
def test_few_or_repeated_frames_give_proper_clusters_and_machines(distinct, repeats, features, scale):
    rng = np.random.default_rng(distinct)
    frames = np.repeat(rng.normal(size=(distinct, features)) * scale, repeats, axis=0).astype(np.float32)
    for fit in (kmeans, gmm):
        assert np.isfinite(np.linalg.cholesky(fit(frames, covariance="full", rng=rng).covariances)).all()
    assert svm(frames).weights.sum() == pytest.approx(1)
