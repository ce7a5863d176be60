"""The Descriptor Manager: every Field and derived Similarity, with its state and its failures."""

import contextlib
import re
from typing import Annotated, Any

from fastapi import APIRouter, Form, Header, Query
from starlette.responses import Response

from mcm.errors import Error
from mcm.similarity import Similarity
from mcm.web.forms import Arguments
from mcm.web.site import Here, go_to

PAGE = 100  # failures

router = APIRouter()


@router.get("/fields")
def overview(site: Here) -> Response:
    states = {each.name: each for each in site.db.status()}
    rows = [{**row, "status": states[name]} for row in site.db.rows() if (name := row["name"]) in states]
    groups: dict[str, list[dict[str, Any]]] = {
        "Measures": [],
        "Descriptors": [],
        "Tags and ground truths": [],
    }
    sweeps: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        if row["sweep"]:
            sweeps.setdefault(str(row["sweep"]), []).append(row)
        elif row.get("executable") == "tag" or row.get("operation") in ("listening", "import"):
            groups["Tags and ground truths"].append(row)
        else:
            groups["Measures" if row.get("distance") or "operation" in row else "Descriptors"].append(row)
    outdated = [name for name, status in states.items() if status.state in ("stale", "incomplete")]
    return site.page("fields.html", groups=groups, sweeps=sweeps, outdated=outdated, jobs=site.jobs.all[:5])


@router.get("/fields/{name}")
def details(site: Here, name: str, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    found, arguments, commands = site.row(name), None, []
    with contextlib.suppress(Error):  # the status says why
        arguments = Arguments(found.row, found.arguments)
        commands = [str(each.command) for each in arguments.executables if each.command]
    failures = site.db.failures(name)
    return site.page(
        "field.html",
        row=found.row,
        status=found.status,
        inputs=found.inputs if isinstance(found, Similarity) and arguments else [],
        arguments=arguments,
        commands=commands,
        failures=failures[(page - 1) * PAGE : page * PAGE],
        has_next=len(failures) > page * PAGE,
        number=page,
    )


@router.post("/compute")
def compute(
    site: Here,
    name: Annotated[list[str], Form()],
    retry: Annotated[bool, Form()] = False,
    referer: Annotated[str, Header()] = "",
) -> Response:
    """Any page that finds a result out of date offers this, and is come back to."""
    back = re.fullmatch(r"https?://[^/]+(/(?:[a-z?].*)?)", referer)
    return site.compute([each.name for each in site.db.status(*name)], back[1] if back else "/fields", retry)


@router.post("/fields/{name}/rename")
def rename(site: Here, name: str, to: Annotated[str, Form()]) -> Response:
    site.row(name).rename(to)
    return go_to(f"/fields/{to}")


@router.post("/fields/{name}/drop")
def drop(site: Here, name: str) -> Response:
    site.row(name).drop()
    return go_to("/fields")
