"""The two outputs of MIREX's audio similarity task. Each starts with a line that names the system.

Full: numbered files, then a row `Q/R` of those numbers, then each number with its distances.
Sparse: each query, then `file,distance` for each of its results, between tabs.
"""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from mcm.errors import Invalid
from mcm.formats.files import bad, lines_of
from mcm.formats.numbers import is_value
from mcm.formats.pairs import Collector, Pairs, Ranking, shortest, write_lines
from mcm.values import Array

FULL = re.compile(r"(?:^|[\r\n])[ \t]*Q/R[ \t]", re.IGNORECASE)
_NUMBERED = re.compile(r"\s*(\d+)\s+(\S.*?)\s*")


def read_full(path: Path, text: str, decimal: str | None) -> Pairs:
    collector, lines, names = Collector(path, decimal), lines_of(text), dict[str, str]()
    for number, line in lines:
        if FULL.match(line):
            break
        if found := _NUMBERED.fullmatch(line):
            names[found[1]] = found[2]  # a system's name may start with a number, and is then replaced
        elif len(names) > 1:
            raise bad(path, number, "expected a number and a file, or the row Q/R")
    else:
        raise bad(path, None, "it has no row Q/R, so it is no full MIREX matrix")

    def named(number: int, index: str) -> str:
        if index not in names:
            raise bad(path, number, f"no file above has the number {index[:40]!r}")
        return names[index]

    targets = [collector.place(named(number, index)) for index in line.split()[1:]]
    count = 0
    for count, (number, line) in enumerate(lines, 1):  # noqa: B007
        index, *cells = line.split()
        if len(cells) != len(targets):
            raise bad(path, number, f"it has {len(cells):,} distances for {len(targets):,} files")
        collector.add_row(number, named(number, index), targets, cells)
    if count != len(targets):
        raise bad(path, number, f"it ends after {count:,} of {len(targets):,} rows")
    return collector.pairs("distances", directed=True)


def is_sparse(line: str) -> bool:
    results = line.rstrip().split("\t")[1:]
    return bool(results) and all(_is_result(each) and not is_value(each) for each in results[:3])


def _is_result(text: str) -> bool:
    name, _, distance = text.rpartition(",")
    return bool(name.strip() and distance.strip() and is_value(distance))


def read_sparse(path: Path, text: str) -> Pairs:
    collector = Collector(path, ".")
    for number, line in itertools.dropwhile(lambda each: "\t" not in each[1].strip(), lines_of(text)):
        query, *results = (part.strip() for part in line.strip().split("\t"))
        collector.place(query)
        for result in filter(None, results):
            if not _is_result(result):
                raise bad(path, number, f"{result[:40]!r} is not like file,distance")
            name, _, distance = result.rpartition(",")
            collector.add(number, query, name.strip(), distance)
    return collector.pairs("distances", directed=True)


def check_names(names: list[str]) -> None:
    if odd := next((name for name in names if re.search("[\t\r\n]", name)), None):
        raise Invalid(f"this format cannot hold the tab or line break in {odd!r}; write CSV instead")


def write_full(path: Path, system: str, names: list[str], rows: Iterable[Array]) -> None:
    check_names(names)
    numbered = (f"{number}\t{name}" for number, name in enumerate(names, 1))
    header = "\t".join(["Q/R", *map(str, range(1, len(names) + 1))])
    body = ("\t".join([str(number), *row.astype(str).tolist()]) for number, row in enumerate(rows, 1))
    write_lines(path, itertools.chain([system], numbered, [header], body))


def write_sparse(path: Path, system: str, names: list[str], rankings: Iterable[Ranking]) -> None:
    check_names(names)
    body = (
        "\t".join(
            [
                names[query],
                *(
                    f"{names[at]},{value}"
                    for at, value in zip(others.tolist(), shortest(values), strict=True)
                ),
            ]
        )
        for query, others, values in rankings
    )
    write_lines(path, itertools.chain([system], body))
