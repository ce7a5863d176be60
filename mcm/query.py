"""The syntax of queries, like `artist:evans year:1958..1962 -genre:rock sort:-year limit:10`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mcm.errors import Invalid

MAX_LENGTH = 10_000  # characters
MAX_VALUES = 500
MINUS = "\u2212"  # negates as a hyphen does, but looks like no option to a command line

_START = rf"(?P<sign>[-{MINUS}]?)(?:(?P<name>[A-Za-z]\w*)(?P<operator>:?[<>]=?|:?=|:))"
_QUOTED = r""""(?:[^"]|"")*"|\u201c[^\u201d]*\u201d|'[^']*'(?![^\s,])"""
_TERM = re.compile(rf"{_START}?(?P<text>(?:(?:{_QUOTED}|[^\s,]*),)*(?:{_QUOTED}|\S*))")
_VALUE = re.compile(rf"(?:^|,)({_QUOTED}|[^,]*)")


class Value(NamedTuple):
    """One that is `quoted` is only ever text: no range, and no *."""

    text: str
    quoted: bool = False


class Term(NamedTuple):
    """Any of `values` may match. A plain word has no `name`, and a comparison is its own `operator`."""

    name: str | None
    operator: str
    values: tuple[Value, ...]
    negated: bool = False


@dataclass
class Query:
    """`order` has names, each with whether it is descending."""

    terms: list[Term] = field(default_factory=list)
    order: list[tuple[str, bool]] = field(default_factory=list)
    limit: int | None = None
    near: str | None = None
    by: str | None = None


def parse(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise Invalid(f"a query may have {MAX_LENGTH:,} characters at most; put the songs in a set")
    query, text = (
        Query(),
        text.replace("\0", " ").encode(errors="surrogateescape").decode(errors="backslashreplace"),
    )
    for found in _TERM.finditer(text):
        if found[0] not in ("", "-", MINUS):
            _add(query, _term(found), found[0].replace(MINUS, "-"))
    if sum(len(term.values) for term in query.terms) + len(query.order) > MAX_VALUES:
        raise Invalid(f"a query may have {MAX_VALUES} values at most; put the songs in a set")
    if query.by and not query.near:
        raise Invalid(f"by:{query.by} names the measure for near:SONG; add that")
    return query


def _term(found: re.Match[str]) -> Term:
    name, text, operator = found["name"], found["text"], (found["operator"] or ":").removeprefix(":") or ":"
    if name and not text:
        raise Invalid(
            f"{found[0]} has no value; write no space after it, or -{name}:* for songs that have none"
        )
    parts = [text] if name is None else [part for part in _VALUE.findall(text) if part]
    values = list(map(_value, parts))
    if operator == "=" and len(values) > 1 and not any(value.quoted for value in values):
        values.append(Value(text))  # the comma may be part of a name
    return Term(name and name.lower(), operator, tuple(values), bool(found["sign"]))


def _value(text: str) -> Value:
    if re.fullmatch(_QUOTED, text):
        return Value(text[1:-1].replace('""', '"'), quoted=True)
    if text.startswith(('"', "\u201c")):
        raise Invalid(f"the quote of {text[:40]} is not closed")
    return Value(text)


def _add(query: Query, term: Term, written: str) -> None:
    if term.name not in ("sort", "limit", "near", "by"):
        query.terms.append(term)
        return
    texts = [value.text for value in term.values]
    if term.negated or term.operator != ":" or not texts or (term.name != "sort" and len(texts) > 1):
        raise Invalid(f'{written} is not like sort:-year,title, limit:10, near:"SONG" or by:timbre')
    if term.name == "sort":
        query.order += [(text.lstrip("+-").lower(), text.startswith("-")) for text in texts]
    elif getattr(query, term.name) is not None:
        raise Invalid(f"a query may have one {term.name}: only")
    elif term.name != "limit":
        setattr(query, term.name, texts[0])
    elif re.fullmatch(r"[0-9]{1,9}", texts[0]):
        query.limit = int(texts[0])
    else:
        raise Invalid(f"{written} needs a whole number, like limit:10")


def quote(text: object) -> str:
    """Text as one value of a query."""
    text = str(text)
    return text if re.fullmatch(r"\w+", text) else '"' + text.replace('"', '""') + '"'


def from_values(values: Mapping[str, object]) -> str:
    """The query for songs that have exactly these values, where None is no value."""
    for name in values:
        if not re.fullmatch(r"[A-Za-z]\w*", name):
            raise Invalid(f"{name!r} is not the name of a Field")
    return " ".join(
        f"-{name}:*"
        if value is None
        else f"{name}={','.join(map(quote, value if isinstance(value, list | tuple | set) else [value]))}"
        for name, value in values.items()
    )


def from_words(words: Iterable[str]) -> str:
    """From a command line, where the shell took the quotes off `artist:"bill evans"`."""

    def requoted(word: str) -> str:
        start = re.match(_START, word)
        rest = word[start.end() :] if start else ""
        is_one = re.search(r"\s", rest) and not re.search(rf"^[\"'\u201c]|\s{_START}\S|\s-\w", rest)
        return start[0] + quote(rest) if start and is_one else word

    return " ".join(requoted(re.sub(f"^{MINUS}", "-", word)) for word in words)
