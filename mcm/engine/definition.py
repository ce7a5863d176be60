"""From the text of a Field's row to what it means, with every check that a row must pass."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mcm.engine.chain import DECODE, Chain, Link, check_fit, with_decoding
from mcm.errors import Invalid, Misfit, listed, suggest
from mcm.executables import approvals, kinds, registry
from mcm.executables.arguments import REQUIRED, as_json, describe
from mcm.executables.call import Call
from mcm.executables.command import Command
from mcm.executables.registry import Executable
from mcm.hashing import digest
from mcm.store.fields import Row
from mcm.store.schema import AUDIO, SET, VECTORS, is_editorial
from mcm.store.views import MAX_NAME, is_valid_name

ALL, NEAREST = "all", "100"  # the usual values of `keep`
MAX_ARGUMENTS = 1 << 20  # characters of JSON
# These go to every executable that declares them, so that features side by side have the same frames.
_COMMON = ("seed", "sample_rate", "frame_size", "hop_size", "pre_emphasis", "segment")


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
    """`given` holds the arguments that the row sets, in their checked types.

    `graph` has the fingerprint of each value along the chain, with its step and those of its inputs.
    """

    chain: str
    steps: tuple[Use, ...]
    graph: dict[str, tuple[str | None, tuple[str, ...]]]
    distance: Use | None
    keep: str | None
    given: dict[str, Any]
    authored: tuple[Command, ...]
    song_set: str | None
    shortlist: str | None

    @classmethod
    def of(cls, row: Row) -> "Definition":
        check_name(row.name)
        text = row.executable, row.distance, row.arguments, row.keep, row.song_set, shortlist_of(row)
        if (known := _BUILT_IN.get(text)) and all(
            registry.loaded(use.executable.name) is use.executable for use in known.uses
        ):
            return known
        definition = cls.resolve(row.executable, row.distance, parse_arguments(row.arguments), *text[3:])
        if all(use.executable.built_in for use in definition.uses) and len(_BUILT_IN) < _REMEMBERED:
            _BUILT_IN[text] = definition
        return definition

    @classmethod
    def resolve(
        cls,
        text: str | None,
        distance: str | None,
        arguments: Mapping[str, Any],
        keep: object,
        song_set: object = None,
        shortlist: object = None,
        authored: Collection[str] = (),
    ) -> "Definition":
        """A command needs approval, unless it is among the arguments that this user has just `authored`."""
        chain, links, executables = executables_of(text, distance, arguments)
        steps = {name: each for name, each in executables.items() if each.role == "step"}
        measure = next((each for each in executables.values() if each.role == "distance"), None)
        given, received = distribute(arguments, executables)
        check_fit(links, steps, measure)
        own = []
        for each in executables.values():
            if each.command:
                key = max(
                    {each.command_name or "", f"{each.name}.{each.command_name}"} & given.keys(), key=len
                )
                given[key] = received[each.name][key.rpartition(".")[2]] = str(each.command)
                if key in authored and approvals.may_author.get():
                    own.append(each.command)
                else:
                    approvals.require(each.command)
        uses = {name: use_of(each, received[name]) for name, each in executables.items()}
        last = uses.pop(measure.name) if measure else None
        parts = chain.text, tuple(uses.values()), _graph(links, uses), last
        definition = cls(
            *parts,
            parse_keep(keep),
            given,
            tuple(own),
            _parse_set(song_set),
            str(shortlist or "").strip() or None,
        )
        if definition.song_set and definition.source != AUDIO:
            raise Invalid(
                "only a Field made from audio can be restricted to a set; restrict its evaluation instead"
            )
        if definition.shortlist and (last is None or definition.keep in (ALL, "0")):
            raise Invalid("a shortlist needs a distance, and as `keep` the number of its songs to rank")
        return definition

    @property
    def source(self) -> str:
        """Audio, the column that an editorial Field shows, or the name of imported vectors."""
        first = self.steps[0]
        if kinds.COLUMN not in first.executable.takes:
            return AUDIO
        return str(first.arguments.get("column") or VECTORS + first.arguments["vectors"])

    @property
    def numeric(self) -> bool:
        """Whether it is editorial, and declared to hold numbers."""
        return is_editorial(self.source) and self.steps[0].arguments["type"] == "number"

    @property
    def recipe(self) -> str:
        """The fingerprint of the values."""
        return digest(self.source) if self.source.startswith(VECTORS) else next(reversed(self.graph))

    @property
    def fingerprint(self) -> str:
        """Covers the distance too."""
        if self.distance is None:
            return self.recipe
        return digest(self.recipe, self.distance.identity, self.distance.executable.symmetric)

    def fingerprint_with(self, input_results: Sequence[int], keep: str | None) -> str:
        """Covers its shortlist too: the result that it comes from, and its length."""
        return digest(self.fingerprint, input_results, keep) if self.shortlist else self.fingerprint

    @property
    def uses(self) -> list[Use]:
        return [*self.steps, *filter(None, [self.distance])]

    @property
    def versions(self) -> dict[str, str]:
        return {use.executable.name: use.version for use in self.uses}

    def calls(self) -> list[Call]:
        """As workers take them: the steps, and then the distance."""
        return [Call.of(use.executable, use.arguments) for use in self.uses]

    def columns(self) -> dict[str, str | None]:
        """This definition as a row."""
        return {
            "executable": self.chain,
            "distance": self.distance.executable.name if self.distance else None,
            "arguments": as_text(self.given),
            "keep": self.keep,
            "song_set": self.song_set,
            "shortlist": self.shortlist,
        }


# Rows of built-in steps always mean the same. Users' code and programs are looked at anew every time.
_BUILT_IN: dict[tuple[str | None, ...], Definition] = {}
_REMEMBERED = 10_000


def shortlist_of(row: Row) -> str | None:
    return row.inputs[2:-2] if row.inputs and not row.is_derived else None


def check_name(name: str) -> None:
    if not is_valid_name(name):
        raise Invalid(
            f"{repr(name)[:80]} is not a valid name: use up to {MAX_NAME} lower-case letters, "
            "digits and underscores, starting with a letter"
        )


def executables_of(
    text: str | None, distance: str | None, arguments: Mapping[str, Any]
) -> tuple[Chain, list[Link], dict[str, Executable]]:
    """A chain, its links, and by name the executables of those and of the distance."""
    chain = Chain.parse(text)
    found = {name: registry.find(name, "step").given(arguments) for name in chain.names}
    links = with_decoding(chain.last, found)
    if any(link.name == DECODE for link in links):
        found = {DECODE: registry.find(DECODE, "step"), **found}
    if name := str(distance or "").strip():
        found[name] = registry.find(name, "distance").given(arguments)
    return chain, links, found


def as_text(arguments: Mapping[str, Any]) -> str:
    text = json.dumps(as_json(arguments), ensure_ascii=False)
    parse_arguments(text)
    return text.encode(errors="backslashreplace").decode()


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


def parse_keep(keep: object) -> str | None:
    text = "" if keep is None else str(keep).strip().lower()
    if text in ("", ALL):
        return text or None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Invalid(f"keep must be 'all' or a number of neighbours, not {repr(keep)[:80]}")
    return str(int(text))


def _parse_set(name: object) -> str | None:
    text = "" if name is None else str(name).strip().removeprefix(SET)
    if text and not is_valid_name(text):
        raise Invalid(
            f"a Field is restricted to a named set, not to {repr(name)[:80]}; make one with `mcm set add`"
        )
    return text or None


def _graph(links: list[Link], uses: Mapping[str, Use]) -> dict[str, tuple[str | None, tuple[str, ...]]]:
    graph, fingerprints = {}, dict[int, str]()
    for link in links:
        inputs = tuple(fingerprints[id(each)] for each in link.inputs)
        fingerprints[id(link)] = digest(inputs, uses[link.name].identity if link.name else None)
        graph[fingerprints[id(link)]] = link.name, inputs
    return graph


def distribute(
    arguments: Mapping[str, Any], executables: Mapping[str, Executable]
) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The checked arguments by key, and by the executable that gets them."""
    given: dict[str, Any] = {}
    received: dict[str, dict[str, Any]] = {name: {} for name in executables}
    for key in sorted(arguments, key=lambda key: "." in key):  # `step.name` overrides `name`
        name = key.rpartition(".")[2]
        if not (found := takers(key, executables)):
            prefixed, owners = "." in key, listed(name for name in executables if name != DECODE)
            known = [
                f"{each.name}." * prefixed + name for each in executables.values() for name in each.parameters
            ]
            raise Invalid(f"unknown argument {key[:80]!r} for {owners}: {suggest(key, known)}")
        unsettled = [f"{each.name}.{name}" for each in found if f"{each.name}.{name}" not in arguments]
        if len(unsettled) > 1 and name not in _COMMON:
            raise Invalid(f"the argument {key!r} is ambiguous; write {' or '.join(unsettled)}")
        for each in found:
            given[key] = received[each.name][name] = each.parameters[name].check(arguments[key])
    return given, received


def use_of(executable: Executable, received: dict[str, Any]) -> Use:
    arguments = {name: received.get(name, each.default) for name, each in executable.parameters.items()}
    for name, value in arguments.items():
        if value is REQUIRED:
            wanted = describe(executable.parameters[name].type)
            raise Invalid(f"{executable.name!r} needs the argument {name}, which is {wanted}")
    if executable.check:
        try:
            executable.check(**arguments)
        except ValueError as error:
            raise Misfit(f"{executable.name}: {error}") from None
    if executable.command and arguments.get("symmetric"):
        executable = replace(executable, symmetric=True)
    return Use(executable, arguments, executable.version())
