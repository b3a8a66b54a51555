"""The paragraphs of a shape, a table's cell or a speaker's note."""

from collections.abc import Container, Iterator

from lxml.etree import _Element as Element
from pptx.opc.package import Part

from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Kind,
    Paragraph,
    Span,
    is_listing,
    is_monospaced,
)
from howcome.explainer.formats.documents.listings import with_listings
from howcome.explainer.formats.documents.numerals import numeral, with_label
from howcome.explainer.formats.documents.office.broken_lines import with_lines_joined
from howcome.explainer.formats.documents.office.equations import equation
from howcome.explainer.formats.documents.office.package import RELATIONSHIP, name_of
from howcome.explainer.formats.documents.office.tab_stops import with_tabbed_tables
from howcome.explainer.formats.documents.structure import with_typed_markers
from howcome.explainer.formats.documents.symbols import symbol_text

_SERIES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def text_blocks(
    owner: Element, part: Part, ledger: Ledger, bulleted: Container[int] = ()
) -> list[Block]:
    """At the `bulleted` levels, a paragraph has a bullet unless it says otherwise."""
    blocks: list[Block] = []
    numbers: dict[int, int] = {}
    for paragraph in owner.iterfind("*/{*}p"):
        spans = list(_spans(paragraph, part, ledger))
        if not any(span.text.strip() for span in spans):
            continue
        level = int(_setting(paragraph, "{*}pPr", "lvl") or 0)
        numbers = {at: number for at, number in numbers.items() if at <= level}
        has_bullet = paragraph.find("{*}pPr/{*}buChar") is not None or (
            level in bulleted and paragraph.find("{*}pPr/{*}buNone") is None
        )
        if (numbering := paragraph.find("{*}pPr/{*}buAutoNum")) is not None:
            numbers[level] = numbers.get(level, int(numbering.get("startAt", 1)) - 1) + 1
            label = _label(numbers[level], numbering.get("type", ""))
            blocks.append(with_label(Paragraph(spans, level + 1), label))
            continue
        numbers.pop(level, None)  # any other paragraph of its level ends a numbered list
        if is_listing(spans):
            blocks.append(Code("".join(span.text for span in spans), depth=level))
        elif has_bullet:
            blocks.append(Paragraph(spans, level + 1, BULLET))
        else:
            blocks += with_typed_markers(Paragraph(spans, level))
    return with_lines_joined(list(with_tabbed_tables(with_listings(blocks))))


def _label(number: int, scheme: str) -> str:
    """Write a number by a scheme such as "alphaLcParenR"."""
    text = numeral(number, _SERIES.get(scheme[:7], "1"))
    if scheme.endswith("ParenBoth"):
        return f"({text})"
    return f"{text})" if scheme.endswith("ParenR") else f"{text}."


def _spans(paragraph: Element, part: Part, ledger: Ledger) -> Iterator[Span]:
    for element in paragraph:
        match name_of(element):
            case "fld" if element.get("type") == "slidenum":
                ledger.leave_out(Rule.RUNNING_HEADS, element.findtext("{*}t", ""))
            case "r" if _setting(element, "{*}rPr", "strike") not in ("", "noStrike"):
                ledger.leave_out(Rule.STRUCK, element.findtext("{*}t", ""))
            case "r" | "fld":
                yield _run(element, part)
            case "br":
                yield Span("\n")
            case "m":
                yield from (span for formula in element for span in equation(formula))


def _run(run: Element, part: Part) -> Span:
    font = _setting(run, "{*}rPr/{*}latin", "typeface")
    text = symbol_text(run.findtext("{*}t", ""), font, _setting(run, "*/{*}sym", "typeface"))
    link = part.rels.get(_setting(run, "{*}rPr/{*}hlinkClick", f"{RELATIONSHIP}id"))
    kind = Kind.CODE if is_monospaced(font) else Kind.TEXT
    if raised := float(_setting(run, "{*}rPr", "baseline").rstrip("%") or 0):
        kind = Kind.SUPERSCRIPT if raised > 0 else Kind.SUBSCRIPT
    return Span(text, kind, link.target_ref if link else "")


def _setting(element: Element, path: str, attribute: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(attribute, "")
