import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm import Gaussian, Gmm
from mcm.distances.equal import Equal
from mcm.distances.gaussian import JensenShannon, KullbackLeibler
from mcm.distances.monte_carlo import MonteCarlo, draw
from mcm.extractors.gaussian import gaussian
from mcm.extractors.mixtures import gmm
from mcm.kernels.mixture import Mixture, Mixtures, Points
from tests.algorithms.oracles import as_sklearn, jensen_shannon, symmetric_kl


def normal(mean, variance):
    return Gaussian(np.array([float(mean)]), np.array([[float(variance)]]))


def random_gaussians(count, dimensions, seed, scale=1.0):
    rng = np.random.default_rng(seed)
    shape = (count, 3 * dimensions + 5, dimensions)
    return [
        gaussian(frames * scale)
        for frames in rng.normal(size=shape) + rng.normal(size=(count, 1, dimensions))
    ]


def random_gmm(rng, components, dimensions=20):
    means = rng.normal(100, 5, (components, dimensions))
    return Gmm(rng.dirichlet(np.ones(components)), means, rng.uniform(1, 20, means.shape))


def between(measure, a, b):
    return measure.compare(measure.prepare(a), measure.prepare(b))


def monte_carlo(models, samples):
    measure = MonteCarlo(samples=samples)
    block = measure.prepare(models, [np.random.default_rng(seed) for seed in range(len(models))])
    return measure.compare(block, block)


def test_known_values():
    assert between(KullbackLeibler(), [normal(0, 1)], [normal(1, 4)]).item() == pytest.approx(1.75)
    assert between(JensenShannon(), [normal(0, 1)], [normal(2, 1)]).item() == pytest.approx(
        0.588705, abs=1e-6
    )


@pytest.mark.parametrize(
    ("measure", "oracle"), [(KullbackLeibler(), symmetric_kl), (JensenShannon(), jensen_shannon)]
)
@given(st.integers(1, 60), st.sampled_from([1e-6, 1, 1e6]))
def test_gaussian_distances_equal_their_formulas(measure, oracle, dimensions, scale):
    a, b = random_gaussians(3, dimensions, 1, scale), random_gaussians(4, dimensions, 2, scale)
    expected = [[oracle(x, y) for y in b] for x in a]
    np.testing.assert_allclose(between(measure, a, b), expected, rtol=1e-4, atol=1e-5)


def test_js_fills_the_lower_triangle_across_groups_of_lanes():
    measure, models = JensenShannon(), random_gaussians(300, 3, 0)
    block = measure.prepare(models)
    np.testing.assert_allclose(
        np.tril(measure.compare(block, block)), np.tril(between(measure, models, models))
    )


def test_degenerate_models_are_at_finite_distances():
    rng = np.random.default_rng(0)
    constant = [np.full((40, 25), level, np.float32) for level in (0, 80, -3)]
    songs = [*constant, rng.normal(size=(3, 25)), rng.normal(size=(4, 25)) * 50, rng.normal(size=(400, 25))]
    models = list(map(gaussian, songs))
    others = ~np.eye(len(songs), dtype=bool)
    mixtures = monte_carlo([gmm(frames, rng=rng) for frames in songs], 200)
    for distances in (
        between(JensenShannon(), models, models),
        between(KullbackLeibler(), models, models),
        mixtures,
    ):
        assert np.isfinite(distances.astype(np.float32)).all()
        assert (distances[others] > 1).all()


@given(st.integers(1, 700), st.lists(st.integers(1, 500), min_size=1, max_size=4))
def test_log_likelihoods_equal_scikit_learns(count, sizes):
    rng = np.random.default_rng(count)
    models = [random_gmm(rng, size) for size in sizes]
    points = draw(models[0], count, rng)
    ours = Mixtures(list(map(Mixture, models))).score(Points(points))
    np.testing.assert_allclose(ours, [as_sklearn(model).score(points) for model in models], rtol=1e-5)


def test_monte_carlo_estimates_the_symmetric_kl():
    models = [
        Gmm(np.ones(1), np.array([[mean]]), np.array([[variance]]))
        for mean, variance in [(0.0, 1.0), (1.0, 4.0)]
    ]
    assert monte_carlo(models, 200_000)[1, 0] == pytest.approx(1.75, rel=0.02)


def test_monte_carlo_follows_its_definition():
    models = [random_gmm(np.random.default_rng(seed), 5) for seed in range(4)]
    draws = [draw(model, 300, np.random.default_rng(seed)) for seed, model in enumerate(models)]
    likelihood = np.array([[as_sklearn(model).score(points) for model in models] for points in draws])
    own = np.diag(likelihood)
    np.testing.assert_allclose(
        monte_carlo(models, 300), own[:, None] + own - likelihood - likelihood.T, atol=1e-3
    )


def test_draws_follow_the_weights():
    model = Gmm(np.array([0.7, 0.3]), np.array([[-50.0], [50.0]]), np.ones((2, 1)))
    assert (draw(model, 1000, np.random.default_rng(0)) > 0).sum() == 300


def test_equal():
    values = ["Björk", "BJORK ", ["a", "b"], ["b"], 3, 3.0, np.arange(2), np.arange(2)]
    np.testing.assert_array_equal(between(Equal(), values, values), 1 - np.kron(np.eye(4), np.ones((2, 2))))
