"""The text of running code, without comments, docstrings or layout.

Text stays the same across Python versions and between a notebook and a file, which bytecode does not.
It is trusted only if it compiles to the bytecode that runs: the file may have been edited since.
"""

import ast
import contextlib
import dis
import inspect
import linecache
import warnings
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

_TEXTS: dict[tuple[str, int, str], str] = {}
_READ: set[tuple[str, str]] = set()


def remember(function: Callable[..., Any]) -> None:
    """Read the source around a function now, before anyone can edit it."""
    for member in vars(function).values() if isinstance(function, type) else [inspect.unwrap(function)]:
        if code := getattr(member, "__code__", None):
            _read(code.co_filename)


def text_of(code: CodeType) -> str:
    """The function's normalised source, or its bytecode where there is no source that agrees with it."""
    key = _key(code)
    if key not in _TEXTS:
        _read(code.co_filename)
    return _TEXTS.setdefault(key, _bytecode(code))


def nested(code: CodeType) -> Iterator[CodeType]:
    """This code and that of the functions, classes and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _key(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, _bytecode(code)


def _bytecode(code: CodeType) -> str:
    def operand(instruction: dis.Instruction) -> object:
        if isinstance(instruction.argval, CodeType):
            return _bytecode(instruction.argval)
        if isinstance(instruction.argval, frozenset):
            return sorted(map(repr, instruction.argval))
        return instruction.argval

    handlers = code.co_exceptiontable
    return repr([code.co_varnames, handlers, *((i.opname, operand(i)) for i in dis.get_instructions(code))])


def _read(filename: str) -> None:
    linecache.checkcache(filename)
    text = "".join(linecache.getlines(filename))
    if (filename, text) in _READ:
        return
    _READ.add((filename, text))
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
        # A file is compiled whole and a notebook cell statement by statement, to different bytecode.
        units = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        compiled = [compile(unit, filename, "exec", dont_inherit=True) for unit in units]
        texts = _by_first_line(tree)
        for code in (code for unit in compiled for code in nested(unit)):
            if (code.co_firstlineno, code.co_name) in texts:
                _TEXTS[_key(code)] = texts[code.co_firstlineno, code.co_name]


def _by_first_line(tree: ast.Module) -> dict[tuple[int, str], str]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for node in functions:
        if ast.get_docstring(node) is not None:
            del node.body[0]
    texts = {}
    for node in functions:
        line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        names = [argument.arg for argument in ast.walk(node.args) if isinstance(argument, ast.arg)]
        texts[line, node.name] = "\n".join([*names, *map(ast.unparse, node.body)])
    return texts
