"""CSV, TSV and plain text. The delimiter is the one under which the header is fullest."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats import decks, markdown
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.rows import Row, rows_in
from howcome.explainer.formats.source import Source
from howcome.explainer.formats.table import NO_HEADER, FactTable, find_header, known_columns

DELIMITERS = ",;\t|"
HEADER_CHARACTERS = 100_000  # at the start of a file, in which its header is sought
MAX_CARD_COLUMNS = 8
MIN_WIDE_ROWS = 5  # of plain text; fewer may each have a comma in their definition by chance
OWN_SHARE = 0.8  # of the cells of a column, which must differ for it to be a side of the cards

_AS_CARDS = "there is no header row, so each row is read as a card"
_BY_RARITY = ";|,"  # a comma is the likeliest to be part of the text
_HINT = re.compile(r'("?)sep=([^\w\n"])\1[,;\t ]*(?=\n)', re.IGNORECASE)
_WORD = re.compile(r"(?<!\d)[^\W\d_](?!\d)")
_FENCED = re.compile(r"(\s*)```\w* *(\n.*\n)```\s*", re.DOTALL)


def read(source: Source) -> Entry:
    """Read delimited text as Anki's export, a table or a deck, whichever it is."""
    text, named = _without_hint(_unfenced(source.text()))
    if headers := decks.anki_headers(text):
        return decks.read_anki(source, text, headers)
    delimiters = "\t" + DELIMITERS if source.path.suffix.lower() == ".tsv" else DELIMITERS
    delimiter = named or max(delimiters, key=lambda sign: _known_columns(text, sign))
    if _known_columns(text, delimiter):
        return _table(source, text, delimiter)
    if (separator := _between_sides(text, named)) and not _is_numbered(text, separator):
        source.findings.warn(Place(1), _AS_CARDS)
        return decks.read(source, text, separator)
    rows = max((_rows(text, sign) for sign in separator or named or _BY_RARITY), key=_evenness)
    if columns := _card_columns(rows):
        return _cards(source, rows, columns)
    raise UnreadableError(NO_HEADER, line=1)


def read_text(source: Source) -> Entry:
    """A `.txt` file is a deck or a table if it looks like one, and else prose."""
    text, named = _without_hint(_unfenced(source.text()))
    if named:
        return read(source)
    if headers := decks.anki_headers(text):
        return decks.read_anki(source, text, headers)
    for delimiter in "\t,;":
        if _known_columns(text, delimiter) > 1:
            return _table(source, text, delimiter)
    if separator := decks.separator_of(text):
        is_wide = separator != "\t" or _is_numbered(text, separator)
        rows = _rows(text, separator) if is_wide else []
        if len(rows) >= MIN_WIDE_ROWS and (columns := _card_columns(rows)):
            return _cards(source, rows, columns)
        return decks.read(source, text, separator)
    return markdown.read_plain(source)


def _cards(source: Source, rows: Sequence[Row], columns: Sequence[int]) -> Entry:
    """Read some of the columns as cards, and say which."""
    filled = {at for _, row in rows for at, cell in enumerate(row) if cell.strip()}
    others = ", ".join(str(at + 1) for at in sorted(filled.difference(columns)))
    sides = f", with column {columns[0] + 1} as its front and column {columns[1] + 1} as its back"
    source.findings.warn(Place(1), _AS_CARDS + sides + (others and f"; left out: column {others}"))
    return decks.read_rows(source, ((at, [row[it] for it in columns]) for at, row in rows))


def _without_hint(text: str) -> tuple[str, str]:
    """Empty a first line such as `sep=;`, and return the delimiter that it names to Excel."""
    hint = _HINT.match(text)
    return (text[hint.end() :], hint[2]) if hint else (text, "")


def _between_sides(text: str, named: str) -> str | None:
    """Find the delimiter under which the rows are cards of two sides."""
    if named in ("", "\t") and decks.separator_of(text) == "\t":
        return "\t"
    for delimiter in named or _BY_RARITY:
        rows = [cells for _, cells in _rows(text, delimiter)]
        pairs = sum(len(cells) > 1 and all(cells[:2]) for cells in rows)
        is_wider = any(cell.strip() for cells in rows for cell in cells[2:])
        if pairs >= max(2, decks.CARD_SHARE * len(rows)) and not is_wider:
            return delimiter
    return None


def _rows(text: str, delimiter: str) -> list[Row]:
    with suppress(UnreadableError):
        return [row for row in rows_in(text, delimiter) if any(map(str.strip, row[1]))]
    return []


def _is_numbered(text: str, delimiter: str) -> bool:
    """Tell whether the first column only counts the cards in the others."""
    if not text.lstrip().startswith(f"1{delimiter}"):
        return False
    rows = _rows(text, delimiter)
    counts = all(row[0] == str(at) for at, (_, row) in enumerate(rows, start=1))
    return counts and bool(_card_columns(rows))


def _evenness(rows: Sequence[Row]) -> int:
    """Count the rows that have the most usual number of cells, if that is more than two."""
    return max(Counter(len(row) for _, row in rows if len(row) > 2).values(), default=0)


def _card_columns(rows: Sequence[Row]) -> list[int]:
    """Find the front, the back and any remark: the columns whose words differ from row to row.

    The others number, date or group the cards. Rows of uneven length may have lost their quotes.
    """
    if len(rows) < 2 or _evenness(rows) < len(rows) or len(rows[0][1]) > MAX_CARD_COLUMNS:
        return []
    columns = zip(*(row for _, row in rows), strict=True)
    worded = [{cell for cell in column if _WORD.search(cell)} for column in columns]
    own = [at for at, cells in enumerate(worded) if len(cells) > OWN_SHARE * len(rows)]
    return own if len(own) in (2, 3) else []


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
