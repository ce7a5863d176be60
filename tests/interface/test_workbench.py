"""Ground truths, scopes, leaderboards and analyses, on matrices whose answers can be worked out plainly."""

import re
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import mcm
from tests.algorithms.oracles import TREC_MEASURES, assert_like_trec_eval
from tests.helpers import clustered, import_matrix, rows

ARTIST, ALBUM = np.arange(40) // 4, np.arange(40) // 2
GENRE = ARTIST % 3


@pytest.fixture
def db(catalogue, request):
    import_matrix(catalogue, "good", clustered(0, 0.5))
    import_matrix(catalogue, "poor", clustered(1, 3))
    return catalogue


def same(labels):
    return labels[:, None] == labels


def r_precision(distances, relevant, hidden, queries=range(40)):
    scores = []
    for query in queries:
        ranking = [song for song in distances[query].argsort() if song != query and not hidden[query, song]]
        if count := relevant[query, ranking].sum():
            scores.append(relevant[query, ranking[:count]].mean())
    return np.mean(scores)


def test_honest_defaults_and_their_switches(db):
    d, nothing = clustered(1, 3), np.zeros((40, 40), bool)
    artist, genre = db.evaluate("poor"), db.evaluate("poor", "genre")
    assert artist["Rprec"] == pytest.approx(r_precision(d, same(ARTIST), nothing))
    assert artist.other_albums["Rprec"] == pytest.approx(r_precision(d, same(ARTIST), same(ALBUM)))
    assert genre["Rprec"] == pytest.approx(r_precision(d, same(GENRE), same(ARTIST)))
    assert (genre.hidden, genre.other_albums) == ({"of the same artist": 120}, None)
    assert db.evaluate("poor", "genre", exclude="none")["Rprec"] == pytest.approx(
        r_precision(d, same(GENRE), nothing)
    )
    assert db.evaluate("good", twin=False).other_albums is None
    assert (artist.chance["Rprec"], artist.other_albums.chance["Rprec"]) == pytest.approx((3 / 39, 2 / 38))
    stored = "SELECT truth, scope FROM evaluations WHERE similarity = 'poor' AND metric = 'map' ORDER BY 1, 2"
    assert rows(db, stored) == [
        ("artist", "all songs"),
        ("artist", "without the query's album"),
        ("genre", "all songs"),
        ("genre", "without the query's artist"),
    ]
    db.sql("UPDATE songs SET album = 'Album 0' WHERE id = 3")
    assert len(rows(db, stored)) == 3
    db.compute("poor")
    assert len(rows(db, stored)) == 4


def test_duplicates_and_unlabelled_songs_can_be_kept(empty, music):
    shutil.copy(music / "a/1.flac", music / "copy.flac")
    empty.scan(music)
    empty.sql("UPDATE songs SET artist = NULL WHERE key = 'c/3.flac'")
    empty.compute("sound")
    usual, lax = empty.evaluate(), empty.evaluate(duplicates=True, unlabelled=True)
    assert (usual.hidden, usual.left_out, usual["num_ret"]) == (
        {"of duplicates": 2},
        {"unlabelled": 1},
        9 * 8 - 2,
    )
    assert (lax.scope, lax["num_ret"]) == ("with duplicates; with unlabelled songs", 9 * 9)


def test_subsets(db, monkeypatch):
    monkeypatch.setattr("mcm.engine.matrices.base.BAND_CELLS", 300)
    odd = np.tile(np.arange(40) % 2 == 1, (40, 1))
    result = db.evaluate("poor", queries={"genre": "a"}, candidates=db.songs()[::2])
    assert result["Rprec"] == pytest.approx(
        r_precision(clustered(1, 3), same(ARTIST), odd, np.flatnonzero(GENRE == 0))
    )
    assert re.fullmatch(r"queries: genre=a; candidates: 20 songs \(\w+\)", result.scope)
    assert (result.left_out, result.chance["Rprec"]) == (
        {"not asked for": 24},
        pytest.approx((1 / 19 + 2 / 20) / 2),
    )
    db.sql("UPDATE songs SET genre = 'A' WHERE id = 5")
    db.compute("poor")
    assert rows(db, "SELECT DISTINCT queries FROM evaluations WHERE scope NOT LIKE '%album'") == [(17,)]
    for scope, message in [
        ({"queries": {"genre": "Z"}}, "none is among the queries"),
        ({"exclude": "artist"}, "widen it"),
        ({"exclude": "artst"}, "did you mean"),
        ({"querys": []}, "did you mean"),
    ]:
        with pytest.raises(mcm.Invalid, match=message):
            db.evaluate("poor", **scope)


def test_truths_from_editorial_fields(db):
    db.sql("UPDATE songs SET artist = 'The Beatles' WHERE id = 1")
    db.sql("UPDATE songs SET artist = 'Beatles, The', genre = 'A; B' WHERE id = 2")
    db.sql("UPDATE songs SET artist = 'Beattles', genre = 'B; C; D' WHERE id = 3")
    alike = db.fields["artist"].copy("alike", distance="fuzzy").similarity
    tags = db.fields["genre"].copy("tags", distance="overlap").similarity
    era = db.fields["year"].copy("era", distance="euclidean").similarity
    db.compute(alike, tags, era)
    assert alike.matrix()[0, :5].tolist() == [0, 0, 0, 1, 1]
    assert tags.matrix()[1, :3].tolist() == [0.5, 0, 0.75]
    assert era.distance(1, 17) == 16
    assert db.evaluate("good", alike).per_query["num_rel"][0] == 2
    assert {"ndcg", "agreement"} <= set(db.evaluate("good", tags))
    by_year = db.evaluate("good", era)
    assert (list(by_year), by_year.scope) == (["agreement"], "without the query's artist")
    assert db.evaluate(era, era)["agreement"] == pytest.approx(1)
    import_matrix(db, "constant", np.ones((40, 40)))
    constant = db.evaluate("constant", era)
    assert constant["agreement"] == pytest.approx(constant.chance["agreement"], abs=0.08)


def test_dates_are_days_apart(empty, music):
    @mcm.extractor
    def released(audio) -> str:
        return "2001-03-01" if audio[0] > 0 else "2000-03-01"

    empty.scan(music)
    field = empty.add_field("released", "released", "euclidean")
    field.compute()
    assert set(field.similarity.matrix().ravel()) == {0, 365}


def test_a_binary_matrix_is_a_class_matrix(db):
    import_matrix(db, "classes", ~same(ARTIST))
    assert dict(db.evaluate("poor", "classes")) == dict(db.evaluate("poor", "artist"))


@pytest.mark.parametrize("truth", ["artist", "genre", "tags"])
def test_exported_files_give_trec_eval_our_numbers_ties_included(db, truth):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    tied = np.round(clustered(2))
    tied[np.random.default_rng(0).random((40, 40)) < 0.2] = np.nan
    import_matrix(db, "tied", tied)
    db.sql("UPDATE songs SET genre = genre || '; D' WHERE id % 3 = 0")
    db.fields["genre"].copy("tags", distance="overlap").compute()
    result = db.evaluate("tied", truth)
    result.export(run="ours.run", qrels="ours.qrels")
    with open("ours.run") as run, open("ours.qrels") as qrels:
        theirs = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(qrels), TREC_MEASURES).evaluate(
            pytrec_eval.parse_run(run)
        )
    assert len(theirs) == result.queries == 40
    assert result["num_rel_ret"] < result["num_rel"]
    for ours in result.per_query.to_dict("records"):
        assert_like_trec_eval(
            ours,
            theirs[ours["key"].replace(" ", "%20")],
            int(ours["num_rel"]),
            1e-3 if truth == "tags" else 1e-9,
        )


@pytest.mark.parametrize("version", ["8.1", "9.0.8"])
def test_nists_own_output(empty, shared_data, version):
    folder = shared_data / "trec"
    empty.import_similarity("judged", folder / "qrels.test", create_songs=True)
    empty.import_similarity("system", folder / "results.test", create_songs=True)
    result, expected = empty.evaluate("system", "judged"), {}
    for line in (folder / f"expected-{version}.txt").read_text().splitlines():
        name, query, value = line.split()
        name = (
            re.sub(r"^P(\d)", r"P_\1", name)
            .replace("R-prec", "Rprec")
            .replace("ircl_prn.", "iprec_at_recall_")
        )
        if name in result:
            expected.setdefault(query, {})[name] = float(value)
    assert expected.keys() == {"301", "302", "303", "all"}
    for ours in result.per_query.to_dict("records"):
        assert len(expected[ours["key"]]) >= 26
        assert_like_trec_eval(
            ours, expected[ours["key"]], 0 if version == "8.1" else int(ours["num_rel"]), 5.1e-5
        )
    assert [round(result[name], 4) for name in ("map", "Rprec", "recip_rank", "P_10", "ndcg")] == [
        0.1785,
        0.2174,
        0.4064,
        0.3,
        0.4021,
    ]


def test_a_breakdown(db):
    result = db.evaluate("poor")
    by_genre, scores = result.by("genre"), result.per_query["Rprec"].to_numpy()
    assert by_genre[["genre", "queries"]].values.tolist() == [["A", 16], ["B", 12], ["C", 12]]
    assert by_genre["Rprec"].tolist() == pytest.approx([scores[genre == GENRE].mean() for genre in range(3)])
    db.sql("UPDATE songs SET year = NULL WHERE id = 1")
    by_year = result.by("year", "map")
    assert (by_year["year"][0], by_year["year"][5], by_year["queries"].sum()) == ("1990 to 1992", None, 40)


@pytest.mark.parametrize("k", [1, 5])
def test_classification(db, k):
    distances = np.where(same(ARTIST), np.inf, clustered(1, 3))
    guesses = np.array([Counter(GENRE[row.argsort()[:k]].tolist()).most_common(1)[0][0] for row in distances])
    found = db.similarities["poor"].classify("genre", k)
    assert (found.accuracy, found.baseline) == pytest.approx(((guesses == GENRE).mean(), 0.4))
    assert found.confusion.loc["A", "B"] == ((GENRE == 0) & (guesses == 1)).sum()


def test_a_leaderboard(db):
    import_matrix(db, "partial", clustered(0, 0.5)[:36, :36] * 2)
    import_matrix(db, "classes", ~same(GENRE))
    board = db.leaderboard()
    assert board[["similarity", "standing"]].values.tolist() == [
        ["good", "best"],
        ["partial", "tied"],
        ["poor", "worse"],
    ]
    assert {each.queries for each in board.evaluations} == {36}
    assert board["chance"].tolist() == pytest.approx([3 / 35] * 3)
    assert board.pairs()["significant"].tolist() == [False, True, True]
    assert "| good | " in board.render("markdown")
    assert r"Rprec\_other\_albums & chance" in board.render("latex")
    assert "Best on 9 artists" in board._repr_html_()


def test_hubs(db):
    distances = clustered(1, 3)
    nearest = distances.argsort(axis=1)[:, 1:6]
    hubs = db.similarities["poor"].hubs(5)
    by_id = hubs.sort_values("song_id")
    assert by_id["occurrences"].tolist() == np.bincount(nearest.ravel(), minlength=40).tolist()
    assert (
        by_id["false_positives"].tolist()
        == np.bincount(nearest[ARTIST[nearest] != ARTIST[:, None]], minlength=40).tolist()
    )
    assert hubs["occurrences"].is_monotonic_decreasing
    gone = np.isin(np.arange(1, 41), hubs["song_id"][:4])
    expected = r_precision(distances, same(ARTIST), np.tile(gone, (40, 1)), np.flatnonzero(~gone))
    assert hubs.without(4)["Rprec"] == pytest.approx(expected)
    assert set(db.similarities["poor"].hubs(100, truth=None)["occurrences"]) == {39}


def test_agreement(db):
    import_matrix(db, "twin", clustered(0, 0.5) ** 2)
    found = db.agreement("good", "twin", "poor", "artist")
    a, b = (each.argsort(axis=1)[:, 1:] for each in (clustered(0, 0.5), clustered(1, 3)))
    decay, hit = 0.5 ** (1 / 3), np.arange(1, 11)
    places = np.array(
        [[list(theirs).index(song) + 1 for song in ours[:10]] for ours, theirs in zip(a, b, strict=True)]
    )
    expected = (decay**hit * decay ** (2 * places)).sum(axis=1) / (0.5**hit).sum()
    assert found.matrix.loc["good", ["twin", "poor"]].tolist() == pytest.approx(
        [1, expected.mean()], abs=1e-6
    )
    assert db.evaluate("poor", "good")["agreement"] == pytest.approx(expected.mean())
    points = found.map
    assert np.linalg.norm(points.loc["good"] - points.loc["twin"]) < 0.01
    apart = 1 - (found.matrix.loc["good", "poor"] + found.matrix.loc["poor", "good"]) / 2
    assert np.linalg.norm(points.loc["good"] - points.loc["poor"]) == pytest.approx(apart, abs=0.01)
    queries = found.queries("good", "poor")
    assert (queries["agreement"].is_monotonic_decreasing, queries["agreement"].mean()) == (
        True,
        pytest.approx(1 - apart),
    )


def test_a_report_stands_alone_and_keeps_tags_as_text(db):
    db.sql(r"UPDATE songs SET artist = '<script>$\x$' || artist, title = '<b>', genre = genre || '$_$'")
    page = db.report(path="study.html").read_text()
    assert page.count("data:image/png") == 3 + 2 * 4
    assert ("<script" in page, "&lt;script&gt;" in page, re.findall("https?:", page)) == (False, True, [])


def test_the_commands(db, location, cli, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)

    def table(*words):
        return cli(*words, "--format", "json").json()

    good, poor = table(
        "evaluate", "good", "poor", "--truth", "genre", "--exclude", "none", "--queries", "genre=A"
    )
    assert (good["similarity"], poor["queries"], "iprec_at_recall_0.50" in poor) == ("good", 16, True)
    assert [each["genre"] for each in table("evaluate", "good", "--by", "genre")] == ["A", "B", "C"]
    assert len(table("evaluate", "good", "--per-query", "--queries", "id:1,2", "--run", "a.run")) == 2
    assert len(Path("a.run").read_text().splitlines()) == 78
    assert [each["standing"] for each in table("leaderboard")] == ["best", "worse"]
    assert table("leaderboard", "--pairs")[0]["significant"] is True
    assert cli("leaderboard", "--format", "latex").out.startswith(r"\begin{tabular}{lrr")
    assert len(table("hubs", "poor")) == 40
    assert table("hubs", "poor", "--summary")[0]["skewness"] == db.similarities["poor"].hubs().skewness
    assert [each["hubs_removed"] for each in table("hubs", "poor", "--without", "3")] == [0, 3]
    assert (
        table("classify", "good", "--truth", "artist")[0]["accuracy"]
        == db.evaluate("good").per_query["recip_rank"].eq(1).mean()
    )
    assert len(table("classify", "good", "--confusion")) == 3
    assert [each["reference"] for each in table("agreement")] == ["good", "poor"]
    assert len(table("agreement", "good", "poor", "--extremes", "3")) == 6
    assert set(table("agreement", "--map")[0]) == {"similarity", "x", "y"}
    for kind, suffix in {
        "recall-precision": "pdf",
        "leaderboard": "svg",
        "map": "png",
        "queries": "png",
        "hubs": "svg",
        "matrix": "pdf",
        "confusion": "png",
    }.items():
        assert cli("plot", kind, "good", *["poor"] * (kind == "map"), "-o", f"{kind}.{suffix}").status == 0
        assert Path(f"{kind}.{suffix}").stat().st_size > 3000
    assert cli("report", "good", "--truth", "poor").status == 0
