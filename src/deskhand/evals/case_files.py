"""Read cases from YAML, CSV and JSON Lines. Values stay as they were typed, so 11:30 and 3.300 are not numbers."""

import json
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import islice, pairwise, zip_longest
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from deskhand.config.team import TeamConfig
from deskhand.core.errors import InputError, TooLarge
from deskhand.core.pasted import OTHER_SPACES, PastedYaml, explained, without_invisible
from deskhand.evals.cases import Case
from deskhand.readers.encoding import decode
from deskhand.readers.tables import HEADER_ROWS, csv_rows

MOST_BYTES = 5_000_000
_STRING_OR_SPACE = re.compile(rf'("(?:[^"\\]|\\.)*+"?)|[{OTHER_SPACES}]')

Entries = Iterator[tuple[str, object]]
"""The place of each case in its file, such as "line 3", with its unvalidated content."""


def read_cases(file: Path, team: TeamConfig) -> list[Case]:
    if not (entries := _READERS.get(file.suffix.lower())):
        raise InputError(f"{file}: cases are read from {', '.join(_READERS)} files. Save it as one of them.")
    try:
        if file.stat().st_size > MOST_BYTES:
            raise TooLarge(f"A file of cases may have {MOST_BYTES // 10**6} MB at most. Split it.")
        text = without_invisible(decode(file.read_bytes()))
        cases = [_case(place, given, team) for place, given in entries(text)]
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    except InputError as error:
        raise type(error)(f"{file}: {error}") from None
    if not cases:
        raise InputError(f"{file} holds no cases. Each needs at least a `question`.")
    return cases


def _case(place: str, given: object, team: TeamConfig) -> Case:
    if not isinstance(given, dict):
        raise InputError(f"{place}: a case must hold keys, such as `question` and `facts`.")
    try:
        case = Case.model_validate({key: None if value == "" else value for key, value in given.items()})
        case.check_specialists(team)
    except ValidationError as error:
        raise InputError(f"{place}: {'; '.join(_faults(error))}") from None
    except ValueError as error:
        raise InputError(f"{place}: {error}") from None
    return case


def _faults(error: ValidationError) -> Iterator[str]:
    ours = {"missing": "it is missing", "model_type": "give a `question` and an `answer`; in CSV, use `thread`"}
    for fault in error.errors():
        key = ".".join(part for part in fault["loc"] if isinstance(part, str))
        what = ours.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        yield f"{key}: {what}" if key else what


def _yaml(text: str) -> Entries:
    try:
        loader = _CaseLoader(text)
        root = loader.get_single_node()
        if root and not isinstance(root, yaml.SequenceNode):
            raise InputError("It must be a list, in which each case begins `- question:`.")
        for node in root.value if root else []:
            yield _line(node), loader.construct_document(node)
    except yaml.MarkedYAMLError as error:
        raise InputError(explained(error, "Put text with punctuation in quotes.")) from None
    except yaml.YAMLError:
        raise InputError("It holds control characters. Save it as UTF-8 text.") from None


def _line(node: yaml.Node) -> str:
    return f"line {node.start_mark.line + 1}"


class _CaseLoader(PastedYaml, yaml.BaseLoader):
    """A YAML loader that refuses what YAML would silently misread: a repeated key, or 1,200 unquoted in a list."""

    def construct_scalar(self, node: Any) -> Any:
        return None if node.value in ("null", "~") and not node.style else super().construct_scalar(node)

    def construct_sequence(self, node: yaml.SequenceNode, deep: bool = False) -> list[Any]:
        items = super().construct_sequence(node, deep)
        for left, right in pairwise(item for item in node.value if isinstance(item, yaml.ScalarNode)):
            touching = left.end_mark.index + 1 == right.start_mark.index and not (left.style or right.style)
            if touching and (left.value[-1:] + right.value[:1]).isdigit():
                fix = "Put a figure with a comma in quotes, or a space between two figures."
                raise InputError(f"{_line(left)}: `{left.value},{right.value}` may be one figure or two. {fix}")
        return items

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        for place, (key, _) in enumerate(node.value if len(mapping) < len(node.value) else []):
            if any(key.value == earlier.value for earlier, _ in node.value[:place]):
                raise InputError(f"{_line(key)}: the case has `{key.value}` twice. Begin each case with `- `.")
        return mapping


def _json_lines(text: str) -> Entries:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                spaced = _STRING_OR_SPACE.sub(lambda found: found[1] or " ", line)
                yield f"line {number}", json.loads(spaced, parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            raise InputError(f"line {number}: {error.msg}. Write one JSON object a line.") from None


def _csv(text: str) -> Entries:
    rows = enumerate(([cell.strip() for cell in row] for row in csv_rows(text)), 1)
    keys = _header(rows)
    for number, row in rows:
        if stray := next((cell for key, cell in zip_longest(keys, row) if cell and not key), None):
            raise InputError(f"row {number}: `{stray[:50]}` is under no heading. Put text with commas in quotes.")
        if any(row) and [cell.casefold() for cell in row] != keys:
            yield f"row {number}", {key: cell for key, cell in zip(keys, row, strict=False) if cell}


def _header(rows: Iterator[tuple[int, list[str]]]) -> list[str]:
    """Consume the rows up to the header, and return its keys. The header is the first row with a cell `question`."""
    for number, row in islice(rows, HEADER_ROWS):
        keys = [cell.casefold() for cell in row]
        if "question" not in keys:
            continue
        for key in filter(None, keys):
            if key not in Case.model_fields:
                [nearest] = get_close_matches(key, Case.model_fields, n=1, cutoff=0)
                hint = f"did you mean `{nearest}`? Text of your own goes under `note`."
                raise InputError(f"row {number}: unknown column `{key}`; {hint}")
            if keys.count(key) > 1:
                raise InputError(f"row {number}: there are two columns `{key}`. Use one, with `|` between its values.")
        return keys
    raise InputError("No column is headed `question`.")


_READERS: dict[str, Callable[[str], Entries]] = {
    ".yaml": _yaml,
    ".yml": _yaml,
    ".csv": _csv,
    ".tsv": _csv,
    ".jsonl": _json_lines,
}
