"""From the text of a row of `similarities` to what it means."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mcm.engine.definition import Use, as_text, check_name, distribute, parse_arguments, parse_keep, use_of
from mcm.errors import Invalid, Misfit
from mcm.executables import registry
from mcm.hashing import digest
from mcm.store.fields import Row

IMPORT, LISTENING = "import", "listening"
MAX_INPUTS = 64


@dataclass(frozen=True)
class Derivation:
    operation: Use
    inputs: tuple[str, ...]
    keep: str | None
    given: dict[str, Any]
    answers: str | None = None  # the state of its listening test

    @classmethod
    def of(cls, row: Row) -> "Derivation":
        check_name(row.name)
        found = cls.resolve(
            row.executable, parse_inputs(row.inputs), parse_arguments(row.arguments), row.keep
        )
        if found.operation.executable.name == LISTENING and row.answers is None:
            test = found.operation.arguments["test"]
            raise Invalid(f"there is no listening test {test[:80]!r}; see `mcm listening list`")
        return replace(found, answers=row.answers)

    @classmethod
    def resolve(
        cls, operation: str | None, inputs: Sequence[str], arguments: Mapping[str, Any], keep: object
    ) -> "Derivation":
        if len(inputs) > MAX_INPUTS:
            raise Invalid(f"a Similarity may have {MAX_INPUTS} inputs at most")
        executable = registry.find(str(operation or "").strip(), "operation")
        given, received = distribute(arguments, {executable.name: executable})
        derivation = cls(
            use_of(executable, received[executable.name]), tuple(inputs), parse_keep(keep), given
        )
        try:
            executable.function([False] * len(inputs), **derivation.operation.arguments)
        except ValueError as error:
            raise Misfit(f"{executable.name}: {error}") from None
        return derivation

    @property
    def data(self) -> str | None:
        """The digest of what was imported."""
        return self.operation.arguments["data"] if self.operation.executable.name == IMPORT else None

    @property
    def uses(self) -> list[Use]:
        return [self.operation]

    def fingerprint(self, input_results: Sequence[int]) -> str:
        return digest(self.operation.identity, input_results, *filter(None, [self.answers]))

    def build(self, inputs: Sequence[Row]) -> Any:
        measures = [registry.loaded((row.distance or "").strip()) for row in inputs]
        heavy_tailed = [
            bool(each and each.built_in and getattr(each.function, "heavy_tailed", False))
            for each in measures
        ]
        return self.operation.executable.function(heavy_tailed, **self.operation.arguments)

    def columns(self) -> dict[str, str | None]:
        return {
            "operation": self.operation.executable.name,
            "inputs": json.dumps(self.inputs),
            "arguments": as_text(self.given),
            "keep": self.keep,
        }


def parse_inputs(text: str | None) -> list[str]:
    try:
        names = json.loads((text or "").strip() or "[]")
    except (ValueError, RecursionError):
        names = None
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise Invalid('the inputs are not a JSON array of names; write them like ["timbre", "gaussian"]')
    return names
