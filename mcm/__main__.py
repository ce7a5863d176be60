"""The entry point of `mcm` and `python -m mcm`."""

import gc
import sys


def main() -> None:
    # Importing makes many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    from mcm.cli import run

    gc.freeze()
    gc.enable()
    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
