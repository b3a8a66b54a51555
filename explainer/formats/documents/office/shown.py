"""The words in a part of an Office document, whatever elements they stand in."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from howcome.explainer.formats.documents.office.package import name_of
from howcome.explainer.formats.documents.office.word_styles import W
from howcome.explainer.formats.documents.symbols import symbol_text


def paragraphs_in(root: Element) -> Iterator[tuple[Element, str]]:
    """Yield each paragraph with its text. A fallback only repeats what stands beside it."""
    repeated = {it for fallback in root.iter("{*}Fallback") for it in fallback.iter("{*}p")}
    for paragraph in root.iter("{*}p"):
        if paragraph not in repeated:
            yield paragraph, _text(paragraph)


def text_in(root: Element) -> str:
    """Return all the text within an element."""
    return "\n".join(text for _, text in paragraphs_in(root)) or _text(root)


def graphic_text(root: Element) -> str:
    """Return the titles and labels of a chart or a diagram."""
    labels = root.xpath(
        "//*[local-name() = 'strCache' or local-name() = 'multiLvlStrCache'"
        " or local-name() = 'strDim']//*[local-name() = 'pt']"
    )
    return "\n".join([text_in(root), *("".join(label.itertext()) for label in labels)])


def _font(run: Element) -> str:
    """Return the font that a run names itself, in PowerPoint's way or in Word's."""
    font = next(run.iter("{*}latin", "{*}rFonts"), None)
    return "" if font is None else font.get("typeface") or font.get(f"{W}ascii", "")


def _text(parent: Element) -> str:
    pieces = []
    for element in parent:
        match name_of(element):
            case "t":
                pieces.append(symbol_text(element.text or "", _font(parent)))
            case "rPr" | "pPr":
                pass
            case "p" | "oMath" | "Fallback" | "rt" | "br" | "cr" | "tab" | "noBreakHyphen" | "sym":
                pieces.append(" ")
            case _:
                pieces.append(_text(element))
    return "".join(pieces)
