"""What a converter finds in a document: a flat list of blocks, each made of spans."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

BULLET = "-"
TYPEWRITTEN = 0.9  # the share of monospaced text from which the font marks no code
MAX_CELL_WORDS = 120
MAX_COLUMNS = 64  # that one cell of a table spans

_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|code(?<!unicode)|typewriter|menlo|monaco|fixed|nimbusmon"
    r"|(cm|sf|ec|tx|t1x)[a-z]?tt",
    re.IGNORECASE,
)


class Kind(Enum):
    TEXT = auto()  # "\n" is a line break
    CODE = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()
    FORMULA = auto()
    DISPLAY_FORMULA = auto()
    PICTURE = auto()  # the text is its description


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    kind: Kind = Kind.TEXT
    target: str = ""  # a link's address, or a picture's name


@dataclass
class Heading:
    """Only the order of levels matters. Level 0 is the document's title."""

    spans: list[Span]
    level: int
    place: str = ""


@dataclass
class Paragraph:
    """It lies within `depth` lists. With a `marker`, such as "-" or "3.", it starts an item."""

    spans: list[Span]
    depth: int = 0
    marker: str = ""
    is_caption: bool = False
    is_footnote: bool = False
    place: str = ""


@dataclass
class Code:
    text: str
    language: str = ""
    depth: int = 0
    place: str = ""


@dataclass
class Table:
    """The first row is the header."""

    rows: list[list[list[Span]]] = field(default_factory=list)
    place: str = ""


Block: TypeAlias = Heading | Paragraph | Code | Table


def plain(spans: Iterable[Span]) -> str:
    return " ".join("".join(span.text for span in spans if span.kind != Kind.PICTURE).split())


def spans_of(blocks: Iterable[Block]) -> list[Span]:
    """The blocks run together, as a table's cell must hold them."""
    spans: list[Span] = []
    for block in blocks:
        match block:
            case Table():
                spans += [s for row in block.rows for cell in row for s in (*cell, Span(" "))]
            case Code():
                spans.append(Span(block.text, Kind.CODE))
            case _:
                spans += block.spans
        spans.append(Span("\n"))
    return spans


def table_blocks(rows: Sequence[Sequence[Sequence[Block]]]) -> list[Block]:
    """A table of data, or the content of one that only lays out the page."""
    cells = [cell for row in rows for cell in row if cell]
    is_layout = (
        len(rows) < 2
        or all(sum(map(bool, row)) < 2 for row in rows)
        or any(isinstance(block, Table) for cell in cells for block in cell)
        or any(len(plain(spans_of(cell)).split()) > MAX_CELL_WORDS for cell in cells)
    )
    if is_layout:
        return [block for cell in cells for block in cell]
    return [Table([[spans_of(cell) for cell in row] for row in rows])]


def is_listing(spans: Iterable[Span]) -> bool:
    return {span.kind for span in spans if span.text.strip() or span.target} == {Kind.CODE}


def is_monospaced(font: str) -> bool:
    return _MONOSPACED.search(font) is not None
