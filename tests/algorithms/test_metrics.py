import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mcm.hashing import digest
from mcm.metrics import agreement, ranking, trec
from mcm.metrics.hubness import hubness
from tests.algorithms.oracles import TREC_MEASURES, assert_like_trec_eval


def salts(count):
    return ranking.salts([(digest(song), str(song)) for song in range(count)])


def hits_of(ranks, gains=None):
    queries = np.repeat(np.arange(len(ranks)), list(map(len, ranks)))
    return trec.Hits(queries, np.concatenate(ranks), gains and np.concatenate(gains))


@given(st.integers(2, 60), st.integers(1, 100), st.integers(0, 1000))
def test_ranks_and_nearest_agree_with_the_full_order(count, levels, seed):
    rng = np.random.default_rng(seed)
    distances, songs = rng.integers(levels, size=count).astype(np.float32), salts(count)
    order = ranking.order(distances, songs[0], songs)
    assert (np.diff(distances[order]) >= 0).all()
    wanted = rng.choice(count, rng.integers(1, count), replace=False)
    distances[rng.random(count) < 0.1] = np.inf
    order = ranking.order(distances, songs[0], songs)
    known = order[distances[order] < np.inf]
    mask = np.isin(np.arange(count), wanted)
    _, columns, places = ranking.ranks(
        np.array([distances] * 2), np.array([mask & False, mask]), songs[[1, 0]], songs
    )
    assert dict(zip(columns, places, strict=True)) == {
        song: list(known).index(song) + 1 if song in known else np.inf for song in wanted
    }
    assert list(places) == sorted(places)
    assert ranking.nearest(distances, len(wanted), songs[0], songs).tolist() == list(known[: len(wanted)])


@given(st.integers(2, 80), st.integers(0, 1000), st.booleans(), st.booleans())
def test_metrics_equal_trec_evals(count, seed, graded, cut):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    rng = np.random.default_rng(seed)
    ranks = [np.sort(rng.choice(count, rng.integers(1, count), replace=False)) + 1 for _ in range(5)]
    gains = [rng.integers(1, 5 if graded else 2, len(own)) for own in ranks]
    length = count // 2 if cut else count
    judged = {str(at): dict(zip(map(str, ranks[at]), gains[at].tolist(), strict=True)) for at in range(5)}
    run = {query: {str(rank): float(-rank) for rank in range(1, length + 1)} for query in judged}
    expected = pytrec_eval.RelevanceEvaluator(judged, TREC_MEASURES).evaluate(run)
    hits = hits_of([np.where(own > length, np.inf, own) for own in ranks], gains if graded else None)
    ours = hits.scores(np.full(5, length))
    for query, own in enumerate(ranks):
        assert_like_trec_eval(
            {name: values[query] for name, values in ours.items()}, expected[str(query)], len(own)
        )


def test_interpolation_rounds_recall_up():
    scores = hits_of([np.array([1, 2, 10])]).scores(np.array([10]))
    assert [scores[f"iprec_at_recall_0.{level}0"].item() for level in (6, 7)] == [1, 0.3]


@pytest.mark.parametrize(("count", "relevant"), [(1, 1), (6, 1), (7, 3), (5, 5)])
def test_chance_is_the_mean_over_all_orders(count, relevant):
    orders = [np.array(each) for each in itertools.permutations(range(1, count + 1), relevant)]
    gains = np.arange(1, relevant + 1)
    hits, sizes = (
        hits_of(list(map(np.sort, orders)), [gains[each.argsort()] for each in orders]),
        np.full(len(orders), count),
    )
    chance, scores = trec.overall(hits.chance(sizes)), trec.overall(hits.scores(sizes))
    assert chance == pytest.approx({name: scores[name] for name in chance})


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        (range(1, 11), 1),
        ([2, 1, *range(3, 11)], 0.9617932142),
        ([2, 3, 1, *range(4, 11)], 0.9123650752),
        ([3, 1, 2, *range(4, 11)], 0.9186210544),
        (range(2, 12), 0.6299605249),
        (range(10, 0, -1), 0.2731671923),
    ],
)
def test_known_agreements(places, expected):
    ranked = np.full(30, 29)
    ranked[np.array(places) - 1] = range(10)
    assert agreement.Reference(np.arange(30.0)[None]).score(ranked[None]).item() == pytest.approx(
        expected, abs=1e-9
    )


def test_any_order_of_tied_songs_agrees_fully_and_chance_allows_for_that():
    rng = np.random.default_rng(0)
    distances = np.tile(np.repeat([0, 1, 2, np.inf], [3, 20, 15, 2]), (3000, 1))
    reference = agreement.Reference(distances)
    np.testing.assert_allclose(
        reference.score(np.argsort(distances + rng.random(distances.shape))[:, :38]), 1
    )
    shuffled = reference.score(rng.random((3000, 38)).argsort())
    assert shuffled.mean() == pytest.approx(reference.chance(np.full(3000, 38))[0], abs=0.01)


def test_hubness():
    counts = np.array([0, 0, 1, 2, 2, 7])
    expected = {"skewness": stats.skew(counts), "robin_hood": 10 / 24, "hubs": 1, "antihubs": 2}
    assert hubness(counts, 2) == pytest.approx(expected)
    assert hubness(np.full(5, 2), 2)["skewness"] == 0


def test_counting_gives_the_ranks_that_sorting_does(monkeypatch):
    rng = np.random.default_rng(0)
    distances, wanted = rng.integers(30, size=(20, 50)).astype(np.float32), rng.random((20, 50)) < 0.1
    distances[distances == 0] = np.inf
    salts = ranking.salts([("", str(at)) for at in range(50)])
    by_sorting = ranking.ranks(distances, wanted, salts[:20], salts)
    monkeypatch.setattr(ranking, "_WIDE", 1)
    np.testing.assert_array_equal(ranking.ranks(distances, wanted, salts[:20], salts), by_sorting)
