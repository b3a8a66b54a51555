"""Which lines are headings: those that the bookmarks name, and those that stand out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from howcome.explainer.formats.documents.blocks import FAR_LARGER, GUESSED, LARGER, Look
from howcome.explainer.formats.documents.pdf.lines import Line, Page
from howcome.explainer.formats.documents.pdf.paragraphs import MAX_LEADING
from howcome.explainer.formats.documents.pdf.tables import pieces_of
from howcome.explainer.formats.documents.structure import (
    COVER_WORDS,
    MARKER,
    SECTION_NUMBER,
    is_set_as_text,
    looks_like_heading,
    section_depth,
)

MAX_LINES = 3
NAME_WORDS = 4
MIN_PEERS = 4
FAR_APART = 8  # times the font size

_CHAPTER = re.compile(r"(chapter|appendix|part)( \w+)?", re.IGNORECASE)


class Bookmark(NamedTuple):
    title: str
    page: int
    level: int


@dataclass(eq=False)
class Title:
    """The lines of a heading."""

    lines: list[Line]
    level: int
    is_body_size: bool = False


def find_headings(
    pages: Sequence[Page], bookmarks: Sequence[Bookmark], body: Look, is_deck: bool
) -> dict[Line, Title]:
    """The heading that each line belongs to, for those that belong to one."""
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    titles: list[Title] = []
    unlisted: list[list[Line]] = []
    for page in pages:
        if is_deck:
            titles += _slide_title(page, body)
            continue
        listed = list(_listed(page, by_page[page.number], body))
        taken = {line for title in listed for line in title.lines}
        titles += listed
        unlisted += [lines for lines in _prominent(page, body) if taken.isdisjoint(lines)]
    for lines in unlisted:
        titles.append(Title(lines, GUESSED, lines[-1].size < LARGER * body.size))
    return {
        line: title for title in _with_cover(titles, pages[0], is_deck) for line in title.lines
    }


def _listed(page: Page, bookmarks: Sequence[Bookmark], body: Look) -> Iterator[Title]:
    if not bookmarks:
        return
    candidates = defaultdict(list)
    for start in range(len(page.lines)):
        for end in range(start + 1, min(start + MAX_LINES, len(page.lines)) + 1):
            lines = page.lines[start:end]
            text = " ".join(line.text for line in lines)
            for key in {_key(text), _key(SECTION_NUMBER.sub("", text))}:
                candidates[key].append(lines)
    taken: set[Line] = set()
    for bookmark in bookmarks:
        keys = filter(None, (_key(bookmark.title), _key(SECTION_NUMBER.sub("", bookmark.title))))
        found = [lines for key in keys for lines in candidates[key] if taken.isdisjoint(lines)]
        if found:
            lines = max(found, key=lambda run: (run[-1].look, len(run)))
            taken.update(lines)
            if not is_set_as_text(" ".join(line.text for line in lines), lines[-1].look, body):
                yield Title(lines, bookmark.level + 1, lines[-1].size < LARGER * body.size)


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _prominent(page: Page, body: Look) -> Iterator[list[Line]]:
    """Runs of lines that look alike and stand out from the text."""
    body = max(body, page.body) if sum(len(line.text) for line in page.lines) > 1000 else body
    runs: list[list[Line]] = []
    for line in page.lines:
        if runs and _goes_on(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    sure: list[list[Line]] = []
    open_ended: list[list[Line]] = []
    for before, run, following in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        text, look = " ".join(line.text for line in run), run[-1].look
        if len(run) > MAX_LINES or not looks_like_heading(text, look, body):
            continue
        if page.table_with(run[0].words[0]) or any(map(_is_row, run)):
            continue
        sign = MARKER.fullmatch(run[0].words[0].text)
        runs_on = following and _runs_into(run[-1], following[0])
        typed = sum(len(word.text) for word in run[0].words if word.font.is_monospaced)
        is_entry = _is_filled_in(run[0]) or (before and _asks_for(before[-1], run[0]))
        if is_entry and look.size < FAR_LARGER * body.size:
            continue
        is_doubtful = text[0].islower() or 2 * typed > len(run[0].text)
        if sign and not sign[1]:
            continue
        if look.size >= LARGER * body.size or not (is_doubtful or runs_on):
            sure.append(run)
        elif not is_doubtful and len(text.split()) <= NAME_WORDS:
            open_ended.append(run)
    # Among many like it, a few bold words head a line in lower case, as on a sheet of code.
    peers = Counter(run[-1].look for run in sure)
    found = sure + [run for run in open_ended if peers[run[-1].look] >= MIN_PEERS]
    yield from (run for run in runs if run in found)


def _runs_into(line: Line, following: Line) -> bool:
    """Tell whether a sentence goes on in the next line. After white space, that may be code."""
    is_near = following.baseline - line.baseline <= MAX_LEADING * line.size
    return is_near and following.text[0].islower() and not line.text.isupper()


def _is_row(line: Line) -> bool:
    """Tell whether a line is in several cells, not counting the number of a section.

    Two are a label and its value if they are far apart and differ in size.
    """
    first, *others = pieces_of(line)
    if len(others) != 1:
        return bool(others)
    is_far = others[0].left - first.right > FAR_APART * line.size
    return is_far and first.size != others[0].size


def _asks_for(label: Line, line: Line) -> bool:
    """Tell whether a line stands so close below a colon that it is the answer."""
    return label.text.endswith(":") and 0 < line.baseline - label.baseline < 1.5 * line.size


def _is_filled_in(line: Line) -> bool:
    """Tell whether a gap follows a label, as on a form."""
    gaps = (
        after.left - word.right for word, after in pairwise(line.words) if word.text[-1] == ":"
    )
    return any(gap > 0.75 * line.size for gap in gaps)


def _goes_on(line: Line, following: Line) -> bool:
    if _CHAPTER.fullmatch(line.text):
        return following.look >= line.look
    is_near = 0 < following.baseline - line.baseline < 1.5 * line.size
    return is_near and line.look == following.look and section_depth(following.text) == 1


def _slide_title(page: Page, body: Look) -> Iterator[Title]:
    """The largest text near the top. A slide with little else opens a part of the talk."""
    is_sparse = len(page.lines) <= MAX_LINES or page.number == 1
    lines = [ln for ln in page.lines if is_sparse or ln.baseline < page.height / 3]
    lines = [line for line in lines if re.search(r"[^\W\d]", line.text)]
    lines = [line for line in lines if not page.table_with(line.words[0])]
    if not lines:
        return
    run = [max(lines, key=lambda line: (line.look, -line.baseline))]
    for line in page.lines[page.lines.index(run[0]) + 1 :][: MAX_LINES - 1]:
        if _goes_on(run[-1], line):
            run.append(line)
    if run[0].look > min(body, page.body) or len(run) == len(page.lines):
        rest = [line for line in page.lines if line not in run]
        is_cover = page.number == 1 and not any(MARKER.fullmatch(ln.words[0].text) for ln in rest)
        if is_cover and sum(len(line.text.split()) for line in rest) < COVER_WORDS:
            page.byline += rest
            rest, page.figures = [], []  # a logo
        page.lines = run + rest
        yield Title(run, 1 if len(run) == len(page.lines) and not page.figures else 2)


def _with_cover(titles: list[Title], page: Page, is_deck: bool) -> list[Title]:
    """The largest heading on the first page is the title, unless chapters look the same."""
    first = [title for title in titles if title.lines[0].page == 1]
    if not first:
        return titles
    top = max(first, key=lambda title: title.lines[-1].look)
    is_cover = is_deck or top.lines == page.lines
    if is_cover or sum(title.lines[-1].look == top.lines[-1].look for title in titles) == 1:
        top.level = 0
        return _without_byline(titles, top, page)
    return titles


def _without_byline(titles: list[Title], top: Title, page: Page) -> list[Title]:
    """A subtitle or authors are centred below the title, in a size that no other heading has."""
    end = top.lines[-1]
    starts = {title.lines[0]: title for title in titles if title.level == GUESSED}
    at, byline = page.lines.index(end) + 1, []
    while at < len(page.lines) and (title := starts.get(page.lines[at])):
        line = title.lines[0]
        is_centred = abs(line.left + line.right - end.left - end.right) < line.size
        if line.look.is_bold or not is_centred or line.left == end.left:
            break
        byline.append(title)
        at += len(title.lines)
    others = [title for title in titles if title not in byline]
    if {it.lines[-1].look for it in byline} & {it.lines[-1].look for it in others}:
        return titles
    page.byline += page.lines[page.lines.index(end) + 1 : at]
    del page.lines[page.lines.index(end) + 1 : at]
    return others
