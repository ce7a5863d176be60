"""Every expected error. A message is one line that names the cause and the remedy."""

import difflib
import json
import math
import shlex
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from numbers import Integral
from urllib.parse import unquote, urlsplit


class Error(Exception):
    """The root of all errors that mcm raises on purpose."""


class Invalid(Error, ValueError):
    """A name, definition or argument breaks a rule."""


class Misfit(Invalid):
    """Steps or arguments that are each valid do not go together."""


class NotFound(Error, KeyError):
    """No song, Field, executable or database has that name."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes


class NotComputed(Error):
    """The result does not exist yet, or does not cover that song."""


class Stale(Error):
    """The stored result no longer agrees with its row or its inputs."""


class ReadOnly(Error):
    """The database refuses writes from this user."""


class BadAudio(Error):
    """The file holds nothing that can be analysed."""


def needs_extra(what: str, extra: str) -> Error:
    """With the command that installs it from where this copy came, as the package is on no index."""
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("mcm-audio").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    python = shlex.quote(sys.executable)
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    if not (url := origin.get("url")):
        return Error(f'{what} needs an extra: in a clone of mcm, run {pip} ".[{extra}]"')
    if git := origin.get("vcs_info"):
        url = url.replace("file:///", "file://localhost/")  # older pips want a host here
        url = f"{git['vcs']}+{url}@{git['commit_id']}"
    editable = "-e " * bool(origin.get("dir_info", {}).get("editable"))
    wanted = f"{unquote(urlsplit(url).path)}[{extra}]" if editable else f"mcm-audio[{extra}] @ {url}"
    return Error(f"{what} needs an extra: run {pip} {editable}{shlex.quote(wanted)}")


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the choices."""
    choices = sorted(set(known))
    if nearest := difflib.get_close_matches(str(name).lower(), choices, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {listed(choices, most=12)}" if choices else "there are none"


def listed(names: Iterable[str], most: int = 5) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(error: BaseException) -> str:
    """An error as short text that any database can store, with its type unless it is one of ours."""
    text = " ".join(str(error).replace("\0", " ").split())[:1000].encode(errors="backslashreplace").decode()
    return text if isinstance(error, Error) else f"{type(error).__name__}: {text}".removesuffix(": ")


def check_count(name: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise Invalid(f"{name} must be an integer from 1, not {value!r}")


def in_bytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{math.ceil(size / 1e6)} MB"
