"""The words of a page, paragraph by paragraph, whatever part of the page they belong to."""

from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset(
    (
        *HEADINGS,
        *("address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div"),
        *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li"),
        *("main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
    )
)

_UNSHOWN = ("head", "script", "style", "template")
_WITHIN_WORDS = ("span", "b", "i", "u", "em", "strong", "font", "small", "wbr", "a", "code")


def passages_in(
    root: HtmlElement, without: HtmlElement | None = None
) -> Iterator[tuple[int, str]]:
    """Yield each run of text between two blocks, with the line on which it starts."""
    pieces: list[str] = []
    line = root.sourceline or 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in BLOCKS or element.tag in ("br", "caption"):
            yield line, "".join(pieces)
            pieces, line = [], element.sourceline or line
        if event == "end":
            pieces.append("" if element is root else element.tail or "")
        elif element.tag in _UNSHOWN or element is without:
            walk.skip_subtree()
        else:
            is_apart = element.tag not in _WITHIN_WORDS
            pieces.append(" " * is_apart + (element.text or ""))
    yield line, "".join(pieces)


def text_in(root: HtmlElement, without: HtmlElement | None = None) -> str:
    """Return the passages of an element as one text."""
    return "\n".join(text for _, text in passages_in(root, without))
