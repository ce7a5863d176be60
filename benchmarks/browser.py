"""The browser's pages at 1,000 and at 100,000 synthetic songs, and while it runs a compute."""

import contextlib
import logging
import os
import statistics
import subprocess
import time
from collections.abc import Iterator

import httpx

import mcm
from benchmarks.harness import MCM, beside, databases, timed
from benchmarks.synthetic import add_songs, add_values, vectors
from tests.web.serving import chromium

SIZES = (1000, int(os.environ.get("SONGS", 100_000)))
PAGES = {
    "the first page": "/",
    "page 20, by artist": "/?sort=artist&page=20",
    "by year, descending": "/?sort=-year",
    "a common word": "/?q=waltz",
    "genre and range": "/?q=genre:jazz year:1960..1990",
    "a word of one song": "/?q=99/999.mp3",
    "by a computed Field": "/?sort=-bpm",
    "a song with two measures": "/songs/777",
}


def fill(location: str, count: int) -> None:
    with mcm.open(location) as db:
        add_songs(db, count)
        add_values(db, db.fields["bpm"], (60 + at * 37 % 120 + 0.5 for at in range(count)))
        for seed, name in enumerate(["first", "second", "third"]):
            field = db.add_field(name, "mfcc | statistics", "cosine", keep=100, n_mfcc=10 + seed)
            add_values(db, field, vectors(count, 32, seed))
        db.compute("bpm", "first", "second")


@contextlib.contextmanager
def serving(location: str) -> Iterator[httpx.Client]:
    command = [*MCM, "--db", location, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with httpx.Client(base_url=server.stdout.readline().strip(), trust_env=False, timeout=60) as site:
                yield site
        finally:
            server.terminate()


def answer(site: httpx.Client, path: str) -> float:
    seconds, response = timed(site.get, path)
    assert "data-play" in response.raise_for_status().text
    return 1000 * seconds


def during_a_compute(site: httpx.Client) -> None:
    job = site.post("/compute", data={"name": "third"}).headers["location"]
    times: dict[str, list[float]] = {"the first page": [], "a song with two measures": []}
    while "data-follow" in (page := site.get(job).text):
        for name, own in times.items():
            own.append(answer(site, PAGES[name] + "?by=first&by=second" * name.startswith("a song")))
        time.sleep(0.1)
    assert "state done" in page
    for name, own in times.items():
        print(f"  during a compute, {name}: median {statistics.median(own):.0f} ms, worst {max(own):.0f} ms")


def compare(sites: list[httpx.Client], tab: object) -> None:
    """The two sizes take turns, so that both meet the same noise."""
    for name, path in PAGES.items():
        served = [[answer(site, path) for site in sites] for _ in range(21)]
        drawn = [
            [1000 * timed(tab.goto, f"{site.base_url}{path[1:]}")[0] for site in sites] for _ in range(7)
        ]
        medians = (list(map(statistics.median, zip(*each, strict=True))) for each in (served, drawn))
        answered, loaded = (
            f"{small:5.1f} and {large:5.1f} ms, {large / small:.1f}x" for small, large in medians
        )
        print(f"  {name:26} answered in {answered}; loaded in {loaded}", flush=True)


if __name__ == "__main__":
    logging.getLogger("mcm").setLevel(logging.ERROR)
    with databases() as locations, chromium() as browser:
        for back_end, location in locations.items():
            print(f"{back_end}, at {SIZES[0]:,} and {SIZES[1]:,} songs", flush=True)
            for place, count in zip(places := [beside(location, "small"), location], SIZES, strict=True):
                fill(place, count)
            with serving(places[0]) as small, serving(places[1]) as large, browser.new_page() as tab:
                compare([small, large], tab)
                during_a_compute(large)
