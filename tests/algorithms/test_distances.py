import numpy as np
import ot
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.metrics.pairwise import rbf_kernel

from mcm import Gaussian, Gmm
from mcm.distances.components import AsymptoticLikelihood, EarthMovers
from mcm.distances.gaussian import JensenShannon, KullbackLeibler
from mcm.distances.labels import Equal
from mcm.distances.monte_carlo import MonteCarlo, draw
from mcm.distances.svm import SvmAngle
from mcm.distances.vectors import Cosine, Euclidean, Manhattan
from mcm.extractors.gaussian import gaussian
from mcm.extractors.mixtures import gmm
from mcm.extractors.svm import svm
from mcm.kernels.mixture import Mixture, Mixtures, Points
from tests.algorithms.oracles import as_sklearn, components, jensen_shannon, symmetric_kl


def normal(mean, variance):
    return Gaussian(np.array([float(mean)]), np.array([[float(variance)]]))


def random_gaussians(count, dimensions, seed, scale=1.0):
    rng = np.random.default_rng(seed)
    shape = (count, 3 * dimensions + 5, dimensions)
    return [
        gaussian(frames * scale)
        for frames in rng.normal(size=shape) + rng.normal(size=(count, 1, dimensions))
    ]


def random_gmm(rng, count, dimensions=20, full=False):
    means, roots = (
        rng.normal(100, 5, (count, dimensions)),
        rng.normal(size=(count, dimensions, 2 * dimensions)),
    )
    return Gmm(
        rng.dirichlet(np.ones(count)), means, roots @ roots.mT if full else rng.uniform(1, 20, means.shape)
    )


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


@given(st.integers(1, 700), st.lists(st.integers(1, 500), min_size=1, max_size=4), st.booleans())
def test_log_likelihoods_equal_scikit_learns(count, sizes, full):
    rng = np.random.default_rng(count)
    models = [random_gmm(rng, size, full=full) for size in sizes]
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


def test_draws_follow_a_full_covariance():
    model = random_gmm(np.random.default_rng(0), 1, 4, full=True)
    points = draw(model, 200_000, np.random.default_rng(0))
    np.testing.assert_allclose(np.cov(points.T), model.covariances[0], atol=0.15)


def earth_movers(a, b):
    costs = np.array([[symmetric_kl(x, y) for y in components(b)] for x in components(a)])
    return ot.emd2(a.weights, b.weights, costs)


def asymptotic_likelihood(a, b):
    def likelihood(p, q):
        def expected(x, y):
            spread = np.trace(np.linalg.solve(y.covariance, x.covariance))
            return multivariate_normal(y.mean, y.covariance).logpdf(x.mean) - spread / 2

        scores = [[expected(x, y) for y in components(q)] for x in components(p)]
        return p.weights @ (np.log(q.weights) + scores).max(axis=1)

    return max(0, likelihood(a, a) + likelihood(b, b) - likelihood(a, b) - likelihood(b, a))


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize(
    ("measure", "oracle"), [(EarthMovers(), earth_movers), (AsymptoticLikelihood(), asymptotic_likelihood)]
)
def test_distances_of_components_equal_their_definitions(measure, oracle, full):
    rng = np.random.default_rng(0)
    models = [random_gmm(rng, count, 6, full) for count in (1, 7, 3, 1, 12)]
    expected = np.array([[oracle(a, b) for b in models] for a in models])
    np.testing.assert_allclose(between(measure, models[:2], models[2:]), expected[:2, 2:], rtol=1e-8)
    block = measure.prepare(models)
    np.testing.assert_allclose(np.tril(measure.compare(block, block), -1), np.tril(expected, -1), rtol=1e-8)
    assert expected[0, 3] == pytest.approx(symmetric_kl(*components(models[0]), *components(models[3])))


def test_emd_refuses_what_pot_would_get_wrong(monkeypatch):
    rng = np.random.default_rng(0)
    a, b = random_gmm(rng, 20), random_gmm(rng, 20)
    with np.errstate(all="ignore"), pytest.raises(ValueError, match="not finite"):
        between(EarthMovers(), [a], [Gmm(b.weights, b.means * 1e200, b.covariances)])
    monkeypatch.setattr("mcm.distances.components._MAX_PIVOTS", 3)
    with pytest.raises(ValueError, match="no optimal transport"):
        between(EarthMovers(), [a], [b])


@pytest.mark.parametrize("measure", [EarthMovers(), AsymptoticLikelihood()])
def test_improper_mixtures_are_refused(measure):
    rng = np.random.default_rng(0)
    good = random_gmm(rng, 3)
    for bad in (
        Gmm(good.weights, good.means, 0 * good.covariances),
        Gmm(-good.weights, good.means, good.covariances),
        random_gmm(rng, 3, 19),
    ):
        with pytest.raises(ValueError, match="variance|weight|dimensions"):
            between(measure, [good], [bad])
        with pytest.raises(ValueError, match="variance|weight|dimension"):
            monte_carlo([good, bad], 10)


@pytest.mark.parametrize("width", [0.3, 2, 50])
def test_svm_angle_follows_its_definition(width):
    rng = np.random.default_rng(0)
    machines = [svm(rng.normal(1e3 + shift, 1 + shift, (80, 3)), kernel_width=width) for shift in (0, 0.5, 2)]
    products = np.array(
        [
            [a.weights @ rbf_kernel(a.vectors, b.vectors, a.gamma) @ b.weights for b in machines]
            for a in machines
        ]
    )
    cosines = products / np.sqrt(np.outer(*[np.diag(products)] * 2))
    np.testing.assert_allclose(
        between(SvmAngle(), machines[:1], machines[1:]), np.arccos(cosines[:1, 1:]), atol=1e-4
    )


@pytest.mark.parametrize(
    ("measure", "metric"), [(Euclidean(), "euclidean"), (Manhattan(), "cityblock"), (Cosine(), "cosine")]
)
@given(st.integers(1, 9), st.integers(2, 70), st.sampled_from([0, 1e3, 1e9]))
def test_vector_distances_equal_scipys(measure, metric, count, length, offset):
    a, b = np.split(np.random.default_rng(count).normal(offset, 1, (count + 5, length)), [count])
    b[0] = a[0]
    found = between(measure, list(a), list(b))
    np.testing.assert_allclose(found, cdist(a, b, metric), rtol=1e-6, atol=1e-13)
    assert found[0, 0] == 0


def test_vector_distances_take_numbers_and_refuse_the_rest():
    for measure in (Euclidean(), Manhattan()):
        assert between(measure, [2001], [1999, 2001.5]).tolist() == [[2, 0.5]]
        for other, message in [
            ([1, 2, 3], "different lengths"),
            ("12", "numbers"),
            (np.eye(2), "statistics"),
        ]:
            with pytest.raises(ValueError, match=message):
                between(measure, [[1, 2]], [other])
    with pytest.raises(ValueError, match="no direction"):
        Cosine().prepare([np.zeros(3)])
