"""A table of values or actions from CSV, as people and spreadsheets save it."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.actors.pretrained.labels import Labels
from howcome.rl_explain.errors import InputError

_NUMBER = re.compile(r"[-+]?(?:\d*[.,]?\d+\.?(?:e[-+]?\d+)?|inf)", re.IGNORECASE | re.ASCII)
_STATE = re.compile(r"s|(state|obs|observation)[\W_]*(id|index|number|\d+)?|s\d+")
_INDEX = re.compile(r"|index|unnamed: 0")
_ACTION = re.compile(r"a|(best|greedy|optimal)?[\W_]*(action|policy)")
_VALUE = re.compile(r"q|q?[\W_]*(val|value)|prob|probability|q\(s, ?a\)")

Row = tuple[int, list[str]]
"""A line's number, and its cells."""
Table = NDArray[np.float64]


def read_csv(labels: Labels, text: str) -> Table:
    """A row for each state, or for each state and action. States that are left out get zeros."""
    rows = _rows(text)
    first = next((n for n, (_, cells) in enumerate(rows) if _is_data(cells, labels)), len(rows))
    first += _starts_with_header_of_numbers(rows[first:], labels)
    if first >= len(rows):
        raise InputError("There are no rows of numbers.")
    data, width = rows[first:], len(rows[first][1])
    for line, cells in data:
        if len(cells) != width:
            raise InputError(
                f"Line {line} has {len(cells)} cells, and other rows have more or fewer."
            )
    line, header = rows[first - 1] if first else (0, [])
    header = [each.lower() for each in header]
    header = [""] * (len(header) == width - 1) + header  # R leaves the index without a heading.
    if len(header) != width:
        return _by_position(labels, data)
    if chosen := _matching(_ACTION, header):
        return _long(labels, header, data, chosen[0])
    columns, names = labels.columns(header), list(labels.world.model.named)
    missing = [name for action, name in enumerate(names) if action not in columns]
    if not missing:
        return _wide(labels, header, data, columns)
    has_names = not any(map(_NUMBER.fullmatch, names))
    if columns or (
        has_names and width in (len(names), len(names) + 1) and len(data) * width != labels.states
    ):
        raise InputError(f"Line {line}: the header has no column for {', '.join(missing)}.")
    return _by_position(labels, data)


def _long(labels: Labels, header: Sequence[str], data: Sequence[Row], chosen: int) -> Table:
    """With a column of actions. If each state has just one, it is a policy."""
    if (
        len(columns := labels.columns([*header[:chosen], "", *header[chosen + 1 :]]))
        == labels.actions
    ):
        return _wide(labels, header, data, columns)
    values = _matching(_VALUE, header)
    states = _states(labels, header, data, {chosen, *values})
    is_policy = not values or len(set(states)) == len(states)
    table = np.zeros((labels.states, labels.actions))
    for state, (line, cells) in zip(states, data, strict=True):
        with _at(line):
            table[state, labels.action(cells[chosen])] = (
                1 if is_policy else _number(cells[values[0]])
            )
    return table


def _wide(
    labels: Labels, header: Sequence[str], data: Sequence[Row], columns: Mapping[int, int]
) -> Table:
    table = np.zeros((labels.states, labels.actions))
    states = _states(labels, header, data, set(columns.values()))
    for state, (line, cells) in zip(states, data, strict=True):
        with _at(line):
            table[state] = [_number(cells[columns[action]]) for action in range(labels.actions)]
    return table


def _by_position(labels: Labels, data: Sequence[Row]) -> Table:
    """With one cell more than there are actions, or in a policy of two, the first is the state."""
    width, firsts = len(data[0][1]), {cells[0] for _, cells in data}
    if width == labels.actions + 1 and len(firsts) == len(data):
        header = ["state"] + [""] * labels.actions
        return _wide(labels, header, data, {n: n + 1 for n in range(labels.actions)})
    if width == 2 and firsts == set(map(str, range(labels.states))):
        return _long(labels, ["state", "action"], data, 1)
    table = []
    for line, cells in data:
        with _at(line):
            table.append([_number(c) if _NUMBER.fullmatch(c) else labels.action(c) for c in cells])
    return np.array(table)


def _states(
    labels: Labels, header: Sequence[str], data: Sequence[Row], taken: set[int]
) -> list[int]:
    """From the columns that name a state or its features; else from the index, or the order."""
    free = [n for n in range(len(header)) if n not in taken]
    numeric = [
        n for n in free if not _INDEX.fullmatch(header[n]) and _NUMBER.fullmatch(data[0][1][n])
    ]
    columns = (
        [n for n in free if _STATE.fullmatch(header[n])]
        or [n for n in free if labels.is_feature(header[n])]
        or [n for n in numeric if n < min(taken) and len(data) != labels.states]
        or [n for n in free if _INDEX.fullmatch(header[n])]
    )
    if not columns and len(data) != labels.states:
        raise InputError(
            f"There are {len(data):,} rows, {labels.world.name} has {labels.states:,} states, "
            "and no column `state` says which are meant."
        )
    states = []
    for position, (line, cells) in enumerate(data):
        with _at(line):
            named = [cells[n] for n in columns], [header[n] for n in columns]
            states.append(labels.state(*named) if columns else position)
    return states


def _rows(text: str) -> list[Row]:
    """Without empty rows and columns."""
    lines = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").splitlines()
    last = next((line for line in reversed(lines) if re.search(r"\d", line)), "")
    bare = re.sub(r'"[^"]*"', "", last)
    separator = next((each for each in "\t;," if each in bare), " ")
    read = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(line, [cell.strip() for cell in cells]) for line, cells in enumerate(read, 1)]
    except csv.Error:
        raise InputError(f"Line {read.line_num} has a cell that is too long.") from None
    used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    return [
        (line, [cells[n] for n in used if n < len(cells)]) for line, cells in rows if any(cells)
    ]


def _is_data(cells: Sequence[str], labels: Labels) -> bool:
    lone_action = len(cells) == 1 and cells[0].lower() in labels.world.model.named
    return lone_action or 2 * sum(bool(re.match(r"[-+.(\[]*(\d|inf$)", c)) for c in cells) >= len(
        cells
    )


def _starts_with_header_of_numbers(rows: Sequence[Row], labels: Labels) -> bool:
    """As pandas writes it: `,0,1,2,3`."""
    cells = rows[0][1] if rows else [""]
    lead, numbers = cells[: -labels.actions], cells[-labels.actions :]
    is_labelled = lead and not any(re.search(r"\d", each) for each in lead)
    counts = numbers == list(map(str, range(labels.actions)))
    return (counts and (len(rows) == labels.states + 1 or bool(is_labelled))) or (
        len(cells) == 1 and len(rows) == labels.states + 1
    )


def _matching(pattern: re.Pattern[str], header: Sequence[str]) -> list[int]:
    return [column for column, cell in enumerate(header) if pattern.fullmatch(cell)]


def _number(cell: str) -> float:
    if not _NUMBER.fullmatch(cell):
        raise InputError(f"{cell[:40]!r} is no number.")
    return float(cell.replace(",", "."))


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Line {line}: {error}") from None
