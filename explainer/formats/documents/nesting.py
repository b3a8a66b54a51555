"""Which heading stands under which. Where that is not evident, they stand side by side."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from howcome.explainer.formats.documents.asides import lists_objectives
from howcome.explainer.formats.documents.blocks import (
    FAR_LARGER,
    FIELD,
    GUESSED,
    LARGER,
    Block,
    Heading,
    Look,
    Paragraph,
    Span,
    defined,
    plain,
    spans_of,
)

_SERIES = re.compile(
    r"(?!Fig|Tab)([A-Z][A-Za-z]+(?= )|Q) ?#? ?\d{1,2}[a-z]?(?:[:.](?!\d)| [-\u2013\u2014]|$)"
)
_NUMBER = re.compile(r"(?:(?i:chapter|section|appendix) )?(\d+|[A-Z](?=[. ]))((?:\.\d+)*)\b")


def without_stacked_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make text of the lines between the first and the last of a run that all look like headings.

    The last is text too if it gives a value, ends a long run, or is a lead-in below such lines.
    So is the first if it gives a value like the next.
    """
    for look, group in groupby(blocks, _guessed_look):
        run = list(group)
        headings = [block for block in run if isinstance(block, Heading)]
        if not look or len(run) < 2 or any(_number(heading) for heading in headings[1:]):
            yield from run
            continue
        first, *between, last = headings
        texts = [plain(heading.spans) for heading in headings]
        is_lead_in = texts[-1].endswith(":") and not texts[0].endswith(":")
        is_field = FIELD.match(texts[-1]) is not None
        is_form = first.is_body_size and all(map(FIELD.match, texts[:2]))
        yield _as_text(first) if is_form else first
        yield from map(_as_text, between)
        yield _as_text(last) if is_field or len(between) > 1 or (is_lead_in and between) else last


def with_levels(blocks: list[Block], title: str) -> list[Block]:
    """Number the levels from 1. The `title` serves where the text itself has none.

    The first heading is the title if it is marked as one or stands above all others.
    """
    blocks = _with_letterhead_as_text(_with_title_joined(blocks))
    headings = [block for block in blocks if isinstance(block, Heading)]
    top: list[Block] = [Heading([Span(title)], 0)] if title.strip() else []
    if headings and _is_within_text(headings[0], blocks):
        headings[0].level = headings[0].level or GUESSED
    elif headings and _is_title(headings[0], headings[1:]):
        first = headings.pop(0)
        top, blocks = [replace(first, level=0)], [block for block in blocks if block is not first]
    closing = _after_series(headings)
    belongs = _evidence_of_order(blocks)
    filled = {id(it) for it, below in pairwise(blocks) if not isinstance(below, Heading)}
    above: list[Heading] = []
    for at, heading in enumerate(headings):
        while above and not (is_above(above[-1], heading) or belongs(above[-1], heading)):
            above.pop()
        if at in closing and above and series_of(plain(above[-1].spans)):
            above.pop()
        above.append(replace(heading))  # which keeps the level that the file gave
        heading.level = len(above)
        if id(heading) in filled and lists_objectives(heading):
            above.pop()  # what follows them is the lesson
    return top + blocks


def series_of(heading: str) -> str:
    """Return the word by which a heading counts, such as "week" for "Week 3: Wax", or nothing."""
    series = _SERIES.match(heading)
    return series[1].casefold() if series else ""


def is_above(outer: Heading, inner: Heading) -> bool:
    """Tell whether a heading outranks a later one, by their numbers, levels or type.

    People pick a style and then change its size, so a level counts only if the type agrees.
    """
    if not (outer.look and inner.look and outer.level and inner.level):
        return outer.level < inner.level
    own, other = _number(outer), _number(inner)
    if own and len(other) > 1 and other[0] == own[0]:
        return len(own) < len(other) and other[: len(own)] == own
    if GUESSED not in (outer.level, inner.level):
        if outer.level < inner.level:
            is_alike = (outer.look, outer.finish) == (inner.look, inner.finish)
            return inner.look.size < LARGER * outer.look.size and not is_alike
        return outer.look.size >= FAR_LARGER * inner.look.size
    if inner.level == 1:
        return False  # what is larger than a chapter's heading belongs to a cover
    if outer.look.size >= LARGER * inner.look.size:
        return True
    is_bolder = outer.look.is_bold and not inner.look.is_bold and inner.level == GUESSED
    return is_bolder and outer.look.size >= inner.look.size and not (own and other)


def _with_title_joined(blocks: list[Block]) -> list[Block]:
    """Join the first two lines if they look alike and stand out from all other headings."""
    match blocks:
        case [Heading() as first, Heading() as second, *rest] if look := _guessed_look(first):
            others = [it for it in rest if isinstance(it, Heading)]
            is_highest = all(it.level and it.look and it.look.size < look.size for it in others)
            if _guessed_look(second) == look and is_highest and not first.is_body_size:
                return [replace(first, spans=defined(first.spans, second.spans), level=0), *rest]
    return blocks


def _with_letterhead_as_text(blocks: list[Block]) -> list[Block]:
    """Make text of the prominent lines right above the title, such as the name of a school."""
    titles = [at for at, it in enumerate(blocks) if isinstance(it, Heading) and it.level == 0]
    if len(titles) != 1:
        return blocks
    if any(plain(spans_of([it])) for it in blocks[: titles[0]] if not isinstance(it, Heading)):
        return blocks
    letterhead = (_as_text(it) if isinstance(it, Heading) else it for it in blocks[: titles[0]])
    return [*letterhead, *blocks[titles[0] :]]


def _after_series(headings: Sequence[Heading]) -> set[int]:
    """Find the heading after the last week or unit, if no other one has a section of its look.

    It is then more likely to close the document than to be part of that last unit.
    """
    places = defaultdict(list)
    for at, heading in enumerate(headings):
        if series := series_of(plain(heading.spans)):
            places[series].append(at)
    return {
        last + 1
        for first, *_, last in (it for it in places.values() if len(it) > 2)
        for following in headings[last + 1 : last + 2]
        if following.level == GUESSED and not _number(following)
        if all(it.look != following.look for it in headings[first:last])
    }


def _evidence_of_order(blocks: Sequence[Block]) -> Callable[[Heading, Heading], bool]:
    """Return a test of whether their order puts a heading under one that looks the same.

    A heading that recurs, such as "Purpose", stands under those that come right before it, if two
    or more do. A lower style counts if its heading recurs, or the higher has no text of its own.
    """
    counts = Counter(plain(it.spans) for it in blocks if isinstance(it, Heading))
    bare, openers = set(), set()
    for upper, lower in pairwise(blocks):
        if isinstance(upper, Heading) and isinstance(lower, Heading) and upper.look == lower.look:
            bare.add(text := plain(upper.spans))
            if lower.level == GUESSED and counts[plain(lower.spans)] > counts[text] == 1:
                openers.add(text)

    def belongs(outer: Heading, inner: Heading) -> bool:
        text, recurs = plain(outer.spans), counts[plain(inner.spans)] > 1
        if outer.level < inner.level < GUESSED and outer.look == inner.look:
            return recurs or text in bare
        return recurs and text in openers and len(openers) > 1

    return belongs


def _is_within_text(heading: Heading, blocks: Sequence[Block]) -> bool:
    """Tell whether a heading is of the size of the text above it, and so is no title of that."""
    above = takewhile(lambda block: block is not heading, blocks)
    return heading.is_body_size and bool(plain(spans_of(above)))


def _is_title(first: Heading, others: Sequence[Heading]) -> bool:
    has_peer = first.level > 1 and any(it.look and it.look == first.look for it in others)
    is_highest = not has_peer and all(first.level < other.level for other in others)
    return first.level == 0 or is_highest or all(is_above(first, other) for other in others)


def _guessed_look(block: Block) -> Look | None:
    return block.look if isinstance(block, Heading) and block.level == GUESSED else None


def _number(heading: Heading) -> list[str]:
    """Return the parts of a section's number, such as "4" and "1". "4.0" is the same as "4"."""
    number = _NUMBER.match(plain(heading.spans))
    return re.sub(r"(\.0)+$", "", number[1] + number[2]).split(".") if number else []


def _as_text(heading: Heading) -> Paragraph:
    return Paragraph(heading.spans, is_boxed=heading.is_boxed, place=heading.place)
