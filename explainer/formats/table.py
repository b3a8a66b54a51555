"""Rows of cells, from CSV or a spreadsheet: each row is a fact, and each column says one thing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_uppercase

from howcome.explainer.authoring.cards import Sides, sides_in
from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.outline import KEYS, Entry, Place, excerpt, key_named
from howcome.explainer.formats.card_fields import field_text, shown_words
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.markdown.images import picture
from howcome.explainer.formats.rows import Row
from howcome.explainer.formats.source import Source, limit_expansion, limit_facts

HEADER_WITHIN = 50
NO_HEADER = (
    "no header row was found; name the columns 'block' and 'fact', "
    "or for a deck 'question' and 'answer'"
)

# The entry that a column speaks of, where that is not the row's fact.
_OWNERS = {
    **dict.fromkeys(("title", "alias", "gap_questions", "key_points"), "topic"),
    **dict.fromkeys(("chapter", "after", "summary", "order"), "block"),
    **dict.fromkeys(("answer", "wrong", "also_right", "also_wrong", "reason"), "question"),
    "familiar": "comparison",
    "drawing": "picture",
}
_COLUMNS = {"block", "fact", *KEYS["fact"], *_OWNERS}
_LISTS: tuple[str, ...] = (
    "wrong",
    "also_right",
    "also_wrong",
    "alias",
    "asked_as",
    "requires",
    "after",
)
_LISTS += ("defines", "rival")


def find_header(rows: Iterator[Row], ledger: Ledger, sheet: str = "") -> Row | None:
    """Uses up the rows as far as the header, passing over a title or notes above it."""
    for number, cells in islice(rows, HEADER_WITHIN):
        keys = [_column(cell) for cell in cells]
        stands_alone = sum(bool(cell.strip()) for cell in cells) == 1
        if "fact" in keys and (not stands_alone or cells[keys.index("fact")].strip().isalpha()):
            return number, cells
        if sides_in(cells):
            return number, cells
        ledger.show(_place(sheet, number, 0), " ".join(cells))
        ledger.leave_out(Rule.HEADER, " ".join(cells))
    return None


def is_needed(labels: Sequence[str], column: int) -> bool:
    """Tell whether a column holds the facts, or a side or an option of the cards."""
    return column in _of(_sides(labels)) or holds_facts(labels, column)


def holds_facts(labels: Sequence[str], column: int) -> bool:
    """Tell whether each cell of a column starts a fact."""
    return column < len(labels) and _column(labels[column]) == "fact"


def known_columns(labels: Sequence[str]) -> int:
    """Count the labels of a header row that name a known column or a card's side."""
    sides = _sides(labels)
    return len({at for at, label in enumerate(labels) if _column(label)}.union(_of(sides)))


class FactTable:
    """Gathers the rows of one or more sheets into an outline."""

    def __init__(self, source: Source) -> None:
        self.outline = Entry("topic", "")
        self._source = source
        self._findings = source.findings
        self._blocks: dict[str, Entry] = {}
        self._facts = 0
        self._size = 0

    def add(self, header: Row, rows: Iterable[Row], sheet: str = "", title: str = "") -> None:
        """Rows before the first block's name are in a block with this `title`."""
        number, labels = header
        columns = [_column(label) for label in labels]
        sides = _sides(labels)
        for at, label in enumerate(labels):
            if label.strip() and columns[at] is None and at not in _of(sides):
                message = f"the column {excerpt(label)} is not one that a topic has; it is ignored"
                self._findings.warn(_place(sheet, number, at), message)
        spelled = list(map(plain, labels))
        fact: Entry | None = None
        shown: set[tuple[int, str]] = set()
        for number, row in rows:
            self._size += sum(map(len, row))  # a workbook stores a repeated text only once
            limit_expansion(self._size, number)
            if list(map(plain, row[: len(labels)])) == spelled:
                continue  # the header again
            for at, cell in enumerate(row):
                is_read = at in _of(sides) or any(columns[at : at + 1])  # others are warned of
                # A value that groups rows, as a block's name does, is kept only once.
                if cell and is_read and (at, cell) not in shown:
                    shown.add((at, cell))
                    self._source.ledger.show(_place(sheet, number, at), shown_words(cell))
            pictures: list[Entry] = []
            if sides:
                row, pictures = self._card_fields(row, number)
            rest = ["" if at in _of(sides) else cell for at, cell in enumerate(row)]
            cells = list(self._cells(number, rest, labels, sheet))
            if sides and any(cell.strip() for at, cell in enumerate(row) if at in _of(sides)):
                place = _place(sheet, number, sides.front)
                if not (card := sides.card(row, place)):
                    self._findings.warn(place, "this card lacks a side; it is left out")
                    self._source.ledger.leave_out(Rule.WARNED, "\n".join(row))
                    continue
                card.children += pictures
                cells.insert(0, card)
            title = next((cell.text for cell in cells if cell.key == "block"), title)
            if cells:
                fact = self._add_row(cells, self._block(title, cells[0].place), fact)

    def _card_fields(self, row: Sequence[str], number: int) -> tuple[list[str], list[Entry]]:
        """Return the cells of a deck without their markup, and the pictures that they show."""
        fields = [field_text(it, None, self._source.ledger) if it else ("", []) for it in row]
        images = (image for _, images in fields for image in images)
        pictures = (picture(self._source, {}, image, number) for image in images)
        return [text for text, _ in fields], list(filter(None, pictures))

    def _cells(
        self, number: int, row: Sequence[str], labels: Sequence[str], sheet: str
    ) -> Iterator[Entry]:
        for at, text in enumerate(cell.strip() for cell in row):
            label = labels[at].strip() if at < len(labels) else ""
            if text and at >= len(labels):
                message = f"{excerpt(text)} is under no heading; a text with commas needs quotes"
                self._findings.error(_place(sheet, number, at), message)
            elif text and not label and any(labels[:at]):
                message = f"{excerpt(text)} is under no heading; it is ignored"
                self._findings.warn(_place(sheet, number, at), message)
            elif text and (key := _column(label)):
                for part in re.split(r"\n|\|", text) if key in _LISTS else [text]:
                    yield Entry(key, part.strip(), _place(sheet, number, at))

    def _block(self, title: str, place: Place) -> Entry:
        name = plain(title)
        if name not in self._blocks:
            self._blocks[name] = self.outline.add("block", title, place)
        return self._blocks[name]

    def _add_row(self, cells: list[Entry], block: Entry, above: Entry | None) -> Entry | None:
        """A row without a fact says more about the one above. Returns the row's fact."""
        facts = [cell for cell in cells if cell.key == "fact"]
        block.children += facts
        self._facts += len(facts)
        limit_facts(self._facts, cells[0].place.line)
        fact = facts[0] if facts else above
        owners = {"topic": self.outline, "block": block, "fact": fact}
        owners["question"] = facts[0].first("question") if facts else None  # that of a card
        for cell in sorted(cells, key=lambda cell: cell.key in _OWNERS):
            kind = _OWNERS.get(cell.key, "fact")
            owner = owners.get(kind)
            if cell.key == "title":
                self.outline.text = self.outline.text or cell.text
            elif cell.key in ("block", "fact"):
                continue
            elif owner is None:
                self._findings.error(cell.place, f"{excerpt(cell.text)} belongs to no {kind}")
            else:
                owner.children.append(cell)
                owners[cell.key] = cell
        return fact


def _sides(labels: Sequence[str]) -> Sides | None:
    """Beside a column of facts, a question is one of the things said of a fact."""
    return None if "fact" in map(_column, labels) else sides_in(labels)


def _of(sides: Sides | None) -> tuple[int, ...]:
    return sides.columns if sides else ()


def _column(label: str) -> str | None:
    key = key_named(label) if len(label) < 40 else None
    return "fact" if key == "text" else key if key in _COLUMNS else None


def _place(sheet: str, number: int, column: int) -> Place:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, len(ascii_uppercase))
        letters, column = ascii_uppercase[letter] + letters, column - 1
    return Place(number, f"{sheet}!{letters}{number}" if sheet else f"{letters}{number}")
