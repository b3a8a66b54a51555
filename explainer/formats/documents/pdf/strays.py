"""Text that is drawn out of its turn: pieces of a line, a late table, a note in the margin."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from howcome.explainer.formats.documents.blocks import LARGER, Look
from howcome.explainer.formats.documents.pdf.lines import TOUCHING, Line, Page
from howcome.explainer.formats.documents.pdf.tables import COLUMN_WORDS

SPACE = 0.6  # times the font size, at most
SNUG = 2.5  # times the font size, from a late line to the one above its place
PROSE_LINES = 5  # which show where a column ends


def with_pieces_joined(lines: Sequence[Line]) -> list[Line]:
    """Join the pieces of a line that others were drawn between, in the place of the longest."""
    rows = defaultdict(list)
    for line in lines:
        rows[round(line.baseline), line.size].append(line)
    joined: dict[Line, Line | None] = {}
    for row in (row for row in rows.values() if len(row) > 1):
        runs: list[list[Line]] = []
        for piece in sorted(row, key=lambda line: line.left):
            if runs and -SPACE / 3 < (piece.left - runs[-1][-1].right) / piece.size < SPACE:
                runs[-1].append(piece)
            else:
                runs.append([piece])
        for run in (run for run in runs if len(run) > 1):
            joined |= dict.fromkeys(run)
            joined[max(run, key=lambda line: len(line.text))] = _whole(run)
    return [whole for line in lines if (whole := joined.get(line, line))]


def _whole(pieces: Sequence[Line]) -> Line:
    words = list(pieces[0].words)
    for piece in pieces[1:]:
        first, *rest = piece.words
        first.follows_space = first.left - words[-1].right > 3 * TOUCHING * first.size
        words += [first, *rest]
    return Line(words, pieces[0].page)


def in_place(lines: Iterable[Line]) -> list[Line]:
    """Move each line that is drawn late to the gap that its column has left for it."""
    placed: list[Line] = []
    lowest = 0.0
    for line in lines:
        lowest = max(lowest, line.baseline)
        places = reversed(range(len(placed) if line.baseline < lowest else 0))
        placed.insert(next((at for at in places if _fits(line, placed, at)), len(placed)), line)
    return placed


def _fits(line: Line, placed: Sequence[Line], at: int) -> bool:
    if not _stands_above(line, placed[at]) or (at and _stands_above(line, placed[at - 1])):
        return False
    if at and -line.size / 2 < line.box.top - placed[at - 1].box.bottom < SNUG * line.size:
        return True
    is_flush = abs(placed[at].box.left - line.box.left) < SNUG * line.size
    return is_flush and placed[at].box.top - line.box.bottom < line.size / 2


def _stands_above(upper: Line, lower: Line) -> bool:
    one, other = upper.box, lower.box
    return (
        one.bottom < other.top + upper.size / 4
        and one.left < other.right
        and other.left < one.right
    )


def part_margin_notes(page: Page, body: Look) -> None:
    """Make a footnote of small text right of the column that is drawn amid the column's lines."""
    edge = _right_edge(page, body)
    if all(line.right <= edge for line in page.lines):
        return
    kept: list[Line] = []
    note: list[Line] = []
    for line in page.lines:
        own, aside = _parted(line, edge, body)
        if own:
            kept.append(own)
            note = []
        beside = kept[-1] if kept else None
        if aside and note and 0 < aside.baseline - note[-1].baseline < SNUG * aside.size:
            note.append(aside)
        elif aside and beside and _is_prose(beside, body) and _is_level(aside, beside):
            note = [aside]
            page.footnotes.setdefault(beside, []).append(note)
        elif aside:
            kept[len(kept) - bool(own) :] = [line]
    page.lines = kept


def _right_edge(page: Page, body: Look) -> float:
    """Return where the text of ordinary size ends, or the page if it has too little prose."""
    if sum(_is_prose(line, body) for line in page.lines) < PROSE_LINES:
        return page.width
    lines = (line for line in page.lines if LARGER * line.size > body.size)
    return max(next(w.right for w in reversed(ln.words) if w.size == ln.size) for ln in lines)


def _parted(line: Line, edge: float, body: Look) -> tuple[Line | None, Line | None]:
    """Return what a line has in the column, and what small text it has well right of it."""
    at = next((at for at, it in enumerate(line.words) if it.left > edge + body.size), None)
    if at is None or (at and line.words[at].left - line.words[at - 1].right < body.size):
        return line, None
    if any(LARGER * word.size > body.size for word in line.words[at:]):
        return line, None
    own, aside = (replace(line, words=words) for words in (line.words[:at], line.words[at:]))
    return own if at else None, aside


def _is_prose(line: Line, body: Look) -> bool:
    return line.size == body.size and len(line.words) > COLUMN_WORDS


def _is_level(note: Line, line: Line) -> bool:
    return abs(note.baseline - line.baseline) < line.size
