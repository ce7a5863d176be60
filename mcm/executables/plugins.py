"""Load users' code on their own say: a file or module that they name, or an installed entry point."""

import functools
import os
import sys
import traceback
import types
from importlib import import_module
from pathlib import Path

from mcm.audio.files import signature
from mcm.errors import Error, NotFound, one_line

loaded: dict[str, str | None] = {}  # for another process to load the same, each with its file's signature


def load(plugin: str) -> None:
    """Run a Python file, or import a module by name."""
    is_file = plugin.endswith(".py") or "/" in plugin or os.sep in plugin
    path = Path(plugin if is_file else f"{plugin}.py").expanduser().absolute()
    if is_file and not path.is_file():
        raise NotFound(f"there is no plugin file {plugin}; check the path")
    try:
        if path.is_file():
            _run(path)
        else:
            import_module(plugin)
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        where = f" at line {lines[-1]}" if lines else ""
        raise Error(f"the plugin {plugin} failed to load{where}: {one_line(error)}") from error
    loaded.setdefault(str(path) if path.is_file() else plugin, signature(_file_of(path, plugin)))


def changed() -> list[str]:
    """Those whose files are no longer what this process runs."""
    return [name for name, was in loaded.items() if signature(_file_of(Path(name), name)) != was]


def _file_of(path: Path, plugin: str) -> str:
    return str(path if path.is_file() else getattr(sys.modules.get(plugin), "__file__", ""))


def load_from_environment() -> None:
    for plugin in filter(None, os.environ.get("MCM_PLUGINS", "").replace(",", os.pathsep).split(os.pathsep)):
        load(plugin.strip())


@functools.cache
def load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group="mcm.plugins"):
        load(entry.module)


def _run(path: Path) -> None:
    taken = sys.modules.get(path.stem)
    if getattr(taken, "__file__", None) == str(path):
        return
    # Under its own name the file could hide a library; under this one it cannot.
    name = f"mcm_plugin_{abs(hash(path)):x}"
    if name in sys.modules:
        return
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # for the modules beside it
    try:
        # From the source: Python's bytecode cache misses an edit made within a second.
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
