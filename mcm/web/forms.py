"""The inputs for a row's arguments, made from the signatures of its executables."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mcm.database import executables_in
from mcm.executables import registry
from mcm.executables.arguments import REQUIRED, Parameter, Typed, as_json, describe
from mcm.executables.registry import Executable

PREFIX = "argument:"


class Input(NamedTuple):
    """`key` names it in the form, and `argument` in the row."""

    key: str
    argument: str
    label: str
    about: str
    default: str | None
    value: str
    choices: list[str]


class Arguments:
    """For the chain, distance or operation in a `row`. `inherited` are those of the row that it starts from.

    A command is never an input: it can only be inherited.
    """

    def __init__(self, row: Mapping[str, Any], inherited: Mapping[str, Any]) -> None:
        self._inherited = inherited
        self.executables = (
            [registry.find(row["operation"] or "", "operation")]
            if "operation" in row
            else executables_in(row.get("executable") or "", row.get("distance"), inherited)
        )

    def inputs(self, executable: Executable, form: Mapping[str, str]) -> Iterator[Input]:
        """With what was typed into the `form`, or else what is inherited."""
        for name, parameter in executable.parameters.items():
            if name == executable.command_name:
                continue
            full, value = f"{executable.name}.{name}", self._inherited.get(name, REQUIRED)
            is_alone = sum(name in each.parameters for each in self.executables) == 1
            value = self._inherited.get(full, value)
            yield Input(
                PREFIX + full,
                name if is_alone else full,
                name,
                describe(parameter.type),
                None if parameter.default is REQUIRED else _typed(parameter, parameter.default),
                form.get(PREFIX + full, "" if value is REQUIRED else _typed(parameter, value)),
                [_typed(parameter, each) for each in parameter.choices],
            )

    def read(self, form: Mapping[str, str]) -> dict[str, Any]:
        """The row's arguments. An empty input means the default."""
        given = (each for executable in self.executables for each in self.inputs(executable, form))
        commands = {
            f"{each.name}.{each.command_name}": str(each.command) for each in self.executables if each.command
        }
        return commands | {each.argument: Typed(each.value) for each in given if each.value}


def _typed(parameter: Parameter, value: object) -> str:
    """As one would type it, so that it is read back as it was."""
    with contextlib.suppress(ValueError):
        if (
            isinstance(value, str)
            and value
            and " ".join(value.split()) == value == parameter.check(Typed(value))
        ):
            return value
    return json.dumps(as_json(value), ensure_ascii=False)
