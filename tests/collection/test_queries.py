import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcm
from mcm import query
from mcm.engine.definition import Definition
from mcm.labels import fold
from mcm.store import values
from tests.helpers import client, clustered, import_matrix, rows

SONGS = [
    ("a", "Bill Evans", "Waltz for Debby", "Jazz", 1961),
    ("b", "Gil EVANS", "La Nevada", "Jazz; Big Band", 1958),
    ("c", "Björk", "Jóga", "Pop", 1997),
    ("d", "BJO\u0308RK ", "100% _real_", "Art Rock", 2001),
    ("e", "Earth, Wind & Fire feat. Bill Evans", 'Say "hi"', None, 1962),
    ("f", None, None, None, None),
    ("g", "Мумий Тролль", "Straße: 1", "Rock", 1997),
    ("h", "Røyksopp", "Eple", "pop", 2001),
]
EXPECTED = {
    "": "abcdefgh",
    "artist:evans year:1958..1962 -genre:rock": "abe",
    "evans -bill": "b",
    "ARTIST:bjork": "cd",
    "artist=björk": "cd",
    'artist="bill evans"': "ae",
    "artist='Gil Evans'": "b",
    "artist=evans": "",
    'artist:"wind & fire"': "e",
    "artist:МУМИЙ": "g",
    "royksopp": "h",
    "title:strasse": "g",
    '"straße: 1"': "g",
    'title:"""hi"""': "e",
    "title:%": "d",
    "title:l_": "d",
    "title:';--": "",
    "genre=rock,pop": "cgh",
    'genre="big band"': "b",
    "-genre:rock,pop": "abef",
    "genre:*": "abcdgh",
    "-artist:*": "f",
    "year:1997": "cg",
    "year=1958,2001": "bdh",
    "year:..1961": "ab",
    "year>1997": "dh",
    "year:<=1958": "b",
    "-year:1960..": "bf",
    "id:2..3 key=c": "c",
    "missing:no id:1": "a",
    "sort:-year,title limit:3": "dhc",
    "sort:artist": "acdebhgf",
    "sort:-artist limit:2": "gh",
    "limit:0": "",
}


def keys(songs):
    return "".join(song.key for song in songs)


@pytest.fixture(params=["through mcm", "by another client"])
def library(request, empty, location):
    def literal(value):
        return "NULL" if value is None else f"'{value}'"

    values = ", ".join(f"({', '.join(map(literal, song))})" for song in SONGS)
    statement = f"INSERT INTO songs (key, artist, title, genre, year) VALUES {values}"
    with client(location) as other:
        (empty if request.param == "through mcm" else other).execute(statement)
    return empty


def test_what_each_query_finds(library):
    assert {text: keys(library.songs(text)) for text in EXPECTED} == EXPECTED
    assert keys(library.songs("year:1997", genre="POP")) == "c"
    assert keys(library.songs(genre=None, year=[1962, 1963])) == "e"
    assert sorted(shuffled := keys(library.songs("sort:random"))) == list("abcdefgh") != list(shuffled)


def test_an_edit_by_another_client_is_found_at_once(library, location):
    library.add_field("mood").set("id:1,2", "Sad")
    with client(location) as other:
        other.execute("UPDATE songs SET artist = 'Zoë' WHERE key = 'a'")
        other.execute("UPDATE annotations SET value = 'Très gai' WHERE song_id = 1")
    for _ in range(2):
        assert [keys(library.songs(text)) for text in ("zoe", "artist:evans", "mood:tres", "mood:sad")] == [
            "a",
            "be",
            "a",
            "b",
        ]
        library.execute("DELETE FROM song_sets")  # any write brings the stored forms up to date
    assert rows(library, "SELECT count(*) FROM mcm_folded WHERE key IS NULL") == [(0,)]


def test_random_text_is_found_as_python_finds_it(empty):
    rng = random.Random(0)
    texts = ["".join(rng.choices("aAáÄßsSİıΣςσ%_!\\'\": ,*ﬁ漢", k=4)) for _ in range(60)]
    for at, text in enumerate(texts):
        empty.execute("INSERT INTO songs (key, title) VALUES (:key, :title)", key=str(at), title=text)
    for part in filter(fold, (text[1:3] for text in texts)):
        found = [song.title for song in empty.songs(f"title:{query.quote(part)}")]
        assert found == [text for text in texts if fold(part) in fold(text)]
    assert [song.title for song in empty.songs("sort:title")] == sorted(texts, key=fold)


@given(st.text(alphabet="ab:=<>-.,*\"' \0\udce9", max_size=12))
def test_any_text_is_parsed_or_refused(text):
    with contextlib.suppress(mcm.Invalid):
        assert len(query.parse(text).terms) <= len(text.replace("\0", " ").split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("artst:x", "did you mean 'artist'"),
        ("year:soon", "year is a number"),
        ("year:2000..1990", "write it upwards"),
        ("artist: evans", "has no value"),
        ('artist:"bill', "not closed"),
        ("artist>3", "is text"),
        ("limit:few", "whole number"),
        ("by:timbre", "near:SONG"),
        ("set:none", "there is no set"),
        ("is:lost", "choose from"),
        ("bpm:..90", "mcm compute bpm"),
        ("x" * 10_001, "at most"),
        ("id:" + ",".join(map(str, range(501))), "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_query(text, message):
    with mcm.open("test.db") as db, pytest.raises(mcm.Error, match=message):
        db.songs(text)


def test_computed_values(db):
    mcm.extractor(name="label")(lambda audio: ["Très", "loud" if audio.max() > 0.5 else "soft"])
    mcm.extractor(name="word")(lambda audio: "Über" if audio.max() > 0.5 else "alles")
    db.compute("energy", "gaussian", db.add_field("label", "label"), db.add_field("word", "word"))
    values = db.fields["energy"].values()
    ordered = sorted(values, key=values.get)
    assert db.songs("sort:energy") == ordered
    assert db.songs(f"energy<={values[ordered[2]]:.18f} sort:-energy") == ordered[2::-1]
    assert ordered[0] in db.songs(f"energy:{values[ordered[0]]:.3f}")
    assert 0 < len(db.songs("label=loud label:tres")) < 9
    assert (
        db.songs("label=loud")
        == db.songs("word:uber")
        == db.songs("sort:-word")[: len(db.songs("word:uber"))]
    )
    assert db.table("energy:0.. limit:1", "word").columns[-2:].tolist() == ["energy", "word"]
    with pytest.raises(mcm.Invalid, match="near:SONG by:gaussian"):
        db.songs("gaussian:1")
    db.fields["energy"].edit(excerpt=1)
    with pytest.raises(mcm.Stale):
        db.songs("energy:0..")


@pytest.mark.parametrize("keep", ["all", 3])
@pytest.mark.parametrize("ties", [False, True])
def test_filtered_neighbours_are_exact(catalogue, keep, ties):
    matrix = clustered(0).round() if ties else clustered(0)
    measure = import_matrix(catalogue, "m", matrix, keep=keep)
    everyone = measure.nearest(1, 39)
    assert [each.distance for each in everyone] == sorted(matrix[0, 1:])
    expected = [each for each in everyone if each.song.genre == "B"][:5]
    assert measure.nearest(1, 5, among="genre=b") == expected
    assert measure.nearest(1, 2, among=catalogue.songs(genre="B")) == expected[:2]
    assert catalogue.songs("near:1 by:m genre=b limit:5") == [each.song for each in expected]
    assert catalogue.songs("near:1 by:m sort:id") == sorted(
        (each.song for each in everyone[:10]), key=lambda s: s.id
    )


def test_the_command_line(library, location, cli):
    def found(*words):
        return "".join(
            row["key"] for row in cli("--db", location, "songs", *words, "--format", "json").json()
        )

    assert found("artist:evans", "year:1958..1962", "-genre:jazz") == "e"
    assert found("artist:evans year:1958..1962 -genre:jazz") == "e"
    assert found("artist:bill evans") == found("artist=Bill Evans") == "ae"
    assert found("-artist:bill evans", "-key:h", "-pop", "year:*") == "bdg"


def test_statistics(catalogue, location, cli):
    import_matrix(catalogue, "m", matrix := clustered(0))
    year, genre, distances = catalogue.statistics("year", "genre", "m", songs="id:1..8").to_dict("records")
    assert [year[name] for name in ("songs", "mean", "min", "median", "max")] == [
        8,
        1993.5,
        1990,
        1993.5,
        1997,
    ]
    assert (genre["distinct"], genre["commonest"]) == (2, "A (4), B (4)")
    assert distances["mean"] == pytest.approx(matrix[:8, :8].sum() / 56)
    by_genre = cli("--db", location, "stats", "--of", "year", "--by", "genre", "--format", "json").json()
    assert [(row["genre"], row["songs"]) for row in by_genre] == [("A", 16), ("B", 12), ("C", 12)]
    assert cli("--db", location, "stats", "nothing").status == 0


@pytest.mark.parametrize("sort", ["year", "-year", "level", "-level", "-album", "random"])
def test_pages_are_the_whole_list_in_parts(catalogue, sort):
    catalogue.execute("UPDATE songs SET content = substr(key, 6) || '00000000000000'")
    catalogue.execute("UPDATE songs SET year = NULL, album = NULL, content = NULL WHERE id % 3 = 0")
    level = catalogue.add_field("level", "loudness")
    with catalogue._store.write() as transaction:
        made = [(Definition.of(level._row).recipe, f"{n:02}{'0' * 14}", n % 4 or 0.5) for n in range(40)]
        values.save(transaction, made)
    level.compute()
    for text in ("", "genre:a,b", "sort:key limit:25"):
        pages = [catalogue.page(text, number, 7, sort=sort) for number in range(1, 8)]
        chosen = ",".join(str(song.id) for song in catalogue.songs(text))
        assert [song for page in pages for song in page.songs] == catalogue.songs(f"id:{chosen} sort:{sort}")
        assert sum(page.has_next for page in pages) == (catalogue.count(text) - 1) // 7


def test_an_album_is_shown_as_it_is_written(catalogue):
    assert catalogue.statistics("album", songs="id:..2")["commonest"][0] == "Album 0 by Artist 0 (2)"
