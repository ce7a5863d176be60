"""Take the manual's pictures of the browser, on the synthetic collection: python -m tests.web.screenshots"""

import contextlib
import tempfile
from pathlib import Path

from mcm import demo
from tests.web.serving import chromium, serving

FIGURES = Path(__file__).resolve().parents[2] / "docs/figures"

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        demo.open_synthetic("demo.db") as db,
    ):
        db.scan(demo.MUSIC)
        db.add_field("pitch", "chroma | statistics", "cosine")
        db.add_field("level", "loudness", "euclidean")
        db.compute("sound", "timbre", "pitch", "level", "bpm", "brightness")
        test = db.listening_tests.add("study", "sound", "pitch", k=2)
        seed, ratings = (listener := test.join()).trials()[0]
        for candidate, rating in zip(ratings, (4, 1), strict=False):
            listener.rate(seed, candidate, rating)
        pictures = {  # each with its height, and the song to play
            "browse": ("?q=bpm:* brightness:* sort:random", 560, 2),
            "neighbours": ("songs/8?by=sound&by=timbre&by=pitch&k=7", 720, None),
            "descriptors": ("fields/timbre/copy", 860, None),
            "evaluation": ("evaluation?m=sound&m=timbre&m=pitch&m=level", 1000, None),
            "listening": (f"{test.overview.link[1:]}/{listener.secret}", 760, 3),
        }
        with serving("demo.db") as site, chromium() as browser:
            for name, (path, height, playing) in pictures.items():
                theme = "dark" if name == "evaluation" else "light"
                page = browser.new_page(viewport={"width": 1200, "height": height}, color_scheme=theme)
                page.goto(f"{site.base_url}{path}")
                page.locator(".card").locator("visible=true").first.wait_for()
                if playing:
                    page.locator(".play").nth(playing).click()
                page.wait_for_timeout(2000)
                page.screenshot(path=FIGURES / f"{name}.png")
