"""From the text of a Field's row to what it means, with every check that a row must pass."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from mcm.errors import Invalid, listed, suggest
from mcm.executables import kinds, registry
from mcm.executables.arguments import REQUIRED, as_json, describe
from mcm.executables.registry import Executable
from mcm.hashing import digest
from mcm.store.fields import FieldRow
from mcm.store.schema import AUDIO
from mcm.store.views import MAX_NAME, is_valid_name

DECODER_VERSION = 1  # raise it when the same file would decode to other samples
ALL = "all"
MAX_STEPS = 32
MAX_ARGUMENTS = 1 << 20  # characters of JSON
_COMMON = ("seed", "sample_rate")  # these go to every executable that declares them


@dataclass(frozen=True)
class Use:
    """An executable with all of its arguments."""

    executable: Executable
    arguments: dict[str, Any]
    version: str

    @property
    def identity(self) -> list[object]:
        return [self.executable.name, self.version, self.executable.sample_rate, as_json(self.arguments)]


@dataclass(frozen=True)
class Definition:
    """`given` holds the arguments that the row sets, in their checked types."""

    steps: tuple[Use, ...]
    distance: Use | None
    keep: str | None
    given: dict[str, Any]

    @classmethod
    def of(cls, row: FieldRow) -> "Definition":
        check_name(row.name)
        return cls.resolve(row.executable, row.distance, parse_arguments(row.arguments), row.keep)

    @classmethod
    def resolve(
        cls, chain: str | None, distance: str | None, arguments: Mapping[str, Any], keep: object
    ) -> "Definition":
        steps = [registry.find(name, "step") for name in parse_chain(chain)]
        measure = [registry.find(name, "distance") for name in [str(distance or "").strip()] if name]
        _check_fit(steps, measure)
        given, received = _distribute(arguments, {each.name: each for each in steps + measure})
        uses = [_use(each, received[each.name]) for each in steps + measure]
        return cls(tuple(uses[: len(steps)]), uses[-1] if measure else None, _parse_keep(keep), given)

    @property
    def source(self) -> str:
        """Audio, or the column of `songs` that an editorial Field shows."""
        first = self.steps[0]
        return str(first.arguments["column"]) if kinds.COLUMN in first.executable.takes else AUDIO

    @cached_property
    def prefixes(self) -> list[str]:
        """The fingerprint of the value after each step."""
        digests = [digest(DECODER_VERSION)]
        for step in self.steps:
            digests.append(digest(digests[-1], step.identity))
        return digests[1:]

    @property
    def recipe(self) -> str:
        """The fingerprint of the values."""
        return self.prefixes[-1]

    @property
    def fingerprint(self) -> str:
        """Covers the distance too."""
        if self.distance is None:
            return self.recipe
        return digest(self.recipe, self.distance.identity, self.distance.executable.symmetric)

    @property
    def uses(self) -> list[Use]:
        return [*self.steps, *filter(None, [self.distance])]

    @property
    def versions(self) -> dict[str, str]:
        return {use.executable.name: use.version for use in self.uses}

    def columns(self) -> dict[str, str | None]:
        """This definition as a row."""
        arguments = json.dumps(as_json(self.given), ensure_ascii=False)
        parse_arguments(arguments)
        return {
            "executable": " | ".join(step.executable.name for step in self.steps),
            "distance": self.distance.executable.name if self.distance else None,
            "arguments": arguments.encode(errors="backslashreplace").decode(),
            "keep": self.keep,
        }


def check_name(name: str) -> None:
    if not is_valid_name(name):
        raise Invalid(
            f"{repr(name)[:80]} is not a valid name: use up to {MAX_NAME} lower-case letters, "
            "digits and underscores, starting with a letter"
        )


def parse_chain(chain: str | None) -> list[str]:
    names = [name.strip() for name in chain.split("|")] if isinstance(chain, str) else [""]
    if not all(names):
        raise Invalid(
            f"the executable must be step names joined by |, like 'mfcc | gmm', not {repr(chain)[:80]}"
        )
    if len(names) > MAX_STEPS:
        raise Invalid(f"a chain may have {MAX_STEPS} steps at most, not {len(names):,}")
    return names


def parse_arguments(text: str | None) -> dict[str, Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise ValueError(f"{key!r} is set twice")
            found[key] = value
        return found

    example = 'write an object like {"n_mfcc": 20}'
    if len(text or "") > MAX_ARGUMENTS:
        raise Invalid(
            f"the arguments are longer than {MAX_ARGUMENTS:,} characters; pass a file's path instead"
        )
    try:
        arguments = json.loads((text or "").strip() or "{}", object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"the arguments are not valid JSON ({error}); {example}") from None
    if not isinstance(arguments, dict):
        raise Invalid(f"the arguments are not a JSON object; {example}")
    return arguments


def takers(key: str, executables: Mapping[str, Executable]) -> list[Executable]:
    """The executables that declare an argument, written as `name` or `step.name`."""
    owner, _, name = key.rpartition(".")
    return [each for each in executables.values() if name in each.parameters and owner in ("", each.name)]


def _parse_keep(keep: object) -> str | None:
    text = "" if keep is None else str(keep).strip().lower()
    if text in ("", ALL):
        return text or None
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise Invalid(f"keep must be 'all' or a number of neighbours from 1, not {repr(keep)[:80]}")
    return str(int(text))


def _check_fit(steps: list[Executable], measure: list[Executable]) -> None:
    if any(kinds.COLUMN in step.takes for step in steps):
        if len(steps) > 1:
            raise Invalid("'tag' reads a column of songs and must be the only step of its chain")
    elif not kinds.fit(frozenset({kinds.AUDIO}), steps[0].takes):
        raise Invalid(
            f"a chain starts from audio, but {steps[0].name!r} takes {kinds.in_words(steps[0].takes)}; "
            "put a step such as 'mfcc' before it"
        )
    for before, after in pairwise(steps + measure):
        if not kinds.fit(before.gives, after.takes):
            raise Invalid(
                f"{after.name!r} takes {kinds.in_words(after.takes)}, but {before.name!r} before it gives "
                f"{kinds.in_words(before.gives)}; `mcm executables` shows what fits"
            )


def _distribute(
    arguments: Mapping[str, Any], executables: Mapping[str, Executable]
) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The checked arguments by key, and by the executable that gets them."""
    given: dict[str, Any] = {}
    received: dict[str, dict[str, Any]] = {name: {} for name in executables}
    for key in sorted(arguments, key=lambda key: "." in key):  # `step.name` overrides `name`
        name = key.rpartition(".")[2]
        if not (found := takers(key, executables)):
            prefixed = "." in key
            known = [
                f"{each.name}." * prefixed + name for each in executables.values() for name in each.parameters
            ]
            raise Invalid(f"unknown argument {key[:80]!r} for {listed(executables)}: {suggest(key, known)}")
        unsettled = [f"{each.name}.{name}" for each in found if f"{each.name}.{name}" not in arguments]
        if len(unsettled) > 1 and name not in _COMMON:
            raise Invalid(f"the argument {key!r} is ambiguous; write {' or '.join(unsettled)}")
        for each in found:
            given[key] = received[each.name][name] = each.parameters[name].check(arguments[key])
    return given, received


def _use(executable: Executable, received: dict[str, Any]) -> Use:
    arguments = {name: received.get(name, each.default) for name, each in executable.parameters.items()}
    for name, value in arguments.items():
        if value is REQUIRED:
            wanted = describe(executable.parameters[name].type)
            raise Invalid(f"{executable.name!r} needs the argument {name}, which is {wanted}")
    if executable.check:
        try:
            executable.check(**arguments)
        except ValueError as error:
            raise Invalid(f"{executable.name}: {error}") from None
    return Use(executable, arguments, executable.version())
