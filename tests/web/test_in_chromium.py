"""The four areas as a person walks them, on the synthetic collection."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mcm
from mcm.audio.synthetic import write_collection
from mcm.executables import plugins
from tests.helpers import CODECS, rows, sound, write_audio
from tests.web.serving import chromium, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synthetic")
    write_collection(folder)
    with mcm.open(folder / "original.db") as db:
        db.scan(folder, workers=0)
        db.compute("sound", "gaussian", workers=0)
        yield db


@pytest.fixture
def db(original):
    original.copy("music.db")
    with mcm.open("music.db") as db:
        yield db


@pytest.fixture
def tab(browser):
    """It fails at a script's error, a broken content policy, or a request to any other host."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on(
            "request", lambda sent: re.match("http://127.0.0.1:|data:", sent.url) or faults.append(sent.url)
        )
        yield page
    assert faults == []


@pytest.fixture
def page(db, tab):
    with serving("music.db") as site:
        tab.goto(str(site.base_url))
        yield tab


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def until(page, condition):
    """`wait_for_function` would need eval, which the pages forbid."""
    for _ in range(600):
        if page.locator("audio").evaluate(f"audio => {condition}"):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"never {condition}: {page.locator('#playing').inner_text()}")


def assert_plays(page):
    """Time passes, and what comes out is not silence."""
    until(page, "!audio.paused && audio.currentTime > 0.1 && audio.webkitAudioDecodedByteCount > 0")
    loudest = page.locator("audio").evaluate("""async audio => {
        const data = await (await fetch(audio.src)).arrayBuffer();
        const decoded = await new OfflineAudioContext(1, 1, 44100).decodeAudioData(data);
        return decoded.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
    }""")
    assert loudest > 0.05


def test_browse(page, db):
    expect(page.locator("tbody tr")).to_have_count(30)
    page.keyboard.press("/")
    page.keyboard.type("artist:bells,flute")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(10)
    for first in ("Bells tune 1", "Flute tune 5"):
        page.get_by_role("link", name=re.compile("^Title")).click()
        expect(page.locator("tbody a").first).to_have_text(first)
    page.wait_for_load_state()
    page.keyboard.press("j")
    assert_plays(page)
    page.keyboard.press("j")
    expect(page.locator("#playing")).to_have_text("Synthetic Flute - Flute tune 4")

    with page.expect_download() as download:
        click(page, "Save as a playlist", "link")
    assert Path(download.value.path()).read_text().splitlines()[2] == db.song("flute tune 5").path
    page.get_by_text("Save as a set").click()
    page.get_by_label("Name of the set").fill("bright")
    click(page, "Save the set")
    expect(page.get_by_role("searchbox")).to_have_value("set:bright")
    assert len(db.sets["bright"]) == 10
    page.get_by_text("Save as a test database").click()
    page.get_by_label("Name of the database").fill("part")
    click(page, "Copy the songs")
    click(page, "Continue", "link")
    with mcm.open("part.db", create=False) as part:
        assert len(part.similarities["sound"].songs) == 10

    click(page, "Bells tune 1", "link")
    for at, name in enumerate(["sound", "gaussian"]):
        column, nearest = (
            page.locator(".columns section").nth(at),
            db.similarities[name].nearest("bells tune 1"),
        )
        expect(column.locator("li a")).to_have_text([each.song.title for each in nearest])
        expect(column.locator(".mark")).to_have_text(
            ["✓" if "Bells" in each.song.artist else "✗" for each in nearest]
        )
    page.locator(".hits .play").first.click()
    assert_plays(page)


def test_every_format_plays_and_seeks(db, page):
    for suffix in CODECS:
        write_audio(f"formats/tune{suffix}", [sound(seconds=20, rate=48_000)] * 2, 48_000)
    write_audio("formats/tune 5.1.flac", [sound(seconds=20, rate=96_000)] * 6, 96_000)
    write_audio("formats/tune lossless.m4a", sound(seconds=20), codec="alac")
    Path("formats/broken.mp3").write_text("no audio")
    db.scan("formats")
    page.goto(f"{page.url}?q=path:formats/tune")
    expect(page.locator(".play")).to_have_count(len(CODECS) + 2)
    for button in page.locator(".play").all():
        button.click()
        assert_plays(page)
        assert page.locator("audio").evaluate("audio => audio.duration") == pytest.approx(20, abs=0.2)
        page.locator("audio").evaluate("audio => audio.currentTime = 12")
        until(page, "!audio.seeking && audio.currentTime > 12.1 && audio.currentTime < 19")
    page.goto(page.url.replace("tune", "broken"))
    page.locator(".play").click()
    expect(page.locator("#playing")).to_contain_text("not audio in a known format")


def test_descriptor_manager(page, db):
    click(page, "Descriptors", "link")
    click(page, "timbre", "link")
    click(page, "Copy", "link")
    page.get_by_label("n_mfcc").fill("8")
    page.get_by_label(re.compile("^Steps")).fill("mfcc | delta | gmm")
    page.get_by_label("delta_window").fill("3")
    page.get_by_label(re.compile("^components")).fill("0")
    click(page, "Save and compute")
    expect(page.get_by_role("alert")).to_contain_text("components must be an integer from 1")
    page.get_by_label(re.compile("^components")).fill("3")
    click(page, "Save and compute")
    expect(page.locator("#job .state")).to_have_text("done")
    made = db.fields["timbre_2"]
    assert made.arguments == {"n_mfcc": 8, "delta_window": 3, "components": 3, "samples": 2000}
    assert made.status.state == "current"

    click(page, "Continue", "link")
    click(page, "Edit", "link")
    page.get_by_label(re.compile("^covariance")).select_option("full")
    click(page, "Save")
    expect(page.locator("h1 .state")).to_have_text("stale")
    click(page, "Sweep", "link")
    page.get_by_label("n_mfcc").fill("4..8:4")
    click(page, "Start the sweep")
    expect(page.locator("tbody a")).to_have_text(["timbre_2__n_mfcc_4", "timbre_2__n_mfcc_8"])
    assert page.locator("figure img").evaluate("image => image.naturalWidth") > 500


SLOW = """
import os, time, mcm

@mcm.extractor
def slow(audio: mcm.Audio, pause: float = 0.1):
    print("this must not be taken for a report")
    while os.path.exists("hold") and os.path.exists("seen") and os.path.getsize("seen") >= 5:
        time.sleep(0.05)
    with open("seen", "a") as seen:
        seen.write(".")
    time.sleep(pause)
    return float(audio.std())
"""


def test_live_progress_and_cancel(page, db):
    Path("own.py").write_text(SLOW)
    Path("hold").touch()
    plugins.load("own.py")
    db.add_field("level", "slow")
    page.goto(f"{page.url}fields/level")
    click(page, "Compute")
    expect(page.locator("#job")).to_contain_text(re.compile("extract: [45] of 30 songs"))
    click(page, "Cancel")
    expect(page.locator("#job .state")).to_have_text("cancelled")
    Path("hold").unlink()
    click(page, "Continue", "link")
    click(page, "Compute")
    expect(page.locator("#job .state")).to_have_text("done")
    computed, reused = map(int, page.locator("tbody td").all_inner_texts()[1:3])
    assert computed + reused == 30 and reused > 0


def test_evaluation_tool(page, db):
    db.fields["artist"].set("bells tune", "Synthetic Bells")
    db.fields["artist"].set([db.song("bells tune 1")], "Synthetic Bass")
    score = db.evaluate("gaussian")
    click(page, "Evaluation", "link")
    expect(page.get_by_role("row", name="gaussian")).to_contain_text(f"{score['Rprec']:.3f}")
    assert [image.evaluate("image => image.naturalWidth") > 500 for image in page.locator("img").all()] == [
        True
    ] * 2
    click(page, "gaussian", "link")
    expect(page.locator("tbody a").first).to_have_text("Bells tune 1")  # the worst query
    click(page, "Bells tune 1", "link")
    expect(page.locator(".hits .mark").first).to_have_text("✗")
    page.locator(".hits .play").first.click()
    assert_plays(page)

    click(page, "Hubs", "link")
    page.get_by_label("Hubs to leave out").fill("3")
    click(page, "Show")
    expect(page.get_by_role("heading", name="without the 3 biggest")).to_be_visible()
    without = db.similarities["gaussian"].hubs().without(3)
    expect(page.get_by_role("row", name="map").locator("td").nth(1)).to_have_text(f"{without['map']:.3f}")

    click(page, "Leaderboard", "link")
    click(page, "Agreement", "link")
    ranked = db.agreement().queries("gaussian", "sound")
    expect(page.locator(".hits").nth(1).locator("a").first).to_have_text(ranked["title"].iloc[-1])
    page.locator(".hits a").first.click()
    expect(page.locator(".columns h3")).to_have_text(["gaussian", "sound"])


def test_listening_test_across_a_restart(db, tab):
    def rate_all(key):
        tab.wait_for_load_state()
        tab.keyboard.press("j")
        for form in tab.locator("form.rating").all():
            tab.keyboard.press("j")
            tab.keyboard.press(key)
            expect(form.locator("output")).to_have_text("Saved")

    with serving("music.db") as site:
        tab.goto(f"{site.base_url}listening")
        tab.get_by_label("Name").fill("study")
        tab.get_by_label("Seeds").fill("2")
        for name in ("sound", "gaussian"):
            tab.get_by_label(name).check()
        click(tab, "Make the test")
        tab.locator("#link").click()
        tab.get_by_label("Your name").fill("first")
        click(tab, "Start")
        click(tab, "Play Reference")
        assert_plays(tab)
        assert not re.search("Synthetic|tune|gaussian|/songs", tab.content())
        tab.get_by_label("Very").first.check()
        expect(tab.locator("output").first).to_have_text("Saved")
    tab.get_by_label("Slightly").nth(1).check()
    expect(tab.locator("output").nth(1)).to_contain_text("Not saved yet")

    with serving("music.db", site.base_url.port):
        expect(tab.locator("output").nth(1)).to_have_text("Saved")
        assert sorted(rows(db, "SELECT listener, rating FROM judgments")) == [("first", 2), ("first", 4)]
        tab.goto(f"{site.base_url}{db.listening_tests['study'].overview.link[1:]}")
        click(tab, "Go on as first", "link")
        expect(tab.get_by_label("Very").first).to_be_checked()
        rate_all("5")
        click(tab, "Next", "link")
        expect(tab.locator("h1")).to_have_text("Page 2 of 2")
        rate_all("1")
        click(tab, "Finish", "link")
        expect(tab.locator("h1")).to_have_text("Thank you")

        second = db.listening_tests["study"].join("second")
        for seed, candidate, rating in rows(db, "SELECT seed_id, candidate_id, rating FROM judgments"):
            second.rate(seed, candidate, rating)
        tab.goto(f"{site.base_url}listening/study")
        expect(tab.locator("main")).to_contain_text("Krippendorff's alpha is 1.00")
        click(tab, "Use as the ground truth")
        expect(tab.get_by_role("row", name="sound")).to_contain_text(
            f"{db.evaluate('sound', 'study', exclude='artist')['Rprec']:.3f}"
        )


def test_light_and_dark(page):
    def brightness():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert brightness() < 50
    page.locator("#theme").click()
    page.reload()
    assert brightness() > 200


def test_a_page_from_another_port_gets_nothing(db, page):
    own = page.url
    with (
        mcm.open("other.db"),
        serving("other.db") as other,
        page.context.browser.new_context(bypass_csp=True) as context,
    ):
        foreign = context.new_page()
        foreign.goto(str(other.base_url))
        outcomes = foreign.evaluate(
            """own => Promise.allSettled([
                fetch(own),
                new Promise((oncanplay, onerror) =>
                    Object.assign(new Audio(own + "songs/1/audio"), {oncanplay, onerror})),
                fetch(own + "sets", {method: "POST", mode: "no-cors", body: new URLSearchParams("name=x")}),
            ]).then(all => all.map(each => each.status))""",
            own,
        )
    assert outcomes[:2] == ["rejected"] * 2
    assert list(db.sets) == []
