"""What the pages say and do, over HTTP on both back ends."""

import io
import os
import re
import signal
import threading
from pathlib import Path

import av
import httpx
import numpy as np
import pytest

import mcm
from mcm.executables import plugins
from mcm.web import memo
from mcm.web.areas import browse
from tests.helpers import finish, start, write_song
from tests.web.serving import finished, serving, text_of

MARKUP = "<script>alert(1)</script>\"'&{{7*7}}"


def titles(response):
    return re.findall(r">(Song \w\d)</a>", response.text)


def crawl(site):
    """Every page that links lead to, but one of each kind for songs."""
    waiting, pages = ["/"], {}
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"\d+|=[^&]*", "", path)
        if kind not in pages:
            pages[kind] = response = site.get(path)
            if "html" in response.headers["content-type"]:
                waiting += [
                    link.replace("&amp;", "&") for link in re.findall(r'href="(/[^"#]*)', response.text)
                ]
    return pages.values()


def test_every_link_works_and_text_stays_text(site, db):
    db.execute("UPDATE songs SET title = :text, album = :text, genre = :text WHERE id < 5", text=MARKUP)
    db.execute("UPDATE songs SET artist = :text WHERE id < 4", text=MARKUP)
    db.add_field("mood").set("id:1", MARKUP)
    db.execute(
        "INSERT INTO fields (name, executable, arguments) VALUES ('broken', :text, :text)", text=MARKUP
    )
    db.execute("INSERT INTO similarities (name, operation, inputs) VALUES ('cycle', 'sum', '[\"cycle\"]')")
    db.compute("sound", "gaussian", "loudness")
    listener = db.listening_tests.add("study", "sound", seeds=1).join(MARKUP)
    for seed, ratings in listener.trials():
        for candidate in ratings:
            listener.rate(seed, candidate, 4)
    pages = crawl(site)
    assert len(pages) > 60
    assert [(str(page.url), text_of(page)) for page in pages if page.status_code != 200] == []
    shown = [page for page in pages if "html" in page.headers["content-type"]]
    assert [page.url for page in shown if "<script>" in page.text] == []
    assert sum(MARKUP in text_of(page) for page in shown) > 8


def test_an_empty_database_says_what_to_do(empty, location):
    with serving(location) as site:
        assert {page.status_code for page in crawl(site)} == {200}
        assert "mcm scan FOLDER" in text_of(site.get("/"))
        assert "Compute sound" in text_of(site.get("/evaluation"))
        assert "no pair to ask about" in text_of(site.post("/listening", data={"name": "study"}))
    assert "study" not in empty.similarities


def test_paging_and_sorting(site, monkeypatch):
    monkeypatch.setattr(browse, "PAGE", 4)
    pages = [site.get("/", params={"sort": "-title", "page": number}) for number in (1, 2, 3, 4)]
    assert [title for page in pages for title in titles(page)] == [
        f"Song {a}{n}" for a in "cba" for n in (3, 2, 1)
    ]
    assert ['rel="next"' in page.text for page in pages] == [True, True, False, False]
    assert site.get("/count", params={"q": "year:2002.."}).text == "of 6"
    newest = {"q": "sort:-year limit:3", "sort": "-artist"}
    assert titles(site.get("/", params=newest)) == ["Song c3", "Song b3", "Song a3"]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/?q=yeer:3", 400, "did you mean 'year'?"),
        ("/?q=bpm:90", 400, "Compute bpm"),
        ("/?sort=%00", 400, "there is no Field"),
        ("/?page=0", 400, "page: input should be greater"),
        ("/songs/99999999999999999999", 404, "no song matches"),
        ("/songs/1?by=nothing", 200, "there is no Field or Similarity 'nothing'"),
        ("/fields/%00", 404, "there is no Field"),
        ("/listening/%00", 404, "there is no listening test"),
        ("/evaluation?truth=%00", 200, "there is no Field"),
        ("/jobs/5", 404, "no such job"),
        ("/nowhere", 404, "Not found"),
    ],
)
def test_errors_name_their_cause(site, path, status, words):
    response = site.get(path)
    assert (response.status_code, words in text_of(response)) == (status, True), text_of(response)


def test_no_page_shows_a_stale_number(site, db, music):
    db.compute("gaussian")
    assert "Rprec 1.000" in text_of(site.get("/evaluation"))
    db.execute("UPDATE songs SET artist = 'Artist B' WHERE id = 1")
    assert f"Rprec {db.evaluate('gaussian')['Rprec']:.3f}" in text_of(site.get("/evaluation"))
    write_song(music / "new.flac", 77)
    db.scan()
    assert "not computed yet for 1 song" in text_of(site.get("/songs/1"))
    db.execute("UPDATE fields SET arguments = '{}' WHERE name = 'gaussian'")
    page = site.get("/songs/1?by=gaussian")
    assert ("gaussian is stale" in text_of(page), titles(page), "Gaussian," in page.text) == (True, [], False)
    assert "Rprec 0" not in text_of(site.get("/evaluation"))
    assert "done" in text_of(finished(site, site.post("/compute", data={"name": "gaussian"})))
    assert len(titles(site.get("/songs/1"))) == 8


def test_a_slow_evaluation_goes_on_in_the_background(site, db, monkeypatch):
    db.compute("gaussian")
    go, calls, real = threading.Event(), [], mcm.Database.leaderboard
    monkeypatch.setattr(
        mcm.Database, "leaderboard", lambda *given, **more: (calls.append(go.wait()), real(*given, **more))[1]
    )
    monkeypatch.setattr(memo, "PATIENCE", 0.05)
    assert [site.get(path).status_code for path in ("/evaluation", "/evaluation", "/")] == [202, 202, 200]
    go.set()
    monkeypatch.setattr(memo, "PATIENCE", 60)
    assert (site.get("/evaluation").status_code, len(calls)) == (200, 1)


def test_audio_has_ranges_no_tags_and_follows_its_file(site, db, music):
    def samples(data):
        with av.open(io.BytesIO(data)) as file:
            return np.hstack([frame.to_ndarray() for frame in file.decode(audio=0)])

    mp3 = write_song(music / "tagged.mp3", 5, title="Secret name")
    db.scan()
    for path in (music / "a/1.flac", mp3):
        whole = site.get(address := f"/songs/{db.song(path).id}/audio").content
        assert (b"Secret" in whole, b"Song a1" in whole) == (False, False)
        assert samples(whole).size == pytest.approx(samples(path.read_bytes()).size, abs=2400)
        part = site.get(address, headers={"Range": "bytes=100-199"})
        assert (part.status_code, part.content) == (206, whole[100:200])
    write_song(music / "a/1.flac", 99)
    assert (samples(site.get("/songs/1/audio").content) == samples((music / "a/1.flac").read_bytes())).all()
    (music / "a/1.flac").unlink()
    assert site.get("/songs/1/audio").status_code == 404


def test_the_shared_formats_become_playable(db, shared_data):
    db.scan(shared_data / "formats")
    for song in db.songs("path:formats/full"):
        with av.open(str(db.audio(song))) as file:
            assert sum(each.samples / each.sample_rate for each in file.decode(audio=0)) == pytest.approx(
                1, abs=0.15
            )


def test_saving_a_form_unchanged_keeps_the_meaning(site, db):
    @mcm.extractor
    def tagged(
        audio: mcm.Audio, text: str | int = "", blank: str = "x", sizes: tuple[int, ...] = (), seed: int = 0
    ):
        return 1

    db.add_field("odd", "tagged + (mfcc | homogeneity)", text="12", blank=" ", sizes=[1, 2], seed=4)
    for name in ("odd", "timbre", "profile", "artist"):
        before, page = db.fields[name].resolved_arguments, site.get(f"/fields/{name}/edit").text
        form = dict(re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', page))
        form |= dict(
            re.findall(r'<select name="([^"]+)"(?:(?!</select).)*?selected>([^<]*)', page, re.DOTALL)
        )
        response = site.post("/fields", data={key: text.replace("&#34;", '"') for key, text in form.items()})
        assert (response.url.path, db.fields[name].resolved_arguments) == (f"/fields/{name}", before)


def test_derive_rename_and_drop(site, db):
    form = {"name": "mp", "operation": "mutual_proximity", "inputs": "gaussian", "compute": ""}
    finished(site, site.post("/fields", data=form))
    assert db.similarities["mp"].status.state == "current"
    assert "is an input of mp" in text_of(site.post("/fields/gaussian/drop"))
    site.post("/fields/mp/rename", data={"to": "near"})
    assert site.post("/fields/near/drop").url.path == "/fields"
    assert not {"mp", "near"} & set(db.similarities)


def test_failures_and_errors_are_shown(site, db, music):
    (music / "bad.mp3").write_text("no audio")
    db.scan()
    finished(site, site.post("/compute", data={"name": "gaussian"}))
    assert "bad.mp3 the file is not audio" in text_of(site.get("/fields/gaussian"))
    failed = finished(site, site.post("/fields/gaussian/sweep", data={"argument:mfcc.n_mfcc": "5,many"}))
    assert "n_mfcc must be an integer" in text_of(failed)


def test_saving_overwrites_nothing(site, db):
    db.sets["mine"] = "id:1"
    assert "exists already" in text_of(site.post("/sets", data={"name": "mine", "q": "id:2"}))
    site.post("/sets", data={"name": "mine", "q": "id:3", "add": "on"})
    assert [song.id for song in db.sets["mine"]] == [1, 3]
    Path("taken.db").write_text("mine")
    for name, words in {"taken": "exists already", "../up": "not a valid name"}.items():
        assert words in text_of(site.post("/copies", data={"name": name}))


def test_an_edited_plugin_needs_a_restart(site):
    Path("own.py").write_text("x = 1")
    plugins.load("own.py")
    Path("own.py").write_text("x = 22")
    assert "restart mcm serve" in text_of(site.post("/compute", data={"name": "gaussian"}))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command(music, cli, stop, tmp_path):
    cli("scan", music)
    os.mkdir(scratch := tmp_path / "scratch")
    server = start("serve", "--port", "0", env={**os.environ, "TMPDIR": str(scratch)})
    try:
        url = httpx.URL(server.stdout.readline().strip())
        assert (url.host, len(titles(httpx.get(url, trust_env=False)))) == ("127.0.0.1", 9)
        assert httpx.get(url.join("songs/1/audio"), trust_env=False).content.startswith(b"fLaC")
        assert "choose another --port" in cli("serve", "--port", url.port).err
    finally:
        server.send_signal(stop)
    assert ("Traceback" in finish(server).err, os.listdir(scratch)) == (False, [])
