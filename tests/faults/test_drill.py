"""The short version of the drill."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the drill uses Linux's signals and limits", allow_module_level=True)

from tests.faults import drill


@pytest.mark.parametrize("back_end", ["sqlite", "postgres"])
def test_every_fault(back_end, request):
    if back_end == "postgres":
        request.getfixturevalue("postgres_server")  # which skips or fails without its programs
    with drill.prepared(back_end, seed=1) as ours:
        ours.is_short = True
        for scenario in drill.scenarios(ours):
            scenario(ours)
        drill.kills(ours, 3)
        assert ours.polls > 100
