"""The entry point of `mcm` and `python -m mcm`."""

import contextlib
import gc
import os
import sys
from importlib.util import cache_from_source


def keep_bytecode() -> None:
    """A read-only install that came without bytecode would be compiled again at every start."""
    is_chosen = sys.pycache_prefix or sys.dont_write_bytecode
    if is_chosen or os.path.exists(cache_from_source(__file__)) or os.access(__file__, os.W_OK):
        return
    from platformdirs import user_cache_dir

    with contextlib.suppress(OSError):
        os.makedirs(folder := os.path.join(user_cache_dir("mcm"), "bytecode"), 0o700, exist_ok=True)
        if os.access(folder, os.W_OK):
            sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = folder  # for workers too


def main() -> None:
    keep_bytecode()
    # Importing makes many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    from mcm.cli import run

    gc.freeze()
    gc.enable()
    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
