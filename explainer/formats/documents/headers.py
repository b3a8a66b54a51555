"""Whether the first row of a table names its columns, judged by the words alone."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from howcome.explainer.authoring.cards import sides_in
from howcome.explainer.formats.documents.blocks import FIELD

NAME_WORDS = 3  # a name with a full stop has no more, as in "Dose in mg."
LONGER = 2  # times the words of a name, beyond which the cells below it are another kind of text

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


def is_header(rows: Texts) -> bool:
    """Tell whether something shows that the first row names the others, though nothing marks it.

    A list that is set in columns has a first row too, so the lack of signs against is not enough.
    """
    if is_data(rows) or _is_like_the_rest(rows):
        return False
    has_corner = not rows[0][0] and all(rows[0][1:]) and all(row[0] for row in rows[1:])
    first, *starts = ({cell.partition(" ")[0] for cell in row} for row in rows)
    is_series = len(first) == 1 and all(
        first.isdisjoint(row) for row in starts
    )  # "Plan A", "Plan B"
    if has_corner or is_series or names_figures(rows) or sides_in(rows[0]):
        return True
    are_names = median(len(top.split()) for top in rows[0]) <= NAME_WORDS
    return are_names and any(_stands_out(top, body) for top, *body in _columns(rows) if top)


def _stands_out(top: str, cells: Sequence[str]) -> bool:
    """Tell whether the cells of a column have something in common that its first one lacks."""
    body = list(filter(None, cells))
    if not body:
        return len(cells) > 1  # as in a form that is still to be filled in
    are_longer = median(len(cell.split()) for cell in body) > LONGER * len(top.split()) + 1
    are_choices = 3 * len(set(body)) <= 2 * len(body)
    shared = set.intersection(*map(_traits, body)) if len(body) > 1 else _traits(body[0]) & {"0"}
    return are_longer or are_choices or bool(shared - _traits(top))


def _traits(text: str) -> set[str]:
    """Return the signs of a text, with "0" for any digit and "a" for a small initial."""
    return {*re.findall(r"[^\w\s]|0", _NUMBER.sub("0", text)), *"a" * text[0].islower()}


def _is_like_the_rest(rows: Texts) -> bool:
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
