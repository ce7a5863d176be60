"""All that a listener's link opens. Nothing here names a song, a measure or the database."""

from typing import Annotated

from fastapi import APIRouter, Cookie, Form
from starlette.responses import Response

from mcm.errors import Invalid, NotFound
from mcm.hashing import digest
from mcm.listening import Listener, ListeningTest, Trial
from mcm.web.pages import public
from mcm.web.site import Here, Site, go_to

_REMEMBERED = 365 * 24 * 3600  # seconds

router = APIRouter(prefix="/listen/{link}")


def _test(site: Site, link: str) -> ListeningTest:
    if not (test := site.db.listening_tests.behind(link)).is_open:
        raise Invalid("This test is closed. Thank you for taking part")
    return test


def _code(listener: Listener, *songs: int) -> str:
    """Stands for a seed or a pair. Places would shift if a song were removed during the test."""
    return digest(listener.secret, "code", songs)[:16]


def _behind(listener: Listener, code: str) -> tuple[int, ...]:
    for seed, ratings in listener.trials():
        for songs in [(seed,), *((seed, candidate) for candidate in ratings)]:
            if _code(listener, *songs) == code:
                return songs
    raise NotFound("That song is no longer part of the test; reload the page")


def _is_done(trial: Trial) -> bool:
    return None not in trial.ratings.values()


@router.get("")
def welcome(site: Here, link: str, listener: Annotated[str, Cookie()] = "") -> Response:
    test = _test(site, link)
    try:
        known = test.listener(listener)
    except NotFound:
        known = None
    return public("listener/welcome.html", link=link, test=test.overview, known=known)


@router.post("")
def join(site: Here, link: str, name: Annotated[str, Form()] = "") -> Response:
    listener = _test(site, link).join(name)
    response = go_to(f"/listen/{link}/{listener.secret}")
    response.set_cookie("listener", listener.secret, _REMEMBERED, path=f"/listen/{link}", httponly=True)
    return response


@router.get("/{secret}")
def trial(site: Here, link: str, secret: str, page: int | None = None) -> Response:
    """With no page, the first that is not done."""
    trials = (listener := _test(site, link).listener(secret)).trials()
    base, left = f"/listen/{link}/{secret}", [at for at, each in enumerate(trials, 1) if not _is_done(each)]
    if page is None and left:
        return go_to(base, page=left[0])
    if page is None or not 1 <= page <= len(trials):
        return public("listener/end.html", base=base, left=left, count=len(trials))
    seed, ratings = trials[page - 1]
    return public(
        "listener/trial.html",
        base=base,
        number=page,
        count=len(trials),
        done=len(trials) - len(left),
        seed=_code(listener, seed),
        ratings={_code(listener, seed, candidate): rating for candidate, rating in ratings.items()},
    )


@router.get("/{secret}/audio/{code}")
@router.head("/{secret}/audio/{code}")
def audio(site: Here, link: str, secret: str, code: str) -> Response:
    song = _behind((test := _test(site, link)).listener(secret), code)[-1]
    try:
        return site.audio(song, test.excerpt)
    except NotFound:  # its message may name the song
        raise NotFound("This song's file is missing; leave it unrated") from None


@router.post("/{secret}/answers/{code}")
def answer(site: Here, link: str, secret: str, code: str, rating: Annotated[int, Form()]) -> Response:
    songs = _behind(listener := _test(site, link).listener(secret), code)
    listener.rate(songs[0], songs[-1], rating)
    return Response(status_code=204)
