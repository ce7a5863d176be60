"""Opening a file to read or to write, and saying where it is bad."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcm.audio.files import EXTENSIONS
from mcm.errors import Invalid, NotFound

MAX_BYTES = 2 << 30
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def bad(path: Path, line: int | None, cause: str) -> Invalid:
    return Invalid(f"{path}{f', line {line}' if line else ''}: {cause}")


def readable(place: str | os.PathLike[str]) -> Path:
    if not (path := Path(place).expanduser()).is_file():
        raise NotFound(f"there is no file {path}; check the path")
    if path.stat().st_size > MAX_BYTES:
        raise bad(path, None, "it is over the limit of 2 GiB; keep each song's nearest only")
    return path


def text_of(path: Path) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(path.read_bytes(), threshold=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    # Valid UTF-8 is hardly ever anything else, however plain its bytes look in Windows-1252.
    found = min(
        readings,
        key=lambda each: "utf_8" not in each.could_be_from_charset or "\0" in str(each),
        default=None,
    )
    if found is None or "\0" in (text := str(found)):
        raise bad(path, None, "it is not text; save it as UTF-8")
    return text.removeprefix("\ufeff").removesuffix("\x1a")


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def writable(place: str | os.PathLike[str]) -> Path:
    path = Path(place).expanduser()
    if not path.parent.is_dir():
        raise NotFound(f"cannot write {path}: its folder does not exist")
    if path.exists() and not path.is_file():
        raise Invalid(f"cannot write {path}: it is not a file")
    if path.is_file():
        with open(path, "rb") as file:
            if path.suffix.lower() in EXTENSIONS or file.read(16) == b"SQLite format 3\0":
                raise Invalid(
                    f"{path} is audio or a database, which is never overwritten; choose another name"
                )
    return path


@contextmanager
def replacing(place: str | os.PathLike[str]) -> Iterator[Path]:
    """A temporary path, whose file takes this place once it is whole."""
    path = writable(place).resolve()
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
