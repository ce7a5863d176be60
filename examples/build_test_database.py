"""Build a test database by the three criteria of the paper's section 2.1, with queries alone.

python examples/build_test_database.py FOLDER

The criteria use tags and signal descriptors, and never the measure under test. Choosing songs by that
measure, as with near:SONG by:timbre, would keep the ones that it gets right and inflate its score. Even
these criteria make the task easier than on the whole library, so compare measures only within one set.
"""

import os
import sys

import mcm
from mcm.query import quote

ARTISTS_PER_GENRE, FEWEST_SONGS = 2, 2

with mcm.open() as db:
    db.scan(sys.argv[1])
    db.compute("homogeneity", "loudness", "brightness")

    # Third criterion: no big change of texture within a song.
    typical = db.statistics("homogeneity")["median"][0]
    steady = f"homogeneity:{0.9 * typical:.4f}.. -is:duplicate -is:missing"

    chosen = []
    for genre in [f"genre={quote(each)}" for each in db.statistics("genre", by="genre").get("genre", [])] or [
        ""
    ]:
        # First criterion: clusters far apart, so only a few artists of each genre.
        artists = db.statistics("artist", songs=f"{genre} {steady}", by="artist").query(
            f"songs >= {FEWEST_SONGS}"
        )
        for artist in artists.nlargest(ARTISTS_PER_GENRE, "songs")["artist"] if len(artists) else ():
            # Second criterion: a consistent cluster, so only songs near the artist's usual sound.
            own = f"artist={quote(artist)} {genre} {steady}"
            usual = db.statistics("loudness", "brightness", songs=own).itertuples()
            ranges = (
                f"{each.field}:{each.mean - 1.5 * each.deviation:f}..{each.mean + 1.5 * each.deviation:f}"
                for each in usual
            )
            chosen += db.songs(" ".join([own, *ranges]))

    db.sets["test"] = chosen
    if not os.path.exists("test.db"):
        db.copy("test.db", "set:test")

with mcm.open("test.db") as test:
    test.compute("timbre")
    print(f"test.db has {len(test.songs())} songs")
    print(test.evaluate("timbre", truth="artist"))
