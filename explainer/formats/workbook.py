"""Excel workbooks. Every visible sheet that has a header row is read."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats.number_formats import shown
from howcome.explainer.formats.rows import Row
from howcome.explainer.formats.source import Source, limit_expansion
from howcome.explainer.formats.table import NO_HEADER, FactTable, find_header

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell

MAX_COLUMNS = 64
MAX_ROWS = 2**20  # as in Excel

# openpyxl has no error of its own for a damaged file.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


def read(source: Source) -> Entry:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            limit_expansion(sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            return _outline(source)
    except _DAMAGE as error:
        raise UnreadableError(
            f"this is not an Excel workbook, or it is damaged ({error})"
        ) from error


def _outline(source: Source) -> Entry:
    import openpyxl  # slow to import, and rarely needed

    workbook = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True)
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    headed = []
    for sheet in sheets:
        # Without `max_row`, openpyxl trusts the size that the file states, which is often wrong.
        rows = _rows(sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS))
        if header := find_header(rows):
            headed.append((sheet.title, header, rows))
        elif len(sheets) > 1:
            place = Place(1, f"{sheet.title}!A1")
            source.findings.warn(place, "this sheet has no header; it is ignored")
    if not headed:
        raise UnreadableError(NO_HEADER, line=1)
    table = FactTable(source.findings)
    for name, header, rows in headed:
        table.add(header, rows, name if len(sheets) > 1 else "", name if len(headed) > 1 else "")
    return table.outline


def _rows(rows: Iterable[Sequence["Cell | MergedCell"]]) -> Iterator[Row]:
    for number, row in enumerate(rows, start=1):
        if any(cell.value is not None for cell in row):
            yield number, [shown(cell.value, cell.number_format) for cell in row]
