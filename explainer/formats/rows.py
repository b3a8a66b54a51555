"""The rows of delimited text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from howcome.explainer.authoring.outline import UnreadableError

Row: TypeAlias = tuple[int, Sequence[str]]  # its number, and its cells


def rows_in(text: str, delimiter: str, *, lenient: bool = False) -> Iterator[Row]:
    """Quotes that are not in pairs are text, if `lenient` or between tabs, and else an error.

    Tab-separated files are often written without quoting.
    """
    if not (lenient or delimiter == "\t"):
        return _rows(text, delimiter, is_quoted=True)
    try:
        return iter(list(_rows(text, delimiter, is_quoted=True)))
    except UnreadableError:
        return _rows(text, delimiter, is_quoted=False)


def _with_tidy_quotes(text: str, delimiter: str) -> str:
    """Mend quoted cells as people type them: with spaces behind, or with bare quotes within."""
    if delimiter in " \t" or '"' not in text:
        return text
    sign = re.escape(delimiter)
    end = rf" *+(?={sign}|$)"
    word = rf'"[^"\n{sign}]++"(?!{end})'
    cell = rf'(?m)((?:^|(?<={sign})) *+)"(?:((?:[^"]|"")*+)|((?:[^"\n]|{word})*+))"{end}'

    def tidy(found: re.Match[str]) -> str:
        content = found[2] if found[3] is None else found[3].replace('"', '""')
        return f'{found[1]}"{content}"'

    return re.sub(cell, tidy, text)


def _rows(text: str, delimiter: str, *, is_quoted: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(_with_tidy_quotes(text, delimiter) if is_quoted else text),
        delimiter=delimiter,
        # Only for the sake of a quote after a space: elsewhere the space may be part of a text.
        skipinitialspace=delimiter != " " and f'{delimiter} "' in text,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, cells
    except csv.Error as error:
        cause = f"a cell's quotes are not in pairs, or it is too long ({error})"
        raise UnreadableError(cause, number + 1) from error
