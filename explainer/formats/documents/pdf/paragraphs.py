"""From lines to paragraphs, lists and listings, across columns and pages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median

from howcome.explainer.formats.documents.blocks import BULLET, Block, Code
from howcome.explainer.formats.documents.labels import CAPTION
from howcome.explainer.formats.documents.pdf.lines import Line
from howcome.explainer.formats.documents.structure import LETTERED, MARKER, marker_of

PARAGRAPH_GAP = 1.15  # times the usual distance between lines
MAX_LEADING = 2  # times the font size
TERM_WORDS = 6
MARKER_WIDTH = 3  # times the font size, from a marker to the text of its item, at most
NEIGHBOURS = 6  # lines on either side, which show how wide a column is

_LONE_KEY = re.compile("[A-J]|True|False")  # below the options of an exercise
_COMPOUND_LABEL = re.compile(r"\d{1,2}(?:[a-z]|(?:\.\d{1,2})+)[.)] ")
_SENTENCE_END = re.compile(r"[.!?:。][\"'”’)\]]*$")  # noqa: RUF001


@dataclass
class Passage:
    """A paragraph, an item of a list or a listing, while its lines are gathered."""

    lines: list[Line]
    marker: str = ""
    depth: int = 0
    is_code: bool = False

    @property
    def is_caption(self) -> bool:
        return CAPTION.match(self.lines[0].text) is not None

    @property
    def is_listing(self) -> bool:
        """Whether it is code, and more than an item of one line."""
        return self.is_code and not (self.marker and len(self.lines) == 1)

    def is_term_of(self, following: "Passage | Block") -> bool:
        """Whether this is a short line with its explanation indented right below it."""
        if not isinstance(following, Passage) or following.marker or following.is_code:
            return False
        term, first = self.lines[0], following.lines[0]
        return (
            len(self.lines) == 1
            and not self.marker
            and len(term.text.split()) <= TERM_WORDS
            and not term.text.endswith(".")
            and 0 < first.baseline - term.baseline < MAX_LEADING * term.size
            and all(1 < (line.left - term.left) / term.size < 8 for line in following.lines[:2])
        )


class Layout:
    """How the text is set: the distance between lines, and where each line could have ended."""

    def __init__(self, lines: Sequence[Line]) -> None:
        steps = [
            (lower.baseline - upper.baseline) / upper.size
            for upper, lower in pairwise(lines)
            if lower.text[0].islower() and not upper.is_monospaced and upper.size == lower.size
        ]
        self._leading = median([step for step in steps if 0.9 < step < 3] or [1.3])
        self._edges = {
            line: _right_edge(line, lines[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1])
            for at, line in enumerate(lines)
        }

    def continues(self, passage: Passage, line: Line) -> bool:
        last = passage.lines[-1]
        step = (line.baseline - last.baseline) / max(last.size, line.size)
        is_elsewhere = line.page != last.page or step < -0.5
        if passage.is_code:
            return is_code(line) and (is_elsewhere or step < 2.4 * self._leading)
        is_full = self._is_full(last, line)
        has_ended = _SENTENCE_END.search(last.text) is not None
        is_lower = line.text[0].islower()
        if not is_elsewhere and step > PARAGRAPH_GAP * self._leading_of(passage):
            # An abstract or a quotation may be set more loosely than the rest.
            is_long = is_full or len(last.text.split()) > TERM_WORDS
            is_in_sentence = is_long and is_lower and not has_ended and not is_code(line)
            return is_in_sentence and step < MAX_LEADING and abs(line.left - last.left) < 2
        if is_code(line):
            return is_full and not is_elsewhere and not has_ended
        if abs(line.size - last.size) > 1 or CAPTION.match(line.text):
            return False
        if _LONE_KEY.fullmatch(line.text) and line.left < last.left - 1:
            return False
        if _is_lettered(line) or (_is_labelled(line) and _is_labelled(passage.lines[0])):
            return False
        if (kind := _kind_of_label(line)) and kind == _kind_of_label(passage.lines[0]):
            return False
        if _hangs_below(passage.lines[0], line) and not is_elsewhere:
            return True
        is_left_of_list = passage.marker and line.left < last.left - MARKER_WIDTH * line.size
        if is_left_of_list and not (is_lower or is_elsewhere):
            return False
        if sign := MARKER.fullmatch(first_word(line)):
            # A dash or a number may also come to stand first in a line of running text.
            is_unclear = sign[1] or sign[0] in "-–—*"  # noqa: RUF001
            is_listed = bool(passage.marker or passage.depth)
            is_outdented = is_listed and line.left < passage.lines[0].left - 1
            if has_ended or not is_full or not is_unclear or is_outdented:
                return False
        if is_elsewhere:
            return not has_ended and (is_full or is_lower)
        shift = abs(line.left - last.left) / line.size
        is_moved = shift > 0.8 and (len(passage.lines) > 1 or line.left > last.left)
        if has_ended:
            return is_full and not (is_moved and not is_lower)
        is_flush = shift < 0.2 and abs(line.right - last.right) < 0.2 * line.size
        is_amount = line.text[0].isdecimal() and not MARKER.match(line.text)
        if (is_flush or is_amount) and len(last.text.split()) > 2 * TERM_WORDS:
            is_full |= not is_moved  # a wider neighbour may have hidden it
        return is_full or (is_lower and not (is_moved and shift > 2))

    def _leading_of(self, passage: Passage) -> float:
        first, second = passage.lines[0], passage.lines[:2][-1]
        return max(
            self._leading, min((second.baseline - first.baseline) / first.size, MAX_LEADING)
        )

    def _is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word would not have fitted."""
        first = following.words[0]
        end = next((w for w in following.words[1:] if w.follows_space), None)
        width = (end.left if end else following.right) - first.left
        return line.right + width + line.size > self._edges.get(line, line.right)


def _right_edge(line: Line, neighbours: Iterable[Line]) -> float:
    rights = [
        other.right
        for other in neighbours
        if other.page == line.page and abs(other.left - line.left) < 8 * line.size
    ]
    return max(max(rights), line.left + 12 * line.size)


def _is_lettered(line: Line) -> bool:
    """Tell whether a line starts with a label such as "b." and a tab."""
    label, *rest = line.words[:2]
    is_apart = bool(rest) and rest[0].left - label.right > line.size / 2
    return is_apart and LETTERED.fullmatch(label.text) is not None


def _kind_of_label(line: Line) -> str:
    """Return the form of a label such as "3b." or "2.1)" with which a line starts, if it does."""
    label = _COMPOUND_LABEL.match(line.text)
    return re.sub("[a-z]", "a", re.sub(r"\d+", "0", label[0])) if label else ""


def _is_labelled(line: Line) -> bool:
    """Tell whether a line starts with a bold label and a colon, and goes on in ordinary type."""
    if not line.words[0].font.is_bold or line.look.is_bold:
        return False
    bold = list(takewhile(lambda word: word.font.is_bold, line.words))
    return bold[-1].text.endswith(":") or line.words[len(bold)].text == ":"


def _hangs_below(first: Line, line: Line) -> bool:
    """Tell whether a line starts right below the text that follows a bold label."""
    if not _is_labelled(first) or line.words[0].font.is_bold or MARKER.fullmatch(first_word(line)):
        return False
    text = next(word for word in first.words if not word.font.is_bold)
    return abs(text.left - line.left) < line.size / 2


def first_word(line: Line) -> str:
    """Beamer draws the number of an item small, on a ball, and without its full stop."""
    word = line.text.partition(" ")[0]
    is_on_ball = word.isdecimal() and line.words[0].size < 0.8 * line.size
    return f"{word}." if is_on_ball else word


def is_code(line: Line) -> bool:
    """Comments and placeholders in a listing may be set in another font."""
    start = [word.text for word in takewhile(lambda word: word.font.is_monospaced, line.words)]
    if not start or line.is_monospaced or start[-1] in ("#", "//"):
        return bool(start)
    fixed = sum(len(word.text) for word in line.words if word.font.is_monospaced)
    return first_word(line) in ">$#" and 3 * fixed > len(line.text)


class Lists:
    """Follows the indents of the items that are open."""

    def __init__(self) -> None:
        self._indents: list[float] = []  # of their markers

    def close(self) -> None:
        self._indents = []

    def passage(self, line: Line) -> Passage:
        """The passage that starts with the line."""
        self._indents = [
            indent for indent in self._indents if indent < line.left - 0.7 * line.size
        ]
        sign = None if is_code(line) else MARKER.fullmatch(first_word(line))
        rest = next((at for at, word in enumerate(line.words) if at and word.follows_space), 0)
        if self._indents and line.left - self._indents[-1] > 10 * line.size:
            self.close()  # another column
        if _is_lettered(line):
            self._indents.append(line.left)
            return Passage([line], BULLET, len(self._indents))
        if not (sign and rest):
            return Passage([line], depth=len(self._indents), is_code=is_code(line))
        self._indents.append(line.left)
        item = Line(line.words[rest:], line.page)
        is_listed = bool(sign[1]) and item.is_monospaced
        return Passage([item], marker_of(sign), len(self._indents), is_code=is_listed)


def listing(passage: Passage) -> Code:
    """Spaces and empty lines are not drawn, so they are counted from the distances."""
    words = [word for line in passage.lines for word in line.words]
    pitch = max(1, median((word.right - word.left) / len(word.text) for word in words))
    margins: dict[int, float] = {}
    for line in passage.lines:
        margins[line.page] = min(line.left, margins.get(line.page, line.left))
    rows = []
    for above, line in zip([passage.lines[0], *passage.lines], passage.lines, strict=False):
        text, end = "\n" * (line.baseline - above.baseline > 1.8 * line.size), margins[line.page]
        for word in line.words:
            spaces = round((word.left - end) / pitch)
            # LaTeX's listings pad each token to its columns, which PDFium takes for a space.
            is_measured = line.is_monospaced and not word.font.is_assumed
            is_parted = word.follows_space and not (word is line.words[0] or is_measured)
            text += " " * min(max(spaces, is_parted), 80) + word.text
            end = word.right
        rows.append(text)
    return Code(
        "\n".join(rows).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"), depth=passage.depth
    )
