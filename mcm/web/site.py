"""What every page has at hand."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.responses import FileResponse, RedirectResponse, Response

from mcm.database import Database
from mcm.errors import listed
from mcm.field import Field
from mcm.similarity import Similarity
from mcm.web import notes, pages
from mcm.web.jobs import Job, Jobs
from mcm.web.memo import Memo

_MEDIA = {".mp3": "audio/mpeg", ".flac": "audio/flac"}


@dataclass
class Site:
    db: Database
    jobs: Jobs
    memo: Memo
    is_shared: bool

    def page(self, template: str, status: int = 200, /, **context: Any) -> Response:
        name = self.db.name.rpartition("/")[2]
        shared = {
            "database": name,
            "active_jobs": self.jobs.active,
            "notes": list(dict.fromkeys(notes.current())),
        }
        return pages.public(template, status, **shared, **context)

    def audio(self, song_id: int, excerpt: float | None = None) -> Response:
        path = self.db.audio(song_id, excerpt)
        return FileResponse(path, media_type=_MEDIA[path.suffix])

    def row(self, name: str) -> Field | Similarity:
        return self.db.fields[name] if name in self.db.fields else self.db.similarities[name]

    def compute(self, names: list[str], back: str, retry: bool = False) -> Response:
        title = f"Compute {listed(names, most=3)}"
        return watch(self.jobs.start(title, back, "compute", names=names, retry=retry))

    def truths(self) -> list[str]:
        """The Similarities that people gave, by tags, files or listening."""
        return [
            str(row["name"])
            for row in self.db.rows()
            if row.get("operation") in ("import", "listening")
            or (row.get("executable") == "tag" and row["distance"] and row["name"] != "title")
        ]


def go_to(path: str, /, **parameters: object) -> Response:
    return RedirectResponse(pages.url(path, **parameters), 303)


def watch(job: Job) -> Response:
    return go_to(f"/jobs/{job.id}")


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _posted(request: Request) -> dict[str, str]:
    form = await request.form(max_files=0)
    return {name: str(value).strip() for name, value in form.items()}


Here = Annotated[Site, Depends(site_of)]
Posted = Annotated[dict[str, str], Depends(_posted)]  # for forms whose inputs are not known in advance
