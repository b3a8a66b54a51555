"""Whether the first row of a table names its columns, judged by the words alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from howcome.explainer.formats.documents.blocks import FIELD

NAME_WORDS = 3  # a name with a full stop has no more, as in "Dose in mg."

_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d|[.,]\d)")
_AMOUNT = re.compile(r": \W?\d|^[^(]*[$€£] ?\d")  # but for a unit, as in "Cost ($1,000)"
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


def is_like_the_rest(rows: Texts) -> bool:
    """Tell whether the first row has a cell of the same type as those below it, and so is data.

    That is a sentence, a value that recurs, or words with figures as in a date or an amount.
    """
    if names_figures(rows):
        return False
    for top, *cells in _columns(rows):
        body = list(filter(None, cells))
        is_sentence = top.endswith(".") and len(top.split()) > NAME_WORDS
        if is_sentence or _is_like_measure(top, body) or top in body:
            return True
    return False


def is_pair(rows: Texts) -> bool:
    """Tell whether the first of two columns labels a value, so that its type makes no header."""
    return len(rows[0]) == 2 and (is_data(rows) or _AMOUNT.search(rows[0][1]) is not None)


def is_form(rows: Texts) -> bool:
    """Tell whether the first row holds a label with its entry, as in "Name:", "Ann"."""
    cells = [cell for cell in rows[0] if cell]
    labels = [cell.partition(":")[0] for row in rows for cell in row if cell]
    if all(FIELD.match(cell) for row in rows for cell in row if cell):
        return len(set(labels)) == len(labels)  # columns with the same labels compare things
    has_entry = any(it.endswith(":") and not after.endswith(":") for it, after in pairwise(cells))
    return has_entry and any(cell.endswith(":") for row in rows[1:] for cell in row)


def _is_like_measure(top: str, body: Sequence[str]) -> bool:
    """Tell whether a cell has the shape of most below it, and any word that they all share."""
    if not (body and _NUMBER.search(top)) or is_figure(top):
        return False
    shared = set.intersection(*(set(filter(str.isalpha, cell.split())) for cell in body))
    alike = sum(_shape(cell) == _shape(top) for cell in body)
    return 2 * alike > len(body) and shared <= set(top.split())


def _shape(text: str) -> str:
    """Reduce a text to its runs of digits and of other signs: "May 2nd" is like "June 30th"."""
    return _NUMBER.sub("0", re.sub(r"\D+", "a", text))


def _columns(rows: Texts) -> list[tuple[str, ...]]:
    return list(zip(*rows, strict=True))


def _are_figures(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_figure, cells)) > sum(map(bool, cells))


def _is_value(top: str, body: Sequence[str]) -> bool:
    are_years = all(_YEAR.search(cell) for cell in body if cell)
    return is_figure(top) and (are_years or not _YEAR.search(top))
