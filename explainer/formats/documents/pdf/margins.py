"""What is on the pages but not part of the text: headers, footers, contents, footnotes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from howcome.explainer.formats.documents.blocks import LARGER, Kind, Look
from howcome.explainer.formats.documents.pdf.lines import Line, Page, Word
from howcome.explainer.formats.documents.structure import COVER_WORDS

MARGIN = 0.2  # the share of a page's height, at either end, where headers and footers stand
EDGE = 0.045  # and the share in which no small text belongs to the body
MARGIN_ROWS = 3
HEAD_WORDS = 8  # a longer line in the margin is text, unless it recurs or is small
MIN_ENTRIES = 3  # of a table of contents
IN_ORDER = 0.7  # the share of entries that follow the one before, at least
FRONT_PAGES = 12  # within which a book has its table of contents

_IMPRINT = re.compile(r"©|\bISBN\b|\bCopyright\b.{0,8}\d{4}")
_PAGE_NUMBER = re.compile(r"\W*(page )?(\d{1,4}|[ivx]{1,6})( ?(/|of) ?\d+)?\W*", re.IGNORECASE)
_LEADER = re.compile(r"([.·…_:] ?){4}\s*(\d{1,4}|[ivx]{1,6})(, \d+)*$")
_ENTRY = re.compile(r"[^\W\d].*[ ,]\d{1,4}$")
_FOOTNOTE_MARK = re.compile(r"[\d⁰¹²³⁴-⁹]{1,3}|[*∗†‡§]+")  # noqa: RUF001


def drop_repeated_slides(pages: Sequence[Page]) -> None:
    """Of a slide uncovered in steps, the last is kept; of one shown again, the first."""
    bodies = [
        frozenset(line.text for line in page.lines if line.baseline < (1 - EDGE * 2) * page.height)
        for page in pages
    ]
    seen = set()
    for page, body, following in zip(pages, bodies, [*bodies[1:], frozenset()], strict=True):
        if len(body) > 1 and (body <= following or body in seen):
            page.lines = []
        else:
            seen.add(body)


def drop_running_text(pages: Sequence[Page], body: Look) -> None:
    """Headers and footers stand at a height where most lines recur or count the pages."""
    bands: defaultdict[int, list[tuple[Page, Line]]] = defaultdict(list)
    for page in pages:
        for line in _margin_lines(page, body):
            bands[round(line.baseline / 3)].append((page, line))
    running = set(_shared_margins(pages))
    offsets = Counter(key for band in bands.values() for _, line in band for key in _keys(line))
    for band in bands.values():
        counts = Counter(key for key, _ in {(k, ln.page) for _, ln in band for k in _keys(ln)})
        recurring = sum(any(counts[key] > 1 for key in _keys(line)) for _, line in band)
        is_running = recurring > len(band) / 2 and recurring >= min(len(pages) / 3, 4)
        for page, line in band:
            is_at_edge = (
                not EDGE < line.baseline / page.height < 1 - EDGE and line.size < body.size
            )
            is_unique = all(counts[key] < 2 for key in _keys(line))
            is_long = is_unique and len(line.text.split()) > HEAD_WORDS
            is_prose = is_long and line.size >= body.size
            is_note = is_long and line.text.endswith(".") and not _IMPRINT.search(line.text)
            is_on_cover = is_unique and page.number == 1  # where a subtitle may stand as high
            is_head = is_running and not (is_prose or is_on_cover)
            is_head |= is_at_edge and not is_note
            if (is_head and len(pages) > 1) or _is_page_number(line, offsets):
                running.add(line)
    # On a full page, too little white space may part them from the text.
    heights = {_numberless(line): line.baseline for line in running if _numberless(line)}
    for line in (it for page in pages for it in page.lines[:1] + page.lines[-1:]):
        if abs(heights.get(_numberless(line), math.inf) - line.baseline) < line.size / 2:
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


def _is_page_number(line: Line, offsets: Counter[str | int]) -> bool:
    """A bare number must be near the page's, or count on with others. Or it may be a value."""
    if not _PAGE_NUMBER.fullmatch(line.text):
        return False
    offset = int(line.text) - line.page if line.text.isdecimal() else 0
    return abs(offset) <= FRONT_PAGES or offsets[offset] > 1


def _shared_margins(pages: Sequence[Page]) -> Iterator[Line]:
    """Yield the outermost lines that all pages share, however large or many they are.

    White space must part them from the text, since a table's header may recur too.
    """
    for sign in (1, -1) if len(pages) > 1 and all(page.lines for page in pages) else ():
        inwards = [sorted(page.lines, key=lambda line: sign * line.baseline) for page in pages]
        shared: list[Line] = []
        for at, lines in enumerate(zip(*inwards, strict=False)):
            first, others = lines[0], inwards[0][at + 1 :]
            is_level = all(abs(it.baseline - first.baseline) < first.size / 3 for it in lines)
            is_alike = is_level and len(set(map(_numberless, lines))) == 1
            reach = MARGIN if at else 2 * EDGE
            is_title = all(first.size > line.size for line in others)
            if not is_alike or is_title or reach < first.baseline / pages[0].height < 1 - reach:
                break
            shared += lines
            is_aside = first.left - others[0].left > pages[0].width / 2
            if not at or is_aside or abs(others[0].baseline - first.baseline) > 2.5 * first.size:
                yield from shared
                shared = []


def _numberless(line: Line) -> str:
    return re.sub(r"\d+", "", line.text)


def _keys(line: Line) -> set[str | int]:
    """The text, and by how much the numbers at its ends are ahead of the page's."""
    numbers = re.findall(r"\b\d{1,4}\b", line.text)
    gaps = (after.left - word.right for word, after in pairwise(line.words))
    if len(line.text.split()) > HEAD_WORDS and max(gaps, default=0) < 2 * line.size:
        numbers = re.findall(r"\b\d{1,4}$", line.text)  # an exercise may have the page's number
        return {_numberless(line), *(int(number) - line.page for number in numbers)}
    return {line.text, *(int(number) - line.page for number in numbers[:1] + numbers[-2:])}


def _margin_lines(page: Page, body: Look) -> Iterator[Line]:
    """The outermost lines, if white space parts them from the rest, and a number at the edge."""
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
            is_number = depth < 2 * EDGE * page.height and [
                ln.text.isdecimal() for ln in outer
            ] == [True]
            if is_number or inner - depth > 1.7 * max(line.size for line in rows[depth]):
                yield from outer
                outer = []


def drop_contents(pages: Sequence[Page]) -> Sequence[Page]:
    """Remove tables of contents and indexes. Return the pages that a book has before them."""
    listing = [at for at, page in enumerate(pages) if _drop_entries(page)]
    return pages[: listing[0]] if listing and listing[0] < FRONT_PAGES else ()


def drop_cover(front: Sequence[Page]) -> None:
    """Remove a book's imprint, and make a byline of all on its cover but the title."""
    for page in front:
        text = " ".join(line.text for line in page.lines)
        if _IMPRINT.search(text) or len(text.split()) < COVER_WORDS:
            title = max((line.size for line in page.lines if page.number == 1), default=0)
            page.byline = [line for line in page.lines if title and line.size != title]
            page.lines = [line for line in page.lines if line.size == title]
            page.figures = []


def _drop_entries(page: Page) -> bool:
    """Those that lead with dots to a page number, and what stands among them."""
    led = [at for at, line in enumerate(page.lines) if _LEADER.search(line.text)]
    if len(led) < MIN_ENTRIES or not _is_in_order([page.lines[at].text for at in led]):
        return False
    entries = {*led, *(at for at, ln in enumerate(page.lines) if _ENTRY.search(ln.text[-80:]))}
    first, last = led[0], led[-1]
    while first - 1 in entries:
        first -= 1
    while last + 1 in entries:
        last += 1
    if 2 * len(entries) <= last - first:
        return False
    del page.lines[first : last + 1]
    return True


def _is_in_order(entries: Sequence[str]) -> bool:
    """Contents go by page and an index by the alphabet, which prices or marks seldom do."""
    numbers = [int(found[0]) for text in entries if (found := re.search(r"\d{1,4}$", text))]
    names = [text.casefold() for text in entries]
    by_page = [earlier <= later for earlier, later in pairwise(numbers)]
    by_name = [earlier <= later for earlier, later in pairwise(names)]
    return any(sum(steps) >= IN_ORDER * len(steps) for steps in (by_page, by_name))


def part_footnotes(page: Page, body: Look) -> None:
    """They are the small lines at the foot, from the first that starts with a mark."""
    start = len(page.lines)
    while start and page.lines[start - 1].size < body.size - 0.5:
        start -= 1
    marks = {word.text for line in page.lines[:start] for word in _raised(line)}
    found = [at for at in range(start, len(page.lines)) if _is_footnote(page.lines[at], marks)]
    if not found or page.lines[found[0]].baseline < page.height / 3:
        return
    # A small table may be drawn after the notes, though it stands higher up.
    top = page.lines[found[0]].baseline - body.size
    foot = [line for line in page.lines[found[0] :] if line.baseline > top]
    starts = [at for at, line in enumerate(foot) if _is_footnote(line, marks)]
    notes = {}
    for first, end in pairwise([*starts, len(foot)]):
        line, *rest = foot[first:end]
        mark, *words = line.words
        if text := mark.text.removeprefix(_footnote_mark(line)).lstrip(".)"):
            words.insert(0, replace(mark, text=text))
        notes[_footnote_mark(line)] = [Line(words, line.page), *rest] if words else rest
    page.lines = [line for line in page.lines if line not in foot]
    for citations in (_raised, _level):
        for at, line in enumerate(page.lines):
            if cited := {word.text: word for word in citations(line) if word.text in notes}:
                words = [word for word in line.words if word is not cited.get(word.text)]
                page.lines[at] = Line(words or line.words, line.page)
                cited_notes = [notes.pop(mark) for mark in cited]
                page.footnotes[page.lines[at]] = page.footnotes.pop(line, []) + cited_notes
    if notes and page.lines:
        page.footnotes.setdefault(page.lines[-1], []).extend(notes.values())


def _is_footnote(line: Line, raised: set[str]) -> bool:
    """Some fonts have raised digits of their own, which stand on the line like any letter."""
    mark, first = _footnote_mark(line), line.words[0]
    is_joined = first.text == mark and line.text[len(mark) :][:1].isupper()
    return mark in raised or is_joined


def _footnote_mark(line: Line) -> str:
    mark = _FOOTNOTE_MARK.match(line.words[0].text)
    return mark[0] if mark else ""


def _raised(line: Line) -> list[Word]:
    return [word for word in line.words if line.kind_of(word) == Kind.SUPERSCRIPT]


def _level(line: Line) -> list[Word]:
    """Words that may be marks though not raised: joined to a word, or after punctuation."""
    return [
        word
        for before, word in pairwise(line.words)
        if not word.follows_space or before.text.endswith((".", ",", ":"))
        if not word.font.is_monospaced and not before.text[-1].isdigit()
    ]
