"""Which headings open chapters, and how a block's title names the headings above it."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from howcome.explainer.authoring.passages import Heading
from howcome.explainer.formats.markdown.apparatus import is_apparatus
from howcome.explainer.language.grammar import fixed

MAX_TITLE_PARTS = 3

_NAMED = re.compile(r"(?i)(chapter|unit|lesson|module|week|appendix) (\d+|[IVX]+|[A-Z])\b")
_NUMBER = re.compile(r"(\d+|[A-Z])((?:\.\d+)*)\.? ")


def chapters_of(headings: Sequence[Heading]) -> list[str]:
    """Return the chapter of each heading, or nothing for each if the document has no chapters."""
    numbers = (_NUMBER.match(heading.text) for heading in headings)
    subdivided = {number[1] for number in numbers if number and number[2]}

    def opens_chapter(heading: Heading) -> bool:
        number = _NUMBER.match(heading.text)
        has_sections = number and not number[2] and number[1] in subdivided
        return bool(has_sections or _NAMED.match(heading.text))

    levels = [heading.level for heading in headings if opens_chapter(heading)]
    outermost = [heading for heading in headings if heading.level == 1]
    if len([heading for heading in outermost if not is_apparatus(heading.text)]) > 1:
        levels.append(1)
    elif outermost and opens_chapter(outermost[0]):
        levels.remove(1)  # it is the title of a single chapter
    chapters, chapter, level = [], "", min(levels, default=0)
    numbered: dict[str, str] = {}
    for heading in headings:
        number = _NUMBER.match(heading.text)
        has_own_number = number and not number[2]
        goes_on = is_apparatus(heading.text) and not has_own_number
        goes_on |= bool(number and number[2] and level > 1)
        if heading.level < level:
            chapter = ""
        elif heading.level == level and not (chapter and goes_on):
            chapter = heading.text
            numbered |= {number[1]: chapter} if number and has_own_number else {}
        elif number and number[2] and heading.level == level:
            chapter = numbered.get(number[1], chapter)
        chapters.append(chapter)
    return chapters


def titles_of(headings: Sequence[Heading]) -> Iterator[str]:
    """Yield each heading behind those that limit it: its section's, and the nearest above it."""
    above: list[Heading] = []
    for heading in headings:
        above = [outer for outer in above if outer.level < heading.level and heading.level > 2]
        section, *between = [outer.text for outer in above] or [""]
        between = [text for text in between if text.casefold() not in heading.text.casefold()]
        parts = filter(None, [section, *between[2 - MAX_TITLE_PARTS :]])
        yield reduce(_subsection, [*parts, heading.text])
        above.append(heading)


def _subsection(section: str, title: str) -> str:
    return fixed("subsection", section=section.rstrip(": "), title=title)
