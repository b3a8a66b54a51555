"""The words of a page, gathered into lines in the order in which they are drawn.

Lengths are in points, from the top left corner of the page as it is shown.
"""

import ctypes
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple, TypeAlias

import pypdfium2
from pypdfium2 import raw

from howcome.explainer.formats.coverage.ledger import MANGLED
from howcome.explainer.formats.documents.blocks import Kind, Look, is_monospaced
from howcome.explainer.formats.documents.symbols import symbol_text

MEASURED_LETTERS = 10  # different ones, which show that a font is monospaced
SIDE = 0.08  # the share of a page's width, at either side, in which turned text is a stamp
TOUCHING = 0.03  # times the size: letters that are no farther apart have no space between them
OVERHANG = 0.06  # times the size, by which a word may be wider or narrower than its cells

_BOLD = re.compile(r"bold|black|heavy|demi|-medi\b|-medi(?=ital)|(cm|sf|ec)\w*bx|cmb\d", re.I)
_DINGBATS = re.compile("dings|dingbats", re.IGNORECASE)
_UNKNOWN_SIGN = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # whose font does not say what it shows
_NO_SPACES = "\v\f"  # codes at which the fonts of TeX have signs
_SOFT_HYPHEN = re.compile(r"-\xad\u2010?|\xad(?=[^\r\n])")
_FIXED_PITCH = 1  # among a font's flags
_LINE_END_HYPHEN = "\x02"  # PDFium's mark
# TeX's bitmap fonts have no names, and give the codes of its own encodings for these signs.
_UNNAMED = "Type 3 font "
_TEX_SIGNS = str.maketrans(
    dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | dict(zip("\x10\x11\x15\x16\x88", "“”\N{EN DASH}\N{EM DASH}•", strict=True))
)
_LARGE_SIGNS = str.maketrans("PQRXYZpqrs", "∑∏∫∑∏∫√√√√")  # of TeX's font for them

Turned: TypeAlias = dict[int | None, list[str]]
"""Words by the quarter turns of the page that would level them, and under None the stamps."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        """Return the smallest box that holds the others."""
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def overlaps(self, other: "Box") -> bool:
        """Tell whether two boxes share an area."""
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    def holds(self, word: "Word") -> bool:
        """Tell whether the middle of a word is in the box."""
        x, y = word.middle
        return self.top < y < self.bottom and self.left < x < self.right


class Font(NamedTuple):
    name: str
    is_bold: bool
    is_monospaced: bool
    is_assumed: bool = False  # to be monospaced, since it shows code


FIELD = Font("form field", is_bold=False, is_monospaced=False)


@dataclass(slots=True)
class Word:
    """Letters of one font and size, with no space between them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    follows_space: bool

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline - self.size / 3


@dataclass(eq=False)
class Line:
    words: list[Word]
    page: int

    @cached_property
    def text(self) -> str:
        return "".join([" " * word.follows_space + word.text for word in self.words]).strip()

    @cached_property
    def size(self) -> float:
        """Of most of its letters."""
        if len(sizes := {word.size for word in self.words}) == 1:
            return sizes.pop()
        lengths: Counter[float] = Counter()
        for word in self.words:
            lengths[word.size] += len(word.text)
        return max(lengths, key=lambda size: (lengths[size], size))

    @cached_property
    def baseline(self) -> float:
        return next(word.baseline for word in self.words if word.size == self.size)

    @cached_property
    def look(self) -> Look:
        worded = [w for w in self.words if not w.font.is_monospaced and w.text[0].isalpha()]
        return Look(self.size, all(word.font.is_bold for word in worded or self.words))

    @cached_property
    def is_monospaced(self) -> bool:
        return all(word.font.is_monospaced for word in self.words)

    @cached_property
    def box(self) -> Box:
        top, bottom = self.baseline - 0.75 * self.size, self.baseline + 0.2 * self.size
        return Box(self.left, top, self.right, bottom)

    def kind_of(self, word: Word) -> Kind:
        if word.size < self.size and abs(word.baseline - self.baseline) > self.size / 10:
            return Kind.SUPERSCRIPT if word.baseline < self.baseline else Kind.SUBSCRIPT
        return Kind.CODE if word.font.is_monospaced else Kind.TEXT

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right


Cell: TypeAlias = list[Line]


@dataclass(eq=False)
class Grid:
    """A table. A merged cell stands, as the same object, in each of its places."""

    rows: list[list[Cell]]
    is_ruled: bool = False

    @cached_property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for cell in row for line in cell]

    @cached_property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)

    @cached_property
    def texts(self) -> list[list[str]]:
        return [[" ".join(line.text for line in cell) for cell in row] for row in self.rows]

    @property
    def size(self) -> float:
        return self.lines[-1].size


Part: TypeAlias = Line | Grid


@dataclass
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    figures: list[Box] = field(default_factory=list)
    frames: list[Box] = field(default_factory=list)  # filled or outlined, around some text
    bars: list[Box] = field(default_factory=list)  # thin level lines
    rules: list[Box] = field(default_factory=list)  # those and upright ones, and sides of frames
    tables: dict[Box, Grid] = field(default_factory=dict)  # ruled ones, whose text is in `lines`
    footnotes: dict[Line, list[list[Line]]] = field(default_factory=dict)  # by the citing line
    byline: list[Line] = field(default_factory=list)  # what a cover has besides its title

    @cached_property
    def body(self) -> Look:
        return usual_look(self.lines)

    def table_with(self, word: Word) -> Grid | None:
        """Return the ruled table in which a word stands."""
        return next((grid for box, grid in self.tables.items() if box.holds(word)), None)


def usual_look(lines: Iterable[Line]) -> Look:
    """That of most of the text, code apart."""
    lengths: Counter[Look] = Counter()
    for line in lines:
        lengths[line.look] += 1 if line.is_monospaced else len(line.text)
    return max(lengths, key=lengths.__getitem__, default=Look(0, False))


class Frame:
    """From a page's own coordinates, which start at the bottom and may be turned, to ours."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._box = page.get_bbox()
        self.turns = page.get_rotation() // 90

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._box
        if not self.turns:
            return x - left, top - y
        distances = (x - left, y - bottom, right - x, top - y)
        return distances[self.turns], distances[self.turns - 1]

    def right_of(self, rectangle: raw.FS_RECTF) -> float:
        """Return where a rectangle ends as it is shown."""
        if not self.turns:
            return float(max(rectangle.left, rectangle.right) - self._box[0])
        return self.box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top).right

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x1, y1), (x2, y2) = self.point(left, bottom), self.point(right, top)
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def lines_of(
    page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, number: int
) -> tuple[list[Line], Turned, str]:
    """Return the lines that are level as the page is turned now, the other text, and all text."""
    words = _Words(page, text_page)
    lines = gathered(_with_measured_pitch(list(words.read())), number)
    for turns in words.turned.keys() - words.turned_within - {None}:
        words.turned[None] += words.turned.pop(turns)
    return lines, words.turned, _with_drawn_hyphens(words.plain_text())


def gathered(words: Iterable[Word], number: int) -> list[Line]:
    """Gather words into the lines of a page."""
    lines: list[list[Word]] = []
    main = None  # the largest word of the line, which its scripts are measured against
    for word in words:
        if main is None or not _is_on_line(word, main, lines[-1][-1]):
            lines.append([])
            main, word.follows_space = word, True
            word.text = "•" if word.text == MANGLED else word.text
        elif word.size > main.size:
            main = word
        if lines[-1] and word.left - lines[-1][-1].right > word.size / 5:
            word.follows_space = True
        lines[-1].append(word)
    for line in lines:
        if len(line) > 1 and _is_bullet(line[0], line[1]):
            line[0].text, line[0].font = "•", line[1].font
        for word in (it for it in line if "\xad" in it.text):
            # The space keeps one at the end of a word from being taken for the end of the line.
            word.text = _with_drawn_hyphens(word.text + " " * (word is not line[-1])).rstrip()
    return [Line(words, number) for words in lines]


def _with_drawn_hyphens(text: str) -> str:
    """Make a hyphen of each soft one within a line, as Chrome and macOS write real ones."""
    return _SOFT_HYPHEN.sub("-", text)


def _is_bullet(sign: Word, word: Word) -> bool:
    """Word draws the bullets of inner lists as an "o" of Courier, and others as dingbats."""
    if sign.text == "o":
        return sign.font.is_monospaced and not word.font.is_monospaced and word.follows_space
    is_letter = len(sign.text) == 1 and sign.text <= "\xff"  # by its code, which shows no letter
    return is_letter and _DINGBATS.search(sign.font.name) is not None


def _with_measured_pitch(words: list[Word]) -> list[Word]:
    """A font that does not say that it is monospaced shows it by the widths of its words."""
    widths: defaultdict[Font, dict[str, float]] = defaultdict(dict)
    for word in words:
        if word.text.isascii() and any(map(str.isalpha, word.text)):
            widths[word.font][word.text] = _pitch(word) * len(word.text)
    fixed = {
        font: font._replace(is_monospaced=True) for font in widths if _has_one_pitch(widths[font])
    }
    for word in words:
        word.font = fixed.get(word.font, word.font)
    for before, word in pairwise(words):
        # TeX takes the straight quotes of a listing from another font.
        is_sign = word.text in ("'", "`") and before.font.is_monospaced
        if is_sign and abs(_pitch(word) - _pitch(before)) < OVERHANG / 4:
            word.font = before.font
    return words


def _pitch(word: Word) -> float:
    return (word.right - word.left) / word.size / len(word.text)


def _has_one_pitch(widths: dict[str, float]) -> bool:
    letters = set(filter(str.isalpha, "".join(widths)))
    pitch = median(width / len(text) for text, width in widths.items())
    is_even = all(abs(width - pitch * len(text)) < OVERHANG for text, width in widths.items())
    return is_even and len(letters) >= MEASURED_LETTERS and len(widths) > 3


def _is_on_line(word: Word, main: Word, last: Word) -> bool:
    size = max(word.size, main.size)
    return abs(word.baseline - main.baseline) < 0.55 * size and word.left > last.left - 2 * size


class _Words:
    """PDFium is called twice for each letter, and for all else once for each word."""

    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> None:
        self._text_page = text_page
        self._handle = self._text_page.raw
        self._frame = Frame(page)
        self._fonts: dict[bytes, Font] = {}
        self._turns: int | None = None  # of the text that is being read
        self.turned: Turned = defaultdict(list)
        self.turned_within: set[int] = set()  # the turns of text that is not only in the margin
        self._width = page.get_width()
        self._is_by_quartz = "Quartz" in page.pdf.get_metadata_value("Producer")
        self._formula_size = 0.0
        self._last = 0, math.inf, math.inf  # the end, right edge and baseline of the last word
        self._false_breaks: list[int] = []  # the start and the end of one after another
        self._answers = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()  # PDFium fills them

    def read(self) -> Iterator[Word]:
        handle, code_at, object_at = (
            self._handle,
            raw.FPDFText_GetUnicode,
            raw.FPDFText_GetTextObject,
        )
        letters: list[str] = []
        owner, style, follows_space = b"", None, True
        count = self._text_page.count_chars()
        for index in range(count + 1):
            code = code_at(handle, index) if index < count else ord(" ")
            letter = chr(code if code <= sys.maxunicode else sys.maxunicode)
            if letter.isspace() and code not in _TEX_SIGNS and letter not in _NO_SPACES:
                if letters and style:
                    yield self._word(letters, index, style, follows_space)
                elif letters:
                    self.turned[self._turns].append("".join(letters))
                letters, follows_space = [], True
                continue
            drawn = object_at(handle, index)
            if (address := bytes(drawn)) != owner:
                if letters and style:
                    yield self._word(letters, index, style, follows_space)
                    letters, follows_space = [], False
                turns, owner, style = self._turns, address, self._style(drawn, index)
                if letters and style:
                    self.turned[turns].append("".join(letters))
                    letters = []
            letters.append(letter)

    def plain_text(self) -> str:
        """Return PDFium's own text, without the false breaks that reading has found."""
        edges = [0, *self._false_breaks, self._text_page.count_chars()]
        pieces = zip(edges[::2], edges[1::2], strict=True)
        return "".join(self._text_page.get_text_range(at, end - at) for at, end in pieces)

    def _word(
        self, letters: list[str], end: int, style: tuple[Font, float], follows_space: bool
    ) -> Word:
        font, size = style
        start = end - len(letters)
        x, y, last = self._answers
        raw.FPDFText_GetCharOrigin(self._handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(self._handle, end - 1, last)
        left, baseline = self._frame.point(x.value, y.value)
        right = self._frame.right_of(last)
        text = "".join(letters).replace(_LINE_END_HYPHEN, "-")
        if font.name.startswith(_UNNAMED):
            text = text.translate(_TEX_SIGNS)
        elif font.name.startswith("CMEX"):
            text = text.translate(_LARGE_SIGNS)
        if not text.isprintable():
            text = _UNKNOWN_SIGN.sub(MANGLED, text)
        if font.name in ("Symbol", "SymbolMT") and text.isascii() and text.isalpha():
            text = symbol_text(text, "symbol")  # It has no Latin letters.
        if self._is_by_quartz and font.name == "CambriaMath":
            # macOS gives the small forms of Word's equations arbitrary ASCII codes.
            self._formula_size = max(self._formula_size, size)
            text = MANGLED if text.isascii() and size < 0.8 * self._formula_size else text
        if not text.isascii():
            # Letters beyond the basic plane come as two halves.
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            text = symbol_text(text, "", font.name)
        # PDFium may guess a break between letters that are drawn one by one, though they touch.
        last_end, last_right, last_baseline = self._last
        if follows_space and abs(left - last_right) < TOUCHING * size:
            between = range(last_end, start)
            are_guessed = (raw.FPDFText_IsGenerated(self._handle, at) for at in between)
            if baseline == last_baseline and all(are_guessed):
                follows_space = False
                self._false_breaks += last_end, start
        self._last = end, right, baseline
        return Word(text, left, right, baseline, size, font, follows_space)

    def _is_at_side(self, index: int) -> bool:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return not SIDE < self._frame.point(x.value, y.value)[0] / self._width < 1 - SIDE

    def _style(self, drawn: Any, index: int) -> tuple[Font, float] | None:
        """The font and size. Text that is not level, or too small to be seen, has none."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        slant = math.degrees(math.atan2(matrix.b, matrix.a)) - 90 * self._frame.turns
        size = raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
        is_square = abs((slant + 45) % 90 - 45) <= 10 and 1 <= abs(size) < 1000
        self._turns = round(slant / 90) % 4 if drawn and is_square else None
        if self._turns and not self._is_at_side(index):
            self.turned_within.add(self._turns)
        if self._turns != 0:
            return None
        font = raw.FPDFTextObj_GetFont(drawn)
        if (address := bytes(font)) not in self._fonts:
            self._fonts[address] = _font(font, f"{_UNNAMED}{len(self._fonts)}")
        return self._fonts[address], round(abs(size) * 2) / 2


def _font(font: Any, default_name: str) -> Font:
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode(errors="replace").rpartition("+")[2] or default_name
    is_fixed = max(raw.FPDFFont_GetFlags(font), 0) & _FIXED_PITCH != 0
    return Font(name, _BOLD.search(name) is not None, is_fixed or is_monospaced(name))
