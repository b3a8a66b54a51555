"""A table of values or actions from CSV, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from howcome.rl_explain.actors.pretrained.agent import env_mapping_of
from howcome.rl_explain.errors import InputError
from howcome.rl_explain.model.world import World

_NUMBER = re.compile(r"[-+]?(?:\d*[.,]?\d+\.?(?:e[-+]?\d+)?|inf)", re.IGNORECASE | re.ASCII)

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def read_csv(world: World, text: str) -> NDArray[np.float64]:
    """A row for each state. It may have a title, a header and a column of state numbers."""
    rows = _rows(text)
    states, names = prod(env_mapping_of(world).shape), list(world.model.named)
    first = next((n for n, (_, cells) in enumerate(rows) if _is_data(cells, names)), len(rows))
    first += sum(_is_data(cells, names) for _, cells in rows) == states + 1  # a header of numbers
    if first >= len(rows):
        raise InputError("There are no rows of numbers.")
    width = len(rows[first][1])
    columns = _named_columns(rows[first - 1], names) if first else []
    table = np.array(
        [_numbers(world, row, width, columns or range(width)) for row in rows[first:]]
    )
    if table.shape[1] in (2, len(names) + 1) and sorted(table[:, 0]) == list(range(states)):
        return np.asarray(table[np.argsort(table[:, 0]), 1:])
    return table


def action_number(world: World, word: str) -> int:
    names = list(world.model.named)
    if word.lower() in names:
        return names.index(word.lower())
    if not word.isdecimal():
        raise InputError(f"{word[:40]!r} is neither a number nor an action of {world.name}.")
    return int(word)


def _rows(text: str) -> list[Row]:
    """Without empty rows and columns."""
    lines = text.splitlines()
    last = next((line for line in reversed(lines) if re.search(r"\d", line)), "")
    separator = next((each for each in "\t;," if each in last), " ")
    read = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(line, [cell.strip() for cell in cells]) for line, cells in enumerate(read, 1)]
    except csv.Error:
        raise InputError(f"Line {read.line_num} has a cell that is too long.") from None
    used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    return [
        (line, [cells[n] for n in used if n < len(cells)]) for line, cells in rows if any(cells)
    ]


def _is_data(cells: Sequence[str], names: Sequence[str]) -> bool:
    lone_action = len(cells) == 1 and cells[0].lower() in names
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    return lone_action or 2 * numbers >= len(cells)


def _named_columns(header: Row, names: Sequence[str]) -> list[int]:
    """Those of the state and of each action, if the header names actions or has `action`."""
    line, cells = header[0], [cell.lower() for cell in header[1]]
    wanted = names if set(names) & set(cells) else ["action"] if "action" in cells else []
    if missing := [name for name in wanted if name not in cells]:
        raise InputError(f"Line {line}: the header has no column for {', '.join(missing)}.")
    state = [cells.index(name) for name in ("state", "") if name in cells][:1]
    return state + [cells.index(name) for name in wanted] if wanted else []


def _numbers(world: World, row: Row, width: int, columns: Sequence[int]) -> list[float]:
    line, cells = row
    if len(cells) != width or max(columns) >= width:
        raise InputError(f"Line {line} has {len(cells)} cells, and other rows have more or fewer.")
    try:
        return [
            float(cell.replace(",", "."))
            if _NUMBER.fullmatch(cell)
            else action_number(world, cell)
            for cell in (cells[column] for column in columns)
        ]
    except InputError as error:
        raise InputError(f"Line {line}: {error}") from None
