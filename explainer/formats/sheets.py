"""The rows of a worksheet as it is shown: merged cells filled, and nothing hidden or struck."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import WorkSheetParser

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Rule
from howcome.explainer.formats.number_formats import shown
from howcome.explainer.formats.rows import Row
from howcome.explainer.formats.source import Source
from howcome.explainer.formats.table import find_header, holds_facts, is_needed

MAX_COLUMNS = 64


class Sheet:
    """`name` goes into the places of its warnings. `header` is None if it has none."""

    def __init__(self, worksheet: Any, name: str, source: Source) -> None:
        self._name = name
        self._source = source
        # A sheet that openpyxl streams gives no layout, and one that it loads fills every merge.
        book = worksheet.parent
        with worksheet._get_source() as xml:
            parser = WorkSheetParser(
                xml,
                worksheet._shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
                rich_text=True,
            )
            rows = [
                (number, self._texts(ReadOnlyCell(worksheet, **cell) for cell in cells))
                for number, cells in parser.parse()
                if any(cell["value"] is not None for cell in cells)
            ]
        self._hidden_rows = {
            int(at) for at, row in parser.row_dimensions.items() if _is_hidden(row)
        }
        self._hidden_columns = {
            at
            for columns in filter(_is_hidden, parser.column_dimensions.values())
            for at in range(max(int(columns["min"]), 1) - 1, min(int(columns["max"]), MAX_COLUMNS))
        }
        ranges = parser.merged_cells.mergeCell if parser.merged_cells else ()
        self._merged = {(it.min_row, it.min_col - 1): it.max_row for it in ranges}
        self._rows: Iterator[Row] = iter(rows)
        self.header: Row | None = None
        if header := find_header(self._rows, source.ledger, name):
            self.header = header[0], _padded(header[1])

    def rows(self) -> Iterator[Row]:
        """Yield the rows below the header."""
        number, labels = self.header or (0, ())
        columns = {at for at in self._hidden_columns if not is_needed(labels, at)}
        if names := [label for at, label in enumerate(labels) if at in columns and label.strip()]:
            self._warn(number, f"hidden columns are left out: {', '.join(names)}")
        hidden = []
        for number, cells in self._filled(labels):
            if number in self._hidden_rows:
                hidden.append(number)
            else:
                yield number, ["" if at in columns else cell for at, cell in enumerate(cells)]
        if hidden:
            self._warn(hidden[0], f"hidden or filtered rows are left out ({len(hidden):,})")

    def _filled(self, labels: Sequence[str]) -> Iterator[Row]:
        """Repeat a merged cell in each of its rows. A fact's further rows add to it instead."""
        above: dict[int, tuple[int, str]] = {}  # by column, the last row and the text
        for number, cells in self._rows:
            filled = _padded(cells)
            for at, (last, text) in above.items():
                if number <= last:
                    filled[at] = text
            for at, text in enumerate(cells):
                if (number, at) in self._merged and not holds_facts(labels, at):
                    above[at] = self._merged[number, at], text
            yield number, filled

    def _texts(self, cells: Iterable[ReadOnlyCell]) -> list[str]:
        texts = {cell.column: self._text(cell) for cell in cells if cell.column <= MAX_COLUMNS}
        return [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]

    def _text(self, cell: ReadOnlyCell) -> str:
        value: object = cell.value
        if value is None:
            return ""
        parts = value if isinstance(value, CellRichText) else [shown(value, cell.number_format)]
        kept = ""
        for part in parts:
            if part.font.strike if isinstance(part, TextBlock) else cell.font.strike:
                self._source.ledger.show(self._place(cell.row or 0), str(part))
                self._source.ledger.leave_out(Rule.STRUCK, str(part))
            else:
                kept += str(part)
        return kept

    def _warn(self, number: int, message: str) -> None:
        self._source.findings.warn(self._place(number), message)

    def _place(self, number: int) -> Place:
        return Place(number, f"{self._name}!A{number}".lstrip("!"))


def _padded(cells: Sequence[str]) -> list[str]:
    return [*cells, *[""] * (MAX_COLUMNS - len(cells))]


def _is_hidden(attributes: Mapping[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")
