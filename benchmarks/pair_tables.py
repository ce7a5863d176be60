"""Writing a pair table of synthetic distances, against SQLAlchemy's executemany."""

import numpy as np
import sqlalchemy as sa

from benchmarks import plain_script
from benchmarks.harness import databases, report, timed
from mcm.store.base import Store, Triples
from mcm.store.opening import open_store

_SONGS = 1000


def write(store: Store, distances: np.ndarray) -> None:
    with store.write() as transaction:
        others = ~np.eye(len(distances), dtype=bool)
        store.create_pairs(transaction, "mcm_pairs_1", [Triples(*np.nonzero(others), distances[others])])


if __name__ == "__main__":
    distances, count = np.random.default_rng(0).random((_SONGS, _SONGS), np.float32), _SONGS * (_SONGS - 1)
    with databases() as locations:
        for back_end, location in locations.items():
            store = open_store(location, create=True)
            url = (
                location.replace("://", "+psycopg://") if "://" in location else f"sqlite:///{location}.plain"
            )
            ours = timed(write, store, distances)[0]
            peer = timed(plain_script.write, distances, sa.create_engine(url, poolclass=sa.NullPool))[0]
            store.close()
            report(f"writing pairs with their key, {back_end}", count / ours, count / peer, "rows/s")
