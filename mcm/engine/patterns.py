"""Patterns for the end of a path, like `{genre}/{artist}/*`."""

import re
from pathlib import PurePath

from mcm.errors import Invalid
from mcm.store.songs import printable

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_MOST = 8  # wildcards and placeholders together


class PathPattern:
    """`{name}` is part of one name as written, and `{name:d}` a number. The extension may be left out."""

    def __init__(self, text: str) -> None:
        parts = re.split(r"(\{[^{}]*\}|\*\*/?|\*|\?)", text.replace("\\", "/"))
        self.text, self._placeholders = text, [part[1:-1] for part in parts[1::2] if part.startswith("{")]
        self.names = [each.removesuffix(":d").strip().lower() for each in self._placeholders]
        if sum(part != "?" for part in parts[1::2]) > _MOST or sum("**" in part for part in parts) > 2:
            raise Invalid(f"a pattern may have {_MOST} of * and {{name}} at most, and two of **")
        groups = {
            f"{{{each}}}": "([0-9]+)" if each.endswith(":d") else "([^/]+?)" for each in self._placeholders
        }
        body = "".join((_WILDCARDS | groups).get(part) or re.escape(part) for part in parts)
        self._regex = re.compile(rf"(?:^|(?<=/)){body}(?:\.[^./]+)??$", re.IGNORECASE | re.DOTALL)

    def match(self, path: str, whole_from: int | None = None) -> dict[str, str] | None:
        """The placeholders' values. With `whole_from`, it must cover the path from that character on."""
        text = PurePath(printable(path)).as_posix()
        found = (whole_from is not None and self._regex.match(text, whole_from)) or self._regex.search(text)
        if not found or (whole_from is not None and found.start() > whole_from):
            return None
        values = zip(self.names, self._placeholders, found.groups(), strict=True)
        return {name: str(int(value)) if written.endswith(":d") else value for name, written, value in values}


class KeyPattern(PathPattern):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        if self.names != ["key"]:
            raise Invalid(
                f"a key pattern needs one {{key}} or {{key:d}}, as in '*/{{key:d}}.mp3'; not {text!r}"
            )

    def key_of(self, path: str) -> str | None:
        return (self.match(path) or {}).get("key")
