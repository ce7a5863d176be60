"""Start and drop sweeps."""

from fastapi import APIRouter
from starlette.responses import Response

from mcm.errors import Invalid, listed
from mcm.similarity import Similarity
from mcm.web.forms import Arguments
from mcm.web.site import Here, Posted, Site, go_to, watch

router = APIRouter()


@router.post("/sweeps/{name}/drop")
def drop_sweep(site: Here, name: str) -> Response:
    site.db.drop_sweep(name)
    return go_to("/fields")


def _swept(site: Site, name: str) -> list[Arguments]:
    """Its own arguments and, if it is derived, those of its inputs."""
    found = site.row(name)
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
