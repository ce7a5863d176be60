"""The manual and the examples run as written, and leave nothing out."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import mcm
from mcm.cli import commands
from tests.helpers import run_python

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language) and page != TUTORIAL], ids=lambda p: p.name
    )


@pytest.fixture
def home(music, tmp_path, monkeypatch):
    music.rename(tmp_path / "Music")
    monkeypatch.setenv("HOME", str(tmp_path))


@pages_with("python")
def test_the_python_runs(page, home):
    Path("page.py").write_text("\n".join(blocks(page, "python")))
    run_python("page.py")
    with mcm.open("music.db", create=False) as db:
        assert "current" in {each.state for each in db.status()}


@pages_with("console")
def test_the_commands_run(page, home, cli):
    cli("scan", "~/Music")
    for line in re.findall(r"^\$ mcm (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        ran = cli(*shlex.split(line))
        assert ran.status == 0, (line, ran.err)


def test_the_tutorial_runs_from_top_to_bottom(home, cli, postgres_url):
    text = TUTORIAL.read_text().replace("postgresql://user@host/name", postgres_url)
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            Path("page.py").write_text(block)
            run_python("page.py")
        for line in re.findall(r"^\$ mcm (.*)", block, re.MULTILINE):
            ran = cli(*shlex.split(line))
            assert ran.status == 0, (line, ran.err)
    with mcm.open(postgres_url) as db:
        assert {"small", "loud", "small_mp"} < set(db.measures()) and "ears" in db.listening_tests


def test_the_derived_sql_runs(db):
    db.execute(*blocks(ROOT / "docs/derived.md", "sql"))
    assert db.similarities["both"].compute().computed == 9
    assert [page.name for page in PAGES if blocks(page, "sql")] == ["derived.md", "sql.md"]


def test_the_sql_runs(db):
    insert, *queries = blocks(ROOT / "docs/sql.md", "sql")
    db.execute(insert)
    db.compute("small")
    db.evaluate("small")
    assert [len(db.sql(query)) for query in queries] == [6, 0, 9]


def test_every_command_and_executable_is_documented():
    def names(group, prefix):
        for name, command in group.commands.items():
            yield from (
                names(command, f"{prefix} {name}")
                if isinstance(command, click.Group)
                else [f"{prefix} {name}"]
            )

    manual = (ROOT / "docs/command-line.md").read_text()
    assert [name for name in names(commands, "mcm") if f"`{name}" not in manual] == []
    manual = (ROOT / "docs/executables.md").read_text() + (ROOT / "docs/derived.md").read_text()
    assert [each.name for each in mcm.list_executables() if f"| `{each.name}`" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, part in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if part else [""]
        assert part in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], path


def test_ci_runs_the_readmes_test_command():
    assert blocks(ROOT / "README.md", "sh")[1].strip() in (ROOT / ".ci/run").read_text()


EXAMPLES = {
    "main_job.py": "deltas against artist: Rprec 1.000",
    "custom_extractor.py": "dynamics against artist",
    "external_program.py": "crossings against artist: Rprec 1.000",
    "build_test_database.py": "timbre against artist: Rprec 1.000",
    "mfcc_grid.py": "Best on 3 artists: grid__",
    "hmm_states.py": "A static GMM of 50 Gaussians scores 1.000",
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_runs_twice(example, music):
    for _ in range(2):
        assert EXAMPLES[example] in run_python(ROOT / "examples" / example, music)


def test_the_example_in_sql(location, music, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    monkeypatch.setenv("MCM_DB", location)
    done = subprocess.run(["sh", ROOT / "examples/variant_in_sql.sh", music], capture_output=True, text=True)
    assert done.stdout.split()[-1:] == ["1.0000"], done.stderr
