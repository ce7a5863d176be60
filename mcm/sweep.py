"""The table of a sweep."""

import os
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from mcm.engine.standings import Standings
from mcm.engine.sweep import Swept
from mcm.errors import Error, counted, listed
from mcm.evaluation import Evaluation

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN = ("Rprec", "map", "P_10")


class Sweep(pd.DataFrame):
    """A DataFrame with a row for each point: its name, its settings, its scores and its standing.

    `settings` names the swept columns, `best` the chosen point, `verdict` says in words whether it is
    really better, and `errors` say why some points have no scores.
    """

    _metadata: ClassVar[list[str]] = [
        "best",
        "verdict",
        "errors",
        "coverage",
        "settings",
        "_score",
        "_label",
    ]
    best: str
    verdict: str
    errors: list[Error]
    coverage: str
    settings: list[str]
    _score: str
    _label: str

    @classmethod
    def of(cls, swept: Swept, metric: str) -> "Sweep":
        standings, names = swept.standings, [each.similarity for each in swept.scores]
        settings = list(dict.fromkeys(key for point in swept.points for key in point.settings))
        columns: dict[str, Any] = {
            name: [each.overall[name] for each in swept.scores] for name in dict.fromkeys([metric, *_SHOWN])
        }
        if standings.held_out:
            columns |= {f"{metric}_choice": standings.choice, f"{metric}_holdout": standings.reported}
        columns |= {"low": standings.low, "high": standings.high}
        columns |= dict(zip(["behind", "behind_low", "behind_high"], standings.behind, strict=True))
        columns["p"] = standings.p
        columns["standing"] = ["worse" if worse else "tied" for worse in standings.worse]
        columns["standing"][standings.best] = "chosen" if standings.held_out else "best"
        scores = pd.DataFrame(columns, index=names).reindex([point.name for point in swept.points])
        scores["standing"] = scores["standing"].fillna("failed")
        # An argument may have the name of a score.
        headers = {key: f"{key}_" if key in ("similarity", *columns) else key for key in settings}
        given = {
            headers[key]: _column([point.settings.get(key) for point in swept.points]) for key in settings
        }
        named = pd.DataFrame({"similarity": scores.index, **given})
        table = cls(named.join(scores.reset_index(drop=True)))
        table.best, table.errors = names[standings.best], swept.errors
        table.verdict, table.coverage = (
            _verdict(standings, names, metric),
            Evaluation(swept.scores[0]).coverage,
        )
        table.settings, table._score = list(given), f"{metric}_holdout" if standings.held_out else metric
        table._label = f"{metric} against {swept.scores[0].truth}" + (
            ", held-out artists" * bool(standings.held_out)
        )
        return table

    def draw(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """A line plot of one swept argument, a heat map of two, or else a ranking. A path saves it."""
        from mcm.plots import save, sweeps

        figure = sweeps.draw(pd.DataFrame(self), self.settings, self._score, self._label)
        return figure if path is None else save(figure, path)

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n\n{getattr(self, 'verdict', '')}".rstrip()

    def _repr_html_(self) -> str:
        import html

        return f"{pd.DataFrame(self).to_html(max_rows=100)}<p>{html.escape(getattr(self, 'verdict', ''))}</p>"


def _column(values: list[Any]) -> "pd.Series[Any]":
    """pandas would turn integers beside a None into floats."""
    return pd.Series(values, dtype=object if None in values else None)


def _verdict(standings: Standings, names: list[str], metric: str) -> str:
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
