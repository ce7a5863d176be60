"""The commands that this user lets rows run: one file each, outside any database."""

import os
from contextvars import ContextVar
from pathlib import Path

from mcm.errors import Error, NotFound
from mcm.executables.command import Command
from mcm.hashing import digest

# Writing a command approves it, except where this is false: on behalf of a web page.
may_author: ContextVar[bool] = ContextVar("may_author", default=True)


def require(command: Command) -> None:
    if not os.path.isfile(_file(command)):
        raise NotFound(
            f"you have not approved the command `{str(command)[:300]}`; "
            "if you trust it, run `mcm approve` with the Field's name"
        )


def grant(command: Command) -> None:
    file = _file(command)
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.write_text(f"{command}\n", "utf-8", "backslashreplace")
    except OSError as error:
        raise Error(
            f"cannot record an approval in {file.parent} ({error.strerror}); set $MCM_CONFIG elsewhere"
        ) from None


def revoke(command: Command) -> None:
    _file(command).unlink(missing_ok=True)


def _file(command: Command) -> Path:
    from platformdirs import user_config_dir

    return Path(os.environ.get("MCM_CONFIG") or user_config_dir("mcm"), "approved", digest(command.words))
