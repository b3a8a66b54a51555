"""CSV, TSV and plain text. The delimiter is the one under which the header is fullest."""

import re
from contextlib import suppress

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats import decks, markdown
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.rows import rows_in
from howcome.explainer.formats.source import Source
from howcome.explainer.formats.table import NO_HEADER, FactTable, find_header, known_columns

DELIMITERS = ",;\t|"
HEADER_CHARACTERS = 100_000  # at the start of a file, in which its header is sought

_FENCED = re.compile(r"(\s*)```\w* *(\n.*\n)```\s*", re.DOTALL)


def read(source: Source) -> Entry:
    """Read delimited text as Anki's export, a table or a deck, whichever it is."""
    text = _unfenced(source.text())
    if headers := decks.anki_headers(text):
        return decks.read_anki(source, text, headers)
    delimiters = "\t" + DELIMITERS if source.path.suffix.lower() == ".tsv" else DELIMITERS
    delimiter = max(delimiters, key=lambda sign: _known_columns(text, sign))
    if not _known_columns(text, delimiter) and (separator := _between_sides(text)):
        source.findings.warn(Place(1), "there is no header row, so each row is read as a card")
        return decks.read(source, text, separator)
    return _table(source, text, delimiter)


def read_text(source: Source) -> Entry:
    """A `.txt` file is a deck or a table if it looks like one, and else prose."""
    text = _unfenced(source.text())
    if headers := decks.anki_headers(text):
        return decks.read_anki(source, text, headers)
    for delimiter in "\t,;":
        if _known_columns(text, delimiter) > 1:
            return _table(source, text, delimiter)
    if separator := decks.separator_of(text):
        return decks.read(source, text, separator)
    return markdown.read_plain(source)


def _between_sides(text: str) -> str | None:
    """Find the delimiter under which the rows are cards of two sides."""
    if decks.separator_of(text) == "\t":
        return "\t"
    for delimiter in ";|,":  # a comma is the likeliest to be part of the text
        with suppress(UnreadableError):
            rows = [cells for _, cells in rows_in(text, delimiter) if any(map(str.strip, cells))]
            pairs = sum(len(cells) > 1 and all(cells[:2]) for cells in rows)
            is_wider = any(cell.strip() for cells in rows for cell in cells[2:])
            if pairs >= max(2, decks.CARD_SHARE * len(rows)) and not is_wider:
                return delimiter
    return None


def _unfenced(text: str) -> str:
    """Rows copied from a chat or a web page may come as a code block. Lines keep their numbers."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced and "\n```" not in fenced[2] else text


def _table(source: Source, text: str, delimiter: str) -> Entry:
    rows = rows_in(text, delimiter)
    header = find_header(rows, source.ledger)
    if header is None:
        raise UnreadableError(NO_HEADER, line=1)
    table = FactTable(source)
    table.add(header, rows)
    return table.outline


def _known_columns(text: str, delimiter: str) -> int:
    with suppress(UnreadableError):
        if header := find_header(rows_in(text[:HEADER_CHARACTERS], delimiter), Ledger()):
            return known_columns(header[1])
    return 0
