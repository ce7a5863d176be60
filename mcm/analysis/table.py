"""A DataFrame that comes with a sentence."""

import html
from collections.abc import Sequence
from typing import Any, ClassVar

import pandas as pd

from mcm import tables
from mcm.engine.evaluation.standings import Standings
from mcm.errors import counted, listed


class Table(pd.DataFrame):
    """`verdict` says in words what it shows. Whatever pandas makes from it is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["verdict"]
    verdict: str = ""

    def __init_subclass__(cls) -> None:
        cls._metadata = [*cls._metadata, *cls.__annotations__]  # or pandas would take them for columns

    def render(self, format: str) -> str:
        """As "csv", "json", "markdown" or "latex"."""
        return tables.render(list(self.columns), self.cells(), format)

    def cells(self) -> list[list[object]]:
        return [list(row) for row in self.itertuples(index=False)]

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n\n{self.verdict}".rstrip()

    def _repr_html_(self) -> str:
        return f"{pd.DataFrame(self).to_html(max_rows=100)}<p>{html.escape(self.verdict)}</p>"


def standing_columns(standings: Standings) -> dict[str, Any]:
    words = ["worse" if worse else "tied" for worse in standings.worse]
    words[standings.best] = "chosen" if standings.held_out else "best"
    gaps = dict(zip(["behind", "behind_low", "behind_high"], standings.behind, strict=True))
    return {"low": standings.low, "high": standings.high, **gaps, "p": standings.p, "standing": words}


def verdict_of(standings: Standings, names: Sequence[str], metric: str) -> str:
    best, others = standings.best, len(names) - 1
    score = f"{standings.reported[best]:.3f}"
    if (standings.held_out or standings.artists) > 1:
        score += f" (95% interval {standings.low[best]:.3f} to {standings.high[best]:.3f})"
    if standings.held_out:
        choosing = counted(standings.artists - standings.held_out, "artist")
        first = (
            f"Chosen on {choosing}: {names[best]}, with {metric} {standings.choice[best]:.3f}. "
            f"On the other {standings.held_out:,} it scores {score}."
        )
    else:
        first = f"Best on {counted(standings.artists, 'artist')}: {names[best]}, with {metric} {score}."
    ranked = standings.reported.argsort()[::-1]
    tied = [names[place] for place in ranked if place != best and not standings.worse[place]]
    if not others:
        return first
    if standings.worse[best]:
        return f"{first} The choice did not hold: {names[ranked[0]]} is better there."
    if not tied:
        lead, low, high = (
            part[next(place for place in ranked if place != best)] for part in standings.behind
        )
        return (
            f"{first} It is really better than all others: it leads by {lead:.3f} ({low:.3f} to {high:.3f})."
        )
    some = f"{len(tied):,}" if len(tied) < others else "any"
    rivals = f"{some} of the other {others:,}" if others > 1 else "the other"
    return f"{first} It is not clearly better than {rivals}: {listed(tied, most=3)}."
