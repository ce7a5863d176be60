"""The form that makes, copies and edits a Field or a derived Similarity."""

import contextlib
import itertools
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from mcm.errors import Error, Invalid
from mcm.executables.registry import list_executables
from mcm.field import Field
from mcm.similarity import Similarity
from mcm.web.forms import PREFIX, Arguments
from mcm.web.site import Here, Posted, Site, go_to

_NEW_FIELD = {"executable": "mfcc | gmm", "distance": "monte_carlo"}
_NEW_DERIVED = {"operation": "mutual_proximity"}

router = APIRouter()


def _arguments(found: Field | Similarity | None) -> dict[str, Any]:
    with contextlib.suppress(Invalid):  # the status says so, and the form mends it
        return found.arguments if found else {}
    return {}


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
    found = site.row(name)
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
    return site.row(form["source"]) if form.get("source") else None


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
    return site.compute([name], f"/fields/{name}") if "compute" in form else go_to(f"/fields/{name}")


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
