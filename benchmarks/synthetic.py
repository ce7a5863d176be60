"""Large synthetic collections: songs without files, whose values are put straight into the cache."""

from collections.abc import Iterable

import numpy as np

import mcm
from mcm.engine.definition import Definition
from mcm.hashing import digest
from mcm.store import folding, schema, values
from mcm.values import Array, to_stored

_NAMES = ["Evans", "Müller", "García", "Øst", "Smith", "Tanaka", "Dupont", "Rossi", "Novák", "Okafor"]
_WORDS = ["Waltz", "Blue", "Night", "Café", "River", "Song", "Dance", "Light", "Rain", "Étude", "Home"]
_GENRES = ["Jazz", "Rock", "Pop", "Classical", "Punk Rock", "Electronic", "Folk", "Soul"]
PER_ARTIST = 10


def add_songs(db: mcm.Database, count: int, start: int = 0) -> None:
    rows = [
        {
            "key": f"{at // PER_ARTIST}/{at}.mp3",
            "missing": False,
            "duration": 200.0,
            "title": f"{_WORDS[at % 11]} {at}",
            "artist": f"Synthetic {_NAMES[at // PER_ARTIST % 10]} {at // PER_ARTIST}",
            "album": f"Album {at // 5}",
            "genre": _GENRES[at // PER_ARTIST // 10 % 8],
            "year": 1950 + at * 7 % 71,
            "content": digest(at),
        }
        for at in range(start, start + count)
    ]
    with db._store.write() as transaction:
        transaction.execute(schema.songs.insert(), rows)
        folding.catch_up(transaction)


def add_values(db: mcm.Database, field: mcm.Field, made: Iterable[object], start: int = 0) -> None:
    recipe = Definition.of(field._row).recipe
    with db._store.write() as transaction:
        values.save(
            transaction, ((recipe, digest(at), to_stored(each)) for at, each in enumerate(made, start))
        )


def vectors(count: int, dimensions: int, seed: int = 0) -> Array:
    """Near those of the same artist. A larger count begins with the same ones."""
    centres = np.random.default_rng([seed, 0]).normal(size=(-(-count // PER_ARTIST), dimensions))
    noise = np.random.default_rng([seed, 1]).normal(size=(count, dimensions))
    return (centres.repeat(PER_ARTIST, axis=0)[:count] + 1.5 * noise).astype(np.float32)


def add_profiles(db: mcm.Database, count: int) -> Array:
    """Values of the real shape for `sound`, made of 32 hidden numbers for each song. Returns those."""
    rng, hidden = np.random.default_rng(0), vectors(count, 32)
    mixing = rng.normal(size=(32, 792)).astype(np.float32) / 8
    for start in range(0, count, 5000):
        part = hidden[start : start + 5000, None] @ mixing
        noisy = part + rng.standard_normal((len(part), 9, 792), np.float32)
        add_values(db, db.fields["profile"], noisy.astype(np.float16), start)
    return hidden
