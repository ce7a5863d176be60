"""The evaluation tool: from the leaderboard down to the songs behind one query's score."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query
from starlette.responses import Response

from mcm.database import Database
from mcm.errors import Error, Invalid
from mcm.evaluation import Evaluation
from mcm.plots import as_data_url
from mcm.web.pages import url
from mcm.web.site import Here, Site

if TYPE_CHECKING:
    from mcm.analysis.agreement import Agreement
    from mcm.analysis.hubs import Hubs
    from mcm.analysis.leaderboard import Leaderboard

PAGE, EXTREMES = 50, 10  # songs
MAX_MAPPED = 15  # measures
_LONGEST = 100  # list of one query

router = APIRouter(prefix="/evaluation")
Number = Annotated[int, Query(ge=1, le=10**7)]


@dataclass(frozen=True)
class Study:
    """What is scored against what. It goes along from page to page, so that all show the same numbers."""

    truth: str
    measures: tuple[str, ...]
    within: str
    exclude: str
    metric: str

    @property
    def scope(self) -> dict[str, Any]:
        return {"within": self.within or None, "exclude": self.exclude or "auto"}

    @property
    def parameters(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "measures"} | {
            "m": self.measures
        }

    def url(self, path: str = "", /, **more: object) -> str:
        return url(f"/evaluation{path}", **self.parameters | more)


async def _study(
    truth: str = "artist",
    m: Annotated[list[str] | None, Query()] = None,
    within: str = "",
    exclude: str = "",
    metric: str = "",
) -> Study:
    return Study(truth, tuple(dict.fromkeys(m or ())), within.strip(), exclude, metric)


Asked = Annotated[Study, Depends(_study)]


def _page(site: Site, study: Study, template: str, **context: Any) -> Response:
    return site.page(f"evaluation/{template}.html", study=study, **context)


def _with_choices(site: Site, study: Study, template: str, **context: Any) -> Response:
    """A page with the form that changes the study."""
    choices = {"truths": site.truths(), "measures": site.db.measures(), "sets": list(site.db.sets)}
    return _page(site, study, template, **choices, **context)


def _board(db: Database, study: Study) -> tuple["Leaderboard", dict[str, str | None]]:
    board = db.leaderboard(*study.measures, truth=study.truth, metric=study.metric or None, **study.scope)
    curves = as_data_url(board.draw_recall_precision()) if "Rprec" in board.evaluations[0] else None
    return board, {"ranking": as_data_url(board.draw()), "curves": curves}


@router.get("")
def leaderboard(site: Here, study: Asked) -> Response:
    try:
        board, figures = site.memo.get(_board, site.db, study)
    except Error as error:
        return _with_choices(site, study, "leaderboard", error=error)
    return _with_choices(site, study, "leaderboard", error=None, board=board, **figures)


def _evaluation(site: Site, study: Study, name: str) -> tuple[Evaluation, str]:
    """As on the leaderboard, with the metric that ranks there."""
    board, _ = site.memo.get(_board, site.db, study)
    for each in board.evaluations:
        if each.similarity == name:
            return each, board.metric
    raise Invalid(
        f"{name[:80]} is not on this leaderboard: it is stale, not computed, or not among those chosen"
    )


def _figures(evaluation: Evaluation, metric: str) -> dict[str, str | None]:
    curve = as_data_url(evaluation.draw()) if "Rprec" in evaluation else None
    return {"spread": as_data_url(evaluation.draw_queries(metric=metric)), "curve": curve}


@router.get("/measures/{name}")
def queries(
    site: Here, study: Asked, name: str, order: Literal["worst", "best"] = "worst", page: Number = 1
) -> Response:
    evaluation, metric = _evaluation(site, study, name)
    ranked = evaluation.per_query.sort_values([metric, "key"], ascending=[order == "worst", True])
    rows = ranked[(page - 1) * PAGE : page * PAGE].to_dict("records")
    return _page(
        site,
        study,
        "queries",
        evaluation=evaluation,
        metric=metric,
        rows=_with_songs(site, rows),
        order=order,
        number=page,
        has_next=len(ranked) > page * PAGE,
        **site.memo.get(_figures, evaluation, metric),
    )


def _with_songs(site: Site, rows: list[dict[Any, Any]]) -> list[dict[Any, Any]]:
    ids = [int(row["song_id"]) for row in rows]
    songs = {song.id: song for song in site.db.songs(id=ids)} if ids else {}
    return [{**row, "song": songs[row["song_id"]]} for row in rows if row["song_id"] in songs]


@router.get("/measures/{name}/queries/{id}")
def query(site: Here, study: Asked, name: str, id: int) -> Response:
    (evaluation, _), song = _evaluation(site, study, name), site.db.song(id)
    scores = next(iter(evaluation.per_query[evaluation.per_query["song_id"] == id].to_dict("records")), {})
    relevant = int(scores.get("num_rel", 0))
    k = min(max(10, relevant), _LONGEST)
    hits = site.memo.get(Evaluation.hits, evaluation, id, k)
    return _page(
        site,
        study,
        "query",
        evaluation=evaluation,
        song=song,
        scores=scores,
        relevant=relevant,
        hits=hits,
        k=k,
    )


def _hubs(db: Database, name: str, truth: str, k: int) -> tuple["Hubs", str]:
    found = db.similarities[name].hubs(k, truth=truth)
    return found, as_data_url(found.draw())


def _without(hubs: "Hubs", count: int) -> Evaluation | Error:
    try:
        return hubs.without(count)
    except Invalid as error:
        return error


@router.get("/measures/{name}/hubs")
def hubs(
    site: Here,
    study: Asked,
    name: str,
    k: Annotated[int, Query(ge=1, le=100)] = 10,
    without: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    found, figure = site.memo.get(_hubs, site.db, name, study.truth, k)
    count = without or max(1, min(15, len(found) // 15))
    before, after = (site.memo.get(_without, found, each) for each in (0, count))
    rows = _with_songs(site, found[:PAGE].to_dict("records"))
    error = next((each for each in (before, after) if isinstance(each, Error)), None)
    return _page(
        site,
        study,
        "hubs",
        hubs=found,
        figure_url=figure,
        rows=rows,
        count=count,
        before=before,
        after=after,
        error=error,
    )


def _agreement(db: Database, study: Study) -> tuple["Agreement", str]:
    if len(names := study.measures or db.measures()) > MAX_MAPPED:
        raise Invalid(f"a map has room for {MAX_MAPPED} measures; choose some")
    found = db.agreement(*names, **study.scope)
    return found, as_data_url(found.draw())


@router.get("/agreement")
def agreement(site: Here, study: Asked, first: str = "", second: str = "") -> Response:
    try:
        found, figure = site.memo.get(_agreement, site.db, study)
    except Error as error:
        return _with_choices(site, study, "agreement", error=error)
    names = list(found.matrix.index)
    first, second = (first, second) if {first, second} <= set(names) else (names[0], names[-1])
    ranked = found.queries(first, second)
    extremes = {"most": ranked[:EXTREMES], "least": ranked[::-1][:EXTREMES]}
    return _with_choices(
        site,
        study,
        "agreement",
        error=None,
        matrix=found.matrix.to_dict("index"),
        figure_url=figure,
        pair=[first, second],
        extremes={end: _with_songs(site, rows.to_dict("records")) for end, rows in extremes.items()},
    )
