"""Excel workbooks. Every visible sheet that has a header row is read."""

import io
import warnings
import zipfile
import zlib

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats.source import Source, limit_expansion
from howcome.explainer.formats.table import NO_HEADER, FactTable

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
    """Read the sheets of an Excel workbook as they are shown."""
    from howcome.explainer.formats.documents.office.package import transitional

    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            limit_expansion(sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            return _outline(transitional(source.content), source)
    except _DAMAGE as error:
        raise UnreadableError(
            f"this is not an Excel workbook, or it is damaged ({error})"
        ) from error


def _outline(file: io.BytesIO, source: Source) -> Entry:
    import openpyxl  # slow to import, and rarely needed

    from howcome.explainer.formats.sheets import Sheet

    workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, rich_text=True)
    has_several = sum(sheet.sheet_state == "visible" for sheet in workbook.worksheets) > 1
    headed = []
    for worksheet in workbook.worksheets:
        place = Place(1, f"{worksheet.title}!A1")
        if worksheet.sheet_state != "visible":
            source.findings.warn(place, "this sheet is hidden; it is left out")
            continue
        name = worksheet.title if has_several else ""
        if header := (sheet := Sheet(worksheet, name, source)).header:
            headed.append((name, header, sheet))
        elif has_several:
            source.findings.warn(place, "this sheet has no header; it is ignored")
    if not headed:
        raise UnreadableError(NO_HEADER, line=1)
    table = FactTable(source)
    for name, header, sheet in headed:
        table.add(header, sheet.rows(), name, name if len(headed) > 1 else "")
    return table.outline
