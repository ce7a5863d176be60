"""Install the wheel and the git URL, each into a clean environment, and use them without and with extras.

python -m tests.installing [PYTHON...]

The git URL is that of this clone, so it has only what is committed.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLIPS = Path(os.environ.get("MCM_TEST_DATA", ROOT.parent / "shared/data"), "clips")
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("MCM_", "PYTHON"))}
NEEDING = {
    "postgres": ["--db", "postgresql://127.0.0.1/none", "status"],
    "dask": ["compute", "sound", "--scheduler", "tcp://127.0.0.1:1"],
    "web": ["serve"],
}
MODULES = {"postgres": "psycopg", "dask": "distributed", "web": "fastapi"}


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True)
    assert done.returncode == status, (command, done.stdout, done.stderr)
    return done.stderr if status else done.stdout


def install(python, requirement, folder):
    folder.mkdir()
    run(python, "-m", "venv", "env", cwd=folder)
    run(folder / "env/bin/pip", "install", requirement, cwd=folder)
    return lambda *words, **options: run(folder / "env/bin/mcm", *words, cwd=folder, **options)


def main_job(mcm):
    """Its score, on real clips if they are here."""
    assert "Synthetic" in mcm("demo")
    mcm("scan", CLIPS if CLIPS.is_dir() else "mcm-demo/synthetic")
    mcm("compute", "timbre", "sound")
    mcm("report", "timbre", "sound", "-o", "report.html")
    scores = json.loads(mcm("evaluate", "timbre", "sound", "--format", "json"))
    assert all(each["Rprec"] > 3 * each["chance"] for each in scores), scores
    return {each["similarity"]: round(each["Rprec"], 4) for each in scores}


def check_browser(folder):
    command = [folder / "env/bin/mcm", "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=folder, env=CLEAN, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            url, opener = (
                server.stdout.readline().strip(),
                urllib.request.build_opener(urllib.request.ProxyHandler({})),
            )
            for path in ("", "static/app.js", "songs/1", "songs/1/audio", "evaluation", "listening"):
                assert len(opener.open(url + path).read()) > 500, path
        finally:
            server.terminate()


def check(python, origin, folder, extras):
    """Without extras, and then with these, each installed by the very command that mcm names."""
    mcm = install(python, origin, folder)
    scores = main_job(mcm)
    for extra, words in NEEDING.items():
        message = mcm(*words, status=1)
        assert f"[{extra}]" in message
        if extra in extras:
            run(*shlex.split(message.partition(": run ")[2]), cwd=folder)
            run(folder / "env/bin/python", "-c", f"import {MODULES[extra]}", cwd=folder)
    check_browser(folder)
    return scores


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=scratch)
        (wheel,) = Path(scratch).glob("*.whl")
        origins = {"the wheel": (wheel, ["web"]), "the git URL": (f"git+{ROOT.as_uri()}", NEEDING)}
        for at, python in enumerate(sys.argv[1:] or [sys.executable]):
            version = run(python, "--version", cwd=scratch).strip()
            for name, (origin, extras) in origins.items():
                scores = check(python, origin, Path(scratch, f"{name} {at}"), extras)
                print(f"{version}, {name}: {scores}", flush=True)
