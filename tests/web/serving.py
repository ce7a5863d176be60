"""A real server on loopback, and a real browser."""

import contextlib
import html
import os
import re
import shutil
import threading

import httpx

import mcm
from mcm.web.server import Server
from tests.helpers import lacking, wait_until


@contextlib.contextmanager
def serving(location, port=0, **options):
    """A client of it, which follows redirects."""
    with Server(mcm.open(location), location, "127.0.0.1", port, **options) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            address = server.url.partition("/?")[0]
            with httpx.Client(base_url=address, follow_redirects=True, timeout=60, trust_env=False) as client:
                client.server = server
                yield client
        finally:
            server.stop()
            thread.join()


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("MCM_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        lacking("Chromium is not installed; put it on the PATH, or name it in MCM_TEST_BROWSER")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


def text_of(response):
    """What a page says."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def finished(site, response):
    """The page of a job, once it has ended."""
    assert response.url.path.startswith("/jobs/"), text_of(response)
    wait_until(lambda: "data-follow" not in site.get(response.url).text, seconds=120)
    return site.get(response.url)
