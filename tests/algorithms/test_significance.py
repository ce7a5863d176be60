"""Intervals and tests, on simulated artists whose true scores are known."""

import numpy as np
import pytest
from scipy import stats

from mcm.metrics.significance import differences, intervals, worse_than_best


def simulate(rng, measures, artists=20):
    """Equal measures with a true mean of 0, each of which suits some artists more than others."""
    groups = np.repeat(np.arange(artists), rng.integers(2, 12, artists))
    return rng.normal(size=(measures, artists))[:, groups] + rng.normal(
        0, 0.3, (measures, len(groups))
    ), groups


def test_intervals_cover_the_truth_though_queries_of_one_artist_are_alike():
    rng = np.random.default_rng(0)
    covered = [(low < 0) & (high > 0) for low, high in (intervals(*simulate(rng, 100)) for _ in range(15))]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


def test_intervals_of_independent_queries_are_students():
    scores = np.random.default_rng(0).normal(size=(1, 200))
    expected = stats.ttest_1samp(scores[0], 0).confidence_interval()
    np.testing.assert_allclose(np.ravel(intervals(scores, np.arange(200))), expected, atol=0.01)


def test_two_measures_get_the_exact_paired_permutation_test():
    scores, groups = simulate(np.random.default_rng(1), 2, artists=12)
    scores[0] += 0.9
    gaps = np.bincount(groups, scores[0] - scores[1])
    exact = stats.permutation_test([gaps], np.sum, permutation_type="samples").pvalue
    assert worse_than_best(scores, groups).tolist() == [1, pytest.approx(exact, abs=0.02)]


def test_the_luckiest_of_many_equals_makes_few_look_worse():
    rng = np.random.default_rng(0)
    assert np.mean([worse_than_best(*simulate(rng, 20)) < 0.05 for _ in range(40)]) < 0.05


def test_a_real_lead_is_found_and_a_copy_is_not_worse():
    scores, groups = simulate(np.random.default_rng(0), 5)
    scores[0] += 2.5
    assert (worse_than_best(np.vstack([scores[:1], scores]), groups) < 0.05).tolist() == [False] * 2 + [
        True
    ] * 4


def test_few_artists_prove_nothing():
    groups = np.repeat(np.arange(4), 100)
    assert worse_than_best(np.array([np.ones(400), np.zeros(400)]), groups).min() > 0.05
    assert np.isnan(intervals(np.ones((1, 3)), np.zeros(3, int))).all()


def test_among_many_equals_any_false_difference_is_rare():
    rng = np.random.default_rng(0)
    assert np.mean([(differences(*simulate(rng, 8)) < 0.05).any() for _ in range(200)]) == pytest.approx(
        0.05, abs=0.035
    )
    scores, groups = simulate(rng, 3)
    scores[0] += 3
    assert (differences(scores, groups) < 0.05).tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]
