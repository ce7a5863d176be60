"""Commands that score and analyse Similarities."""

from typing import Any

import click

from mcm.cli.options import (
    Words,
    connect,
    format_option,
    metric_option,
    names_argument,
    scope_options,
    truth_option,
)
from mcm.cli.output import FOR_PROGRAMS, say, show, show_frame, show_records
from mcm.errors import Invalid
from mcm.evaluation import Evaluation
from mcm.plots import check_path

_name = click.argument("name", default="sound")
_k: dict[str, Any] = {"type": click.IntRange(1), "metavar": "N", "show_default": True}
_PLOTS = ("recall-precision", "leaderboard", "queries", "hubs", "map", "matrix", "confusion")


@click.command()
@names_argument
@truth_option
@click.option("--metrics", metavar="A,B", help="[default: a few; all in CSV and JSON]")
@click.option("--by", metavar="FIELD", help="A row for each of its values.")
@click.option("--per-query", is_flag=True, help="A row for each query.")
@click.option("--run", metavar="FILE", help="Write the lists that were scored, for trec_eval.")
@click.option("--qrels", metavar="FILE", help="Write the judgements, likewise.")
@click.option("--twin/--no-twin", default=True, help="Score same-artist again without the query's album.")
@scope_options
@format_option
def evaluate(
    names: Words,
    metrics: str | None,
    by: str | None,
    per_query: bool,
    run: str | None,
    qrels: str | None,
    format: str,
    **options: Any,
) -> None:
    """Score Similarities against a ground truth, on the songs that they all cover.

    Example: mcm evaluate timbre gaussian --truth artist --by genre
    """
    if (by and per_query) or (run and len(names) > 1):
        raise Invalid("give either --by or --per-query, and only one Similarity with --run")
    evaluations = connect().compare(*names or ["sound"], **options)
    chosen = [metric.strip() for metric in metrics.split(",")] if metrics else []
    chosen = chosen or (list(evaluations[0]) if format in FOR_PROGRAMS else evaluations[0].main_metrics)
    if run or qrels:
        evaluations[0].export(run=run, qrels=qrels)
    if not (by or per_query):
        show_evaluations(evaluations, chosen, format)
        return
    for metric in chosen:
        evaluations[0].by_query(metric)
    parts = [
        each.by(by, *chosen) if by else each.per_query[["song_id", "key", *chosen]] for each in evaluations
    ]
    rows = [
        [each.similarity, *row]
        for each, part in zip(evaluations, parts, strict=True)
        for row in part.itertuples(index=False)
    ]
    show(["similarity", *parts[0].columns], rows, format)


def show_evaluations(evaluations: list[Evaluation], metrics: list[str], format: str = "table") -> None:
    records = [
        each.summary(*metrics, others=not metrics)
        | {"queries": each.queries, "left_out": sum(each.left_out.values())}
        for each in evaluations
    ]
    show_records(records, list(records[0]), format)
    for each in evaluations:
        if each.left_out or each.hidden or each.approximate:
            say(f"{each.similarity}: {each.coverage}")


@click.command()
@names_argument
@truth_option
@metric_option
@click.option("--pairs", is_flag=True, help="Test each against each.")
@scope_options
@format_option
def leaderboard(names: Words, pairs: bool, format: str, **options: Any) -> None:
    """Rank Similarities, with chance, intervals and tests. With no names, all measures that are computed.

    Example: mcm leaderboard --truth genre --format latex
    """
    board = connect().leaderboard(*names, **options)
    hidden = [] if pairs or format in FOR_PROGRAMS else ["behind_low", "behind_high"]
    show_frame((board.pairs() if pairs else board).drop(columns=hidden), format)
    say(board.verdict)


@click.command()
@_name
@click.option("-k", default=10, help="The length of each list of neighbours.", **_k)
@click.option(
    "--truth", default="artist", metavar="NAME", show_default=True, help="For false positives; '' for none."
)
@click.option("--top", type=click.IntRange(1), metavar="N", help="[default: 10; all in CSV and JSON]")
@click.option(
    "--without", type=click.IntRange(1), metavar="N", help="Evaluate without the N biggest instead."
)
@click.option("--summary", is_flag=True, help="Only the skewness and the other statistics.")
@format_option
def hubs(
    name: str, k: int, truth: str, top: int | None, without: int | None, summary: bool, format: str
) -> None:
    """Show the songs that are among too many others' nearest.

    Example: mcm hubs timbre --without 15
    """
    found = connect().similarities[name].hubs(k, truth=truth or None)
    if without:
        records = [{"hubs_removed": count, **found.without(count).summary()} for count in (0, without)]
        show_records(records, [column for column in records[0] if column in records[1]], format)
    elif summary:
        columns = ["similarity", "k", "skewness", "robin_hood", "hubs", "antihubs"]
        show(columns, [[getattr(found, column) for column in columns]], format)
    else:
        show_frame(found.head(top or (len(found) if format in FOR_PROGRAMS else 10)), format)
    say(found.verdict)


@click.command()
@_name
@click.option("--truth", default="genre", metavar="NAME", show_default=True, help="An editorial Field.")
@click.option("-k", default=1, help="The neighbours that vote.", **_k)
@click.option("--confusion", is_flag=True, help="Show the confusion matrix.")
@scope_options
@format_option
def classify(name: str, confusion: bool, format: str, **options: Any) -> None:
    """Give each song the label of its nearest neighbours, and say how often that is right.

    Example: mcm classify timbre --truth genre -k 5 --confusion
    """
    found = connect().similarities[name].classify(**options)
    if confusion:
        show_frame(found.confusion.reset_index(), format)
    else:
        row = [name, options["truth"], options["k"], found.accuracy, found.baseline, len(found)]
        show(["similarity", "truth", "k", "accuracy", "baseline", "queries"], [row], format)
    say(found.verdict)


@click.command()
@names_argument
@click.option("--map", "as_map", is_flag=True, help="Show their places on the MDS map.")
@click.option(
    "--extremes", type=click.IntRange(1), metavar="N", help="For two: the N most and least agreeing queries."
)
@scope_options
@format_option
def agreement(names: Words, as_map: bool, extremes: int | None, format: str, **scope: Any) -> None:
    """Show how far Similarities agree on each song's ten nearest. With no names, all that are computed.

    Example: mcm agreement timbre gaussian --extremes 5
    """
    if extremes and len(names) != 2:
        raise Invalid("--extremes compares two Similarities; name exactly two")
    found = connect().agreement(*names, **scope)
    if extremes:
        queries = found.queries(*names)
        show_frame(queries[(queries.index < extremes) | (queries.index >= len(queries) - extremes)], format)
    else:
        show_frame((found.map if as_map else found.matrix).reset_index(), format)


@click.command()
@click.argument("kind", type=click.Choice(_PLOTS))
@names_argument
@click.option("-o", "--output", required=True, metavar="FILE", help="PNG, SVG or PDF.")
@click.option("--truth", metavar="NAME", help="[default: artist; for confusion, genre]")
@click.option("-k", type=click.IntRange(1), metavar="N", help="Neighbours, for hubs and confusion.")
@scope_options
def plot(kind: str, names: Words, output: str, truth: str | None, k: int | None, **scope: Any) -> None:
    """Draw a figure. The kinds queries, hubs, matrix and confusion take one Similarity.

    Example: mcm plot recall-precision timbre gaussian -o curves.pdf
    """
    check_path(output)
    db, (name, *others) = connect(), names or ["sound"]
    if others and kind in ("queries", "hubs", "matrix", "confusion"):
        raise Invalid(f"a plot of {kind} shows one Similarity; name only that")
    if scope and kind in ("hubs", "matrix"):
        raise Invalid(f"a plot of {kind} is of all songs; leave --{min(scope)} out")
    match kind:
        case "recall-precision":
            db.leaderboard(*names, truth=truth or "artist", **scope).draw_recall_precision(output)
        case "leaderboard":
            db.leaderboard(*names, truth=truth or "artist", **scope).draw(output)
        case "map":
            db.agreement(*names, **scope).draw(output)
        case "queries":
            db.evaluate(name, truth or "artist", **scope).draw_queries(output)
        case "hubs":
            db.similarities[name].hubs(k or 10, truth=None).draw(output)
        case "matrix":
            db.similarities[name].draw(output, by=truth or "artist")
        case "confusion":
            db.similarities[name].classify(truth or "genre", k or 1, **scope).draw(output)
    say(f"wrote {output}")


@click.command()
@names_argument
@click.option("-o", "--output", default="report.html", metavar="FILE", show_default=True)
@truth_option
@metric_option
@click.option("--by", metavar="FIELD", help="For breakdowns and confusion matrices.  [default: genre]")
@scope_options
def report(names: Words, output: str, **options: Any) -> None:
    """Write the leaderboard, agreement, hubs and all figures as one HTML file.

    Example: mcm report timbre gaussian -o study.html
    """
    say(f"wrote {connect().report(*names, path=output, **options)}")


COMMANDS = (evaluate, leaderboard, hubs, classify, agreement, plot, report)
