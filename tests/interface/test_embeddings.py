from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import mcm
from tests.helpers import rows

KEYS = [f"song {at:02}" for at in range(40)]
VECTORS = np.random.default_rng(0).normal(size=(40, 5)).round(3)
FRAME = pd.DataFrame(VECTORS, pd.Index(KEYS, name="key"))
WRITERS = {
    "a.npy": lambda path: (np.save(path, VECTORS), Path("a.names.txt").write_text("\n".join(KEYS))),
    "a.npz": lambda path: np.savez(path, keys=KEYS[::-1], embeddings=VECTORS[::-1]),
    "keyed.npz": lambda path: np.savez(path, **dict(zip(KEYS, VECTORS, strict=True))),
    "a.csv": FRAME.to_csv,
    "bare.tsv": lambda path: FRAME.to_csv(path, sep="\t", header=False),
    "indexed.csv": lambda path: FRAME.add_prefix("e").reset_index().to_csv(path, sep=";", decimal=","),
    "titled.csv": lambda path: Path(path).write_text("Model 3\n\n" + FRAME.rename_axis(None).to_csv()),
    "last.csv": lambda path: FRAME.add_prefix("e").assign(track_id=KEYS).to_csv(path, index=False),
    "typeset.csv": lambda path: Path(path).write_text(
        FRAME.to_csv().replace("-", "\u2212") + "Total,1,2,3,4,5\n"
    ),
    "a.xlsx": FRAME.to_excel,
}


@pytest.mark.parametrize("name", WRITERS)
def test_vectors_by_key(catalogue, name):
    WRITERS[name](name)
    field = catalogue.import_field("learned", name)
    np.testing.assert_allclose(list(field.values().values()), VECTORS)
    np.testing.assert_allclose(field.similarity.matrix(), cdist(VECTORS, VECTORS, "cosine"), atol=1e-6)


def test_an_imported_field_is_like_any_other(empty, location, cli):
    np.savez("a.npz", keys=KEYS[:30], vectors=VECTORS[:30])
    np.savez("b.npz", keys=KEYS[25:], vectors=VECTORS[25:] * 2)
    assert (
        cli(
            "--db",
            location,
            "field",
            "import",
            "learned",
            "a.npz",
            "--create-songs",
            "--distance",
            "euclidean",
        ).status
        == 0
    )
    white = empty.fields["learned"].copy("white", distance="whitened_cosine", shrinkage=1, neighbours=0)
    white.compute()
    scores = (VECTORS[:30] - VECTORS[:30].mean(axis=0)) / VECTORS[:30].std(axis=0)
    np.testing.assert_allclose(white.similarity.matrix(), cdist(scores, scores, "cosine"), atol=1e-6)
    with pytest.raises(mcm.Invalid, match="already exists"):
        empty.import_field("learned", "b.npz")
    learned = empty.import_field("learned", "b.npz", add=True, create_songs=True)
    assert (len(learned.similarity.songs), white.status.state) == (40, "stale")
    np.testing.assert_array_equal(
        mcm.from_blob(rows(empty, "SELECT value FROM val_learned WHERE song_id = 26")[0][0]), VECTORS[25] * 2
    )
    empty.import_field("learned", "b.npz", replace=True)
    empty.compute("white")
    empty.remove(40)
    empty.clean()
    empty.copy("part.db", "id:20..30")
    assert len(learned.values()) == len(rows(empty, "SELECT * FROM val_white")) == 14
    with mcm.open("part.db") as part:
        assert (
            part.similarities["white"].matrix().shape == part.similarities["learned"].matrix().shape == (5, 5)
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("song 00,1,2\nsong 01,1\n", "line 2: 'song 01' has 1 numbers"),
        ("song 00,1,2\nsong 01,1,NaN\n", "line 2: .*missing or infinite"),
        ("song 00,1,2\nsong 01,1,x\n", "line 2: 'x' is not a number"),
        ("song 00,1,2\nsong 00,1,3\n", "line 2: .*two different vectors"),
        ("other,1,2\n", "match no single song"),
        ("", "no vectors"),
    ],
)
def test_a_bad_file_imports_nothing(catalogue, text, message):
    Path("a.csv").write_text(text)
    with pytest.raises(mcm.Invalid, match=f"a.csv.*{message}"):
        catalogue.import_field("learned", "a.csv")
    assert ("learned" in catalogue.fields, rows(catalogue, "SELECT * FROM annotations")) == (False, [])


def test_one_sign_of_utf8_is_not_taken_for_three_of_windows(catalogue):
    Path("a.csv").write_text(
        "key,e1,e2,e3\nsong 00,0.5,\u22121.25,3\nsong 01,1250.5,2,0.125\n", encoding="utf-8"
    )
    assert catalogue.import_field("learned", "a.csv").value(1).tolist() == [0.5, -1.25, 3]


def test_a_pickle_is_not_loaded(catalogue):
    np.savez("a.npz", keys=np.array(KEYS, object), vectors=VECTORS)
    with pytest.raises(mcm.Invalid, match="not as objects"):
        catalogue.import_field("learned", "a.npz")
