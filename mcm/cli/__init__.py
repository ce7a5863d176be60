"""The command line: parse, call the API, show. Results go to stdout and all else to stderr."""

import logging
import os
import sys
from typing import Annotated

import typer

import mcm
from mcm.cli import demo, fields, results, songs
from mcm.cli.options import Session
from mcm.cli.output import say
from mcm.errors import one_line
from mcm.executables import plugins

_GLOBAL = ("--db", "--plugin")

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in (demo.demo, songs.scan, songs.songs, fields.executables, *results.COMMANDS):
    app.command()(command)
app.add_typer(fields.app, name="field")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="The database. [default: $MCM_DB, then ./mcm.db]"),
    ] = None,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE_OR_MODULE", help="Load your own steps and distances.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Design, compute and evaluate music similarity measures. To see it all at once, run `mcm demo`."""
    if version or context.invoked_subcommand is None:
        print(f"mcm {mcm.__version__}" if version else context.get_help())
        raise typer.Exit
    plugins.load_from_environment()
    for name in plugin or []:
        plugins.load(name)
    context.obj = Session(db)


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. An expected error becomes one line."""
    log, handler = logging.getLogger("mcm"), _Notes()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        status = typer.main.get_command(app).main(_globals_first(arguments), "mcm", standalone_mode=False)
        sys.stdout.flush()
    except mcm.Error as error:
        for each in getattr(error, "errors", [error]):
            say(f"error: {each}")
        return 1
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except BrokenPipeError:  # as in `mcm songs | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (OSError, MemoryError) as error:
        say(f"error: {one_line(error)}")
        return 1
    except typer.TyperException as error:
        usage = getattr(getattr(error, "ctx", None), "command_path", "mcm")
        say(f"error: {error.format_message().rstrip('.')}; see `{usage} --help`")
        return 2
    finally:
        log.removeHandler(handler)
    if status == 130:
        say("interrupted; what was finished is kept, and the same command goes on from there")
    return int(status or 0)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _globals_first(arguments: list[str]) -> list[str]:
    """People put --db and --plugin after the command too."""
    first: list[str] = []
    rest: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            rest += [argument, *remaining]
        elif argument.partition("=")[0] not in _GLOBAL:
            rest.append(argument)
        elif "=" in argument:
            first.append(argument)
        elif (value := next(remaining, None)) is None:
            return [argument]  # for Typer to say that it needs a value
        else:
            first += [argument, value]
    return first + rest
