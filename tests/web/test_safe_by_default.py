import http.client
import json
import re
import sys
from pathlib import Path

import pytest

import mcm
from mcm.web.guard import MAX_BODY
from mcm.web.server import Server
from tests.web.serving import finished, serving, text_of


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "test.db")


def test_only_its_own_names(site):
    statuses = {
        "localhost:9": 200,
        "[::1]": 200,
        "music.example": 400,
        "localhost.example": 400,
        "a@localhost": 400,
    }
    assert {host: site.get("/", headers={"Host": host}).status_code for host in statuses} == statuses


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_neither_read_nor_change(site, db, headers):
    assert site.get("/songs/1/audio", headers=headers).status_code == 403
    form = {"Sec-Fetch-Dest": "document", **headers}
    assert (site.post("/sets", data={"name": "theirs"}, headers=form).status_code, list(db.sets)) == (403, [])


def test_a_link_from_elsewhere_opens_it_but_no_frame_does(site):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert 'href="?truth=year">Open it' in site.get("/evaluation?truth=year", headers=link).text
    page = site.get("/", headers=link)
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"] and page.status_code == 200


def test_any_other_address_has_a_token(db, location):
    with Server(db, location, "0.0.0.0", 0) as shared, Server(db, location, "localhost", 0) as own:
        assert (bool(re.search(r"\?token=.{32}$", shared.url)), "token" in own.url) == (True, False)
    with pytest.raises(mcm.Invalid, match="16 characters"):
        Server(db, location, "127.0.0.1", 0, token="short")


def test_the_token_opens_all_and_a_link_only_its_test(db, location):
    ours, other = (db.listening_tests.add(name, seeds=1, random=2) for name in ("ours", "other"))
    link, stranger = ours.overview.link, other.join()
    with serving(location, names=["music.example"]) as site:
        routes = site.server._server.config.app.openapi()["paths"]
        owners = [
            (method, re.sub("{.*?}", "1", path))
            for path in routes
            for method in routes[path]
            if "/listen/" not in path
        ]
        assert len(owners) > 30
        page = site.post(link, data={"name": "guest"})
        assert {site.request(*each).status_code for each in owners} == {401}

        sounds, answers = (re.findall(f'{each}="(.*?)"', page.text) for each in ("data-play", "action"))
        assert [site.get(each).content[:4] for each in sounds] == [b"fLaC"] * 3
        assert [site.post(answers[0], data={"rating": each}).status_code for each in (5, 6, "x")] == [
            204,
            400,
            400,
        ]
        refused = [
            site.get(f"{link}/{stranger.secret}"),
            site.get(f"{page.url.path}/audio/1"),
            site.get(f"{link}/%2e%2e/%2e%2e/songs/1/audio"),
            site.get("/static/%2e%2e/app.py"),
            site.get("/listen/" + "0" * 32),
        ]
        assert {each.status_code for each in refused} == {404}
        assert not re.search(
            "test.db|Song a|Artist|Descriptors", "".join(each.text for each in [page, *refused])
        )
        ours.is_open = False
        assert {site.get(sounds[0]).status_code, site.post(answers[1], data={"rating": 1}).status_code} == {
            400
        }
        assert len(ours.answers()) == 1

        assert site.get("/?token=wrong").status_code == 401
        token = site.server.url.partition("=")[2]
        assert (
            site.get("/", headers={"Authorization": f"Bearer {token}", "Host": "music.example"}).status_code
            == 200
        )
        assert (site.get(site.server.url).url.query, site.get("/fields").status_code) == (b"", 200)


def test_a_path_in_the_database_serves_only_audio(site, db):
    Path("private.txt").write_text("private words\n" * 1000)
    for path, status in {"private.txt": 415, ".": 404, "https://other.example/a.mp3": 404}.items():
        db.execute("UPDATE songs SET path = :path WHERE id = 1", path=path)
        response = site.get("/songs/1/audio")
        assert (response.status_code, "private words" in response.text) == (status, False)


def test_no_page_approves_or_writes_a_command(site, db):
    command = f"{sys.executable} -c \"open('ran', 'w'); print(1)\" {{audio}}"
    db.execute(
        "INSERT INTO fields (name, executable, distance, arguments) "
        "VALUES ('theirs', 'program', 'euclidean', :text)",
        text=json.dumps({"command": command}),
    )
    typed = dict.fromkeys(["command", "argument:command", "argument:program.command", "arguments"], command)
    row = {"executable": "program", "distance": "euclidean", "name": "mine", **typed}
    assert "needs the argument command" in text_of(site.post("/fields", data=row))
    for action in ("edit", "copy"):
        assert "not approved" in text_of(
            site.post("/fields", data={**row, "action": action, "source": "theirs"})
        )
    for started in (
        site.post("/compute", data={"name": "theirs"}),
        site.post("/fields/theirs/sweep", data={"distance": "cosine", **typed}),
    ):
        assert "not approved" in text_of(finished(site, started))
    assert not Path("ran").exists() and not Path("config").exists()

    db.fields["theirs"].approve(*db.fields["theirs"].commands)
    finished(site, site.post("/fields", data={**row, "action": "copy", "source": "theirs", "compute": ""}))
    assert db.fields["mine"].value(1) == 1


def test_oversized_requests_are_refused_unread(site):
    for headers, status in [({"Content-Length": MAX_BODY + 1}, 413), ({"Transfer-Encoding": "chunked"}, 411)]:
        connection = http.client.HTTPConnection(site.base_url.host, site.base_url.port, timeout=20)
        connection.request("POST", "/sets", headers=headers)  # and no body follows
        assert connection.getresponse().status == status
        connection.close()
    assert site.get("/", params={"q": "a" * 40_000}).status_code == 414
    assert "10,000 characters at most" in text_of(site.get("/", params={"q": "a" * 20_000}))
