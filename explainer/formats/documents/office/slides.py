"""PowerPoint presentations, opened by python-pptx. Each slide is a section."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from operator import attrgetter

import pptx
from pptx.slide import Slide

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import (
    Block,
    Heading,
    Kind,
    Paragraph,
    Span,
    plain,
    spans_of,
)
from howcome.explainer.formats.documents.office.package import opened
from howcome.explainer.formats.documents.office.shown import paragraphs_in
from howcome.explainer.formats.documents.office.slide_shapes import (
    MARGINS,
    Shape,
    SlideShapes,
    role_of,
)
from howcome.explainer.formats.documents.office.slide_text import text_blocks
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import (
    COVER_WORDS,
    MAX_HEADING_WORDS,
    MAX_PAGES,
    arranged,
    limit_count,
)
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import MAX_DEPTH, Source
from howcome.explainer.language.sentences import is_finished

LABEL_WORDS = 3
MIN_REPEATS = 3  # of a logo or a footer that is typed onto the slides


def markdown_of(source: Source, pictures: Pictures) -> str:
    ledger = source.ledger
    with opened(source, "PowerPoint presentation") as file:
        presentation = pptx.Presentation(file)
        limit_count(count := len(presentation.slides), MAX_PAGES, "slides")
        slides = []
        for number, slide in enumerate(presentation.slides, start=1):
            place = Place(part=f"slide {number}")
            texts = list(_texts(slide))
            for text in texts:
                ledger.show(place, text)
            if slide.element.get("show") in ("0", "false"):
                ledger.leave_out(Rule.HIDDEN, "\n".join(texts))
            else:
                reader = SlideShapes(slide, place, pictures, ledger)
                slides.append((number, slide, list(reader.within(slide.shapes.element))))
            source.progress(number, count)
        repeats = Counter(key for *_, shapes in slides for key in set(map(_key, shapes)))
        most = max(MIN_REPEATS - 1, len(slides) / 2)
        blocks: list[Block] = []
        for number, slide, shapes in slides:
            own = [shape for shape in shapes if shape.is_title or repeats[_key(shape)] <= most]
            for shape in shapes:
                if repeats[_key(shape)] > most:
                    ledger.leave_out(Rule.REPEATS, plain(spans_of(shape.blocks)))
            if number == 1 < len(slides) and _has_only_byline(slide, own):
                own = list(filter(None, map(_as_byline, own)))
            found = _slide(slide, own, number, presentation.slide_height or 0)
            found = chain(found, _notes(slide, ledger))
            blocks += (replace(block, place=f"slide {number}") for block in found)
        return write(arranged(list(_without_repeats(blocks)), ledger))


def _texts(slide: Slide) -> Iterator[str]:
    notes = slide.notes_slide.element.iter("{*}sp") if slide.has_notes_slide else ()
    for root in (slide.element, *(shape for shape in notes if role_of(shape) not in MARGINS)):
        yield from (text for _, text in paragraphs_in(root))


def _notes(slide: Slide, ledger: Ledger) -> Iterator[Block]:
    for shape in slide.notes_slide.element.iter("{*}sp") if slide.has_notes_slide else ():
        if role_of(shape) not in MARGINS:
            yield from text_blocks(shape, slide.notes_slide.part, ledger)


def _key(shape: Shape) -> tuple[int, int, str]:
    return shape.left, shape.top, repr(shape.blocks)


def _slide(slide: Slide, shapes: list[Shape], number: int, height: int) -> Iterator[Block]:
    title = next((shape for shape in shapes if shape.is_title), None) or _top_line(shapes, height)
    if title and not title.text:  # it holds code or the like
        title = None
    if title:
        layout = slide.slide_layout.element.get("type")
        level = 0 if number == 1 and _is_cover(slide, shapes) else 1 if layout == "secHead" else 2
        yield Heading([Span(title.text)], level)
    content = _reading_order([shape for shape in shapes if shape is not title])
    for is_label, run in groupby(content, key=_is_label):
        if is_label:  # the words of a diagram, which mean little one by one
            yield Paragraph([Span("; ".join(dict.fromkeys(shape.text for shape in run)))])
        else:
            yield from (block for shape in run for block in shape.blocks)


def _top_line(shapes: Sequence[Shape], height: int) -> Shape | None:
    """A slide that is made of text boxes has its title in the highest."""
    top = min((shape for shape in shapes if shape.text), key=lambda s: s.top, default=None)
    if top and top.top < height / 4 and len(top.blocks) == 1:
        return top if len(top.text.split()) <= MAX_HEADING_WORDS / 2 else None
    return None


def _is_cover(slide: Slide, shapes: Sequence[Shape]) -> bool:
    has_list = any(isinstance(b, Paragraph) and b.marker for s in shapes for b in s.blocks)
    return slide.slide_layout.element.get("type") == "title" or not has_list


def _has_only_byline(slide: Slide, shapes: Sequence[Shape]) -> bool:
    """A title slide has the speaker, the date and a logo."""
    words = plain(spans_of(block for shape in shapes for block in shape.blocks)).split()
    is_titled = any(shape.is_title for shape in shapes)
    is_title_slide = slide.slide_layout.element.get("type") == "title"
    return is_titled and is_title_slide and len(words) < COVER_WORDS


def _as_byline(shape: Shape) -> Shape | None:
    """Drop a logo, and make background of words that are no sentence, list or table."""
    paragraphs = [block for block in shape.blocks if isinstance(block, Paragraph)]
    is_matter = any(it.marker or is_finished(plain(it.spans)) for it in paragraphs)
    if shape.is_title or is_matter or len(paragraphs) < len(shape.blocks):
        return shape
    byline = Paragraph(spans_of(paragraphs), is_background=True)
    return replace(shape, blocks=[byline]) if shape.text else None


def _is_label(shape: Shape) -> bool:
    match shape.blocks:
        case [Paragraph(spans, marker="", is_background=False)] if all(
            span.kind == Kind.TEXT for span in spans
        ):
            return len(shape.text.split()) <= LABEL_WORDS
        case _:
            return False


def _reading_order(shapes: list[Shape], depth: int = 0) -> list[Shape]:
    """The XY cut: column by column where a gap runs all the way down, or else from the top."""
    if len(shapes) > 1 and depth < MAX_DEPTH:
        for extent in (attrgetter("left", "right"), attrgetter("top", "bottom")):
            ordered = sorted(shapes, key=extent)
            reach = extent(ordered[0])[1]
            for at, (start, end) in enumerate(map(extent, ordered[1:]), start=1):
                if start >= reach:
                    parts = ordered[:at], ordered[at:]
                    return [shape for part in parts for shape in _reading_order(part, depth + 1)]
                reach = max(reach, end)
    return sorted(shapes, key=lambda shape: (shape.top, shape.left))


def _without_repeats(blocks: Iterable[Block]) -> Iterator[Block]:
    """Slides that build up under one title say their earlier points again."""
    title, places = "", dict[str, str]()
    for block in blocks:
        if isinstance(block, Heading) and plain(block.spans) != title:
            title, places = plain(block.spans), {}
        if places.setdefault(repr(replace(block, place="")), block.place) == block.place:
            yield block
