"""Word documents, opened by python-docx. Headers, footers and comments lie in other parts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from lxml.etree import _Element as Element

from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Heading,
    Kind,
    Paragraph,
    Span,
    is_listing,
    plain,
)
from howcome.explainer.formats.documents.office.package import name_of, opened
from howcome.explainer.formats.documents.office.word_runs import Runs
from howcome.explainer.formats.documents.office.word_styles import (
    BODY_TEXT,
    Numbering,
    Styles,
    W,
    value,
)
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import (
    MAX_HEADING_WORDS,
    MAX_PARAGRAPHS,
    Look,
    arranged,
    limit_count,
    looks_like_heading,
    section_depth,
    with_listings,
    with_typed_marker,
)
from howcome.explainer.formats.documents.tables import MAX_COLUMNS, table_blocks
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import Source

_GENERATED_STYLE = re.compile(r"(toc|index|contents) (\d|heading)|table of figures")
_CODE_STYLE = re.compile(r"\bcode\b|preformatted")
_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo")


def markdown_of(source: Source, pictures: Pictures) -> str:
    with opened(source, "Word document") as file:
        document = docx.Document(file)
        limit_count(sum(1 for _ in document.element.iter(f"{W}p")), MAX_PARAGRAPHS, "paragraphs")
        return write(arranged(_Reader(document, pictures).blocks()))


class _Reader:
    def __init__(self, document: Document, pictures: Pictures) -> None:
        self._document = document
        self._pictures = pictures
        self._styles = Styles(document.styles.element)
        self._runs = Runs(document.part, self._styles, pictures)
        numbering = self._part(RELATIONSHIP_TYPE.NUMBERING)
        self._numbering = Numbering(parse_xml(numbering.blob) if numbering else None)
        self._footnotes = dict(self._read_footnotes())
        self._lengths: Counter[Look] = Counter()
        self._indents: list[tuple[int, int]] = []  # and levels, of the items that are open
        self._is_typewritten = self._styles.is_typewritten(document.element.body)

    def blocks(self) -> list[Block]:
        found = list(self._within(self._document.element.body))
        body = max(self._lengths, key=self._lengths.__getitem__, default=Look(0, False))
        ranks = {
            at: (look, -section_depth(plain(block.spans)), plain(block.spans).isupper())
            for at, (block, look) in enumerate(found)
            if look and isinstance(block, Paragraph)
            if looks_like_heading(plain(block.spans), look, body)
        }
        levels = {rank: at for at, rank in enumerate(sorted(set(ranks.values()), reverse=True))}
        blocks: list[Block] = []
        for at, (block, _) in enumerate(found):
            if isinstance(block, Paragraph) and at in ranks:
                # A first line that stands out is the title, even above styled headings.
                is_title = not blocks and list(ranks.values()).count(ranks[at]) == 1
                level = 0 if is_title and not levels[ranks[at]] else BODY_TEXT + levels[ranks[at]]
                block = Heading(block.spans, level)
            blocks.append(with_typed_marker(block) if isinstance(block, Paragraph) else block)
        return with_listings(blocks)

    def _part(self, relationship: str) -> Part | None:
        try:
            return self._document.part.part_related_by(relationship)
        except KeyError:
            return None

    def _read_footnotes(self) -> Iterator[tuple[tuple[str, str], list[list[Span]]]]:
        for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            if part := self._part(relationship):
                runs = Runs(part, self._styles, self._pictures)
                for note in parse_xml(part.blob):
                    paragraphs = [runs.read(each) for each in _children(note, "p")]
                    yield (name_of(note), note.get(f"{W}id", "")), paragraphs

    def _within(self, parent: Element) -> Iterator[tuple[Block, Look | None]]:
        """A paragraph comes with its look if that alone could make it a heading."""
        for element in _children(parent, "p", "tbl"):
            if name_of(element) == "tbl":
                yield from ((block, None) for block in self._table(element))
                continue
            spans = self._runs.read(element)
            text_boxes, footnotes = self._runs.text_boxes, self._runs.footnotes
            if name_of(parent) == "tc" and not spans:
                yield Paragraph([]), None  # it may keep the lines of two cells level
            yield from self._paragraph(element, spans)
            for text_box in text_boxes:
                yield from self._within(text_box)
            for footnote in footnotes:
                for note in self._footnotes.pop(footnote, []):
                    yield Paragraph(note, is_footnote=True), None

    def _paragraph(
        self, element: Element, spans: list[Span]
    ) -> Iterator[tuple[Block, Look | None]]:
        style = " ".join(self._styles.names(element))
        if _GENERATED_STYLE.search(style):
            return
        if self._is_typewritten:
            spans = [replace(s, kind=Kind.TEXT) if s.kind == Kind.CODE else s for s in spans]
        if _CODE_STYLE.search(style) and not any(span.kind == Kind.PICTURE for span in spans):
            yield Code("".join(span.text for span in spans)), None
            return
        if not any(span.text.strip() or span.target for span in spans):
            return
        level = self._styles.heading_level(element)
        depth, marker = self._place_in_list(element, style)
        if level is not None and len(plain(spans).split()) <= 2 * MAX_HEADING_WORDS:
            self._indents = []
            yield Heading([span for span in spans if span.kind != Kind.PICTURE], level), None
            yield Paragraph([span for span in spans if span.kind == Kind.PICTURE]), None
        elif is_listing(spans) and not marker:
            yield Code("".join(span.text for span in spans), depth=depth), None
        else:
            looks = [look for look, length in self._runs.looks if length]
            for look, length in self._runs.looks:
                self._lengths[look] += length
            is_plain = marker != BULLET and depth <= 1 and not re.search("caption|subtitle", style)
            paragraph = Paragraph(spans, depth, marker, is_caption="caption" in style)
            yield paragraph, min(looks) if looks and is_plain else None

    def _place_in_list(self, paragraph: Element, style: str) -> tuple[int, str]:
        """Its depth and marker. Lists nest by their levels, or by their indents alone."""
        level = int(self._styles.of_paragraph(paragraph, "numPr/ilvl") or 0)
        name = self._styles.of_paragraph(paragraph, "numPr/numId")
        if (item := self._numbering.next_item(name, level)) is None:
            if not (style.startswith("list") or name not in (None, "0")):
                self._indents = []
            return min(len(self._indents), level + 1), ""
        marker, indent = item
        own = value(paragraph, "pPr/ind", "left") or ""
        position = (level, int(own) if own.isdecimal() else indent)
        self._indents = [each for each in self._indents if each < position] + [position]
        return len(self._indents), marker

    def _table(self, table: Element) -> list[Block]:
        rows: list[list[list[Block]]] = []
        for row in _children(table, "tr"):
            if value(row, "trPr/del") is not None:
                continue
            cells: list[list[Block]] = []
            for cell in _children(row, "tc"):
                content = [block for block, _ in self._within(cell)]
                while content[-1:] == [Paragraph([])]:
                    content.pop()
                if value(cell, "tcPr/vMerge") in ("", "continue") and rows:
                    content = next(iter(rows[-1][len(cells) :]), [])
                width = min(int(value(cell, "tcPr/gridSpan") or 1), MAX_COLUMNS - len(cells))
                cells += [content] + [[]] * (width - 1)
            rows.append(cells)
        first_runs = table.iterfind(f"{W}tr[1]/{W}tc//{W}r")
        return table_blocks(rows, all(self._styles.is_on(run, "b") for run in first_runs))


def _children(parent: Element, *names: str) -> Iterator[Element]:
    for child in parent:
        if name_of(child) in names:
            yield child
        elif name_of(child) in _WRAPPERS:
            yield from _children(child, *names)
