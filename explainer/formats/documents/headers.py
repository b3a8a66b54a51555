"""Whether the first row of a table names its columns, judged by the words alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d|[.,]\d)")
_NUMBER = re.compile(r"\d+")

Texts = Sequence[Sequence[str]]


def is_figure(text: str) -> bool:
    """Tell whether a text has digits and no letters."""
    return _FIGURES.fullmatch(text) is not None


def names_figures(rows: Texts) -> bool:
    """Tell whether the first row has words or years above a column of figures."""
    return any(
        _are_figures(body) and not _is_value(top, body) for top, *body in _columns(rows) if top
    )


def is_data(rows: Texts) -> bool:
    """Tell whether the first row has figures like those below it, so that it is no header."""
    values = [
        top for top, *body in _columns(rows)[1:] if _are_figures(body) and _is_value(top, body)
    ]
    numbers = [int(value) for value in values if _NUMBER.fullmatch(value[:9]) and len(value) < 9]
    steps = {after - before for before, after in pairwise(numbers)}
    is_scale = len(numbers) == len(values) > 2 and steps in ({1}, {-1})
    return bool(values) and not is_scale


def is_form(rows: Texts) -> bool:
    """Tell whether the first row holds a label with its entry, as in "Name:", "Ann"."""
    cells = [cell for cell in rows[0] if cell]
    has_entry = any(it.endswith(":") and not after.endswith(":") for it, after in pairwise(cells))
    return has_entry and any(cell.endswith(":") for row in rows[1:] for cell in row)


def _columns(rows: Texts) -> list[tuple[str, ...]]:
    return list(zip(*rows, strict=True))


def _are_figures(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_figure, cells)) > sum(map(bool, cells))


def _is_value(top: str, body: Sequence[str]) -> bool:
    are_years = all(_YEAR.search(cell) for cell in body if cell)
    return is_figure(top) and (are_years or not _YEAR.search(top))
