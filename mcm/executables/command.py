"""The command template of an external program: its words, its typed placeholders and its version."""

import functools
import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from mcm.audio.files import open_regular, signature
from mcm.errors import Invalid, NotFound, listed
from mcm.executables.arguments import Parameter
from mcm.hashing import digest

AUDIO, INPUT, OUTPUT = "audio", "input", "output"
PATHS = {"step": (AUDIO, INPUT, OUTPUT), "distance": ("a", "b", OUTPUT)}  # the placeholders of each role
MAX_LENGTH = 100_000  # characters

_TYPED = r"[a-z]\w*(?::[\w.|-]+)?"
_PLACEHOLDER = re.compile(
    rf"\{{(\{{{_TYPED}\}})\}}|\{{({_TYPED})\}}", re.ASCII
)  # {{name}} is the text {name}
_NUMBERS: dict[str, Any] = {"": int | float, "int": int, "float": float}
_STREAMS = ("/dev/std", "/dev/fd/", "/proc/")  # these may pass for files
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_SHELL_SYNTAX = re.compile(r"(?<!\S)(?:\d?[<>]|[|&;]+(?!\S))")


@dataclass(frozen=True)
class Command:
    """Files among the words have absolute paths, so that it means the same from any folder."""

    words: tuple[str, ...]
    paths: frozenset[str]  # the placeholders that stand for files
    parameters: dict[str, Parameter]  # the others, which are numbers or one of some listed words

    @classmethod
    def parse(cls, text: str, role: str) -> "Command":
        words = tuple(map(_anchored, _split(text)))
        if not words or _PLACEHOLDER.search(words[0]):
            raise Invalid("a command starts with its program, as in 'extract --frames {n:int} {audio}'")
        paths, parameters = set(), {}
        for word in words:
            for found in filter(lambda found: found[2], _PLACEHOLDER.finditer(word)):
                name, _, kind = found[2].partition(":")
                if name in PATHS[role]:
                    _check_alone(word, name)
                    paths.add(name)
                elif kind or name not in parameters:
                    parameters[name] = Parameter(name, _type_of(name, kind))
        if not ({"a", "b"} <= paths if role == "distance" else len(paths & {AUDIO, INPUT}) == 1):
            needed = "both {a} and {b}" if role == "distance" else "either {audio} or {input}"
            raise Invalid(f"the command of a {role} needs {needed}")
        return cls(words, frozenset(paths), parameters)

    def __str__(self) -> str:
        return " ".join(
            shlex.quote(word) if re.search(r"""[\s'"\\]|^$|^\d?[<>|&;]""", word) else word
            for word in self.words
        )

    def program(self) -> str:
        found = shutil.which(self.words[0])
        if found is None or not os.path.isabs(found):
            remedy = "make it executable" if os.path.isfile(self.words[0]) else "install it, or give its path"
            raise NotFound(f"the program {self.words[0]} cannot be run; {remedy}")
        if found.lower().endswith((".bat", ".cmd")):
            raise Invalid(f"Windows would run {found} through a shell; name the program that it calls")
        return found

    def files(self) -> dict[str, str | None]:
        """The program and the files that the command names, such as a script, with their signatures."""
        named = [self.program(), *(_path_in(word)[1] for word in self.words[1:])]
        local = [path for path in named if os.path.isabs(path) and not path.startswith(_STREAMS)]
        return {path: signature(path) for path in local if os.path.isfile(path)}

    def version(self) -> str:
        return digest([_contents(*file) for file in self.files().items()])

    def filled(self, values: Mapping[str, object]) -> list[str]:
        """The program and its arguments. Values are put in once, and never read as a template."""

        def value(found: re.Match[str]) -> str:
            return found[1] or str(values[found[2].partition(":")[0]])

        return [self.program(), *(_PLACEHOLDER.sub(value, word) for word in self.words[1:])]


def _split(text: str) -> list[str]:
    if len(text) > MAX_LENGTH or "\0" in text:
        raise Invalid(
            f"a command may have {MAX_LENGTH:,} characters at most, and no NUL; put the rest in a file"
        )
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if os.name == "nt" else "\\"
    try:
        words = list(lexer)
    except ValueError as error:
        raise Invalid(f"the command cannot be split into words: {str(error).lower()}") from None
    if operator := _SHELL_SYNTAX.search(_QUOTED.sub("_", text)):
        raise Invalid(f"a command runs without a shell, so {operator[0]} means nothing; put that in a script")
    return words


def _path_in(word: str) -> tuple[str, str]:
    """A word as an option and its value, like `--model=` and `m.bin`. The option may be empty."""
    option = re.match(r"(?:[\w-]+=)?", word)
    assert option
    return option[0], word[option.end() :]


def _anchored(word: str) -> str:
    option, path = _path_in(word)
    path = os.path.expanduser(path)
    # A bare word is more likely a subcommand than the file that happens to have its name.
    is_path = re.search(r"[./\\]", path) and re.search(r"\w", path) and os.path.exists(path)
    return option + os.path.join(os.getcwd(), path.removeprefix("./")) if is_path else word


def _check_alone(word: str, name: str) -> None:
    if not re.fullmatch(rf"[\w.:=-]*\{{{name}\}}", word):
        raise Invalid(
            f"{{{name}}} must be a word of its own, or follow an option as in --in={{{name}}}: "
            "inside code, a file's name could be run"
        )


def _type_of(name: str, kind: str) -> Any:
    if kind in _NUMBERS:
        return _NUMBERS[kind]
    if "|" not in kind:
        choices = listed(f"{{{name}:{each}}}" for each in ("int", "float", "this|that"))
        raise Invalid(f"{{{name}:{kind}}} has no such type; write one of {choices}, or the text itself")
    return Literal[*kind.split("|")]


@functools.lru_cache(maxsize=256)
def _contents(path: str, _signature: str | None) -> str:
    try:
        with open_regular(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise NotFound(f"{path}, which the command names, cannot be read: {error.strerror}") from None
