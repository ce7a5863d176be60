import pytest

from mcm.web import memo
from tests.web.serving import serving


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(memo, "PATIENCE", 60)


@pytest.fixture
def site(db, location):
    with serving(location) as client:
        yield client
