"""Passages whose words were all read, but whose layout leaves open what belongs to what."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

from howcome.explainer.authoring.outline import Entry, Place, Problems, excerpt
from howcome.explainer.formats.coverage.mangled import make_background

_MARK = re.compile(r"<!-- doubt: (\w+) -->")
_PAGE = re.compile(r", ((?:page|slide|cell) \S+)$")


class Doubt(Enum):
    """What a converter could not tell. The value says so to the author."""

    TABLE = "it is not clear which heading or label each value of a table or form belongs to"
    SECTION = "it is not clear which section some text belongs to"
    BOXES = "it is not clear which text boxes belong together"


def doubt_mark(doubt: Doubt | None) -> str:
    """Write the comment after which converted Markdown is in doubt, or is so no longer."""
    return f"<!-- doubt: {doubt.name if doubt else None} -->"


def set_doubtful_aside(outline: Entry, markdown: str, findings: Problems) -> None:
    """Make background of each fact with a line in doubt. One warning names all places."""
    doubts = dict(_doubtful_lines(markdown))
    lines = list(doubts)
    entries = [it for block in outline.all("block") for it in (block, *block.all("fact"))]
    ends = dict(pairwise([*sorted({entry.place.line for entry in entries}), math.inf]))
    found: defaultdict[Doubt, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        at = bisect_left(lines, entry.place.line)
        if entry.key == "fact" and at < len(lines) and lines[at] < ends[entry.place.line]:
            make_background(entry)
            page = _PAGE.search(source := entry.value("source"))
            found[doubts[lines[at]]].setdefault(page[1] if page else source, entry.text)
    for doubt, texts in found.items():
        first, *others = texts
        message = f"{doubt.value}, so this is no key point: {excerpt(texts[first])}"
        also = f" (likewise: {'; '.join(others)})" if others else ""
        findings.warn(Place(part=first), message + also)


def _doubtful_lines(markdown: str) -> Iterator[tuple[int, Doubt]]:
    doubt = None
    for number, line in enumerate(markdown.split("\n"), start=1):
        if mark := _MARK.fullmatch(line):
            doubt = Doubt.__members__.get(mark[1])
        elif doubt and line and not line.startswith("<!--"):
            yield number, doubt
