"""PowerPoint presentations, opened by python-pptx. Each slide is a section."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import pptx
from pptx.slide import Slide

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import (
    Block,
    Heading,
    Paragraph,
    Span,
    plain,
    spans_of,
)
from howcome.explainer.formats.documents.office.package import opened
from howcome.explainer.formats.documents.office.shown import paragraphs_in
from howcome.explainer.formats.documents.office.slide_order import in_reading_order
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
    UNTITLED,
    arranged,
    limit_count,
)
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import Source
from howcome.explainer.language.sentences import is_finished

MIN_REPEATS = 3  # of a logo or a footer that is typed onto the slides


@dataclass(frozen=True)
class _Content:
    """What one slide shows, and its speaker's notes."""

    number: int
    blocks: list[Block]
    notes: list[Block]


def markdown_of(source: Source, pictures: Pictures) -> str:
    """Convert the slides of a presentation and their notes to Markdown."""
    ledger = source.ledger
    with opened(source, "PowerPoint presentation") as file:
        presentation = pptx.Presentation(file)
        limit_count(count := len(presentation.slides), MAX_PAGES, "slides")
        slides = []
        for number, slide in enumerate(presentation.slides, start=1):
            place = Place(part=f"slide {number}")
            pictures.place, texts = place.part, list(_texts(slide))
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
        contents: list[_Content] = []
        has_sections = False
        for number, slide, shapes in slides:
            own = [
                shape
                for shape in shapes
                if shape.is_title or not shape.blocks or repeats[_key(shape)] <= most
            ]
            for shape in shapes:
                if repeats[_key(shape)] > most:
                    ledger.leave_out(Rule.REPEATS, plain(spans_of(shape.blocks)))
            if number == 1 < len(slides) and _has_only_byline(slide, own):
                own = list(filter(None, map(_as_byline, own)))
            found = list(_slide(slide, own, number, presentation.slide_height or 0))
            notes = list(_notes(slide, ledger))
            is_titled = bool(found) and isinstance(found[0], Heading)
            if has_sections and not is_titled and plain(spans_of([*found, *notes])):
                found.insert(0, Heading([Span(UNTITLED)], 2))
            has_sections |= any(isinstance(it, Heading) and it.level == 2 for it in found)
            contents.append(_Content(number, found, notes))
        return write(arranged(list(_without_build_ups(contents, ledger)), ledger))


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
    title = next((shape for shape in shapes if shape.is_title and shape.text), None)
    if title is None and (top := _top_line(shapes, height)):
        title, rest = replace(top, blocks=top.blocks[:1]), replace(top, blocks=top.blocks[1:])
        shapes = [
            rest if shape is top else shape for shape in shapes if shape is not top or rest.blocks
        ]
    if title:
        layout = slide.slide_layout.element.get("type")
        level = 0 if number == 1 and _is_cover(slide, shapes) else 1 if layout == "secHead" else 2
        yield Heading([Span(title.text)], level)
    yield from in_reading_order([shape for shape in shapes if shape is not title], height)


def _top_line(shapes: Sequence[Shape], height: int) -> Shape | None:
    """Find the text box whose first line is the title, on a slide that has no other."""
    top = min((shape for shape in shapes if shape.text), key=lambda s: s.top, default=None)
    if top is None or not isinstance(first := top.blocks[0], Paragraph):
        return None
    text = plain(first.spans)
    is_alone = sum(len(it.blocks) for it in shapes) == 1 and not (
        first.marker or is_finished(text)
    )
    if top.top >= height / 4 and not is_alone:
        return None
    is_lead = not (first.marker or is_finished(text) or text.endswith((":", ",")))
    is_short = len(text.split()) <= MAX_HEADING_WORDS / 2
    return top if is_short and (is_lead or len(top.blocks) == 1) else None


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


def _without_build_ups(slides: Sequence[_Content], ledger: Ledger) -> Iterator[Block]:
    """Of a slide that is uncovered in steps, keep the last step and the notes of all steps."""
    notes: list[list[Block]] = []
    for slide, following in zip(slides, [*slides[1:], None], strict=False):
        if slide.notes in notes:
            ledger.leave_out(Rule.REPEATS, plain(spans_of(slide.notes)))
        else:
            notes.append(slide.notes)
        if following and _is_step_towards(slide.blocks, following.blocks):
            ledger.leave_out(Rule.REPEATS, plain(spans_of(slide.blocks)))
            continue
        for block in chain(slide.blocks, *notes):
            yield replace(block, place=f"slide {slide.number}")
        notes = []


def _is_step_towards(earlier: Sequence[Block], later: Sequence[Block]) -> bool:
    """Tell whether a slide's title and all its blocks are on a later one, in the same order."""
    remaining = iter(later)
    return bool(earlier) and earlier[:1] == later[:1] and all(it in remaining for it in earlier)
