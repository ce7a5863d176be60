"""Named sets of songs."""

from collections.abc import Iterator, MutableMapping

from mcm.engine.collection.selection import Chosen, ids_of, songs_of
from mcm.engine.definition import check_name
from mcm.errors import Invalid, listed
from mcm.song import Song
from mcm.store import fields, sets
from mcm.store.base import Store, Transaction
from mcm.store.schema import SET


class Sets(MutableMapping[str, list[Song]]):
    """By name. A set keeps the songs that it was given: a query is not asked again."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __getitem__(self, name: str) -> list[Song]:
        with self._store.read() as transaction:
            sets.require(transaction, name)
            return songs_of(transaction, SET + name)

    def __setitem__(self, name: str, songs: Chosen) -> None:
        self.add(name, songs, replace=True)

    def __delitem__(self, name: str) -> None:
        self.remove(name, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self.sizes())

    def __len__(self) -> int:
        return len(self.sizes())

    def __repr__(self) -> str:
        return repr(self.sizes())

    def sizes(self) -> dict[str, int]:
        with self._store.read() as transaction:
            return sets.sizes(transaction)

    def add(self, name: str, songs: Chosen, *, replace: bool = False) -> int:
        """Put songs in a set, which is made if it is new. Returns its size."""
        check_name(name)
        with self._store.write() as transaction:
            if not (ids := ids_of(transaction, songs)):
                raise Invalid(
                    f"no song matches, so {name} stays as it is; `mcm songs QUERY` shows the matches"
                )
            if replace:
                sets.remove(transaction, name)
            sets.add(transaction, name, ids)
            return sets.sizes(transaction)[name]

    def remove(self, name: str, songs: Chosen) -> int:
        """Take songs out of a set, which goes with its last one. Returns its size."""
        with self._store.write() as transaction:
            sets.require(transaction, name)
            sets.remove(transaction, name, None if songs is None else ids_of(transaction, songs))
            if not (size := sets.sizes(transaction).get(name, 0)):
                _refuse_if_used(transaction, name)
            return size


def _refuse_if_used(transaction: Transaction, name: str) -> None:
    if users := [row.name for row in fields.all_rows(transaction) if row.song_set == name]:
        raise Invalid(f"{listed(users)} is restricted to the set {name}; drop or edit that first")
