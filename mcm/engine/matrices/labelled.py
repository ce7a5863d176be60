"""An editorial Field under `equal`, straight from the songs. It needs no computing and no table."""

from collections.abc import Collection, Sequence

import numpy as np

from mcm.engine.definition import Definition
from mcm.engine.matrices.base import Distances
from mcm.engine.matrices.measured import has_value
from mcm.store import snapshots
from mcm.store.base import Transaction
from mcm.store.schema import is_editorial
from mcm.values import Array

_NONE = np.empty(0, np.intp)


class Groups:
    """The positions of the songs in each class."""

    def __init__(self, classes: Sequence[Collection[object]]) -> None:
        self._classes = classes
        members: dict[object, list[int]] = {}
        for position, own in enumerate(classes):
            for name in own:
                members.setdefault(name, []).append(position)
        self._members = {name: np.array(positions) for name, positions in members.items()}

    def of(self, position: int) -> Array:
        """All that share a class with this song, itself included."""
        return self.within(self._classes[position])

    def within(self, classes: Collection[object]) -> Array:
        groups = [self._members[name] for name in classes if name in self._members] or [_NONE]
        return groups[0] if len(groups) == 1 else np.unique(np.concatenate(groups))


class Labelled(Distances):
    is_relevance, is_graded = True, False

    @staticmethod
    def suits(definition: Definition) -> bool:
        measure = definition.distance
        return is_editorial(definition.source) and bool(
            measure and hasattr(measure.executable.function, "classes")
        )

    def __init__(self, transaction: Transaction, definition: Definition, ids: Collection[int] | None) -> None:
        step, measure = definition.steps[0], definition.uses[-1]
        classify = measure.executable.function(**measure.arguments).classes
        self.snapshot = snapshots.take(transaction, definition.source, ids=ids)
        by_text = {
            text: classify(step.executable.function(text, **step.arguments))
            for text in {member.input for member in self.snapshot.members}
            if has_value(definition.source, text)
        }
        super().__init__([member for member in self.snapshot.members if member.input in by_text])
        self.classes = {member.id: by_text[member.input] for member in self.members}
        self._grouped = self.ids[:0], Groups([])

    def groups(self, ids: Array) -> Groups:
        """Band after band asks for the same songs."""
        if not np.array_equal(ids, (grouped := self._grouped)[0]):
            self._grouped = grouped = ids, Groups([self.classes.get(id, ()) for id in ids.tolist()])
        return grouped[1]

    def load_for_threads(self) -> bool:
        return True

    def between(self, rows: Array, columns: Array) -> Array:
        distances, groups = np.ones((len(rows), len(columns)), np.float32), self.groups(columns)
        for row, id in zip(distances, rows.tolist(), strict=True):
            row[groups.within(self.classes[id])] = 0
        return distances
