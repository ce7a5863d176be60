"""What the answers of a listening test say about the listeners and the measures."""

import numpy as np
import pandas as pd

from mcm.analysis.table import Table, standing_columns, verdict_of
from mcm.engine.evaluation.standings import standings_of
from mcm.engine.trials import RANDOM
from mcm.errors import counted
from mcm.metrics import reliability
from mcm.store.listening import Answer, Pair, Person

_PAIR = ["seed", "candidate"]


class Listeners(Table):
    """A DataFrame with a row for each listener, whose `agreement` is the correlation with the others' mean.

    `alpha` is Krippendorff's, over the `shared` pairs that two or more have rated.
    """

    alpha: float
    shared: int

    @classmethod
    def of(cls, people: list[Person], answers: list[Answer]) -> "Listeners":
        given = pd.DataFrame(answers, columns=list(Answer._fields))
        items, ratings = given.groupby(_PAIR).ngroup().to_numpy(int), given["rating"].to_numpy(float)
        rows = [
            [
                person.id,
                person.name,
                int(own.sum()),
                ratings[own].mean(),
                reliability.with_the_others(items, ratings, own),
            ]
            for person in people
            if (own := (given["listener"] == person.id).to_numpy()).any()
        ]
        table = cls(rows, columns=["listener_id", "listener", "answers", "mean_rating", "agreement"])
        table.alpha, table.shared = reliability.alpha(items, ratings), int((np.bincount(items) > 1).sum())
        table.verdict = f"{counted(len(answers), 'answer')} from {counted(len(rows), 'listener')}. " + (
            f"Krippendorff's alpha is {table.alpha:.2f} on the {counted(table.shared, 'pair')} that two or "
            "more have rated; 1 is full agreement, and 0 that of chance."
            if not np.isnan(table.alpha)
            else "Agreement needs pairs that two have rated, and ratings that vary."
        )
        return table


def scores(pairs: list[Pair], answers: list[Answer], artists: dict[int, str]) -> Table:
    """Each measure's mean rating, over the seeds whose candidates are all rated."""
    means = pd.DataFrame(answers, columns=list(Answer._fields)).groupby(_PAIR)["rating"].mean()
    asked = pd.DataFrame(pairs, columns=list(Pair._fields)).join(means.astype(float), on=_PAIR)
    rated = asked[~asked["seed"].isin(asked["seed"][asked["rating"].isna()])]
    by_seed = rated.pivot_table("rating", "measure", "seed").dropna(axis=1)
    if by_seed.empty:
        table = Table(columns=["measure", "rating"])
        table.verdict = "No seed has all of its candidates rated yet."
        return table
    by_seed = by_seed.loc[by_seed.mean(axis=1).sort_values(ascending=False, kind="stable").index]
    names = ["(random)" if name == RANDOM else name for name in by_seed.index]
    standings = standings_of(by_seed.to_numpy(), list(by_seed.columns.map(artists)), None)
    table = Table({"measure": names, "rating": standings.reported, **standing_columns(standings)})
    table.verdict = (
        f"{counted(by_seed.shape[1], 'seed')} rated. {verdict_of(standings, names, 'a mean rating of')}"
    )
    return table
