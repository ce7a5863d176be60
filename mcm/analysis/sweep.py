"""The table of a sweep."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from mcm.analysis.table import Table, standing_columns, verdict_of
from mcm.engine.sweep import Swept
from mcm.errors import Error
from mcm.evaluation import Evaluation
from mcm.plots import Place, save

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Sweep(Table):
    """A DataFrame with a row for each point: its name, its settings, its scores and its standing.

    `settings` names the swept columns, and `best` the chosen point. `errors` say why some have no scores.
    """

    best: str
    errors: list[Error]
    settings: list[str]
    _score: str
    _label: str

    @classmethod
    def of(cls, swept: Swept, first: Evaluation) -> "Sweep":
        metric, standings, names = swept.metric, swept.standings, [each.similarity for each in swept.scores]
        shown = dict.fromkeys([metric, *(name for name in first.main_metrics if name != "P_5")])
        columns: dict[str, Any] = {name: [each.overall[name] for each in swept.scores] for name in shown}
        if standings.held_out:
            columns |= {f"{metric}_choice": standings.choice, f"{metric}_holdout": standings.reported}
        scores = pd.DataFrame(columns | standing_columns(standings), index=names)
        scores = scores.reindex([point.name for point in swept.points]).fillna({"standing": "failed"})
        given = {  # an argument may have the name of a score
            f"{key}_" if key in ("similarity", *scores) else key: _column(
                [each.settings.get(key) for each in swept.points]
            )
            for key in dict.fromkeys(key for point in swept.points for key in point.settings)
        }
        table = cls(pd.DataFrame({"similarity": scores.index, **given}).join(scores.reset_index(drop=True)))
        table.best, table.errors, table.settings = names[standings.best], swept.errors, list(given)
        table.verdict = f"{first.coverage}. {verdict_of(standings, names, metric)}"
        table._score = f"{metric}_holdout" if standings.held_out else metric
        table._label = f"{metric} against {first.truth}" + ", held-out artists" * bool(standings.held_out)
        return table

    def draw(self, path: Place = None) -> "Figure":
        """A line plot of one swept argument, a heat map of two, or else a ranking. A path saves it."""
        from mcm.plots import sweeps

        return save(sweeps.draw(pd.DataFrame(self), self.settings, self._score, self._label), path)


def _column(values: list[Any]) -> "pd.Series[Any]":
    """pandas would turn integers beside a None into floats."""
    return pd.Series(values, dtype=object if None in values else None)
