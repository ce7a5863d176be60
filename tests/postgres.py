"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

_USUAL_PLACES = ["usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin"]


def find_programs():
    """The folder with initdb and pg_ctl, which Debian and others keep off the PATH."""
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    elsewhere = [
        folder for pattern in _USUAL_PLACES for folder in sorted(Path("/").glob(pattern), reverse=True)
    ]
    return next((folder for folder in on_path + elsewhere if shutil.which("pg_ctl", path=folder)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(programs, *settings):
    """Yields the URL of its database."""
    with restartable(programs, *settings) as (url, _):
        yield url


@contextmanager
def restartable(programs, *settings, within=None):
    """Yields the URL, and a function that restarts it as after a crash."""
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(dir=within) as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        port = free_port()
        run("initdb", "-U", "mcm", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        settings = [f"port={port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        options = ["-w", "-l", os.devnull, "-o", " ".join(f"-c {each}" for each in settings)]
        run("pg_ctl", *options, "start")
        try:
            yield (
                f"postgresql://mcm@127.0.0.1:{port}/postgres",
                lambda: run("pg_ctl", *options, "-m", "immediate", "restart"),
            )
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
