"""Web pages, parsed by lxml. No script is run and nothing is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bs4.dammit import UnicodeDammit
from lxml import etree, html
from lxml.html import HtmlElement

from howcome.explainer.authoring.outline import UnreadableError
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Heading,
    Kind,
    Paragraph,
    Span,
    defined,
    plain,
    spans_of,
    trimmed,
)
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import MAX_PARAGRAPHS, arranged, limit_count
from howcome.explainer.formats.documents.tables import MAX_COLUMNS, table_blocks
from howcome.explainer.formats.documents.web.boxes import box_titles
from howcome.explainer.formats.documents.web.content import BLOCKS, HEADINGS, main_content
from howcome.explainer.formats.documents.web.footnotes import FOOTNOTE, place_footnotes
from howcome.explainer.formats.documents.web.formulas import FORMULA, mark_formulas, text_spans
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import Source

MAX_NESTING = 200
ICON_SIDE = 32  # pixels

_KINDS = {
    **dict.fromkeys(("code", "kbd", "samp", "tt"), Kind.CODE),
    "sup": Kind.SUPERSCRIPT,
    "sub": Kind.SUBSCRIPT,
}
_LANGUAGE = re.compile(
    r"\b(?:lang(?:uage)?-|highlight-(?:source-)?|brush: ?)(?!default|none)(\w+)"
)


def markdown_of(source: Source, pictures: Pictures) -> str:
    page = _parsed(source.content)
    title = page.findtext("head/title", "")
    has_dollar_formulas = mark_formulas(page)
    place_footnotes(page)
    content = main_content(page)
    blocks = _Reader(pictures, has_dollar_formulas, box_titles(content)).blocks(content)
    if not blocks:
        raise UnreadableError(
            "the page has no text of its own; if scripts build it, print it to PDF and add that"
        )
    return write(arranged(blocks, title))


def _parsed(content: bytes) -> HtmlElement:
    text = UnicodeDammit(content, is_html=True, user_encodings=["utf-8"]).unicode_markup or ""
    if "\0" in text[:1024]:
        raise UnreadableError("this is not a web page")
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        # lxml reads such characters, but refuses to move the text that holds them.
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)
        page = html.document_fromstring(text.encode(), parser)
    except etree.LxmlError as error:
        raise UnreadableError("this is not a web page, or it is empty") from error
    if page.xpath(f"boolean({'/*' * (MAX_NESTING + 1)})"):
        raise UnreadableError(f"the page is nested deeper than {MAX_NESTING} levels, the limit")
    limit_count(sum(1 for _ in page.iter("p", "li", "dd", "tr")), MAX_PARAGRAPHS, "paragraphs")
    return page


class _Reader:
    def __init__(
        self, pictures: Pictures, has_dollar_formulas: bool, box_titles: set[HtmlElement]
    ) -> None:
        self._box_titles = box_titles
        self._pictures = pictures
        self._has_dollar_formulas = has_dollar_formulas

    def blocks(self, element: HtmlElement) -> list[Block]:
        """Inline content between two blocks makes a paragraph."""
        blocks: list[Block] = []
        spans: list[Span] = []
        for part in (*self._within(element, Span("")), None):
            if isinstance(part, Span):
                spans.append(part)
                continue
            if any(span.text.strip() or span.kind == Kind.PICTURE for span in spans):
                blocks += _paragraphs(spans)
            blocks += part or []
            spans = []
        return blocks

    def _within(self, parent: HtmlElement, style: Span) -> Iterator[Span | list[Block]]:
        """`style` has the kind and the link that text takes from the elements around it."""
        yield from text_spans(parent.text, style, self._has_dollar_formulas)
        for element in parent:
            if element.tag in BLOCKS:
                yield self._block(element)
            elif element.tag == FOOTNOTE:
                yield [_footnote(block) for block in self.blocks(element)]
            elif element.tag == FORMULA:
                yield Span(element.text or "", Kind[element.get("kind", "")])
            elif element.tag == "br":
                yield Span("\n")
            elif element.tag == "img":
                yield from self._picture(element)
            elif element.tag == "a":
                yield from self._within(element, replace(style, target=element.get("href", "")))
            else:
                is_literal = "literal" in element.get("class", "").split()  # as docutils sets code
                kind = Kind.CODE if is_literal else _KINDS.get(str(element.tag), style.kind)
                is_bold = style.is_bold or element.tag in ("b", "strong", "dfn")
                yield from self._within(element, replace(style, kind=kind, is_bold=is_bold))
            yield from text_spans(element.tail, style, self._has_dollar_formulas)

    def _block(self, element: HtmlElement) -> list[Block]:
        match element.tag:
            case str(tag) if tag in HEADINGS:
                spans = spans_of(self.blocks(element))
                spans = [Span(each.text, each.kind) for each in spans if each.kind != Kind.PICTURE]
                if element in self._box_titles:
                    return [Paragraph(spans, is_label=True)]
                return [Heading(spans, int(tag[1]))]
            case "pre":
                return [_code(element)]
            case "ul" | "ol":
                return list(self._list(element))
            case "dl":
                return list(self._definitions(element))
            case "table":
                return self._table(element)
            case "figcaption":
                return [Paragraph(spans_of(self.blocks(element)), is_caption=True)]
            case _ if element in self._box_titles:
                return [Paragraph(spans_of(self.blocks(element)), is_label=True)]
            case _:
                return self.blocks(element)

    def _list(self, element: HtmlElement) -> Iterator[Block]:
        numbers = count(_number(element, "start", 1))
        if not len(element):
            yield from self.blocks(element)
        for item in element:
            blocks = self._block(item)
            if any(isinstance(block, Heading) for block in blocks):
                yield from blocks
                continue
            blocks = [
                replace(block, depth=block.depth + 1)
                if isinstance(block, Paragraph | Code)
                else block
                for block in blocks
            ]
            if item.tag == "li" and blocks:
                marker = f"{next(numbers)}." if element.tag == "ol" else BULLET
                first = blocks[0]
                if isinstance(first, Paragraph) and not first.marker:
                    first.marker = marker
            yield from blocks

    def _definitions(self, element: HtmlElement) -> Iterator[Block]:
        """A term opens the first paragraph of its definition."""
        term: list[Span] = []
        for child in element:
            if child.tag == "div" and child.find("dt") is not None:
                yield from self._definitions(child)
                continue
            blocks = self._block(child)
            if child.tag == "dt":
                term += [Span(", ")] * bool(term) + trimmed(spans_of(blocks))
                continue
            if plain(term):
                first = blocks[0] if blocks else None
                if isinstance(first, Paragraph) and not first.marker:
                    blocks[0] = Paragraph(defined(term, first.spans))
                else:
                    yield Paragraph(defined(term, []))
            yield from blocks
            term = []
        if term:
            yield Paragraph(term)

    def _table(self, table: HtmlElement) -> list[Block]:
        rows: list[list[list[Block]]] = []
        spanning: dict[int, int] = {}  # by column, the last row that a cell above reaches
        for row in table.xpath("tr | */tr"):
            cells: list[list[Block]] = []
            for cell in (*row.iterchildren("td", "th"), None):
                while spanning.get(len(cells), -1) >= len(rows) and len(rows[-1]) > len(cells):
                    cells.append(rows[-1][len(cells)])
                if cell is not None:
                    height = _number(cell, "rowspan", 1) if len(cells) < MAX_COLUMNS else 1
                    spanning[len(cells)] = len(rows) + height - 1
                    width = min(_number(cell, "colspan", 1), MAX_COLUMNS - len(cells))
                    cells += [self.blocks(cell)] + [[]] * (width - 1)
            rows.append(cells)
        captions = [block for each in table.iterchildren("caption") for block in self.blocks(each)]
        has_header = table.xpath("boolean(thead | (tr | */tr)[1][not(td[not(b | strong)])])")
        return captions + table_blocks(rows, has_header)

    def _picture(self, image: HtmlElement) -> list[Span]:
        address = image.get("data-src") or image.get("src")
        is_icon = (
            min(_number(image, side, ICON_SIDE + 1) for side in ("width", "height")) <= ICON_SIDE
        )
        if not address or is_icon:
            return []
        return self._pictures.addressed(address, image.get("alt") or image.get("title") or "")


def _footnote(block: Block) -> Block:
    return replace(block, is_footnote=True) if isinstance(block, Paragraph | Code) else block


def _paragraphs(spans: list[Span]) -> Iterator[Paragraph]:
    """Two line breaks in a row part paragraphs."""
    start, breaks = 0, 0
    for at, span in enumerate(spans):
        if span.text == "\n":
            breaks += 1
        elif span.text.strip() or span.kind == Kind.PICTURE:
            if breaks > 1:
                yield Paragraph(spans[start:at])
                start = at
            breaks = 0
    yield Paragraph(spans[start:])


def _code(listing: HtmlElement) -> Code:
    for line in listing.iter("br", "div"):
        if line.tag == "br" or not line.text_content().endswith("\n"):
            line.tail = "\n" + (line.tail or "").removeprefix("\n" * (line.tag == "div"))
    near = listing.xpath("code/@class | @class | ../@class | ../../@class")
    language = _LANGUAGE.search(" ".join(near))
    return Code(listing.text_content(), language[1] if language else "")


def _number(element: HtmlElement, attribute: str, default: int) -> int:
    digits = re.fullmatch(r"\s*(\d{1,9})(px)?\s*", element.get(attribute, ""))
    return int(digits[1]) if digits else default
