"""How far raters agree. `items` numbers what each rating is of, from 0."""

import numpy as np

from mcm.values import Array


def alpha(items: Array, ratings: Array) -> float:
    """Krippendorff's alpha on an interval scale: 1 is full agreement, and 0 that of chance.

    Items that were rated once play no part. It is NaN unless the other ratings vary.
    """
    shared = np.bincount(items)[items] > 1
    items, ratings = np.unique(items[shared], return_inverse=True)[1], ratings[shared]
    if not len(ratings) or not ratings.var():
        return np.nan
    counts = np.bincount(items)
    squares = np.bincount(items, (ratings - (np.bincount(items, ratings) / counts)[items]) ** 2)
    return float(1 - (squares * counts / (counts - 1)).sum() / len(ratings) / ratings.var(ddof=1))


def with_the_others(items: Array, ratings: Array, own: Array) -> float:
    """The correlation of one rater's ratings, marked by `own`, with the mean of all others'."""
    counts, sums = np.bincount(items)[items], np.bincount(items, ratings)[items]
    shared = own & (counts > 1)
    mine, theirs = ratings[shared], (sums - ratings)[shared] / (counts[shared] - 1)
    if len(mine) < 3 or not (np.ptp(mine) and np.ptp(theirs)):
        return np.nan
    return float(np.corrcoef(mine, theirs)[0, 1])
