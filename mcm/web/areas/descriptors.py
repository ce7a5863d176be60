"""The Descriptor Manager: every Field and derived Similarity, and forms to make, change and compute them."""

import contextlib
import itertools
import re
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Form, Header, Query
from starlette.responses import Response

from mcm.errors import Error, Invalid, listed
from mcm.executables.registry import list_executables
from mcm.field import Field
from mcm.similarity import Similarity
from mcm.web.forms import PREFIX, Arguments
from mcm.web.site import Here, Posted, Site, go_to, watch

PAGE = 100  # failures
_NEW_FIELD = {"executable": "mfcc | gmm", "distance": "monte_carlo"}
_NEW_DERIVED = {"operation": "mutual_proximity"}

router = APIRouter()


def _find(site: Site, name: str) -> Field | Similarity:
    return site.db.fields[name] if name in site.db.fields else site.db.similarities[name]


def _arguments(found: Field | Similarity | None) -> dict[str, Any]:
    with contextlib.suppress(Invalid):  # the status says so, and the form mends it
        return found.arguments if found else {}
    return {}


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
    found, arguments, commands = _find(site, name), None, []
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


@router.get("/new-field")
def new(site: Here, derived: bool = False) -> Response:
    return _form(site, {"action": "new", **(_NEW_DERIVED if derived else _NEW_FIELD)})


@router.get("/fields/{name}/copy")
def copy(site: Here, name: str) -> Response:
    taken = {row["name"] for row in site.db.rows()}
    names = (f"{name[:54]}_{at}" for at in itertools.count(2))
    free = next(each for each in names if each not in taken)
    return _form(site, {**_filled(site, name), "action": "copy", "name": free})


@router.get("/fields/{name}/edit")
def edit(site: Here, name: str) -> Response:
    return _form(site, {**_filled(site, name), "action": "edit"})


def _filled(site: Site, name: str) -> dict[str, str]:
    found = _find(site, name)
    form = {column: text or "" for column, text in found.row.items()}
    if isinstance(found, Similarity):
        with contextlib.suppress(Invalid):
            form["inputs"] = ", ".join(found.inputs)
    return form | {"source": name}


def _form(
    site: Site, form: Mapping[str, str], error: Error | None = None, template: str = "form.html"
) -> Response:
    try:
        arguments, problem = Arguments(form, _arguments(_source(site, form))), None
    except Error as found:
        arguments, problem = None, found
    # What was typed for a step that is gone from the chain comes back with that step.
    shown = (
        {each.key for step in arguments.executables for each in arguments.inputs(step, form)}
        if arguments
        else set()
    )
    hidden = {key: text for key, text in form.items() if key.startswith(PREFIX) and key not in shown}
    return site.page(
        template,
        400 if error else 200,
        form=form,
        error=error,
        arguments=arguments,
        problem=problem,
        hidden=hidden,
        offered=[each for each in list_executables() if not each.command_name and each.name != "import"],
        sets=list(site.db.sets),
        measures=[name for name in site.db.similarities if "__" not in name],
    )


def _source(site: Site, form: Mapping[str, str]) -> Field | Similarity | None:
    return _find(site, form["source"]) if form.get("source") else None


@router.post("/field-arguments")
def arguments_of(site: Here, form: Posted) -> Response:
    """The part of the form that follows its chain."""
    return _form(site, form, template="arguments.html")


@router.post("/fields")
def save(site: Here, form: Posted) -> Response:
    try:
        name = _save(site, form)
    except Error as error:
        return _form(site, form, error)
    return _compute(site, [name], f"/fields/{name}") if "compute" in form else go_to(f"/fields/{name}")


def _save(site: Site, form: Mapping[str, str]) -> str:
    source, name, keep = _source(site, form), form.get("name", ""), form.get("keep") or None
    arguments = Arguments(form, _arguments(source)).read(form)
    columns: dict[str, Any] = (
        {"operation": form["operation"], "inputs": form.get("inputs", "").replace(",", " ").split()}
        if "operation" in form
        else {each: form.get(each) or None for each in ("executable", "distance", "shortlist")}
        | {"within": form.get("song_set") or None}
    )
    if source and form.get("action") == "edit":
        source.edit(**columns, keep=keep, arguments=arguments)
        return source.name
    add = site.db.add_similarity if "operation" in form else site.db.add_field
    return add(name, **columns, keep=keep, **arguments).name


@router.post("/compute")
def compute(
    site: Here,
    name: Annotated[list[str], Form()],
    retry: Annotated[bool, Form()] = False,
    referer: Annotated[str, Header()] = "",
) -> Response:
    """Any page that finds a result out of date offers this, and is come back to."""
    back = re.fullmatch(r"https?://[^/]+(/(?:[a-z?].*)?)", referer)
    return _compute(
        site, [each.name for each in site.db.status(*name)], back[1] if back else "/fields", retry
    )


def _compute(site: Site, names: list[str], back: str, retry: bool = False) -> Response:
    return watch(
        site.jobs.start(f"Compute {listed(names, most=3)}", back, "compute", names=names, retry=retry)
    )


@router.post("/fields/{name}/rename")
def rename(site: Here, name: str, to: Annotated[str, Form()]) -> Response:
    _find(site, name).rename(to)
    return go_to(f"/fields/{to}")


@router.post("/fields/{name}/drop")
def drop(site: Here, name: str) -> Response:
    _find(site, name).drop()
    return go_to("/fields")


@router.post("/sweeps/{name}/drop")
def drop_sweep(site: Here, name: str) -> Response:
    site.db.drop_sweep(name)
    return go_to("/fields")


def _swept(site: Site, name: str) -> list[Arguments]:
    """Its own arguments and, if it is derived, those of its inputs."""
    found = _find(site, name)
    inputs = found.inputs if isinstance(found, Similarity) and found.status.state != "invalid" else []
    return [
        Arguments(found.row, found.arguments),
        *(each for input in inputs for each in _swept(site, input)),
    ]


@router.get("/fields/{name}/sweep")
def sweep_form(site: Here, name: str) -> Response:
    return site.page(
        "sweep.html", name=name, swept=_swept(site, name), truths=site.truths(), sets=list(site.db.sets)
    )


@router.post("/fields/{name}/sweep")
def sweep(site: Here, name: str, form: Posted) -> Response:
    inputs = (each for own in _swept(site, name) for step in own.executables for each in own.inputs(step, {}))
    keys = {each.argument: each.key for each in inputs} | {each: each for each in ("executable", "distance")}
    if not (grid := {argument: form[key] for argument, key in keys.items() if form.get(key)}):
        raise Invalid("give some argument the values to try, like 10,20,30")
    options = {"truth": form.get("truth", "artist"), "within": form.get("within") or None}
    options |= {"name": form.get("name") or None}
    holdout = {"holdout": 0.5} if "holdout" in form else {}
    title, back = f"Sweep {name} over {listed(grid, most=3)}", f"/fields/{name}"
    return watch(site.jobs.start(title, back, "sweep", base=name, grid=grid, options=options | holdout))
