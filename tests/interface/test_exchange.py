"""Importing and exporting Similarities."""

import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import mcm
from mcm.engine.naming import match
from tests.helpers import add_catalogue, clustered, import_matrix, pair_table, rows

KEYS = ["a", "Björk, live", "c"]
EXPECTED = {("a", KEYS[1]): 0.5, ("a", "c"): 1250.25, (KEYS[1], "c"): 2.0}
EXPECTED |= {(b, a): value for (a, b), value in EXPECTED.items()}
PAIRS = 'song_a,song_b,distance\na,"Björk, live",0.5\na,c,1250.25\n"Björk, live",c,2\n'
BARE = "a;Björk, live;0,5\na;c;1250,25\nBjörk, live;c;2\n"
SQUARE = ";a;Björk, live;c\na;0;0,5;1250,25\nBjörk, live;0,5;0;2\nc;1250,25;2;0\n"


@pytest.fixture
def three():
    with mcm.open("three.db") as db:
        for key in KEYS:
            db.execute("INSERT INTO songs (key) VALUES (:key)", key=key)
        yield db


def read(db, content, name="file.csv", values="distances", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    db.import_similarity("theirs", name, values, replace=True, **options)
    return pair_table(db, "theirs")


SAVED = {
    "plain": PAIRS,
    "byte-order mark and Windows line ends": "\ufeff" + PAIRS.replace("\n", "\r\n"),
    "old Mac line ends": PAIRS.replace("\n", "\r"),
    "UTF-16": PAIRS.encode("utf-16"),
    "Windows-1252": PAIRS.encode("cp1252"),
    "decomposed and upper case": PAIRS.replace("ö", "o\u0308").upper(),
    "title and empty rows": "Distances, by ear\n\n,,\n" + PAIRS.replace("\n", "\n\n") + ",,\nSource: me\n",
    "a title as wide as the table": "Made,today,here\n" + PAIRS,
    "spaces": PAIRS.replace(",0", " , 0").replace("a,c", " a , c"),
    "no header, semicolons and decimal commas": BARE,
    "separator hint": "sep=;\n" + BARE,
    "thousands": BARE.replace("1250", "1.250"),
    "thousands by space": BARE.replace("1250", "1\u00a0250"),
    "quoted thousands": PAIRS.replace("1250.25", '"1,250.25"'),
    "tabs and exponents": BARE.replace(";", "\t").replace("0,5", "5,0E-01"),
    "an unusual header": "Titel 1;Titel 2;Abstand\n" + BARE,
    "a repeated header": PAIRS + PAIRS,
    "an index and other columns": ',note,distance,query,result\n0,x,.5,a,"Björk, live"\n1,,1250.25,a,c\n'
    '2,y,2,c,"Björk, live"\n',
    "value first": "distance;from;to\n0.5;a;Björk, live\n1250.25;a;c\n2;Björk, live;c\n",
    "a header of two rows": "Songs,,Value\n" + PAIRS,
    "a total": PAIRS + "Total,,1252.75\n",
    "matrix": SQUARE,
    "matrix with totals": "".join(
        f"{line};{9 if line[0] != ';' else 'Sum'}\n" for line in SQUARE.splitlines()
    )
    + "Total;1;2;3;4\n",
    "matrix with a header in capitals": SQUARE.replace(";a;Björk", ";A;BJÖRK"),
    "matrix with a title and a corner": "My matrix\n\nsong" + SQUARE,
    "matrix from R": SQUARE[1:],
    "matrix in other columns": "".join(f";;{line};;\n" for line in SQUARE.splitlines()),
    "rows in another order": ";a;Björk, live;c\nc;1250,25;2;0\na;0;0,5;1250,25\nBjörk, live;0,5;0;2\n",
    "lower triangle": ";a;Björk, live;c\na\nBjörk, live;0,5\nc;1250,25;2\n",
    "upper triangle": ";a;Björk, live;c\na;;0,5;1250,25\nBjörk, live;;-;2\nc;NA;;\n",
    "triangle of zeros": ";a;Björk, live;c\na;0;0,5;1250,25\nBjörk, live;0;0;2\nc;0;0;0\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it(three, how):
    assert read(three, SAVED[how]) == EXPECTED


def test_a_workbook(three):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in [
        ["Title"],
        [],
        [None, "from", "to", "distance"],
        [None, "a", KEYS[1], 0.5],
        [None, "a", "c", 1250.25],
        [None, KEYS[1], "c", "2"],
    ]:
        sheet.append(row)
    book.save("file.xlsx")
    three.import_similarity("theirs", "file.xlsx")
    assert pair_table(three, "theirs") == EXPECTED
    book.copy_worksheet(sheet)["D4"] = datetime.date(2024, 5, 1)
    book.save("file.xlsx")
    for options, message in [
        ({}, "name its sheet, one of Data, Data Copy"),
        ({"sheet": "Data Copy"}, "line 4: '2024-05-01"),
    ]:
        with pytest.raises(mcm.Invalid, match=message):
            three.import_similarity("other", "file.xlsx", **options)


BAD = [
    (PAIRS.replace("1250.25", "12x"), {}, "line 3: '12x' is not a number"),
    (BARE.replace("0,5", "0,5x"), {}, "line 1: '0,5x' is not a number"),
    (PAIRS.replace("1250.25", "1250,25"), {}, "line 3: it has 4 cells, not 3"),
    (BARE.replace("1250,25", "1250.25"), {}, "line 2: .* another decimal mark"),
    ("a;c;1,250\nc;a;3\n", {}, "line 1: the comma in '1,250' could mark decimals or thousands"),
    (PAIRS + "a,c,7\n", {}, "line 5: 'a' and 'c' have another value on line 3"),
    (PAIRS.replace("a,c,", "oops\na,c,"), {}, "line 3: it has only one cell"),
    (PAIRS.replace("a,c,", ",c,"), {}, "line 3: a name is missing"),
    (PAIRS.replace('live",0.5', "live,0.5"), {}, "quote"),
    (PAIRS, {"values": "similarities"}, "says that its values are distances"),
    (BARE, {"values": None}, "say whether"),
    (SQUARE.replace("0,5;0;2", "0,5;2"), {}, "line 3: it has only 2 of 3 values"),
    (SQUARE.replace("0,5;0;2", "0;5;0;2"), {}, "line 3: it has 4 values for 3 columns"),
    (",a,c\na,1,0.3\nc,0.2,1\n", {}, "so they are similarities"),
    ("0,1,2,3\n1,0,2,3\n2,2,0,3\n3,3,3,0\n".replace("1", "1.5"), {}, "needs names"),
    ("from,to,ours,theirs\na,c,1,2\n", {}, "line 1: it has 4 columns"),
    ("x,y,1\ny,z,2\n", {}, "such as 'x', 'y', 'z', match nothing"),
    ("", {}, "holds no table"),
    ("song_a,song_b,distance\n", {}, "holds no pair"),
    (bytes(range(256)) * 9, {}, "not text"),
    (b"PK", {"name": "file.xlsx"}, "not a readable xlsx"),
    (b"\x93NUMPY", {"name": "file.npy"}, "not a .npy file"),
    ("a Q0 c 1 0.5 x\nc Q0 a 1 0.5\n", {"name": "file.run", "values": None}, "line 2: it is not like"),
    ("name\n1\ta\n2\tc\nQ/R\t1\t2\n1\t0\t1\n", {"name": "file.txt"}, "ends after 1 of 2 rows"),
    ("name\na\tc,1\nc\ta,1\nc\ta\n", {"name": "file.txt"}, "line 4: 'a' is not like file,distance"),
]


@pytest.mark.parametrize(("content", "options", "message"), BAD, ids=range(len(BAD)))
def test_a_bad_file_is_named_and_imports_nothing(three, content, options, message):
    with pytest.raises(mcm.Invalid, match=f"^file.*{message}"):
        read(three, content, create_songs="match nothing" not in message, **options)
    assert (
        len(three.songs()),
        rows(three, "SELECT * FROM similarities WHERE name <> 'sound'"),
        rows(three, "SELECT * FROM mcm_bundles"),
    ) == (3, [], [])


def test_what_is_in_doubt_can_be_said(three):
    assert read(three, "a;c;1,250\n", decimal=",", symmetric=False) == {("a", "c"): 1.25}
    assert read(
        three, "from,to,ours,theirs\na,c,1,2\n", columns=["to", "from", "Theirs"], symmetric=False
    ) == {("c", "a"): 2}
    assert read(three, "Title\n0 .5 1250.25\n.5 0 2\n1250.25 2 0\n", "file.txt", names=KEYS) == EXPECTED


def test_numbered_songs_are_not_taken_for_a_matrix(empty):
    assert read(empty, "1,2,3\n2,3,1\n3,1,2\n", create_songs=True)["1", "2"] == 3
    assert read(empty, ",001,002,003\n1,0,7,1\n2,1,0,1\n3,1,1,0\n")["1", "2"] == 7


def test_a_missing_pair_is_unknown(three):
    table = read(three, "a;c;0,75\nc;a;0,5\nc;Björk, live;\n", values="similarities")
    theirs = three.similarities["theirs"]
    assert table == {("a", "c"): 0.25, ("c", "a"): 0.5}
    assert np.isnan(theirs.matrix()).sum() == 4
    assert [each.song.key for each in theirs.nearest("a")] == ["c"]
    with pytest.raises(mcm.NotComputed, match="does not know"):
        theirs.distance("c", KEYS[1])
    three.execute("INSERT INTO songs (key) VALUES ('later')")
    assert theirs.status.state == "current"
    with pytest.raises(mcm.NotComputed, match="does not cover later"):
        theirs.nearest("later")


def test_a_mirex_file_may_hold_similarities(three):
    text = "System\na\tc,0.75\nc\ta,0.5\n"
    assert read(three, text, "file.txt", None) == {("a", "c"): 0.75, ("c", "a"): 0.5}
    assert read(three, text, "file.txt", "similarities") == {("a", "c"): 0.25, ("c", "a"): 0.5}


def test_tiny_similarities_keep_their_order(three):
    table = read(three, "a;c;1e-12\na;Björk, live;2e-12\n", values="similarities")
    assert table["a", KEYS[1]] < table["a", "c"]


def test_names_match_by_key_path_or_file_name():
    paths = [
        "/m/x/1.flac",
        "/m/y/1.flac",
        "/m/y/Café 2.mp3",
        "/m/z/000007.mp3",
        "/m/z/t.mp3",
        "/m/z/t.flac",
        "/m/z/u.mp3",
    ]
    songs = [mcm.Song(id, path[3:], path, *[None] * 7) for id, path in enumerate(paths)]
    names = {
        "x/1.flac": 0,
        r"D:\Music\Y\1.FLAC": 1,
        "file:///old/y/Caf%C3%A9%202.mp3": 2,
        "cafe\u0301 2.wav": 2,
        "7": 3,
        "t.flac": 5,
        "/old/z/u.mp3": 6,
    }
    found = match(songs, [*names, "1.flac", "t", "/old/other/u.mp3", "nothing.mp3"])
    assert found == (names, ["nothing.mp3"], ["1.flac", "t", "/old/other/u.mp3"])


def test_unmatched_names_are_reported_or_created(three, caplog):
    Path("file.csv").write_text(PAIRS + "a,zebra,3\n", "utf-8")
    report = three.import_similarity("theirs", "file.csv")
    assert (report.unmatched, report.pairs, "left out 1 unmatched name: zebra" in caplog.text) == (
        ["zebra"],
        3,
        True,
    )
    with pytest.raises(mcm.Invalid, match="already exists"):
        three.import_similarity("theirs", "file.csv", create_songs=True)
    assert three.import_similarity("theirs", "file.csv", create_songs=True, replace=True).created == 1
    assert (three.song("zebra").path, three.similarities["theirs"].distance("zebra", "a")) == (None, 3)


EXPORTS = [
    ("f.csv", None),
    ("f.tsv", "matrix"),
    ("f.xlsx", "pairs"),
    ("f.xlsx", "matrix"),
    ("f.npy", None),
    ("f.txt", "mirex"),
    ("f.txt", "mirex_sparse"),
]


def test_every_format_comes_back_the_same(catalogue, monkeypatch):
    monkeypatch.setattr("mcm.engine.matrices.imported._CHUNK", 100)
    for id, key in enumerate(["=cmd|' /C calc'!A0", "'=x", '#1, "so"; 50%', "-5", "007", "日本語.mp3"], 1):
        catalogue.execute("UPDATE songs SET key = :key WHERE id = :id", key=key, id=id)
    distances = clustered(0) * np.random.default_rng(0).uniform(1, 2, (40, 40)).astype("f4")
    distances[5, 7:] = np.nan
    ours = import_matrix(catalogue, "ours", distances)
    for file, format in EXPORTS:
        ours.export(file, format)
        catalogue.import_similarity("back", file, "distances", replace=True)
        np.testing.assert_array_equal(catalogue.similarities["back"].matrix(), distances, f"{file} {format}")
    assert not any(line.startswith(("=", '"=')) for line in Path("f.csv").read_text("utf-8").splitlines())
    assert {cell.data_type for row in openpyxl.load_workbook("f.xlsx").active for cell in row} == {"s", "n"}
    ours.export("f.run")
    catalogue.similarities["artist"].export("f.qrels")
    catalogue.import_similarity("run", "f.run"), catalogue.import_similarity("qrels", "f.qrels")
    assert dict(catalogue.evaluate("run", "qrels")) == dict(catalogue.evaluate("ours", "artist"))
    ours.export("f.csv", k=2)
    assert len(Path("f.csv").read_text("utf-8").splitlines()) == 81


def test_graded_judgements_come_back(three):
    text = "a 0 Björk,%20live 3\na 0 c 1\nc 0 a 2\n"
    read(three, text + "c 0 Björk,%20live 0\n", "file.qrels", None)
    three.similarities["theirs"].export("out.qrels")
    assert Path("out.qrels").read_text("utf-8") == text


def test_nothing_precious_is_overwritten(db, music):
    db.compute("gaussian")
    with mcm.open("other.db"):
        for path in (music / "a/1.flac", "other.db"):
            with pytest.raises(mcm.Invalid, match="never overwritten"):
                db.similarities["gaussian"].export(path, "pairs")


def test_a_matrix_between_artists(catalogue):
    text = "artist_a,artist_b,similarity\nARTIST 0,The Artist 1,0.75\nArtist 0,Artist 2,0.5\n"
    text += "Artist 0,Newcomer,0.25\n"
    Path("file.csv").write_text(text)
    assert catalogue.import_similarity("culture", "file.csv", between="artists").unmatched == ["Newcomer"]
    culture = catalogue.similarities["culture"]
    assert culture.matrix()[0].tolist() == [0] * 4 + [0.25] * 4 + [0.5] * 4
    catalogue.sql("UPDATE songs SET artist = 'Nobody feat. Newcomer' WHERE id = 40")
    with pytest.raises(mcm.Stale):
        culture.matrix()
    culture.compute()
    assert culture.distance(40, 1) == 0.75
    import_matrix(catalogue, "ours", clustered(0))
    assert catalogue.evaluate("ours", culture).scope == "without the query's artist"
    catalogue.similarities["ours"].export("out.csv", "matrix", between="artists")
    catalogue.import_similarity("means", "out.csv", "distances", between="artists")
    assert catalogue.similarities["means"].distance(1, 5) == pytest.approx(clustered(0)[:4, 4:8].mean())


def test_playlists(db, music):
    (music / "lists").mkdir()
    (music / "lists/one.m3u").write_text(
        "#EXTM3U\r\n#EXTINF:1,x\r\n..\\a\\1.flac\r\n../b/1.flac\r\n\r\nhttp://radio/x\r\n../b/1.flac\r\n"
    )
    (music / "lists/two.M3U8").write_text(
        f"\ufeff{(music / 'a/1.flac').as_uri()}\nE:\\Old\\b\\1.flac\nc/2.flac\n", "utf-8"
    )
    (music / "three.m3u").write_text("a/1.flac\na/3.flac\n")
    assert db.import_similarity("together", music).unmatched == ["http://radio/x"]
    together = db.similarities["together"]
    assert [song.key for song in together.songs] == ["a/1.flac", "a/3.flac", "b/1.flac", "c/2.flac"]
    np.testing.assert_allclose(
        together.matrix()[[0, 1]],
        [[0, 1 - 3**-0.5, 1 - 2 / 6**0.5, 1 - 3**-0.5], [1 - 3**-0.5, 0, 1, 1]],
        1e-6,
    )
    db.compute("gaussian")
    assert db.evaluate("gaussian", together).per_query["num_rel"].tolist() == [3, 1, 2, 2]


def test_documents():
    with mcm.open("test.db") as db:
        add_catalogue(db)
        for at, artist in enumerate(["Björk", "Air", "Bill Evans", "Bill Evans Trio", "Simon & Garfunkel"]):
            db.sql("UPDATE songs SET artist = :new WHERE artist = :old", new=artist, old=f"Artist {at}")
        Path("pages").mkdir()
        Path("pages/1.txt").write_text("BJORK's voice fills the air, as the Bill\nEvans Trio did.")
        Path("pages/2.html").write_text(
            "<p title='Bill Evans'>Air, <b>Bj&ouml;rk</b>, Simon and Garfunkel</p><script>Bill Evans</script>"
        )
        Path("pages/3.md").write_text("Airplanes. Artist 55.")
        db.import_similarity("web", "pages")
        web = db.similarities["web"]
        assert [song.artist for song in web.songs[::4]] == [
            "Björk",
            "Air",
            "Bill Evans Trio",
            "Simon & Garfunkel",
        ]
        np.testing.assert_allclose(web.matrix()[4, ::4], [1 - 0.5**0.5, 0, 1, 0], 1e-6)


def test_the_commands(cli):
    Path("file.csv").write_text(BARE, "utf-8")
    assert (cli("import", "theirs", "nothing.csv", "--create-songs").status, Path("mcm.db").exists()) == (
        1,
        False,
    )
    assert (
        cli(
            "import", "theirs", "file.csv", "--values", "distances", "--create-songs", "--format", "json"
        ).json()[0]["created"]
        == 3
    )
    assert cli("export", "theirs", "out.txt", "--as", "mirex_sparse", "-k", "1").status == 0
    assert Path("out.txt").read_text("utf-8").splitlines()[1] == "a\tBjörk, live,0.5"
