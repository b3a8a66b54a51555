"""Footnotes, which are moved from the end of a page to where they are cited."""

import re
from itertools import islice

from lxml.html import HtmlElement

from howcome.explainer.formats.documents.web.shown import BLOCKS

FOOTNOTE = "footnote"  # the tag that each is given
LEVELS = 3  # above its anchor, within which a footnote says that it is one

_MARK = re.compile(r"[\s\[(]*(\d{1,3}|[a-z]|[*†‡]+)[\s\]).:]*")
_NAME = re.compile(r"footnote|endnote|\bftn", re.IGNORECASE)


def place_footnotes(page: HtmlElement) -> None:
    """Move each footnote of a page behind the block that cites it."""
    anchors = {
        anchor.get("id") or anchor.get("name"): anchor
        for anchor in page.xpath("//*[@id or @name]")
    }
    order = {element: at for at, element in enumerate(page.iter())}
    ends: dict[HtmlElement, HtmlElement] = {}  # by paragraph, the last of its notes so far
    for link in page.xpath("//a[contains(@href, '#')]"):
        anchor = anchors.get(link.get("href").partition("#")[2])
        if anchor is None or order[anchor] < order[link] or not _is_mark(link):
            continue
        note = _note(anchor)
        citing = next(
            (ancestor for ancestor in link.iterancestors() if ancestor.tag in BLOCKS), None
        )
        if note is None or citing is None or note in link.iterancestors():
            continue
        if next(link.iterancestors(FOOTNOTE), None) is not None:
            continue
        if note.tag != FOOTNOTE:
            _unmark(note)
            note.drop_tree()
            note.tag, note.tail = FOOTNOTE, None
            note.attrib.clear()
            if citing.tag in ("p", "li", "dd", "div", "section", "body"):
                citing.append(note)
            else:
                holder = next(link.iterancestors("table", "dl"), citing)
                ends.get(holder, holder).addnext(note)
                ends[holder] = note
        _drop_mark(link)


def _note(anchor: HtmlElement) -> HtmlElement | None:
    """The item, definition or paragraph that the anchor starts."""
    near = list(islice((anchor, *anchor.iterancestors()), LEVELS + 1))
    if moved := [element for element in near if element.tag == FOOTNOTE]:
        return moved[0]
    names = " ".join(element.get(key, "") for element in near for key in ("class", "role", "id"))
    note = next((element for element in near if element.tag in BLOCKS), None)
    if note is None or not _NAME.search(names) or note.tag == "body":
        return None
    if _is_mark(note) and (text := note.getnext()) is not None:
        note.clear(keep_tail=True)
        return text
    return note


def _is_mark(element: HtmlElement) -> bool:
    return _MARK.fullmatch(element.text_content()) is not None


def _unmark(note: HtmlElement) -> None:
    """Takes out the number with which it starts."""
    for element in note.iterdescendants():
        if element.xpath("normalize-space(preceding-sibling::text()[1])"):
            return
        if _is_mark(element):
            element.tail = (element.tail or "").lstrip(". ")
            element.drop_tree()
            return
        if element.text_content().strip() and not len(element):
            return


def _drop_mark(link: HtmlElement) -> None:
    """With the brackets around it."""
    around = link.xpath("parent::span | parent::sup")
    next(filter(_is_mark, around), link).drop_tree()
