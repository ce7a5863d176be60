"""Hidden Markov models against hmmlearn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm import Hmm
from mcm.distances.monte_carlo import MonteCarlo, draw_sequences
from mcm.extractors.hmm import hmm
from mcm.kernels.markov import MarkovModel, Sequences
from tests.algorithms.oracles import as_hmmlearn

pytest.importorskip("hmmlearn")


def random_hmm(rng, states, size, left_right, spread=4):
    moves = rng.random((states, states)) + 5 * np.eye(states)
    moves = np.triu(np.tril(moves, 1)) if left_right else moves
    means = rng.normal(50, spread, (states, size, 3))
    return Hmm(
        rng.dirichlet(np.full(states, 5)),
        moves / moves.sum(axis=1, keepdims=True),
        rng.dirichlet(np.full(size, 5), states),
        means,
        rng.uniform(0.5, 2, means.shape),
    )


def per_frame(model, frames):
    steps, count, features = frames.shape
    in_a_row = frames.swapaxes(0, 1).reshape(-1, features).astype(float)
    return as_hmmlearn(model).score(in_a_row, [steps] * count) / len(in_a_row)


@given(st.integers(1, 7), st.integers(1, 4), st.booleans(), st.integers(1, 40), st.integers(1, 40))
def test_scores_equal_hmmlearns(states, size, left_right, count, steps):
    rng = np.random.default_rng(steps)
    model, other = (random_hmm(rng, states, size, left_right) for _ in range(2))
    frames = draw_sequences(other, count, steps, rng)
    assert MarkovModel(model).score(Sequences(frames)) == pytest.approx(per_frame(model, frames), rel=1e-5)


def test_a_path_that_falls_far_behind_can_still_win():
    means, ones = np.array([[[0.0]], [[30.0]]]), np.ones((2, 1))
    model = Hmm(np.array([0.5, 0.5]), np.array([[0.9, 0.1], [0, 1]]), ones, means, ones[..., None])
    frames = np.array([30.0] * 10 + [0.0] * 50).reshape(-1, 1, 1)
    assert MarkovModel(model).score(Sequences(frames)) == pytest.approx(per_frame(model, frames), rel=1e-5)


def test_sequences_start_from_the_occupancies_and_follow_the_transitions():
    rng = np.random.default_rng(0)
    model = random_hmm(rng, 3, 1, left_right=False, spread=1000)
    frames = draw_sequences(model, 5000, 6, rng)
    path = np.abs(frames[:, :, None] - model.means[:, 0]).sum(axis=3).argmin(axis=2)
    np.testing.assert_allclose(np.bincount(path[0]) / 5000, model.occupancies, atol=1e-3)
    moves = np.zeros((3, 3))
    np.add.at(moves, (path[:-1], path[1:]), 1)
    np.testing.assert_allclose(moves / moves.sum(axis=1, keepdims=True), model.transitions, atol=0.02)


def test_the_distance_follows_its_definition():
    models = [random_hmm(np.random.default_rng(seed), 4, 2, left_right=True) for seed in range(3)]
    draws = [draw_sequences(model, 30, 10, np.random.default_rng(seed)) for seed, model in enumerate(models)]
    likelihood = np.array([[per_frame(model, frames) for model in models] for frames in draws])
    measure, own = MonteCarlo(samples=300, sequence_length=10), np.diag(likelihood)
    block = measure.prepare(models, [np.random.default_rng(seed) for seed in range(3)])
    np.testing.assert_allclose(
        measure.compare(block, block), own[:, None] + own - likelihood - likelihood.T, atol=1e-3
    )


def test_a_left_right_fit_finds_the_sections():
    rng = np.random.default_rng(0)
    lengths, levels = [300, 500, 200], [0, 8, -5]
    frames = np.concatenate([rng.normal(level, 1, (n, 2)) for n, level in zip(lengths, levels, strict=True)])
    model = hmm(frames, states=3, state_components=1, rng=rng)
    np.testing.assert_allclose(model.occupancies, [0.3, 0.5, 0.2], atol=1e-3)
    np.testing.assert_allclose(model.means[:, 0, 0], levels, atol=0.2)
    np.testing.assert_allclose(
        model.covariances, [[part.var(axis=0)] for part in np.split(frames, [300, 800])], atol=1e-3
    )
    np.testing.assert_allclose(
        model.transitions, [[1 - 1 / 300, 1 / 300, 0], [0, 1 - 1 / 500, 1 / 500], [0, 0, 1]], atol=1e-4
    )


@pytest.mark.parametrize("covariance", ["diag", "full"])
def test_an_ergodic_fit_is_a_fixed_point_of_hmmlearns_and_as_likely_as_the_truth(covariance):
    rng = np.random.default_rng(3)
    truth = random_hmm(rng, 3, 2, left_right=False, spread=1.5)
    truth.means[:] += 8 * np.eye(3)[:, None]
    frames = draw_sequences(truth, 1, 3000, rng)
    model = hmm(
        frames[:, 0], states=3, state_components=2, topology="ergodic", covariance=covariance, rng=rng
    )
    assert per_frame(model, frames) > per_frame(truth, frames) - 0.01
    further = as_hmmlearn(model).set_params(init_params="", n_iter=1).fit(frames[:, 0].astype(float))
    np.testing.assert_allclose(further.transmat_, model.transitions, atol=0.01)
    np.testing.assert_allclose(further.means_, model.means, atol=0.1)


@given(
    st.integers(1, 5),
    st.integers(1, 20),
    st.sampled_from([0, 1, 1e6]),
    st.sampled_from(["left_right", "ergodic"]),
)
def test_few_or_repeated_frames_give_proper_models_at_finite_distances(distinct, repeats, scale, topology):
    rng = np.random.default_rng(distinct)
    songs = [np.repeat(rng.normal(size=(distinct, 3)) * scale, repeats, axis=0), rng.normal(size=(80, 3))]
    models = [hmm(frames, topology=topology, rng=rng) for frames in songs]
    for chances in (models[0].occupancies, models[0].transitions, models[0].weights):
        np.testing.assert_allclose(chances.sum(axis=-1), 1)
    measure = MonteCarlo(samples=64)
    block = measure.prepare(models, [rng, rng])
    assert 0 < measure.compare(block, block)[1, 0] < 3e38
