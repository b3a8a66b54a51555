"""Web pages, parsed by lxml. No script is run and nothing is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from bs4.dammit import UnicodeDammit
from lxml import etree, html
from lxml.html import HtmlElement

from howcome.explainer.authoring.outline import Place, UnreadableError, excerpt
from howcome.explainer.formats.coverage.ledger import Rule
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Heading,
    Kind,
    Paragraph,
    Span,
    as_footnote,
    defined,
    plain,
    spans_of,
    trimmed,
)
from howcome.explainer.formats.documents.numerals import numeral, with_label
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import MAX_PARAGRAPHS, arranged, limit_count
from howcome.explainer.formats.documents.tables import MAX_COLUMNS, table_blocks
from howcome.explainer.formats.documents.web.boxes import box_titles
from howcome.explainer.formats.documents.web.content import EMBEDDED, main_content
from howcome.explainer.formats.documents.web.footnotes import FOOTNOTE, place_footnotes
from howcome.explainer.formats.documents.web.formulas import FORMULA, mark_formulas, text_spans
from howcome.explainer.formats.documents.web.shown import BLOCKS, HEADINGS, passages_in, text_in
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
    """Convert the main content of a web page to Markdown."""
    page = _parsed(source.content)
    title = page.findtext("head/title", "")
    has_dollar_formulas = mark_formulas(page)
    for line, text in passages_in(page):
        source.ledger.show(Place(line), text)
    place_footnotes(page)
    content = main_content(page, source.ledger)
    _drop_embedded(content, source)
    blocks = _Reader(pictures, has_dollar_formulas, box_titles(content)).blocks(content)
    if not blocks:
        raise UnreadableError(
            "the page has no text of its own; if scripts build it, print it to PDF and add that"
        )
    return write(arranged(blocks, source.ledger, title))


def _drop_embedded(content: HtmlElement, source: Source) -> None:
    """Take out frames, films and sounds, and warn of those that the page shows."""
    shown = []
    for element in list(content.iter(*EMBEDDED)):
        addresses = element.xpath("@src | @data | source/@src")
        if addresses and min(_number(element, it, ICON_SIDE) for it in ("width", "height")) > 1:
            shown.append((element.sourceline or 0, addresses[0]))
        source.ledger.leave_out(Rule.HIDDEN, text_in(element))
        element.drop_tree()
    if shown:
        line, address = shown[0]
        problem = f"embedded pages, films and sounds are left out ({len(shown)})"
        source.findings.warn(Place(line), f"{problem}; the first is {excerpt(address)}")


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
                yield list(map(as_footnote, self.blocks(element)))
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
                spans = [Span(span.text, span.kind) for span in spans if span.kind != Kind.PICTURE]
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
        step = -1 if "reversed" in element.attrib else 1
        number = _number(element, "start", 1 if step > 0 else len(element.findall("li"))) - step
        yield from self._loose(element.text)
        for item in element:
            blocks, label = self._block(item), ""
            if item.tag == "li":
                number = _number(item, "value", number + step)
                series = item.get("type") or element.get("type", "1")
                label = f"{numeral(number, series)}." if element.tag == "ol" else BULLET
            has_heading = any(isinstance(block, Heading) for block in blocks)
            yield from blocks if has_heading else _as_item(blocks, label)
            yield from self._loose(item.tail)

    def _loose(self, text: str | None) -> list[Block]:
        """Read text that stands in a list, but in none of its items."""
        spans = list(text_spans(text, Span(""), self._has_dollar_formulas))
        return [Paragraph(spans)] if plain(spans) else []

    def _definitions(self, element: HtmlElement) -> Iterator[Block]:
        """A term opens its definition, or leads in to a list of several."""
        for inner in element.xpath(".//dd/dd"):  # lxml nests those that have no end tag
            inner.getparent().addnext(inner)
        parts = element.xpath("*[not(self::div and dt)] | div[dt]/*")
        term: list[Span] = []
        for is_term, run in groupby(parts, key=lambda part: part.tag == "dt"):
            group = list(run)
            if is_term:
                for name in group:
                    term += [Span(", ")] * bool(term) + trimmed(spans_of(self._block(name)))
                continue
            meanings = [meaning for part in group for meaning in self._meanings(part) if meaning]
            blocks = [block for meaning in meanings for block in meaning]
            first = blocks[0] if blocks else None
            if not plain(term):
                yield from blocks
            elif meanings[1:]:
                yield Paragraph(defined(term, []))
                yield from (block for meaning in meanings for block in _as_item(meaning, BULLET))
            elif isinstance(first, Paragraph) and not first.marker:
                yield from (Paragraph(defined(term, first.spans)), *blocks[1:])
            else:
                yield from (Paragraph(defined(term, [])), *blocks)
            term = []
        if term:
            yield Paragraph(term)

    def _meanings(self, definition: HtmlElement) -> list[list[Block]]:
        """A definition that is only a list of further terms gives one meaning for each."""
        blocks = self._block(definition)
        if [child.tag for child in definition] != ["dl"] or (definition.text or "").strip():
            return [blocks]
        starts = [at for at, it in enumerate(blocks) if isinstance(it, Paragraph) and not it.depth]
        return [blocks[start:end] for start, end in pairwise([0, *starts, len(blocks)])]

    def _table(self, table: HtmlElement) -> list[Block]:
        rows: list[list[list[Block]]] = []
        spanning: dict[int, int] = {}  # by column, the last row that a cell above reaches
        elements = table.xpath("tr | */tr")
        for row in elements:
            cells: list[list[Block]] = []
            for cell in (*row.iterchildren("td", "th"), None):
                while spanning.get(len(cells), -1) >= len(rows) and len(rows[-1]) > len(cells):
                    cells.append(rows[-1][len(cells)])
                if cell is None:
                    cells += _held_further_right(cells, rows, spanning)
                else:
                    height = _number(cell, "rowspan", 1) if len(cells) < MAX_COLUMNS else 1
                    width = min(_number(cell, "colspan", 1), MAX_COLUMNS - len(cells))
                    places = range(len(cells), len(cells) + max(width, 1))
                    spanning |= dict.fromkeys(places, len(rows) + height - 1)
                    cells += [self.blocks(cell)] * len(places)
            rows.append(cells)
        # A browser shows above the table whatever stands in none of its cells.
        others = table.xpath(
            "(*[not(tr or self::tr)] | tr/* | */tr/*)[not(self::td or self::th or self::colgroup)]"
        )
        captions = [block for other in others for block in self._block(other)]
        return captions + table_blocks(rows, len(list(takewhile(_is_header, elements))))

    def _picture(self, image: HtmlElement) -> list[Span]:
        address = image.get("data-src") or image.get("src")
        is_icon = (
            min(_number(image, side, ICON_SIDE + 1) for side in ("width", "height")) <= ICON_SIDE
        )
        if not address or is_icon:
            return []
        return self._pictures.addressed(address, image.get("alt") or image.get("title") or "")


def _is_header(row: HtmlElement) -> bool:
    return bool(row.xpath("parent::thead or not(td[normalize-space()][not(.//b | .//strong)])"))


def _held_further_right(
    cells: list[list[Block]], rows: list[list[list[Block]]], spanning: dict[int, int]
) -> list[list[Block]]:
    """Return the rest of a short row, which cells from above may reach into."""
    above = rows[-1][len(cells) :] if rows else []
    places = enumerate(above, start=len(cells))
    return [cell if spanning.get(at, -1) >= len(rows) else [] for at, cell in places]


def _as_item(blocks: list[Block], label: str) -> list[Block]:
    """Move the blocks one level in, behind a label if there is one."""
    blocks = [
        replace(block, depth=block.depth + 1) if isinstance(block, Paragraph | Code) else block
        for block in blocks
    ]
    if label and blocks and isinstance(first := blocks[0], Paragraph) and not first.marker:
        blocks[0] = with_label(first, label)
    return blocks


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
