"""Bring `songs` into line with the files on disk. Nothing is ever deleted."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mcm.audio.files import signature, walk
from mcm.audio.probe import Probe
from mcm.engine.keys import Arrival, Matcher
from mcm.engine.patterns import KeyPattern
from mcm.engine.pool import Pool, Unit
from mcm.engine.progress import Progress, bar
from mcm.engine.work.files import read_file
from mcm.errors import Invalid, NotFound, counted, listed
from mcm.hashing import digest
from mcm.outcomes import Failure
from mcm.store import folders as known_folders
from mcm.store import songs
from mcm.store.base import Store, Transaction, log
from mcm.store.songs import File, Signature, printable

Folder = str | os.PathLike[str]

_BATCH = 250  # files per transaction
_TIMEOUT = 120  # seconds to read one file


@dataclass
class Scan:
    """What a scan found, in songs. `problems` maps paths to why they were skipped or cannot be analysed."""

    added: int = 0
    changed: int = 0
    moved: int = 0
    unchanged: int = 0
    missing: int = 0
    problems: dict[str, str] = field(default_factory=dict, repr=False)
    duplicates: list[list[str]] = field(default_factory=list, repr=False)  # keys, by recording


def check_request(folders: Iterable[Folder], key_pattern: str | None) -> list[str]:
    """The folders as absolute paths, once they and the pattern are known to be usable."""
    if key_pattern is not None:
        KeyPattern(key_pattern)
    paths = [os.path.expanduser(folder) for folder in folders]
    for path in paths:
        if not os.path.isdir(path):
            state = (
                "is a file; name its folder"
                if os.path.exists(path)
                else "does not exist; is its disk mounted?"
            )
            raise NotFound(f"the folder {printable(path)} {state}")
    return list(dict.fromkeys(map(os.path.realpath, paths)))


def scan(
    store: Store, folders: Iterable[Folder], key_pattern: str | None, pool: Pool, progress: Progress
) -> Scan:
    roots = check_request(folders, key_pattern)
    report = Scan()
    with store.lock(["scan"]):
        with store.read() as transaction:
            before, known = known_folders.load(transaction), songs.signatures(transaction)
            if not roots and not before:
                raise Invalid("no folder has been scanned yet; name one")
            roots = roots or sorted(
                path for path, each in before.items() if each.whole and os.path.isdir(path)
            )
            patterns = {path: each.key_pattern for path, each in before.items()}
            repatterned = {root for root in roots if key_pattern not in (None, patterns.get(root))}
            patterns |= {root: key_pattern or patterns.get(root) for root in roots}
            arrivals = _arrivals(roots, patterns, repatterned, known, report)
            changed, gone, back = _compare_with_disk(transaction, known)
            matcher = Matcher(songs.keys(transaction) if arrivals else set(), gone, arrivals)
        for folder in (known_folders.Folder(root, patterns[root], True, store.home) for root in roots):
            if folder != before.get(folder.path):
                with store.write() as transaction:
                    known_folders.remember(transaction, folder)
        _mark(store, gone, back)
        report.problems |= {
            printable(file.path): why for file, why in _reread(store, changed, pool, progress)
        }
        _admit(store, matcher, report, pool, progress)
    report.changed, report.missing = len(changed), len(gone) - report.moved
    report.unchanged = len(known) - len(changed) - len(gone)
    with store.read() as transaction:
        report.duplicates = songs.duplicates(transaction)
    _warn(report)
    return report


def refresh(store: Store, pool: Pool, progress: Progress) -> dict[int, str]:
    """Notice changes to the files of known songs. Returns the problems of those that were read again."""
    with store.read() as transaction:
        changed, gone, back = _compare_with_disk(transaction, songs.signatures(transaction))
    _mark(store, gone, back)
    return {file.id: problem for file, problem in _reread(store, changed, pool, progress)}


def _arrivals(
    roots: list[str],
    patterns: dict[str, str | None],
    repatterned: set[str],
    known: Mapping[str, Signature],
    report: Scan,
) -> list[Arrival]:
    def unreadable(error: OSError) -> None:
        report.problems[printable(error.filename)] = f"skipped: {error.strerror}"

    arrivals: dict[str, Arrival] = {}
    for root in roots:
        # A part of a known folder gets the keys that a scan of the whole would give.
        top = min((folder for folder in patterns if Path(root).is_relative_to(folder)), key=len)
        pattern = KeyPattern(text) if (text := patterns[root] or patterns[top]) else None
        paths = list(walk(root, unreadable))
        if pattern and paths and not any(map(pattern.key_of, paths)):
            raise Invalid(f"the key pattern {pattern.text!r} matches no file; one is {printable(paths[0])}")
        if pattern and root in repatterned:
            _refuse_new_keys(pattern, {path: known[path][1] for path in paths if path in known})
        for path in sorted(set(paths) - known.keys() - arrivals.keys()):
            key = pattern.key_of(path) if pattern else printable(Path(path).relative_to(top).as_posix())
            if key is None:
                report.problems[printable(path)] = "skipped: it does not match the key pattern"
            elif signature(path) is None:
                report.problems[printable(path)] = "skipped: it is not a regular file"
            else:
                arrivals[path] = Arrival(path, top, key, pattern is not None)
    return list(arrivals.values())


def _refuse_new_keys(pattern: KeyPattern, keys: dict[str, str]) -> None:
    """A pattern that disagrees with every known song was meant for them, and would silently not apply."""
    if keys and not any(pattern.key_of(path) == key for path, key in keys.items()):
        raise Invalid(
            f"these songs already have keys like {next(iter(keys.values()))!r}, and keys never change; "
            "scan into a new database to use this pattern"
        )


def _compare_with_disk(
    transaction: Transaction, known: Mapping[str, Signature]
) -> tuple[list[File], list[File], list[File]]:
    """The files that have changed, those that are gone, and those that are back as they were."""
    changed, gone, back = list[int](), list[int](), list[int]()
    for path, (id, _, before, missing) in known.items():
        if (now := signature(path)) is None or now != before or missing:
            (gone if now is None else changed if now != before else back).append(id)
    return songs.files(transaction, changed), songs.files(transaction, gone), songs.files(transaction, back)


def _mark(store: Store, gone: list[File], back: list[File]) -> None:
    newly_gone = [file for file in gone if not file.missing]
    if newly_gone or back:
        with store.write() as transaction:
            songs.mark(transaction, newly_gone, missing=True)
            songs.mark(transaction, back, missing=False)


def _reread(store: Store, files: list[File], pool: Pool, progress: Progress) -> list[tuple[File, str]]:
    problems = []
    for batch in probes([file.path for file in files], pool, "changed files", progress):
        with store.write() as transaction:
            songs.update(transaction, [(as_read(files[index], probe), probe.tags) for index, probe in batch])
        problems += [(files[index], probe.problem) for index, probe in batch if probe.problem]
    return problems


def _admit(store: Store, matcher: Matcher, report: Scan, pool: Pool, progress: Progress) -> None:
    for batch in probes([arrival.path for arrival in matcher.arrivals], pool, "scan", progress):
        moved, new = [], []
        for index, probe in batch:
            arrival = matcher.arrivals[index]
            if song := matcher.moved_song(arrival, probe):
                moved.append((as_read(song._replace(path=arrival.path), probe), probe.tags))
            else:
                file = File(0, matcher.new_key(arrival), arrival.path, False, None, None, None, None)
                new.append((as_read(file, probe), probe.tags))
            if probe.problem:
                report.problems[printable(arrival.path)] = probe.problem
        with store.write() as transaction:
            songs.update(transaction, moved)
            songs.add(transaction, new)
        report.moved += len(moved)
        report.added += len(new)


def as_read(file: File, probe: Probe) -> File:
    return file._replace(signature=probe.signature, content=probe.content, duration=probe.duration)


def probes(paths: list[str], pool: Pool, label: str, progress: Progress) -> Iterator[list[tuple[int, Probe]]]:
    """Batches of (index, probe) in the order of the paths, so that ids do not depend on timing."""
    with bar(label, len(paths), "files", progress) as advance:
        for start in range(0, len(paths), _BATCH):
            indices = range(start, min(start + _BATCH, len(paths)))
            read = {}
            for unit, outcome in pool.run(
                Unit(read_file, (paths[index],), _TIMEOUT, index) for index in indices
            ):
                read[unit.about] = (
                    _unread(paths[unit.about], outcome) if isinstance(outcome, Failure) else outcome
                )
                advance(1)
            yield sorted(read.items())


def _unread(path: str, failure: Failure) -> Probe:
    """With a signature, the file is left alone until it changes. Without, it is read again next time."""
    if failure.lasting and (now := signature(path)):
        return Probe(now, digest(printable(path), now), problem=failure.reason)
    return Probe(problem=failure.reason)


def _warn(report: Scan) -> None:
    for path, problem in list(report.problems.items())[:10]:
        log.warning("%s: %s", path, problem)
    if len(report.problems) > 10:
        log.warning("and %s with problems", counted(len(report.problems) - 10, "more file"))
    if report.duplicates:
        groups = listed((" = ".join(keys[:3]) for keys in report.duplicates), most=3)
        log.warning("duplicates of %s, all kept: %s", counted(len(report.duplicates), "recording"), groups)
    if report.missing:
        log.warning("%s missing, and kept; if moved, scan the new place", counted(report.missing, "file"))
