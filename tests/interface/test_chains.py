"""Every variant as a row: chains, steps side by side, and the work that they share."""

from pathlib import Path

import numpy as np
import pytest

import mcm
from tests.helpers import failures, note, pair_table, write_audio

VARIANTS = [
    ("mfcc | delta | acceleration | gmm", "ala", {"components": 2, "pre_emphasis": 0.97, "c0": True}),
    ("mfcc | texture | gaussian", "kl", {"texture_window": 5, "n_mfcc": 4, "sample_rate": 11_025}),
    ("lpc | kmeans", "emd", {"clusters": 3, "n_lpc": 8}),
    ("mfcc + contrast + chroma | gmm", "monte_carlo", {"components": 2, "frame_size": 512, "hop_size": 128}),
    ("mfcc | gmm", "emd", {"components": 2, "covariance": "full", "n_mfcc": 5, "excerpt": 1}),
    ("mfcc | hmm", "monte_carlo", {"states": 2, "state_components": 1}),
    ("mfcc | hmm", "monte_carlo", {"states": 2, "state_components": 2, "topology": "ergodic"}),
    ("mfcc | svm", "svm_angle", {}),
    ("mfcc | statistics", "cosine", {}),
    ("(mfcc | statistics) + (chroma | subtract_mean | statistics)", "euclidean", {"statistics": "median"}),
    ("mfcc | statistics", "manhattan", {"statistics": ["mean", "skewness"]}),
]


def test_every_variant_tells_the_artists_apart_and_survives_degenerate_songs(db, music):
    write_audio(music / "constant.wav", np.full(30_000, 0.5))
    write_audio(music / "brief.wav", np.sin(np.arange(6000) / 5))
    db.scan(music)
    fields = [
        db.add_field(f"v{at}", chain, distance, **arguments)
        for at, (chain, distance, arguments) in enumerate(VARIANTS)
    ]
    assert [each.failed for each in db.compute(*fields)] == [0] * len(fields)
    assert [each["Rprec"] for each in db.compare(*fields)] == [1] * len(fields)
    assert all(np.isfinite(list(pair_table(db, field.name).values())).sum() == 110 for field in fields)


def test_a_variant_is_the_same_alone_and_among_others(music):
    tables = []
    for name, batches in {"together": [VARIANTS], "alone": [[each] for each in VARIANTS]}.items():
        with mcm.open(f"{name}.db") as db:
            db.scan(music)
            for batch in batches:
                db.compute(
                    *(db.add_field(f"v{VARIANTS.index(each)}", *each[:2], **each[2]) for each in batch)
                )
            tables.append([pair_table(db, f"v{at}") for at in range(len(VARIANTS))])
    assert tables[0] == tables[1]


def test_steps_side_by_side(db, calls):
    path = calls.path

    @mcm.extractor
    def counted(frames):
        note(path)
        return frames

    chains = [
        "mfcc | counted | delta",
        "chroma",
        "( mfcc|counted|delta )+chroma",
        "mfcc | counted | counted + delta",
    ]
    deltas, chroma, both, branches = (
        db.add_field(f"f{at}", each, hop_size=256) for at, each in enumerate(chains)
    )
    db.compute(deltas, chroma, both, branches)
    assert both.executable == "(mfcc | counted | delta) + chroma"
    np.testing.assert_array_equal(both.value(1), np.hstack([deltas.value(1), chroma.value(1)]))
    np.testing.assert_array_equal(branches.value(1), np.hstack([deltas.value(1)[:, :20], deltas.value(1)]))
    assert len(calls.take()) == 2 * 9


def test_frames_that_do_not_line_up_are_never_joined(db):
    with pytest.raises(mcm.Error, match="equally many frames.*one frame_size and hop_size"):
        db.add_field("odd", "mfcc + chroma", **{"chroma.hop_size": 300}).compute()


def test_one_failing_branch_fails_only_what_needs_it(db):
    @mcm.extractor
    def fussy(audio):
        assert np.abs(audio).max() < 0.7, "too loud"
        return 1.5

    db.compute(
        db.add_field("plain", "mfcc | statistics"), db.add_field("both", "(mfcc | statistics) + fussy")
    )
    assert failures(db, "plain") == {}
    assert 0 < len(failures(db, "both")) < 9
    assert {tuple(value[-1:]) for value in db.fields["both"].values().values()} == {(1.5,)}


@pytest.mark.parametrize(
    ("chain", "distance", "message"),
    [
        ("mfcc +", None, "joined by"),
        ("(mfcc | delta", None, "joined by"),
        ("mfcc) | gmm", None, "joined by"),
        ("mfcc chroma", None, "joined by"),
        ("()", None, "joined by"),
        ("(" * 5000 + "mfcc" + ")" * 5000, None, "at most"),
        ("mfcc + delta", None, "starts from audio"),
        ("(mfcc | gmm) + chroma", None, "'gmm' before it gives gmm"),
        ("(mfcc | statistics) + chroma", None, "'statistics' before it gives array"),
        ("mfcc + chroma", "cosine", "'cosine' takes array"),
        ("mfcc | acceleration", None, "put 'delta' before it"),
        ("mfcc | decode", None, "must come first"),
        ("mfcc | hmm", "emd", "'emd' takes gmm"),
    ],
    ids=range(13),
)
def test_bad_chains(chain, distance, message):
    with mcm.open("test.db") as db, pytest.raises(mcm.Invalid, match=message):
        db.add_field("bad", chain, distance)


def test_many_branches_in_a_row_are_no_slower_to_read():
    with mcm.open("test.db") as db:
        assert db.add_field("wide", "mfcc" + " | delta + delta" * 15).status.state == "new"


def test_a_step_may_read_the_file_itself(db, music):
    @mcm.extractor
    def size(path: Path) -> int:
        return path.stat().st_size

    field = db.add_field("size", "size", "manhattan")
    field.compute()
    assert field.value("a/1.flac") == (music / "a/1.flac").stat().st_size
    with pytest.raises(mcm.Invalid, match="unknown argument 'excerpt'"):
        field.edit(excerpt=1)
