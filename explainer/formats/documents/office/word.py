"""Word documents, opened by python-docx. Headers, footers and comments lie in other parts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from lxml.etree import _Element as Element

from howcome.explainer.authoring.outline import Place, excerpt
from howcome.explainer.formats.coverage.doubts import Doubt
from howcome.explainer.formats.coverage.ledger import Rule
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    GUESSED,
    LARGER,
    Block,
    Code,
    Heading,
    Kind,
    Look,
    Paragraph,
    Span,
    as_footnote,
    boxed,
    doubted,
    is_blank,
    is_listing,
    plain,
)
from howcome.explainer.formats.documents.listings import with_listings
from howcome.explainer.formats.documents.numerals import with_label
from howcome.explainer.formats.documents.office.broken_lines import with_lines_joined
from howcome.explainer.formats.documents.office.package import name_of, opened
from howcome.explainer.formats.documents.office.shown import paragraphs_in, text_in
from howcome.explainer.formats.documents.office.tab_stops import with_tabbed_tables
from howcome.explainer.formats.documents.office.word_lines import parted_at_headings
from howcome.explainer.formats.documents.office.word_numbering import Numbering
from howcome.explainer.formats.documents.office.word_runs import Runs
from howcome.explainer.formats.documents.office.word_styles import (
    Styles,
    W,
    value,
)
from howcome.explainer.formats.documents.office.word_tables import (
    as_shown,
    children,
    floats_far,
    is_pinned,
    table_grid,
)
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import (
    MAX_HEADING_WORDS,
    MAX_PARAGRAPHS,
    arranged,
    is_set_as_text,
    limit_count,
    looks_like_heading,
    with_typed_markers,
)
from howcome.explainer.formats.documents.tables import Grid, table_blocks
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import Source

MAX_SUBTITLES = 3  # more lines in that style head sections
BODY_SHARE = 0.25
BODY_LETTERS = 1_000

_GENERATED_STYLE = re.compile(r"(toc|index|contents) (\d|heading)|table of figures")
_INSERTED_FILE = (
    "a file that was inserted whole is left out; open the document in Word and save it"
)
_CODE_STYLE = re.compile(r"\bcode\b|preformatted")


def markdown_of(source: Source, pictures: Pictures) -> str:
    """Convert a Word document to Markdown."""
    with opened(source, "Word document") as file:
        document = docx.Document(file)
        limit_count(sum(1 for _ in document.element.iter(f"{W}p")), MAX_PARAGRAPHS, "paragraphs")
        return write(arranged(_Reader(document, pictures, source).blocks(), source.ledger))


class _Reader:
    def __init__(self, document: Document, pictures: Pictures, source: Source) -> None:
        self._document = document
        self._pictures = pictures
        self._source = source
        self._ledger = source.ledger
        self._styles = Styles(document.styles.element)
        self._runs = Runs(document.part, self._styles, pictures, self._ledger)
        numbering = self._part(RELATIONSHIP_TYPE.NUMBERING)
        self._numbering = Numbering(parse_xml(numbering.blob) if numbering else None)
        self._lengths: Counter[Look] = Counter()
        self._indents: list[tuple[int, int]] = []  # and levels, of the items that are open
        self._is_typewritten = self._styles.is_typewritten(document.element.body)
        styles = (it.get(f"{W}val") for it in document.element.body.iter(f"{W}pStyle"))
        self._subtitles = sum(style == "Subtitle" for style in styles)
        self._show(document.element.body)
        self._footnotes = dict(self._find_footnotes())

    def blocks(self) -> list[Block]:
        found = list(self._within(self._document.element.body, self._runs))
        body = _body_look(self._lengths)
        found = [part for block, look in found for part in parted_at_headings(block, look, body)]
        looks = {id(block): look for block, look in found}
        blocks = list(with_tabbed_tables(with_listings([block for block, _ in found])))
        blocks = [_as_heading(it, looks.get(id(it)), body) for it in with_lines_joined(blocks)]
        _mark_title(blocks)
        blocks = [part for block in blocks for part in _with_pictures_below(block)]
        parts = (with_typed_markers(it) if isinstance(it, Paragraph) else [it] for it in blocks)
        return [block for part in parts for block in part]

    def _part(self, relationship: str) -> Part | None:
        try:
            return self._document.part.part_related_by(relationship)
        except KeyError:
            return None

    def _show(self, root: Element, part: str = "") -> None:
        """Note each paragraph, in the place of the last heading."""
        carried = ""
        for number, (paragraph, own) in enumerate(paragraphs_in(root), start=1):
            text, carried = carried + own, ""
            if name_of(next(paragraph.itersiblings(), root)) == "p" and _runs_on(paragraph):
                carried = text
                continue
            is_styled = value(paragraph, "pPr/pStyle") is not None
            if is_styled and text.strip() and self._styles.heading_level(paragraph) is not None:
                part = f"under {excerpt(text)}"
            self._ledger.show(Place(part=part or f"paragraph {number}"), text)

    def _find_footnotes(self) -> Iterator[tuple[tuple[str, str], tuple[Element, Runs]]]:
        for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            if part := self._part(relationship):
                runs = Runs(part, self._styles, self._pictures, self._ledger)
                for note in parse_xml(part.blob):
                    if note.get(f"{W}type", "normal") == "normal":
                        self._show(note, f"{name_of(note)}s")
                        yield (name_of(note), note.get(f"{W}id", "")), (note, runs)

    def _within(self, parent: Element, runs: Runs) -> Iterator[tuple[Block, Look | None]]:
        """A paragraph comes with its look if that alone could make it a heading."""
        elements = list(as_shown(list(children(parent, self._ledger, "p", "tbl", "altChunk"))))
        carried: list[Span] = []
        header: Grid = []  # of the table before, while nothing but empty lines has followed it
        for element, following in pairwise([*elements, parent]):
            if name_of(element) == "altChunk":
                self._source.findings.warn(Place(), _INSERTED_FILE)
                continue
            if name_of(element) == "tbl":
                blocks, header = self._table(element, runs, header)
                is_before_heading = self._styles.heading_level(following) is not None
                if floats_far(element) or (is_pinned(element) and is_before_heading):
                    blocks = [doubted(block, Doubt.SECTION) for block in blocks]
                yield from ((block, None) for block in blocks)
                continue
            spans, carried = carried + runs.read(element), []
            header = [] if any(span.text.strip() for span in spans) else header
            text_boxes, graphics, footnotes = runs.text_boxes, runs.graphics, runs.footnotes
            if name_of(following) == "p" and _runs_on(element):
                carried = spans
            else:
                if name_of(parent) == "tc" and not spans:
                    yield Paragraph([]), None  # it may keep the lines of two cells level
                yield from self._paragraph(element, spans, runs)
            yield from ((block, None) for block in graphics)
            for text_box in text_boxes:
                yield from ((boxed(it), look) for it, look in self._within(text_box, runs))
            yield from ((block, None) for name in footnotes for block in self._footnote(name))

    def _footnote(self, name: tuple[str, str]) -> list[Block]:
        if name not in self._footnotes:
            return []
        indents = self._indents
        blocks = [block for block, _ in self._within(*self._footnotes.pop(name))]
        self._indents = indents
        return [as_footnote(block) for block in blocks]

    def _paragraph(
        self, element: Element, spans: list[Span], runs: Runs
    ) -> Iterator[tuple[Block, Look | None]]:
        style = " ".join(self._styles.names(element))
        if _GENERATED_STYLE.search(style):
            self._ledger.leave_out(Rule.CONTENTS, text_in(element))
            return
        if self._is_typewritten:
            spans = [replace(s, kind=Kind.TEXT) if s.kind == Kind.CODE else s for s in spans]
        if _CODE_STYLE.search(style) and not any(span.kind == Kind.PICTURE for span in spans):
            yield Code("".join(span.text for span in spans)), None
            return
        indents = self._indents
        depth, label = self._place_in_list(element, style)  # even an empty item takes a number
        if is_blank(spans):
            self._indents = indents
            return
        level = self._styles.heading_level(element)
        if style.startswith("subtitle") and self._subtitles > MAX_SUBTITLES:
            level = 1
        looks = [look for look, length in runs.looks if length]
        # Pasted text keeps the outline level of a web page's heading, which Word does not show.
        is_pasted = bool(label) and value(element, "pPr/outlineLvl") is not None
        if is_pasted and "heading" not in style and not all(look.is_bold for look in looks):
            level = None
        if level is not None and len(plain(spans).split()) <= 2 * MAX_HEADING_WORDS:
            self._indents = []
            number = [Span(f"{label} ")] if label not in ("", BULLET) and plain(spans) else []
            words = [span for span in spans if span.kind != Kind.PICTURE]
            finish = self._styles.finish(element)
            yield (
                Heading([*number, *words], level, look=min(looks, default=None), finish=finish),
                None,
            )
            yield Paragraph([span for span in spans if span.kind == Kind.PICTURE]), None
        elif is_listing(spans) and not label:
            yield Code("".join(span.text for span in spans), depth=depth), None
        else:
            for look, length in runs.looks:
                self._lengths[look] += length
            is_plain = label != BULLET and depth <= 1 and not re.search("caption|subtitle", style)
            paragraph = Paragraph(spans, depth, is_caption="caption" in style)
            paragraph = with_label(paragraph, label) if label else paragraph
            yield paragraph, min(looks) if looks and is_plain else None

    def _place_in_list(self, paragraph: Element, style: str) -> tuple[int, str]:
        """Its depth and label. Lists nest by their levels, or by their indents alone."""
        level = int(self._styles.of_paragraph(paragraph, "numPr/ilvl") or 0)
        name = self._styles.of_paragraph(paragraph, "numPr/numId")
        if (item := self._numbering.next_item(name, level)) is None:
            if not (style.startswith("list") or name not in (None, "0")):
                self._indents = []
            return min(len(self._indents), level + 1), ""
        label, indent = item
        own = value(paragraph, "pPr/ind", "left") or ""
        position = (level, int(own) if own.isdecimal() else indent)
        self._indents = [outer for outer in self._indents if outer < position] + [position]
        return len(self._indents), label

    def _table(self, table: Element, runs: Runs, header: Grid) -> tuple[list[Block], Grid]:
        """Give its blocks and its header. With none of its own, it goes on under the last one."""

        def content(cell: Element) -> list[Block]:
            self._indents = []
            blocks = [block for block, _ in self._within(cell, runs)]
            while blocks[-1:] == [Paragraph([])]:
                blocks.pop()
            return blocks

        grid, marked = table_grid(table, content, self._styles, self._ledger)
        if header and not marked and {*map(len, grid)} == {len(header[-1])}:
            grid, marked = [*header, *grid], len(header)
        blocks = table_blocks(grid, marked)
        is_box = len(grid) <= 2 and all(len(row) == 1 for row in grid)
        return list(map(boxed, blocks)) if is_box else blocks, grid[:marked][-1:]


def _body_look(lengths: Counter[Look]) -> Look:
    """Find the look of most of the text, or a larger one that is too common for headings."""
    least = BODY_SHARE * lengths.total()
    usual = max(lengths, key=lengths.__getitem__, default=Look(0, False))
    return max(
        [
            usual,
            *(it for it in lengths if not it.is_bold and lengths[it] > max(least, BODY_LETTERS)),
        ]
    )


def _as_heading(block: Block, look: Look | None, body: Look) -> Block:
    """Make a heading of a paragraph that looks like one, and text of a heading that does not."""
    if isinstance(block, Heading) and block.level and block.look:
        is_text = is_set_as_text(plain(block.spans), block.look, body)
        is_body_size = block.look.size < LARGER * body.size
        text = Paragraph(block.spans, is_boxed=block.is_boxed)
        return text if is_text else replace(block, is_body_size=is_body_size)
    if not (look and isinstance(block, Paragraph)):
        return block
    if not looks_like_heading(plain(block.spans), look, body):
        return block
    number = [Span(f"{block.marker} ")] if block.marker not in ("", BULLET) else []
    is_body_size = look.size < LARGER * body.size
    spans = [*number, *block.spans]
    return Heading(spans, GUESSED, is_body_size=is_body_size, look=look, is_boxed=block.is_boxed)


def _with_pictures_below(block: Block) -> list[Block]:
    """Take the pictures out of a heading, to start its section."""
    if not isinstance(block, Heading):
        return [block]
    pictures = [span for span in block.spans if span.kind == Kind.PICTURE]
    words = [span for span in block.spans if span.kind != Kind.PICTURE]
    return [replace(block, spans=words), *([Paragraph(pictures)] if pictures else [])]


def _mark_title(blocks: Sequence[Block]) -> None:
    """A first line is the title if it stands out more than any other that has no style."""
    guessed = [it for it in blocks if isinstance(it, Heading) and it.level == GUESSED]
    look = guessed[0].look if guessed and guessed[0] is blocks[0] else None
    if look and all(other.look and other.look < look for other in guessed[1:]):
        guessed[0].level = 0


def _runs_on(paragraph: Element) -> bool:
    """Tell whether its end has been deleted, or it is only the large initial of the next."""
    is_initial = value(paragraph, "pPr/framePr", "dropCap") in ("drop", "margin")
    marks = (value(paragraph, f"pPr/rPr/{name}") for name in ("del", "moveFrom"))
    return is_initial or any(mark is not None for mark in marks)
