"""Make the values that are missing, for all Fields of a run in one pass over the audio."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mcm.audio.files import AudioFile
from mcm.engine.definition import Definition
from mcm.engine.job import Job, alike
from mcm.engine.pool import Pool, Shared, Unit
from mcm.engine.progress import Progress, bar
from mcm.engine.work.chains import Graph, Node, Outcomes, Recording, run_chains
from mcm.errors import Error
from mcm.executables.call import Call
from mcm.outcomes import Failure
from mcm.store import songs, values
from mcm.store.base import Store
from mcm.store.songs import File
from mcm.values import Stored

_TRIAL = 10  # songs that may fail alike, with none succeeding, before the Field is taken to be at fault
_UNSAVED = 0.25  # seconds of work that a kill may lose
_GRACE = 10  # seconds to stop a program and read what it said


class _Recipe:
    """The outcomes of one chain, by recording."""

    def __init__(self, known: dict[str, str | Failure]) -> None:
        self.outcomes = known  # a failure, or the kind of the value
        self.wanted: list[set[str]] = []  # the recordings of each snapshot that it is computed for
        self.extracted: set[str] = set()
        self.error: Error | None = None
        self._proven = any(isinstance(outcome, str) for outcome in known.values())
        self._doubts: dict[str, Failure] = {}  # not stored while the fault may be the Field's

    def lacks(self, content: str) -> bool:
        return (
            content not in self.outcomes and not self.error and any(content in each for each in self.wanted)
        )

    def record(self, content: str, outcome: Stored | Failure) -> dict[str, Stored | Failure]:
        """Note an outcome. Returns those that are ready to be stored."""
        if not isinstance(outcome, Failure):
            self.outcomes[content] = values.kind_of(outcome)
            self.extracted.add(content)
            self._proven = True
            return {content: outcome, **self.conclude()}
        self.outcomes[content] = outcome
        if self._proven or outcome.bad_audio:
            return {content: outcome}
        self._doubts[content] = outcome
        return self.conclude() if len(self._doubts) == _TRIAL else {}

    def conclude(self) -> dict[str, Stored | Failure]:
        doubts, self._doubts = self._doubts, {}
        if self._proven or len(doubts) < 2 or not alike(doubts.values()):
            self._proven |= len(doubts) > 1  # they failed, but each in its own way
            return dict(doubts)
        reason = next(iter(doubts.values())).reason
        self.error = Error(f"stopped, as all {len(doubts)} songs tried failed alike: {reason}")
        return {}


def extract(
    store: Store, jobs: list[Job], unread: dict[int, str], pool: Pool, timeout: float, progress: Progress
) -> None:
    """Store the values, and give each job its failures. `unread` says why some files have no content."""
    graph = {key: node for job in jobs for key, node in graph_of(job.definition, job.calls).items()}
    with store.read() as transaction:
        recipes = {
            recipe: _Recipe(values.outcomes(transaction, recipe))
            for recipe in dict.fromkeys(job.definition.recipe for job in jobs)
        }
        files = {file.id: file for file in songs.files(transaction)}
    present = {file.content: file for file in files.values() if not file.missing}
    snapshots = {id(job.snapshot): job.snapshot for job in jobs}
    inputs = {key: {member.input for member in snapshot.members} for key, snapshot in snapshots.items()}
    for job in jobs:
        recipes[job.definition.recipe].wanted.append(inputs[id(job.snapshot)])
    # In the order of their hashes, the first few are a fair sample of the collection.
    contents = sorted(set().union(*inputs.values()) & present.keys())
    shared = Shared(tuple(graph), lambda: graph)
    programs = sum(node.call.is_external for node in graph.values() if node.call)  # they keep their own time

    def unit(content: str, wanted: list[str]) -> Unit:
        file = present[content]
        song = recording(AudioFile(file.path, file.duration or 0), file.signature, content, timeout)
        allowed = song.seconds * len(wanted) + (song.seconds + _GRACE) * programs
        return Unit(run_chains, (shared, wanted, song), allowed, (content, wanted))

    def lacking(content: str) -> list[str]:
        return [key for key, recipe in recipes.items() if recipe.lacks(content)]

    def units() -> Iterator[Unit]:
        return (unit(content, wanted) for content in contents if (wanted := lacking(content)))

    caps = [step.executable.max_workers for job in jobs for step in job.definition.steps]
    limit = min(filter(None, caps), default=None)
    count = sum(len(lacking(each)) > 0 for each in contents)
    with bar("extract", count, "songs", progress) as advance, _saving(store) as save:
        for done, outcome in pool.run(units() if count else (), limit, lambda: save({})):
            content, wanted = done.about
            if isinstance(outcome, Failure) and len(wanted) > 1:  # find out which chain it was
                for key in wanted:
                    pool.add(unit(content, [key]))
                advance(1 - len(wanted))
                continue
            outcomes: Outcomes = dict.fromkeys(wanted, outcome) if isinstance(outcome, Failure) else outcome
            save(
                {key: recipes[key].record(content, outcomes[key]) for key in wanted if not recipes[key].error}
            )
            advance(1)
            if all(recipe.error for recipe in recipes.values()):
                break
        save({key: recipe.conclude() for key, recipe in recipes.items() if not recipe.error})
    for job in jobs:
        _settle(job, recipes[job.definition.recipe], files, unread)


@contextmanager
def _saving(store: Store) -> Iterator[Callable[[dict[str, dict[str, Stored | Failure]]], None]]:
    """Takes outcomes by recipe and recording. Quick ones share a transaction."""
    waiting: list[tuple[str, str, Stored | Failure]] = []
    due = time.monotonic()

    def save(ready: dict[str, dict[str, Stored | Failure]], now: bool = False) -> None:
        nonlocal due
        waiting.extend((key, content, outcome) for key in ready for content, outcome in ready[key].items())
        if waiting and (now or time.monotonic() >= due):
            rows, waiting[:] = list(waiting), []
            with store.write(alone=False) as transaction:
                values.save(transaction, rows)
            due = time.monotonic() + _UNSAVED

    try:
        yield save
    finally:
        save({}, now=True)


def graph_of(definition: Definition, calls: list[Call]) -> Graph:
    by_name = {call.name: call for call in calls}
    return {
        key: Node(by_name[step] if step else None, inputs) for key, (step, inputs) in definition.graph.items()
    }


def recording(file: AudioFile, signature: str | None, content: str, timeout: float) -> Recording:
    """`timeout` is for each ten minutes."""
    return Recording(file, signature, content, timeout + timeout * file.duration // 600)


def _settle(job: Job, recipe: _Recipe, files: dict[int, File], unread: dict[int, str]) -> None:
    job.error, job.extracted = recipe.error, recipe.extracted
    kinds = set()
    for member in job.snapshot.members:
        outcome = recipe.outcomes.get(member.input)
        if isinstance(outcome, str):
            kinds.add(outcome)
        elif outcome:
            job.failures[member.id] = outcome
        elif member.id not in files:
            job.failures[member.id] = Failure("the song has no audio file", lasting=True)
        else:
            otherwise = (
                "the file is missing" if files[member.id].missing else "the file changed during the run"
            )
            job.failures[member.id] = Failure(unread.get(member.id, otherwise), lasting=False)
    job.kind = values.common_kind(kinds)
