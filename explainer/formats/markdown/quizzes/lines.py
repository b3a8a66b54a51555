"""Passages as a flat run of labelled lines, in which every layout of a quiz looks alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from howcome.explainer.authoring.passages import Heading, Item, List, Paragraph, Passage
from howcome.explainer.language.sentences import UNBROKEN

MAX_TASK_LINES = 8
BELOW_ALL_HEADINGS = 7
BULLET = "-"
FIRST_LABELS = ("a", "A", "1")

_OWN_LABEL = re.compile(
    r"(?:(?P<question>Q(?:uestion)? ?(\d{1,3})[.:)]?)|\(?(\d{1,3}|[a-jA-J])[.)]|([A-J]):)(?:\s+|$)"
)
_LABEL = re.compile(r"(?<=\s)\(?(\d{1,3}|[a-jA-J])[.)]\s+")
_TRAILING_KEY = re.compile(r"(?<!\bCorrect)(?<!\bcorrect)\s+(?=(Correct [Aa]|A)nswer ?:)")
_LONE_LETTER = re.compile(r"\n\W*([A-Ja-j]|True|False)\W*\Z")
_BLANK = re.compile(r"_{3,}")
_TICK = re.compile(
    r"(?i)^(?:\[x\]|[\u2611\u2612\u2705\u2713\u2714])\ufe0f?\s*"
    r"|\s*(?:[\u2705\u2713\u2714]\ufe0f?|\(correct(?: answer)?\))$"
)
_NO_TICK = re.compile(r"^(?:\[ \]|[\u2610\u274c\u2717])\s*|\s*[\u274c\u2717]$")


@dataclass(frozen=True)
class Line:
    """A heading, a paragraph or a listing, or the part of a paragraph that one label starts.

    Attributes:
        passage: What it says, without its label.
        unit: The number of the outermost passage, or item of a list, that it is part of.
        label: A letter, a number, a bullet or nothing.
        is_named_question: Its label calls it a question, as "Q3" does.
    """

    passage: Passage
    unit: int
    depth: int = 0
    label: str = ""
    is_ticked: bool = False
    is_named_question: bool = False

    @property
    def text(self) -> str:
        """What it says."""
        return self.passage.text

    @property
    def is_prose(self) -> bool:
        """Whether it is a heading or a paragraph with words."""
        return isinstance(self.passage, Heading | Paragraph) and bool(self.text)

    @property
    def is_only_code(self) -> bool:
        """Whether it is a paragraph with nothing but a piece of code."""
        return re.fullmatch("`[^`]+`", self.text) is not None

    @property
    def has_blank(self) -> bool:
        """Whether it has a blank to fill."""
        return self.is_prose and _BLANK.search(_masked(self.text)) is not None

    @property
    def asks(self) -> bool:
        """Whether it has a question mark or a blank."""
        return self.has_blank or (self.is_prose and "?" in _masked(self.text))


def lines_of(passage: Passage | Item, unit: int = 0, depth: int = 0) -> Iterator[Line]:
    """Flatten a passage. Options that run together in a paragraph get a line each."""
    match passage:
        case List():
            for item in passage.items:
                yield from lines_of(item, unit, depth)
        case Item(passages=[first, *rest]):
            label = passage.marker.rstrip(".")
            if isinstance(first, List):
                first, rest = Paragraph(passage.line, ""), [first, *rest]
            yield from _split(_labelled(Line(first, unit, depth, label, passage.is_ticked)))
            for inner in rest:
                yield from lines_of(inner, unit, depth + 1)
        case Item():
            return
        case _:
            yield from _split(_labelled(Line(passage, unit, depth)))


def ends_in_task(passages: Sequence[Passage]) -> bool:
    """Tell whether the last words ask, so that boxes to tick below them are no to-do list."""
    are_last_words = True
    for passage in reversed(passages[-MAX_TASK_LINES:]):
        line = _labelled(Line(passage, 0))
        if line.is_named_question or (line.asks and are_last_words):
            return True
        if isinstance(passage, Heading | List):
            return False
        are_last_words &= line.is_only_code or not line.is_prose
    return False


def barrier(passage: Passage, unit: int) -> Line:
    """Return a line that stands for a passage, and that no exercise can start at or reach over."""
    level = passage.level if isinstance(passage, Heading) else BELOW_ALL_HEADINGS
    return Line(Heading(passage.line, "", level), unit)


def successor(label: str) -> str:
    """Return the label that follows in the same list."""
    if label.isdecimal():
        return str(int(label) + 1)
    return chr(ord(label) + 1) if label.isalpha() else label


def without_tick(line: Line) -> Line:
    """Move a tick that is typed in an option's text to `is_ticked`."""
    if not line.is_prose:
        return line
    text, ticks = _TICK.subn("", _NO_TICK.sub("", line.text))
    return replace(_saying(line, text), is_ticked=line.is_ticked or ticks > 0)


def _masked(text: str) -> str:
    return UNBROKEN.sub(lambda span: "X" * len(span[0]), text)


def _saying(line: Line, text: str) -> Line:
    if not isinstance(line.passage, Heading | Paragraph):
        return line
    return replace(line, passage=replace(line.passage, text=text.strip()))


def _labelled(line: Line) -> Line:
    """Read a label that is typed in the text, where no list has numbered the line."""
    found = _OWN_LABEL.match(line.text) if line.is_prose else None
    if not found or line.label.isdecimal():
        return line
    if found.end() == len(line.text) and not found["question"]:
        return line  # a key, such as "D."
    label = found[2] or found[3] or found[4]
    line = replace(line, label=label, is_named_question=bool(found["question"]))
    return _saying(line, line.text[found.end() :])


def _split(line: Line) -> Iterator[Line]:
    """Cut a paragraph before each label that goes on with a list, and before a key at its end."""
    if not isinstance(line.passage, Paragraph):
        yield line
        return
    cuts = list(_labels_within(line))
    lone_key = _LONE_LETTER.search(line.passage.written)
    if lone_key and (last_word := re.search(rf"\s\(?{lone_key[1]}\W*\Z", line.text)):
        cuts.append((last_word.start(), last_word.start(), "", line.depth))
    for key in _TRAILING_KEY.finditer(_masked(line.text)):
        cuts.append((key.start(), key.end(), "", line.depth))
    part, start = line, 0
    for end, following, label, depth in sorted(cuts):
        if end < start:
            continue
        yield _saying(part, line.text[start:end])
        part, start = Line(Paragraph(line.passage.line, ""), line.unit, depth, label), following
    yield _saying(part, line.text[start:])


def _labels_within(line: Line) -> Iterator[tuple[int, int, str, int]]:
    """Yield the start, end, label and depth of each label in the text that is next in turn."""
    text = _masked(line.text)
    found = list(_LABEL.finditer(text))
    last_at = {label[1]: label.start() for label in found}
    own, inner, asks = line.label, "", line.asks
    for label in found:
        name = label[1]
        follows_stem = text[max(0, label.start() - 3) : label.start()].rstrip()[-1:] in "?:._"
        opens = name in FIRST_LABELS and last_at.get(successor(name), 0) > label.start()
        if name == successor(inner) or (not inner and opens and (follows_stem or own.isdecimal())):
            inner = name
            yield label.start(), label.end(), name, line.depth + 1
        elif name == successor(own) and (inner or name.isalpha() or not asks):
            own, inner = name, ""
            yield label.start(), label.end(), name, line.depth
