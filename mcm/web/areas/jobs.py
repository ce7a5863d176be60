"""Watch and cancel what is running."""

from fastapi import APIRouter
from starlette.responses import Response

from mcm.web.site import Here, watch

router = APIRouter()


@router.get("/jobs/{id}")
def show(site: Here, id: int) -> Response:
    return site.page("job.html", job=site.jobs[id])


@router.post("/jobs/{id}/cancel")
def cancel(site: Here, id: int) -> Response:
    site.jobs.cancel(job := site.jobs[id])
    return watch(job)
