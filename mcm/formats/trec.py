"""trec_eval's files: runs, and relevance judgements."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import numpy as np

from mcm.formats.files import bad, lines_of
from mcm.formats.numbers import is_number
from mcm.formats.pairs import Collector, Pairs, Ranking, write_lines

_RUN, _QRELS = "query Q0 document rank score name", "query 0 document judgement"


def is_run(line: str) -> bool:
    words = line.split()
    return len(words) == 6 and words[1].upper() == "Q0"


def is_qrels(line: str) -> bool:
    words = line.split()
    return len(words) == 4 and words[1].upper() in ("0", "Q0") and is_number(words[3])


def _collect(path: Path, text: str, form: str, value: int, decimal: str | None) -> Collector:
    collector, started = Collector(path, decimal), False
    for number, line in lines_of(text):
        words = line.split()
        fits = len(words) == len(form.split())
        if fits and (started or is_number(words[value])):
            collector.add(number, words[0], words[2], words[value])
            started = True
        elif not line.lstrip().startswith("#") and (started or words[1:2] in (["0"], ["Q0"])):
            raise bad(path, number, f"it is not like `{form}`, whose names hold no spaces")
    return collector


def read_run(path: Path, text: str, decimal: str | None) -> Pairs:
    """As ranks, in trec_eval's order: by score, and equal scores by name, both descending."""
    pairs = _collect(path, text, _RUN, 4, decimal).pairs("distances", directed=True)
    if (unknown := np.isnan(pairs.values)).any():
        raise bad(path, int(pairs.lines[unknown][0]), "its score is not a number")
    by_name = np.array([name.encode() for name in pairs.names], bytes).argsort().argsort()
    order = np.lexsort((-by_name[pairs.columns], -pairs.values.astype(np.float32), pairs.rows))
    ranks, rows = np.empty(len(order)), pairs.rows[order]
    ranks[order] = np.arange(len(order)) - rows.searchsorted(rows) + 1
    return replace(pairs, values=ranks)


def read_qrels(path: Path, text: str, decimal: str | None) -> Pairs:
    return _collect(path, text, _QRELS, 3, decimal).pairs("relevance", directed=True)


def _ids(names: list[str]) -> list[str]:
    return [re.sub(r"[\s%]|^#", lambda found: quote(found[0]), name) for name in names]


def write_run(path: Path, system: str, names: list[str], rankings: Iterable[Ranking]) -> None:
    """Scores are made from ranks: trec_eval would round ours, and break ties its own way."""
    ids = _ids(names)

    def lines() -> Iterator[str]:
        for query, others, _ in rankings:
            for rank, other in enumerate(others.tolist(), 1):
                yield f"{ids[query]} Q0 {ids[other]} {rank} {len(others) + 1 - rank} {system}"

    write_lines(path, lines())


def write_qrels(path: Path, names: list[str], judged: Iterable[Ranking]) -> None:
    ids = _ids(names)
    lines = (
        f"{ids[query]} 0 {ids[other]} {judgement}"
        for query, others, judgements in judged
        for other, judgement in zip(others.tolist(), judgements.tolist(), strict=True)
    )
    write_lines(path, lines)
