"""What is on the pages but not part of the text: headers, footers, contents, footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from howcome.explainer.formats.documents.blocks import Kind
from howcome.explainer.formats.documents.pdf.lines import Line, Page
from howcome.explainer.formats.documents.structure import LARGER, Look

MARGIN = 0.2  # the share of a page's height, at either end, where headers and footers stand
EDGE = 0.045  # and the share in which no small text belongs to the body
MARGIN_ROWS = 3
MIN_ENTRIES = 3  # of a table of contents

_PAGE_NUMBER = re.compile(r"\W*(page )?(\d{1,4}|[ivx]{1,6})( ?(/|of) ?\d+)?\W*", re.IGNORECASE)
_LEADER = re.compile(r"([.·…_:] ?){4}\s*(\d{1,4}|[ivx]{1,6})(, \d+)*$")
_ENTRY = re.compile(r"[^\W\d].*[ ,]\d{1,4}$")
_FOOTNOTE_MARK = re.compile(r"\d{1,3}|[*∗†‡§]+")  # noqa: RUF001


def drop_overlays(pages: Sequence[Page]) -> None:
    """A slide that is uncovered step by step has a page for each step. The last is kept."""
    for page, following in pairwise(pages):
        shown = {line.text for line in following.lines}
        body = [line for line in page.lines if line.baseline < (1 - EDGE * 2) * page.height]
        if len(body) > 1 and all(line.text in shown for line in body):
            page.lines = []


def drop_running_text(pages: Sequence[Page], body: Look) -> None:
    """Headers and footers stand at a height where most lines recur or count the pages."""
    bands: defaultdict[int, list[tuple[Page, Line]]] = defaultdict(list)
    for page in pages:
        for line in _margin_lines(page, body):
            bands[round(line.baseline / 3)].append((page, line))
    running: set[Line] = set()
    for band in bands.values():
        counts = Counter(key for key, _ in {(k, ln.page) for _, ln in band for k in _keys(ln)})
        recurring = sum(any(counts[key] > 1 for key in _keys(line)) for _, line in band)
        is_running = recurring > len(band) / 2 and recurring >= min(len(pages) / 3, 4)
        for page, line in band:
            is_at_edge = (
                not EDGE < line.baseline / page.height < 1 - EDGE and line.size < body.size
            )
            if is_running or is_at_edge or _PAGE_NUMBER.fullmatch(line.text):
                running.add(line)
    places = Counter(tuple(map(round, box)) for page in pages for box in page.figures)
    for page in pages:
        page.lines = [line for line in page.lines if line not in running]
        page.figures = [  # but for logos
            box
            for box in page.figures
            if places[tuple(map(round, box))] <= max(2, len(pages) / 2)
            or box.bottom - box.top > MARGIN * page.height
        ]


def _keys(line: Line) -> set[str | int]:
    """The text, and by how much the numbers at its ends are ahead of the page's."""
    numbers = re.findall(r"\b\d{1,4}\b", line.text)
    return {line.text, *(int(number) - line.page for number in numbers[:1] + numbers[-2:])}


def _margin_lines(page: Page, body: Look) -> Iterator[Line]:
    """The outermost lines, if white space parts them from the rest."""
    for start, sign in ((0, 1), (page.height, -1)):
        rows: defaultdict[int, list[Line]] = defaultdict(list)
        for line in page.lines:
            rows[round(sign * (line.baseline - start))].append(line)
        depths = [*sorted(rows), round(page.height * 2)]
        outer: list[Line] = []
        for depth, inner in pairwise(depths[: MARGIN_ROWS + 1]):
            is_large = any(line.size >= LARGER * body.size for line in rows[depth])
            if depth > MARGIN * page.height or is_large:
                break
            outer += rows[depth]
            if inner - depth > 1.7 * max(line.size for line in rows[depth]):
                yield from outer
                outer = []


def drop_contents(page: Page) -> None:
    """A table of contents or an index: lines that lead with dots to a page number."""
    led = [at for at, line in enumerate(page.lines) if _LEADER.search(line.text)]
    if len(led) < MIN_ENTRIES:
        return
    entries = [
        at for at, line in enumerate(page.lines) if at in led or _ENTRY.search(line.text[-80:])
    ]
    first, last = led[0], led[-1]
    while first - 1 in entries:
        first -= 1
    while last + 1 in entries:
        last += 1
    if 2 * len(entries) > last - first:
        del page.lines[first : last + 1]


def part_footnotes(page: Page, body: Look) -> None:
    """They are the small lines at the foot, from the first whose mark is raised in the text."""
    start = len(page.lines)
    while start and page.lines[start - 1].size < body.size - 0.5:
        start -= 1
    marks = {mark for line in page.lines[:start] for mark in _raised(line)}
    found = [at for at in range(start, len(page.lines)) if _footnote_mark(page.lines[at]) in marks]
    if not found or page.lines[found[0]].baseline < page.height / 3:
        return
    notes = {}
    for first, end in pairwise([*found, len(page.lines)]):
        line, *rest = page.lines[first:end]
        mark, *words = line.words
        if text := mark.text.removeprefix(_footnote_mark(line)).lstrip(".)"):
            words.insert(0, replace(mark, text=text))
        notes[_footnote_mark(line)] = [Line(words, line.page), *rest] if words else rest
    del page.lines[found[0] :]
    for at, line in enumerate(page.lines):
        if cited := [mark for mark in dict.fromkeys(_raised(line)) if mark in notes]:
            words = [
                word
                for word in line.words
                if word.text not in cited or line.kind_of(word) != Kind.SUPERSCRIPT
            ]
            page.lines[at] = Line(words, line.page)
            page.footnotes[page.lines[at]] = [notes.pop(mark) for mark in cited]


def _footnote_mark(line: Line) -> str:
    mark = _FOOTNOTE_MARK.match(line.words[0].text)
    return mark[0] if mark else ""


def _raised(line: Line) -> list[str]:
    return [word.text for word in line.words if line.kind_of(word) == Kind.SUPERSCRIPT]
