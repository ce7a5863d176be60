"""The command line: parse, call the API, show. Results go to stdout and all else to stderr."""

import logging
import os
import sys

import click

import mcm
from mcm.cli import (
    demo,
    evaluation,
    fields,
    listening,
    results,
    serve,
    sets,
    similarities,
    songs,
    sweep,
    tags,
    upkeep,
)
from mcm.cli.output import say
from mcm.errors import one_line
from mcm.executables import plugins

_GLOBAL = ("--db", "--plugin")


@click.group(
    commands=[
        demo.demo,
        *songs.COMMANDS,
        tags.tag,
        sets.sets,
        *upkeep.COMMANDS,
        *fields.COMMANDS,
        *results.COMMANDS,
        *evaluation.COMMANDS,
        *similarities.COMMANDS,
        sweep.sweep,
        listening.listening,
        serve.serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option("--db", metavar="PATH_OR_URL", help="The database.  [default: $MCM_DB, then ./mcm.db]")
@click.option("--plugin", multiple=True, metavar="FILE_OR_MODULE", help="Load your own steps and distances.")
@click.version_option(mcm.__version__, message="mcm %(version)s")
@click.pass_context
def commands(context: click.Context, db: str | None, plugin: tuple[str, ...]) -> None:
    """Design, compute and evaluate music similarity measures. To see it all at once, run `mcm demo`."""
    plugins.load_from_environment()
    for name in plugin:
        plugins.load(name)
    context.obj = db


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. An expected error becomes one line."""
    log, handler = logging.getLogger("mcm"), _Notes()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        status = commands.main(_globals_first(arguments), "mcm", standalone_mode=False)
        sys.stdout.flush()
    except mcm.Error as error:
        for each in getattr(error, "errors", [error]):
            say(f"error: {each}")
        return 1
    except (KeyboardInterrupt, click.Abort):
        say("interrupted; what was finished is kept, and the same command goes on from there")
        return 130
    except BrokenPipeError:  # as in `mcm songs | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (OSError, MemoryError) as error:
        say(f"error: {one_line(error)}")
        return 1
    except click.exceptions.NoArgsIsHelpError as help:
        print(help.format_message())
        return 0
    except click.ClickException as error:
        usage = getattr(getattr(error, "ctx", None), "command_path", "mcm")
        say(f"error: {error.format_message()} See `{usage} --help`.")
        return 2
    finally:
        log.removeHandler(handler)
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
            return [argument]  # for Click to say that it needs a value
        else:
            first += [argument, value]
    return first + rest
