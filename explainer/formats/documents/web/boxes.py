"""Notes, warnings and examples that are set in a box. Their titles open no section."""

import re

from lxml.html import HtmlElement

from howcome.explainer.formats.documents.labels import ADMONITION, TITLE_WORDS
from howcome.explainer.formats.documents.web.shown import HEADINGS

_BOX = re.compile(rf"admonition|callout|alert|{ADMONITION.pattern}", re.IGNORECASE)
_PROSE = ("p", "ul", "ol", "dl", "pre", "table")


def box_titles(content: HtmlElement) -> set[HtmlElement]:
    """A box says that it is one, or the text around it goes on after it or after its like."""
    titles = {
        box: title for box in content.iter("div", "aside") if (title := _title(box)) is not None
    }
    enclosed = {
        child
        for parent in {parent for box in titles for parent in box.xpath("..")}
        for child in _before_prose(parent)
        if child in titles and titles[child].tag in HEADINGS[2:]
    }
    kinds = {(box.get("class"), titles[box].tag) for box in enclosed if box.get("class")}
    return {
        title
        for box, title in titles.items()
        if box in enclosed or (box.get("class"), title.tag) in kinds or _is_marked(box)
    }


def _title(box: HtmlElement) -> HtmlElement | None:
    """Its first line, if more follows and that has no heading."""
    if not len(box) or (box.text or "").strip():
        return None
    first, *rest = box
    is_title = first.tag in HEADINGS[1:] or re.search("title|head", first.get("class", ""))
    if not is_title or not (rest or (first.tail or "").strip()):
        return None
    if any(element.tag in HEADINGS for element in rest):
        return None
    return first if len(first.text_content().split()) <= TITLE_WORDS else None


def _before_prose(parent: HtmlElement) -> list[HtmlElement]:
    """The children that running text follows, with no heading between."""
    found, is_followed = [], False
    for child in reversed(parent):
        if is_followed:
            found.append(child)
        is_followed = child.tag in _PROSE or (is_followed and child.tag not in HEADINGS)
    return found


def _is_marked(box: HtmlElement) -> bool:
    names = re.split(r"[\W_]+", f"{box.get('class', '')} {box.get('role', '')}")
    return any(map(_BOX.fullmatch, names))
