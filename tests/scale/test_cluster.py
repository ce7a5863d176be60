"""A real Dask scheduler and two workers, as processes on loopback."""

import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import distributed
import numpy as np
import psutil
import pytest

import mcm
from mcm.engine.cluster import Cluster
from mcm.engine.pool import Shared, Unit
from tests.helpers import failures, note, pair_table
from tests.postgres import free_port


@pytest.fixture
def cluster(tmp_path):
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    scheduler = [
        "scheduler",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    worker = [
        "worker",
        address,
        "--host",
        "127.0.0.1",
        "--nthreads",
        "1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    processes = [
        psutil.Popen([sys.executable, "-m", "dask", *words], stderr=subprocess.DEVNULL, env=environment)
        for words in (scheduler, worker, worker)
    ]
    try:
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield client
    finally:
        for process in [each for parent in processes for each in [*parent.children(recursive=True), parent]]:
            if process.is_running():
                process.kill()
        psutil.wait_procs(processes)


def test_results_equal_the_local_ones(db, location, cluster, cli):
    mcm.extractor(name="peak")(lambda audio: float(audio.max()))
    mcm.distance(name="gap")(lambda a, b: abs(a - b) + (a > b))
    db.fields["timbre"].edit(components=3)
    db.add_field("own", "peak", distance="gap")
    db.copy("local.db")
    db.compute("own", "sound", client=cluster)
    address = cluster.scheduler.address
    assert cli("--db", location, "compute", "timbre", "--scheduler", address).status == 0
    assert cli("--db", location, "sweep", "gaussian", "n_mfcc=5", "--scheduler", address).status == 0
    with mcm.open("local.db") as local:
        local.compute("own", "sound", "timbre")
        local.sweep("gaussian", n_mfcc=[5])
        for name in ("own", "sound", "timbre", "gaussian__n_mfcc_5"):
            assert pair_table(db, name) == pytest.approx(pair_table(local, name), rel=1e-5)


def test_a_killed_worker_costs_nothing_and_a_bad_song_only_itself(db, cluster, calls, tmp_path):
    killed, path = str(tmp_path / "killed"), calls.path
    db.compute("energy")
    loudest, *_, quietest = (song.key for song in db.songs("sort:-energy"))
    top, bottom = (db.fields["energy"].value(key) for key in (loudest, quietest))

    @mcm.extractor
    def risky(level: float):
        note(path)
        if level == top:
            os.abort()
        if level == bottom:
            time.sleep(600)
        if len(Path(path).read_text().split()) > 3 and not os.path.exists(killed):
            note(killed)
            psutil.Process().parent().kill()  # the Dask worker
            time.sleep(600)
        return level

    summary = db.add_field("own", "energy | risky", distance="euclidean").compute(client=cluster, timeout=5)
    assert (summary.computed, Path(killed).exists()) == (7, True)
    assert {key: reason.split()[1] for key, reason in failures(db, "own").items()} == {
        loudest: "crashed",
        quietest: "out",
    }


def slow_product(a, b):
    time.sleep(0.2)
    return a @ b


def test_a_shared_argument_goes_to_each_worker_once(cluster):
    loads = Counter()
    models = [Shared(name, lambda name=name: loads.update(name) or np.ones(100_000)) for name in "ab"]
    with Cluster(cluster) as pool:
        found = [
            outcome for _, outcome in pool.run(Unit(slow_product, tuple(models), 60, None) for _ in range(40))
        ]
        received = cluster.run(
            lambda dask_worker: [key for each in dask_worker.transfer_incoming_log for key in each["keys"]]
        )
    assert (found, loads) == ([100_000] * 40, {"a": 1, "b": 1})
    assert all(len(keys) == len(set(keys)) <= 2 for keys in received.values()), received
    assert cluster.amm.running()


def test_no_scheduler(monkeypatch, cli, music):
    monkeypatch.setattr("mcm.engine.cluster._PATIENCE", 1)
    cli("scan", music)
    ran = cli("compute", "sound", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert (ran.status, "cannot reach the Dask scheduler" in ran.err) == (1, True)
