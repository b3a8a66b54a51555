"""What a converter finds in a document: a flat list of blocks, each made of spans."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias

from howcome.explainer.formats.coverage.doubts import Doubt

BULLET = "-"
GUESSED = 100  # the level of a heading that only its type shows to be one
LARGER = 1.12  # times the size of other text, from which text stands out
FAR_LARGER = 1.4
TYPEWRITTEN = 0.9  # the share of monospaced text from which the font marks no code

FIELD = re.compile(r"[^\d:]{1,40}: ?\S")  # a label with its value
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
    is_bold: bool = field(default=False, compare=False)
    size: float = field(default=0, compare=False)  # in points, where the reader needs it


@dataclass(frozen=True, order=True)
class Look:
    """How a paragraph is set. What sorts higher is more prominent."""

    size: float
    is_bold: bool
    is_underlined: bool = field(default=False, compare=False)  # in place of bold type


@dataclass
class Heading:
    """Only the order of levels matters. Level 0 is the document's title."""

    spans: list[Span]
    level: int
    place: str = ""
    is_body_size: bool = False  # it stands out only by being bold
    look: Look | None = None
    finish: tuple[str | None, ...] = ()  # what else sets it off, such as italics
    is_boxed: bool = False  # it stands in a frame, apart from the running text


@dataclass
class Paragraph:
    """It lies within `depth` lists. With a `marker`, such as "-" or "3.", it starts an item."""

    spans: list[Span]
    depth: int = 0
    marker: str = ""
    is_caption: bool = False
    is_footnote: bool = False
    is_label: bool = False  # the title of a box, such as "Note"
    is_background: bool = False
    is_boxed: bool = False
    place: str = ""
    doubt: Doubt | None = None


@dataclass
class Code:
    text: str
    language: str = ""
    depth: int = 0
    is_footnote: bool = False
    place: str = ""
    doubt: Doubt | None = None


@dataclass
class Table:
    """The first row is the header."""

    rows: list[list[list[Span]]] = field(default_factory=list)
    place: str = ""
    doubt: Doubt | None = None


Block: TypeAlias = Heading | Paragraph | Code | Table


def plain(spans: Iterable[Span]) -> str:
    """Return the text of spans on one line, without their pictures."""
    picture = Kind.PICTURE  # looking a member up is slow, and a PDF has a span for each word
    return " ".join("".join([span.text for span in spans if span.kind is not picture]).split())


def spans_of(blocks: Iterable[Block]) -> list[Span]:
    """Run the blocks together, as a table's cell must hold them. A list or table is one line."""
    spans: list[Span] = []
    is_in_list = False
    for block in blocks:
        is_item = isinstance(block, Paragraph) and bool(block.marker)
        if is_item and is_in_list:
            spans[-2:] = trimmed(spans[-2:])
            spans.append(Span(" " if plain(spans[-1:]).endswith(tuple(".,;:!?")) else "; "))
        match block:
            case Table():
                spans += _table_spans(block)
            case Code():
                spans.append(Span(block.text, Kind.CODE))
            case Paragraph(marker=marker) if marker not in ("", BULLET):
                spans += [Span(f"{marker} "), *block.spans]
            case _:
                spans += block.spans
        spans.append(Span("\n"))
        is_in_list = is_item
    return spans


def _table_spans(table: Table) -> list[Span]:
    spans: list[Span] = []
    for row in table.rows:
        for at, cell in enumerate(row):
            spans += [Span(" / " if at else "; " if spans else "("), *trimmed(cell)]
    return [*spans, Span(")")] if spans else []


def lines_in(spans: Iterable[Span]) -> list[list[Span]]:
    """Cut spans at their line breaks. Blank lines at the end are dropped."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split("\n") if span.kind == Kind.TEXT else [span.text]
        lines[-1].append(replace(span, text=first) if others else span)
        lines += ([replace(span, text=text)] for text in others)
    while lines and is_blank(lines[-1]):
        lines.pop()
    return lines


def is_blank(spans: Iterable[Span]) -> bool:
    """Tell whether spans hold no text, link or picture."""
    return not any(span.text.strip() or span.target for span in spans)


def trimmed(spans: Sequence[Span], signs: str = "") -> list[Span]:
    """Without white space, or any of the `signs`, at the end."""
    spans = list(spans)
    while spans and not (spans[-1].text.strip() or spans[-1].kind == Kind.PICTURE):
        spans.pop()
    if spans and spans[-1].kind == Kind.TEXT:
        spans[-1] = replace(spans[-1], text=spans[-1].text.rstrip().rstrip(signs))
    return spans


def defined(term: Sequence[Span], meaning: Sequence[Span]) -> list[Span]:
    """A term and what is said of it, as one paragraph."""
    term = trimmed([replace(span, text=span.text.replace("\n", " ")) for span in term])
    needs_colon = plain(term) and not plain(term).endswith((":", "?", ".", "!"))
    return [*term, Span(": " if needs_colon else " "), *meaning]


def as_footnote(block: Block) -> Block:
    """Mark a block as part of a footnote."""
    return replace(block, is_footnote=True) if isinstance(block, Paragraph | Code) else block


def boxed(block: Block) -> Block:
    """Mark a block as one that stands in a frame."""
    return replace(block, is_boxed=True) if isinstance(block, Heading | Paragraph) else block


def doubted(block: Block, doubt: Doubt) -> Block:
    """Mark a block as one that is warned of and not taught."""
    return block if isinstance(block, Heading) else replace(block, doubt=doubt)


def is_listing(spans: Iterable[Span]) -> bool:
    """Tell whether the spans hold code and nothing else."""
    return {span.kind for span in spans if span.text.strip() or span.target} == {Kind.CODE}


def is_monospaced(font: str) -> bool:
    """Tell by its name whether a font is monospaced."""
    return _MONOSPACED.search(font) is not None
