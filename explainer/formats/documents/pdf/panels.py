"""Puts the text of a page under the headings that it stands below, however it was drawn."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from howcome.explainer.formats.documents.pdf.headings import Title
from howcome.explainer.formats.documents.pdf.lines import Box, Line, Page, Part
from howcome.explainer.formats.documents.reading_order import columns_of, xy_cut

MAX_GAP = 2.5  # times the font size, between the lines of one run
MAX_RUNS = 300  # more are the labels of a drawing
POSTER_COLUMNS = 3
INDENT = 0.125  # of the width of a page, within which headings start in one column

_NUMBER = re.compile(r"(\d{1,3})\.? ")


@dataclass(eq=False)
class _Run:
    """Parts that are drawn one below the other. Only the first can start a heading."""

    parts: list[Part]
    title: Title | None
    left: float
    top: float
    right: float
    bottom: float


def in_panels(parts: Sequence[Part], titles: Mapping[Line, Title]) -> tuple[list[Part], set[Part]]:
    """Return the parts in reading order, and those whose section is still not clear.

    The order of drawing is kept unless it puts text under another heading than the page does.
    """
    runs = _runs(parts, titles)
    astray = _astray(runs) if len(runs) <= MAX_RUNS else []
    if astray and len(still_astray := _astray(by_place := xy_cut(runs))) < len(astray):
        runs, astray = by_place, still_astray
    astray += _before_lower_numbers(runs)
    ordered = [part for run in runs for part in run.parts]
    return ordered, {part for run in astray for part in run.parts}


def is_poster(page: Page, titles: Mapping[Line, Title]) -> bool:
    """Tell whether headings stand in so many columns that only the eye can tell their order."""
    boxes = [it.box for it in page.lines if it in titles and titles[it].level]
    starts = [box._replace(right=box.left + INDENT * page.width) for box in boxes]
    goes_up = any(after.bottom < box.top for box, after in pairwise(boxes))
    return goes_up and len(columns_of(starts)) >= POSTER_COLUMNS


def _runs(parts: Sequence[Part], titles: Mapping[Line, Title]) -> list[_Run]:
    groups: list[tuple[list[Part], Title | None]] = []
    for part in parts:
        title = titles.get(part) if isinstance(part, Line) else None
        is_new = title is not None and part is title.lines[0]
        if groups and not is_new and (title or _is_below(groups[-1][0][-1], part)):
            groups[-1][0].append(part)
        else:
            groups.append(([part], title))
    return [_Run(run, title, *Box.around([it.box for it in run])) for run, title in groups]


def _is_below(upper: Part, lower: Part) -> bool:
    above, below, reach = upper.box, lower.box, MAX_GAP * upper.size
    is_in_column = below.left < above.right + reach and above.left < below.right + reach
    return is_in_column and -upper.size < below.top - above.bottom < reach


def _astray(runs: Sequence[_Run]) -> list[_Run]:
    """Find the runs that follow another heading than the nearest one above them."""
    heads = [run for run in runs if run.title]
    astray = []
    last, passed = None, set()
    for run in runs:
        above = [it for it in heads if it.top < run.top and _share_column(it, run)]
        nearest = max(above, key=lambda it: it.top, default=None)
        is_early = nearest is not None and nearest not in passed
        if is_early or not (run.title or last is nearest or _leads(last, run, nearest)):
            astray.append(run)
        if run.title:
            last = run
            passed.add(run)
    return astray


def _before_lower_numbers(runs: Sequence[_Run]) -> Iterator[_Run]:
    """Yield the top of a column whose first heading counts on from an earlier column's.

    On a folded leaflet, the text above "4." ends section 3, although "6." is on its left.
    """
    numbered = [
        (at, int(number[1]))
        for at, run in enumerate(runs)
        if run.title and (number := _NUMBER.match(run.title.lines[0].text))
    ]
    for (start, previous), (end, following) in pairwise(numbered):
        if 1 < following < previous:
            between = takewhile(lambda run: not run.title, runs[start + 1 : end])
            yield from (run for run in between if runs[start].right <= run.left)


def _leads(head: _Run | None, run: _Run, nearest: _Run | None) -> bool:
    """Tell whether a section may go on in a run that does not stand right below its heading."""
    if head is None:
        return False
    if head.right <= run.left and (nearest is None or _share_column(nearest, head)):
        return True  # in the next column
    if nearest and nearest.title and nearest.title.level == 0 and head.left < run.left:
        return True
    return head.top < run.top and (nearest is None or nearest.bottom <= head.top)


def _share_column(one: _Run, other: _Run) -> bool:
    return one.left < other.right and other.left < one.right
