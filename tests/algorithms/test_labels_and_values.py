import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import mcm
from mcm.labels import labels
from mcm.values import from_stored, to_stored


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Björk", ["bjork"]),
        ("BJÖRK ", ["bjork"]),
        ("Bjo\u0308rk", ["bjork"]),
        ("A; B", ["a", "b"]),
        ("A feat. B", ["a", "b"]),
        ("A (Ft. B)", ["a", "b"]),
        ("A featuring B & C", ["a", "b & c"]),
        ("Simon & Garfunkel", ["simon & garfunkel"]),
        ("AC/DC", ["ac/dc"]),
        ("Little Feat", ["little feat"]),
        ("Daft Punk", ["daft punk"]),
        ("Unknown Artist", []),
        ("Various Artists", []),
        (" ", []),
    ],
)
def test_artists(text, expected):
    assert list(labels("artist", text)) == expected


def test_marks_that_change_a_word_are_kept():
    assert labels("artist", "バンド") != labels("artist", "ハント")


plain = st.recursive(
    st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(plain)
def test_plain_values_come_back(value):
    assert from_stored(to_stored(value)) == value


@given(
    arrays.arrays(
        st.sampled_from(["<f4", ">f8", "i2", "?"]), arrays.array_shapes(min_side=0), elements=st.just(1)
    )
)
def test_arrays_come_back(array):
    np.testing.assert_array_equal(from_stored(to_stored(array.T)), array.T, strict=True)


def test_numbers_and_text_are_stored_as_themselves():
    stored = [to_stored(value) for value in (np.float32(0.5), np.int8(3), True, np.array(2.0), np.str_("x"))]
    assert [(value, type(value)) for value in stored] == [
        (0.5, float),
        (3, int),
        (1, int),
        (2.0, float),
        ("x", str),
    ]


@pytest.mark.parametrize(
    "value",
    [
        None,
        float("nan"),
        [np.array([np.inf])],
        mcm.Gaussian(np.array([np.nan]), np.eye(1)),
        object(),
        np.array([{}]),
        2**70,
    ],
)
def test_what_is_not_finite_data_is_refused(value):
    with pytest.raises(mcm.Invalid):
        to_stored(value)


def test_a_pickle_is_not_a_value():
    with pytest.raises(mcm.Invalid, match="not a value written by mcm"):
        mcm.from_blob(pickle.dumps(np.arange(3)))
