"""The demo's synthetic collection, kept apart from anyone's real one."""

from pathlib import Path

from mcm import database
from mcm.database import Database
from mcm.errors import Invalid

FOLDER = Path("mcm-demo")
MUSIC = FOLDER / "synthetic"


def open_synthetic(location: str | None) -> Database:
    """Write the synthetic songs to `MUSIC`, and open a database that holds no others."""
    from mcm.audio.synthetic import write_collection

    if location is None:
        FOLDER.mkdir(exist_ok=True)
    db = database.open(location or FOLDER / "mcm.db")
    if any(song.genre != "Synthetic" for song in db.songs()):
        db.close()
        raise Invalid(f"{db.name} holds real songs; name a folder of music, or another database with --db")
    write_collection(MUSIC)
    return db
