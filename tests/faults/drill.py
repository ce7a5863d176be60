"""Faults of every kind, on both back ends. After each, a compute must give the tables of an undisturbed run.

python -m tests.faults.drill [--kills 100] [--seed 0]

All the while, a reader polls the pair tables and must never see a partial one. The songs are synthetic.
"""

import argparse
import contextlib
import itertools
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from pathlib import Path

import psutil
import pytest

import mcm
from mcm.executables import plugins
from tests import postgres
from tests.helpers import client, finish, pair_table, start, wait_until, write_song

PLUGIN = Path(__file__).with_name("plugin.py")
NAMES = ("own", "near", "sound")
SONGS, KEEP = 40, 5
_ALL = "count(DISTINCT song_b) - 1"
WHOLE = {  # whether each song has as many rows as it should
    name: f"SELECT count(*) = count(DISTINCT song_a) * ({each}) AND count(*) > 0 FROM sim_{name}"
    for name, each in zip(NAMES, (_ALL, KEEP, _ALL), strict=True)
}


class Drill:
    """It works in the current folder. Without the URL of a `server`, SQLite files go to `disk`."""

    is_short = False

    def __init__(self, seed, server=None, restart=None, disk="."):
        self.random, self.server, self.restart, self.disk = random.Random(seed), server, restart, Path(disk)
        self.seeds, self.polls, self.partial = itertools.count(1000), 0, []
        for at in range(SONGS):
            write_song(Path("music", f"{at}.flac"), at, at % 4, artist=f"Artist {at % 4}")
        for name in [name for name in sys.modules if name.startswith("mcm_plugin_")]:
            del sys.modules[name]  # each test has its own executables, so it must be run again
        plugins.load(str(PLUGIN))
        self.begin_anew()

    def stages(self):
        return self.random.sample(["extract", "compare"], 1 if self.is_short else 2)

    def begin_anew(self):
        name = f"drill_{uuid.uuid4().hex}"
        self.location = f"{self.server}?schema={name}" if self.server else str(self.disk / f"{name}.db")

    def start(self, *words, **options):
        workers = ["--workers", "2"] * (words[0] in ("scan", "compute"))
        return start(
            "--db",
            self.location,
            "--plugin",
            PLUGIN,
            *words,
            *workers,
            start_new_session=True,
            **options,
        )

    def run(self, *words, **options):
        ran = finish(self.start(*words, **options))
        assert ran.status == 0, (words, ran.err)

    def sql(self, statement):
        with mcm.open(self.location) as db:
            db.execute(statement)

    def set_up(self, location=None):
        """Scan and define, whatever is there already."""
        with mcm.open(location or self.location) as db:
            db.scan("music", workers=0)
            if "own" not in db.fields:
                db.execute(
                    "INSERT INTO fields (name, executable, distance, keep) "
                    f"VALUES ('own', 'peak', 'gap', 'all'), "
                    f"('near', 'mfcc | statistics', 'euclidean', '{KEEP}')"
                )

    def give_work(self):
        """An edited row rebuilds a table, and a changed song updates the others in place."""
        self.sql(
            f"""UPDATE fields SET arguments = '{{"gain": {self.random.random() + 1}}}' WHERE name = 'own'"""
        )
        self.change_song()

    def change_song(self):
        write_song(Path("new.flac"), next(self.seeds)).replace(
            self.random.choice(sorted(Path("music").iterdir()))
        )

    def caught_at(self, stage, *options, **settings):
        """A compute that has reached that stage."""
        self.give_work()
        (sign := Path(f"at {stage}")).unlink(missing_ok=True)
        process = self.start("compute", *NAMES, *options, **settings)
        wait_until(lambda: sign.exists() or process.poll() is not None)
        return process

    def check(self):
        self.set_up()
        self.run("compute", *NAMES)
        with tempfile.TemporaryDirectory() as folder, mcm.open(self.location) as db:
            self.set_up(calm := f"{folder}/calm.db")
            with mcm.open(calm) as undisturbed:
                undisturbed.execute(
                    "UPDATE fields SET arguments = :own WHERE name = 'own'",
                    own=db.fields["own"].row["arguments"],
                )
                undisturbed.compute(*NAMES, workers=0)
                for name in NAMES:
                    assert pair_table(db, name) == pytest.approx(pair_table(undisturbed, name), rel=1e-4), (
                        name
                    )
            assert {each.state for each in db.status(*NAMES)} == {"current"}
        assert self.partial == []

    @contextlib.contextmanager
    def polled(self):
        def poll():
            while not stop.wait(0.01):
                if self.server or os.path.exists(self.location):
                    # A view may not exist yet, and the server may be down. Neither is a partial table.
                    with contextlib.suppress(Exception), client(self.location) as reader:
                        for name, query in WHOLE.items():
                            self.partial += [name] * (not reader.execute(query).fetchone()[0])
                            self.polls += 1

        stop, thread = threading.Event(), threading.Thread(target=poll)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def family(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(process.pid).children(recursive=True)
    return []


def assert_gone(workers):
    def is_gone(worker):
        with contextlib.suppress(psutil.NoSuchProcess):
            return not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
        return True

    wait_until(lambda: all(map(is_gone, workers)), seconds=20)


def kills(drill, count):
    """Of the schema's migration into a new database, of its first scan, and of computes."""
    seconds, landed = {}, 0
    while landed < count:
        work = ("compute", "migration", "scan", "compute")[landed % 4]
        drill.give_work() if work == "compute" else drill.begin_anew()
        words = {
            "compute": ["compute", *NAMES],
            "scan": ["scan", "music"],
            "migration": ["field", "add", "mood"],
        }[work]
        started, process = time.monotonic(), drill.start(*words)
        with contextlib.suppress(subprocess.TimeoutExpired):
            # The first of each kind runs to its end, to show how long it takes. Its start is only imports.
            process.wait(
                seconds[work] * drill.random.uniform(0.6 if work == "migration" else 0.2, 1)
                if work in seconds
                else 120
            )
        workers = family(process)
        process.kill()
        process.communicate()
        seconds.setdefault(work, time.monotonic() - started)
        assert_gone(workers)
        if process.returncode == -signal.SIGKILL:
            landed += 1
            drill.check()


def interrupt(drill):
    for stage in drill.stages():
        workers = family(process := drill.caught_at(stage))
        os.killpg(process.pid, signal.SIGINT)
        assert (finish(process).status, bool(workers)) == (130, True)
        assert_gone(workers)
        drill.check()


def rivals(drill):
    for groups in ([NAMES, NAMES], [NAMES[:1], NAMES[1:]]):
        drill.give_work()
        for ran in map(finish, [drill.start("compute", *names) for names in groups]):
            assert ran.status == 0, ran.err
        drill.check()
    drill.begin_anew()
    for ran in map(finish, [drill.start("scan", "music") for _ in range(2)]):
        assert ran.status == 0, ran.err
    drill.check()


def changes(drill):
    def remove_song():
        (path := drill.random.choice(sorted(Path("music").iterdir()))).unlink()
        drill.sql(f"DELETE FROM songs WHERE key = '{path.name}'")

    for change, stage in [
        (change, stage)
        for change in (drill.give_work, drill.change_song, remove_song)
        for stage in drill.stages()
    ]:
        process = drill.caught_at(stage)
        change()
        ran = finish(process)
        assert ran.status == 0 or (ran.status == 1 and "Traceback" not in ran.err), ran.err
        drill.check()


def bad_workers(drill):
    for fault, stage in [(fault, stage) for fault in ("crash", "hang") for stage in drill.stages()]:
        (request := Path(f"{fault} {stage}")).touch()
        ran = finish(drill.caught_at(stage, "--timeout", "4"))
        assert (request.exists(), "Traceback" in ran.err) == (False, False), ran.err
        drill.check()


def full_disk(drill):
    """Its disk is filled up if it is a small one of the drill's own. Otherwise files may not grow."""
    for stage in drill.stages():
        process = drill.caught_at(stage)
        if drill.disk.is_mount():
            with open(drill.disk / "ballast", "wb", buffering=0) as ballast, contextlib.suppress(OSError):
                while ballast.write(bytes(1 << 16)):
                    pass
        else:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
        ran = finish(process)
        (drill.disk / "ballast").unlink(missing_ok=True)
        assert (ran.status, "full" in ran.err, "Traceback" in ran.err) == (1, True, False), ran.err
        drill.check()


def restart(drill):
    for stage in drill.stages():
        process = drill.caught_at(stage)
        drill.restart()
        ran = finish(process)
        assert ran.status == 0 or "cannot reach" in ran.err, ran.err
        assert "Traceback" not in ran.err, ran.err
        drill.check()


@contextlib.contextmanager
def small_disk():
    """A file system of 400 MB in memory, where this user may mount one, and else None."""
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=400m,mode=777", "drill", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            yield None
            return
        try:
            yield folder
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def prepared(back_end, seed, is_disk_small=True):
    with contextlib.ExitStack() as stack:
        disk, server = stack.enter_context(small_disk()) if is_disk_small else None, ()
        if back_end == "postgres":
            server = stack.enter_context(
                postgres.restartable(postgres.find_programs(), "fsync=off", within=disk)
            )
        drill = Drill(seed, *server, disk=disk or ".")
        stack.enter_context(drill.polled())
        drill.check()
        yield drill


def scenarios(drill):
    can_fill = drill.disk.is_mount() or (not drill.server and hasattr(resource, "prlimit"))
    return [interrupt, rivals, changes, bad_workers, *[full_disk] * can_fill, *[restart] * bool(drill.server)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--back-end", choices=["sqlite", "postgres"])
    asked = parser.parse_args()
    for back_end in [asked.back_end] if asked.back_end else ["sqlite", "postgres"]:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            with prepared(back_end, asked.seed) as drill:
                for scenario in scenarios(drill):
                    scenario(drill)
                    print(f"{back_end}: {scenario.__name__} passed", flush=True)
            with prepared(back_end, asked.seed, is_disk_small=False) as drill:  # kills leave many databases
                kills(drill, asked.kills)
        print(f"{back_end}: {asked.kills} kills passed; {drill.polls:,} reads saw whole tables", flush=True)
