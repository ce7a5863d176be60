import datetime
import json
import random
from pathlib import Path

import openpyxl
import pytest

import mcm
from tests.helpers import client, rows, write_song


def values(db, name):
    return {song.key: value for song, value in db.fields[name].values().items()}


def test_a_field_of_ones_own(db):
    instrument = db.add_field("instrument")
    assert (instrument.set("artist:A", "Piano"), instrument.unset("-artist='Artist A'")) == (9, 6)
    instrument.set(db.songs(artist="Artist B"), ["Flûte", "voice"])
    assert rows(db, "SELECT value FROM val_instrument WHERE song_id = 4") == [("Flûte; voice",)]
    assert (instrument.value(1), instrument.value(9), len(db.songs("instrument=flute"))) == ("Piano", None, 3)
    db.compute("gaussian")
    assert db.evaluate("gaussian", truth="instrument", exclude="none")["Rprec"] == 1
    instrument.set(1, "voice")
    assert rows(db, "SELECT * FROM evaluations") == []
    db.compute("gaussian")
    assert 0 < rows(db, "SELECT value FROM evaluations WHERE metric = 'Rprec'")[0][0] < 1
    instrument.rename("played")
    assert (len(values(db, "played")), db.add_field("instrument").values()) == (6, {})


def test_numbers_and_dates(db, location):
    rating, day = (
        db.add_field("rating", distance="euclidean", type="number"),
        db.add_field("day", type="date"),
    )
    rating.set(1, 4), rating.set(2, "1,5"), day.set(1, datetime.date(2001, 5, 3)), day.set(2, "17 Aug 1959")
    assert list(values(db, "rating").values()) == [4, 1.5]
    assert [
        [song.id for song in db.songs(text)] for text in ("rating>2", "day:1959", "day:2001-05..2002")
    ] == [[1], [2], [1]]
    rating.compute()
    assert rating.similarity.distance(1, 2) == 2.5
    with client(location) as other:
        other.execute(
            "INSERT INTO annotations (name, song_id, value) "
            "VALUES ('rating', 3, '5'), ('rating', 4, '5 stars')"
        )
    assert rows(db, "SELECT value FROM val_rating ORDER BY song_id") == [(4,), (1.5,), (5,)]
    assert rating.status.state == "stale"
    for field, value in [
        (rating, "good"),
        (day, "2001-02-30"),
        (db.fields["year"], "soon"),
        (db.fields["bpm"], 90),
    ]:
        with pytest.raises(mcm.Invalid, match="is not a|is computed"):
            field.set(1, value)


def test_values_from_the_folders(empty):
    for seed, path in enumerate(
        ["Jazz/Evans/1959 - Peace.flac", "Pop/Björk/1997 - Jóga.flac", "Pop/X/Live/1.flac"]
    ):
        write_song(Path("m", path), seed, **({"artist": "Bill Evans"} if "Evans" in path else {}))
    empty.scan("m")
    report = empty.tag_from_paths("{genre}/{artist}/*")
    assert (report.changed, report.kept, report.unmatched) == (3, 1, ["Pop/X/Live/1.flac"])
    empty.tag_from_paths("{style}/{artist}/**", overwrite=True)
    empty.tag_from_paths("**/{year:d} - {title}")
    assert [(song.artist, song.year, song.title) for song in empty.songs()] == [
        ("Evans", 1959, "Peace"),
        ("Björk", 1997, "Jóga"),
        ("X", None, None),
    ]
    assert len(empty.songs("style=pop")) == 2
    with pytest.raises(mcm.Invalid, match="fits no file"):
        empty.tag_from_paths("{artist}/*")


CLEAN = 'key,Genre,Rating,Recorded\na/1.flac,Música,4.5,2001-05-23\nb/2.flac,"A, B; C",3,1959-08-17\n'
FILES = {
    "clean.csv": CLEAN,
    "excel.csv": "sep=;\r\nMy labels;;;\r\n\r\nKEY;genre;rating;recorded\r\n"
    "a/1.flac;Música;4,5;23.05.2001\r\n;;;\r\n"
    'b/2.flac;"A, B; C";3;17.08.1959\r\n\r\nExported today\r\n'.encode("cp1252"),
    "unicode.txt": "File name\tgenres\trating\trecorded\nC:\\m\\a\\1.flac\t Música \t4.5\t5/23/2001\n"
    "b\\2.FLAC\tA, B; C\t3.0\tAugust 17, 1959\n".encode("utf-16"),
    "pandas.csv": ",key,genre,rating,recorded\n0,a/1.flac,Música,4.5,2001-05-23 00:00:00\n"
    '1,c/3.flac,NA,NA,NA\n2,b/2.flac,"A, B; C",3.0,1959/8/17\n',
    "names.csv": CLEAN.replace("key,", "Artist,Title,")
    .replace("a/1.flac", "artist a,SONG A1")
    .replace("b/2.flac", "Artist B,Song b2"),
    "list.json": '{"songs": [{"key": "a/1.flac", "genre": "Música", "rating": "4.5",\n'
    '"recorded": "2001-05-23"},\n'
    '{"key": "b/2.flac", "genre": ["A, B", "C"], "rating": "3", "recorded": "1959-08-17"}]}',
    "keyed.json": '{"a/1.flac": {"genre": "Música", "rating": 4.5, "recorded": "2001-05-23"},\n'
    '"b/2.flac": {"genre": "A, B; C", "rating": 3, "recorded": "1959-08-17"}}',
    "book.xlsx": [
        ["Labels"],
        [],
        ["key", "genre", "rating", "recorded"],
        ["a/1.flac", "Música", 4.5, datetime.date(2001, 5, 23)],
        ["b/2.flac", "A, B; C", 3, datetime.datetime(1959, 8, 17)],
    ],
}


def save(name, contents):
    if isinstance(contents, list):
        book = openpyxl.Workbook()
        for row in contents:
            book.active.append(row)
        book.save(name)
    else:
        Path(name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return name


@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it(db, name):
    report = db.import_tags(save(name, FILES[name]))
    assert (report.changed, report.new_fields, report.unmatched) == (6, ["rating", "recorded"], [])
    found = [list(values(db, field).items()) for field in ("genre", "rating", "recorded")]
    expected = [("Música", "A, B; C"), (4.5, 3), ("2001-05-23", "1959-08-17")]
    assert found == [list(zip(["a/1.flac", "b/2.flac"], each, strict=True)) for each in expected]


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.csv", "key,mood,year\na/1.flac,sad,1999\na/2.flac,sad,soon\n", "line 3: 'soon' is not a year"),
        ("a.csv", "key,mood\na/1.flac,sad\na/2.flac,sad,slow\n", "line 3: it has 3 cells"),
        ("a.csv", 'key,mood\na/1.flac,"sad\na/2.flac,"glad"\n', "line 2: a quote is not closed"),
        ("a.csv", 'key,mood\na/1.flac,sad\na/2.flac,"glad\n', "line 3: a quote is not closed"),
        ("a.csv", "key,mood\na/1.flac,sad\na/1.flac,glad\n", "line 3: .*'sad', on line 2"),
        ("a.csv", "key,mood\na/1.flac,sad\n,glad\n", "line 3: its key is missing"),
        ("a.csv", "file,mood\n1.flac,sad\n", "line 2: '1.flac' fits several songs"),
        ("a.csv", "key,mood\nx,sad\n", "line 2: .*match no song"),
        ("a.csv", "key,day\na/1.flac,01/02/2024\n", "line 2: .*day or the month"),
        ("a.csv", "key,genre,Genres\na/1.flac,a,b\n", "both mean genre"),
        ("a.csv", "a/1.flac,sad\n", "line 1: no row is a header"),
        ("a.csv", "", "empty"),
        ("a.csv", "key,x\na/1,1\na/2,2\na/3,3\nb/1,(4)\n", "line 5: .*not a number .*mcm field add x"),
        (
            "a.json",
            '[{"key": "a/1.flac", "mood": "sad"},\n{"key": "a/2.flac", "year": "soon"}]',
            "line 2: 'soon'",
        ),
        ("a.json", '[{"key": "a/1.flac",\n "mood": }]', "line 2: it is not valid JSON"),
        ("a.json", '[\n{"key": "a/1.flac", "mood": {"a": 1}}]', "line 2: 'mood' is nested"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=range(17),
)
def test_a_bad_file_imports_nothing(db, name, contents, message):
    before = db.table().to_dict(), list(db.fields)
    with pytest.raises(mcm.Invalid, match=f"{name}.*{message}"):
        db.import_tags(save(name, contents))
    assert (db.table().to_dict(), list(db.fields), rows(db, "SELECT * FROM annotations")) == (*before, [])


def test_options_of_an_import(db, caplog):
    db.import_tags(
        save("a.csv", "Performer,Instrument,Notes,BPM\nArtist A,piano,x,90\nNobody,harp,y,80\n"),
        columns={"performer": "artist", "Notes": ""},
    )
    assert (len(db.songs("instrument=piano")), "notes" in db.fields) == (3, False)
    assert "left out 'BPM', as bpm is computed" in caplog.text
    assert "1 row that match no song: Nobody" in caplog.text
    assert (
        db.import_tags(save("b.csv", "key,instrument,day\na/1.flac,,01/02/2024\n"), dates="dmy").changed == 1
    )
    assert db.import_tags("b.csv", dates="dmy", clear=True).changed == 1
    assert (db.fields["instrument"].value(1), db.fields["day"].value(1)) == (None, "2024-02-01")


def test_a_manifest_adds_its_songs(empty, music):
    listed = "track_id,path,genre\n007,a/1.flac,Jazz\n8,b\\1.flac,\n9,,Rock\n"
    with pytest.raises(mcm.Invalid, match="line 5: there is no file"):
        empty.import_tags(save("bad.csv", listed + "10,none.flac,Pop\n"), create_songs=True, root=music)
    assert empty.songs() == []
    assert empty.import_tags(save("music/m.csv", listed), create_songs=True).created == 3
    assert [(song.key, song.artist, song.genre) for song in empty.songs()] == [
        ("007", "Artist A", "Jazz"),
        ("8", "Artist B", None),
        ("9", None, "Rock"),
    ]
    assert (empty.import_tags("music/m.csv", create_songs=True).created, empty.scan().added) == (0, 0)
    assert empty.compute("gaussian")[0].computed == 2
    with pytest.raises(mcm.Invalid, match="keys never change"):
        empty.import_tags(save("music/n.csv", "key,path\nother,a/1.flac\n"), create_songs=True)


AWKWARD = [
    "=1+1",
    "+x",
    "-5",
    "@a",
    "'=b",
    "\tc",
    " d ",
    "' e '",
    "'69",
    "007",
    "NA",
    "'NA",
    "1e5",
    'a, "b"; c\nd,e,f',
    "#1",
    "Total",
    "漢é",
]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json"])
def test_exported_text_is_no_formula_and_comes_back(catalogue, suffix):
    rng, songs = random.Random(0), catalogue.songs()
    texts = AWKWARD + [
        "".join(rng.choices("'\"=-, ;\t\n1a|", k=4)) + rng.choice(["", "z"]) for _ in range(23)
    ]
    note, code, score = (
        catalogue.add_field("note"),
        catalogue.add_field("code"),
        catalogue.add_field("score", type="number"),
    )
    for song, text in zip(songs, texts, strict=True):
        (
            note.set(song, text),
            catalogue.fields["title"].set(song, text),
            code.set(song, f"{song.id}.50"),
            score.set(song, -song.id / 7),
        )
    catalogue.export_tags(path := Path("out" + suffix))
    if suffix == ".xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(path).active for cell in row} == {"s", "n"}
    elif suffix == ".csv":
        assert ",'=1+1," in path.read_text()
    assert catalogue.import_tags(path).changed <= (
        40 if suffix == ".xlsx" else 0
    )  # a workbook keeps 16 digits
    with mcm.open("new.db") as new:
        new.import_tags(path, create_songs=True)
        for name in ("title", "artist", "year", "note", "code"):
            assert values(new, name) == values(catalogue, name)
        assert values(new, "score") == pytest.approx(values(catalogue, "score"))


def test_the_commands(db, location, cli, monkeypatch):
    monkeypatch.setenv("MCM_DB", location)
    for command in (
        "field add rating type=number",
        "tag set rating -2 -artist=x id:1..2",
        "tag remove year id:1",
        "tag layout {shelf}/*",
        "tag export a.json id:1",
    ):
        assert (ran := cli(*command.split())).status == 0, ran.err
    assert (
        json.loads(Path("a.json").read_text())[0].items()
        >= {"rating": -2, "year": None, "shelf": "a"}.items()
    )
    assert cli("tag", "import", "a.json", "--format", "json").json()[0]["changed"] == 0
    assert "--all" in cli("tag", "set", "genre", "Jazz").err
    assert cli("--db", "no.db", "tag", "import", "none.csv", "--create-songs").status == 1
    assert not Path("no.db").exists()


def test_a_markdown_fence_is_no_song(empty, tmp_path):
    (pasted := tmp_path / "pasted.csv").write_text("```csv\nkey,artist\na,One\nb,Two\n```\n")
    empty.import_tags(pasted, create_songs=True)
    assert [song.key for song in empty.songs()] == ["a", "b"]
