import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.hashing import digest
from mcm.metrics import ranking, trec


def salts(count):
    return ranking.salts([(digest(song), str(song)) for song in range(count)])


@given(st.integers(2, 60), st.integers(1, 100), st.integers(0, 1000))
def test_ranks_and_nearest_agree_with_the_full_order(count, levels, seed):
    rng = np.random.default_rng(seed)
    distances, songs = rng.integers(levels, size=count).astype(np.float32), salts(count)
    order = ranking.order(distances, songs[0], songs)
    assert (np.diff(distances[order]) >= 0).all()
    wanted = rng.choice(count, rng.integers(1, count), replace=False)
    assert ranking.ranks(distances, wanted, songs[0], songs)[0].tolist() == list(
        np.flatnonzero(np.isin(order, wanted)) + 1
    )
    assert ranking.nearest(distances, len(wanted), songs[0], songs).tolist() == list(order[: len(wanted)])


@given(st.integers(2, 80), st.integers(0, 1000))
def test_metrics_equal_trec_evals(count, seed):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    rng = np.random.default_rng(seed)
    ranks = [np.sort(rng.choice(count, rng.integers(1, count), replace=False)) + 1 for _ in range(5)]
    judged = {str(query): {str(rank): 1 for rank in own} for query, own in enumerate(ranks)}
    run = {query: {str(rank): float(-rank) for rank in range(1, count + 1)} for query in judged}
    measures = {"Rprec", "map", "recip_rank", "P", "num_ret", "num_rel", "num_rel_ret"}
    expected = pytrec_eval.RelevanceEvaluator(judged, measures).evaluate(run)
    ours = trec.per_query(ranks, np.full(5, count))
    for query in range(5):
        assert {name: values[query] for name, values in ours.items()} == pytest.approx(expected[str(query)])


def test_known_scores():
    scores = trec.overall(trec.per_query([np.array([1, 2]), np.array([2, 5])], np.array([9, 9])))
    assert (scores["Rprec"], scores["map"], scores["P_5"], scores["num_rel"]) == pytest.approx(
        (0.75, 0.725, 0.4, 4)
    )
