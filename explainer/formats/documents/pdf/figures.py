"""Pictures and drawings on a page, and the bullets that are drawn and not written."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pypdfium2
from pypdfium2 import raw
from scipy import ndimage

from howcome.explainer.formats.documents.blocks import Span
from howcome.explainer.formats.documents.labels import CAPTION
from howcome.explainer.formats.documents.pdf.lines import Box, Frame, Line, Page, Word
from howcome.explainer.formats.documents.pictures import MAX_SIDE, Pictures

GRID = 120  # cells along the longer side of a page; marks in cells that touch make one figure
MIN_SIDE = 36
MIN_CURVES = 8  # fewer are the round corners of a frame
BACKGROUND = 0.85  # the share of the page that a background covers
FRAME_WIDTH = 0.2  # of the page, at least
MAX_TEXT_SHARE = 0.12  # of a figure's area
MAX_BAR = 2.5  # the thickness of a line, as PDFium bounds it
MAX_SEGMENTS = 500  # of a path that may be the lines of a table
TICK_BOX = 16  # the largest side of one
MAX_TICK_MARKS = 400  # more small marks are a drawing
LABEL_WORDS = 8
LIST_ITEMS = 3
PIXELS_PER_POINT = 2


def find_figures(drawn: pypdfium2.PdfPage, page: Page) -> None:
    """Note the figures of the page, and take their labels out of its text."""
    marks = [
        (box, weight)
        for box, weight in _marks(drawn)
        if _area(box) < BACKGROUND * page.width * page.height or (weight > 1 and not page.lines)
    ]
    page.bars = [box for box, _ in marks if box.bottom - box.top < MAX_BAR < _width(box)]
    page.rules = list(_rules(drawn, Frame(drawn))) if marks and page.lines else []
    page.frames = list(_frames(page, [box for box, _ in marks]))
    _add_ticks(
        page,
        [
            box
            for box, _ in marks
            if 1 < _width(box) < TICK_BOX and box.bottom - box.top < TICK_BOX
        ],
    )
    _add_bullets(page, [box for box, _ in marks if 1.5 < _width(box) < 9 and _is_square(box)])
    if sum(weight for _, weight in marks) < MIN_CURVES:
        return
    for box, weight in _clusters(marks, page):
        if weight < MIN_CURVES or min(_width(box), box.bottom - box.top) < MIN_SIDE:
            continue
        inside = [line for line in page.lines if _holds(box, line)]
        written = sum((w.right - w.left) * w.size for line in inside for w in line.words)
        if written < MAX_TEXT_SHARE * _area(box) and _are_labels(inside):
            page.figures.append(box)
            page.lines = [line for line in page.lines if not _holds(box, line)]
        else:  # a frame or a table, in which there may be pictures
            images = [image for image, weight in marks if weight > 1 and _is_within(image, box)]
            page.figures += [
                image
                for image in images
                if min(_width(image), image.bottom - image.top) >= MIN_SIDE
                if not any(_holds(image, line) for line in inside)
            ]


def _frames(page: Page, marks: Sequence[Box]) -> Iterator[Box]:
    """Yield the areas that are filled or outlined, and those between two upright rules."""
    for box in marks:
        if _width(box) > FRAME_WIDTH * page.width and box.bottom - box.top > MIN_SIDE / 2:
            yield box
    sides = defaultdict(set)
    for rule in (it for it in page.rules if it.bottom - it.top > MIN_SIDE):
        sides[round(rule.top), round(rule.bottom)].add(round(rule.left))
    for (top, bottom), lefts in sides.items():
        if len(lefts) == 2 and max(lefts) - min(lefts) > FRAME_WIDTH * page.width:
            yield Box(min(lefts), top, max(lefts), bottom)


def _are_labels(lines: Sequence[Line]) -> bool:
    """Tell whether lines may be the labels of a drawing, and are neither prose nor a list."""
    has_prose = any(sum(map(str.isalpha, line.text.split())) > LABEL_WORDS for line in lines)
    items = sum(line.text[0] == "•" and len(line.words) > 1 for line in lines)
    return not has_prose and items < LIST_ITEMS


def part_captions(page: Page) -> None:
    """Give a line of its own to each of the captions that stand side by side."""
    lines = []
    for line in page.lines:
        start = 0
        for at in range(1, len(line.words)) if CAPTION.match(line.text) else ():
            is_apart = line.words[at].left - line.words[at - 1].right > 2 * line.size
            if is_apart and CAPTION.match(Line(line.words[at:], line.page).text):
                lines.append(Line(line.words[start:at], line.page))
                start = at
        lines.append(Line(line.words[start:], line.page) if start else line)
    page.lines = lines


def rendered(drawn: pypdfium2.PdfPage, box: Box, pictures: Pictures) -> list[Span]:
    """Render a part of a page, and keep it as a picture."""
    width, height = drawn.get_size()
    margins = (box.left, height - box.bottom, width - box.right, box.top)
    scale = min(PIXELS_PER_POINT, MAX_SIDE / max(_width(box), box.bottom - box.top))
    crop = [max(0, margin) for margin in margins]
    return pictures.drawn(drawn.render(scale, crop=crop, draw_annots=False).to_pil())


def _marks(page: pypdfium2.PdfPage) -> Iterator[tuple[Box, int]]:
    """The box of each image and path, and how much it speaks for a figure."""
    frame = Frame(page)
    width, height = page.get_size()
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(drawn) != raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_GetBounds(drawn, *sides)
            left, top, right, bottom = frame.box(*(side.value for side in sides))
            box = Box(max(left, 0), max(top, 0), min(right, width), min(bottom, height))
            if box.left <= box.right and box.top <= box.bottom:
                yield box, _weight(drawn)


def _rules(page: pypdfium2.PdfPage, frame: Frame) -> Iterator[Box]:
    """Yield the level and upright strokes, each as a box without thickness."""
    count = raw.FPDFPage_CountObjects(page)
    for drawn in (raw.FPDFPage_GetObject(page.raw, index) for index in range(count)):
        if raw.FPDFPageObj_GetType(drawn) != raw.FPDF_PAGEOBJ_PATH:
            continue
        for left, top, right, bottom in _strokes(drawn, frame):
            x, y = (left + right) / 2, (top + bottom) / 2
            if bottom - top < MAX_BAR < right - left:
                yield Box(left, y, right, y)
            elif right - left < MAX_BAR < bottom - top:
                yield Box(x, top, x, bottom)


def _strokes(path: object, frame: Frame) -> Iterator[Box]:
    """Yield the box of a path, or if it is an outline, its sides up to the first that bends."""
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(path, *sides)
    box = frame.box(*(side.value for side in sides))
    fill, is_stroked, count = ctypes.c_int(), ctypes.c_int(), raw.FPDFPath_CountSegments(path)
    raw.FPDFPath_GetDrawMode(path, fill, is_stroked)
    if min(_width(box), box.bottom - box.top) < MAX_BAR or not is_stroked or count > MAX_SEGMENTS:
        yield box
        return
    if max(_width(box), box.bottom - box.top) < TICK_BOX:
        return
    matrix, x, y, last = raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_float(), (0.0, 0.0)
    raw.FPDFPageObj_GetMatrix(path, matrix)
    placed = pypdfium2.PdfMatrix.from_raw(matrix)
    for segment in (raw.FPDFPath_GetPathSegment(path, index) for index in range(count)):
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = placed.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            side = frame.box(*last, *point)
            if min(_width(side), side.bottom - side.top) > MAX_BAR:
                return  # it slants, so this is a drawing
            yield side
        elif raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_BEZIERTO:
            return
        last = point


def _weight(drawn: object) -> int:
    match raw.FPDFPageObj_GetType(drawn):
        case raw.FPDF_PAGEOBJ_IMAGE:
            return MIN_CURVES
        case raw.FPDF_PAGEOBJ_PATH:  # a rule or a rectangle has five segments at most
            segments = raw.FPDFPath_CountSegments(drawn)
            return MIN_CURVES if segments > 50 else int(segments > 5)
        case raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(drawn)
            return sum(_weight(raw.FPDFFormObj_GetObject(drawn, at)) for at in range(count))
        case _:
            return 0


def _clusters(marks: list[tuple[Box, int]], page: Page) -> Iterator[tuple[Box, int]]:
    cell = max(page.width, page.height) / GRID
    covered = np.zeros((GRID + 1, GRID + 1), bool)
    cells = [[int(side / cell) for side in box] for box, _ in marks]
    for left, top, right, bottom in cells:
        covered[top : bottom + 1, left : right + 1] = True
    labels, _ = ndimage.label(covered)
    groups: dict[int, list[tuple[Box, int]]] = {}
    for mark, (left, top, *_) in zip(marks, cells, strict=True):
        groups.setdefault(labels[top, left], []).append(mark)
    for group in groups.values():
        yield Box.around(box for box, _ in group), sum(weight for _, weight in group)


def _add_ticks(page: Page, marks: list[Box]) -> None:
    """Write the boxes of a form as signs before their words, if any of them is ticked."""
    if len(marks) > MAX_TICK_MARKS:
        return
    squares = [box for box in marks if _width(box) > TICK_BOX / 3 and _is_square(box)]
    frames: list[Box] = []
    for box in sorted(squares, key=_area, reverse=True):
        frames += [] if any(_is_centred_in(box, frame) for frame in frames) else [box]
    signs = {
        frame: "☒" if sum(_is_centred_in(mark, frame) for mark in marks) > 1 else "☐"
        for frame in frames
    }
    if len(set(signs.values())) < 2:
        return
    for at, line in enumerate(page.lines):
        words = line.words
        for box in (box for box in signs if box.top < line.baseline - line.size / 3 < box.bottom):
            after = (n for n, it in enumerate(words) if -1 < it.left - box.right < 3 * line.size)
            if (first := next(after, None)) is not None:
                text = f"{signs[box]} {words[first].text}"
                words[first].text, words[first].left, words[first].follows_space = (
                    text,
                    box.left,
                    True,
                )
        page.lines[at] = Line(words, line.page)


def _is_centred_in(mark: Box, frame: Box) -> bool:
    x, y = (mark.left + mark.right) / 2, (mark.top + mark.bottom) / 2
    return frame.left + 1 < x < frame.right - 1 and frame.top + 1 < y < frame.bottom - 1


def _add_bullets(page: Page, dots: list[Box]) -> None:
    by_height: dict[int, list[Box]] = {}
    for dot in dots:
        by_height.setdefault(round((dot.top + dot.bottom) / 2), []).append(dot)
    for at, line in enumerate(page.lines if dots else ()):
        heights = range(round(line.baseline - 0.6 * line.size), round(line.baseline))
        for dot in (dot for height in heights for dot in by_height.get(height, ())):
            if 0 < line.left - dot.right < 1.5 * line.size:
                font = line.words[0].font._replace(is_monospaced=False)
                bullet = Word("•", dot.left, dot.right, line.baseline, line.size, font, True)
                page.lines[at] = Line([bullet, *line.words], line.page)


def _holds(box: Box, line: Line) -> bool:
    middle = (line.left + line.right) / 2
    return box.left < middle < box.right and box.top < line.baseline - line.size / 3 < box.bottom


def _is_within(inner: Box, outer: Box) -> bool:
    return outer.left <= inner.left <= outer.right and outer.top <= inner.top <= outer.bottom


def _is_square(box: Box) -> bool:
    return abs(_width(box) - (box.bottom - box.top)) < 1


def _width(box: Box) -> float:
    return box.right - box.left


def _area(box: Box) -> float:
    return _width(box) * (box.bottom - box.top)
