"""An answer key that stands apart from its questions, and names them by their numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from howcome.explainer.authoring.passages import Directive, Heading, List, Passage, Table

MAX_STEP = 2  # some books give only the answers to odd numbers

_NUMBER = re.compile(
    r"(?<![^\s,;])(?:Q(?:uestion)? ?)?(\d{1,3})"
    r"(?:[.):]\s+|(?:[.):]| ?[-\u2013\u2014=] ?| )?(?=[A-Ja-j](?:[,;]|\s+\d|\.?$)))"
)


@dataclass
class AnswerKey:
    """The answers to one run of numbered questions. `heading` may say to which."""

    heading: str = ""
    answers: dict[int, str] = field(default_factory=dict)

    @property
    def has_only_letters(self) -> bool:
        """Whether it says nothing without its questions."""
        return all(len(answer.strip("().")) == 1 for answer in self.answers.values())


def answer_keys(passages: Iterable[Passage]) -> list[AnswerKey]:
    """Read the answers, be they listed or run together. A lower number starts another key."""
    keys: list[AnswerKey] = []
    heading, last = "", 0
    for text, is_heading in _texts(passages):
        if is_heading and not _NUMBER.match(f"{text} "):
            heading, last = text, 0
            continue
        start = 0
        for found in _NUMBER.finditer(f"{text} " if is_heading else text):
            number = int(found[1])
            is_first = found.start() == 0 or (not last and text[: found.start()].endswith(": "))
            if not (is_first or (last and last < number <= last + MAX_STEP)):
                continue
            if last:
                keys[-1].answers[last] += text[start : found.start()]
            if not 0 < last < number:
                keys.append(AnswerKey(heading))
            keys[-1].answers[number], last, start = "", number, found.end()
        if last:
            keys[-1].answers[last] += f"{text[start:]}\n"
    for key in keys:
        key.answers = {number: text.strip(" \n,;") for number, text in key.answers.items()}
    return keys


def _texts(passages: Iterable[Passage]) -> Iterator[tuple[str, bool]]:
    """Yield the text of each paragraph, item or row, and whether it is a heading."""
    for passage in passages:
        match passage:
            case List():
                yield from ((item.text.removeprefix("- "), False) for item in passage.items)
            case Table():
                yield from ((entry, False) for entry in _entries(passage.rows))
            case Directive():
                yield from _texts(passage.passages)
            case _:
                yield passage.text, isinstance(passage, Heading)


def _entries(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The numbers run down the first column, or along the header."""
    if all(cell.isdecimal() for cell in rows[0][1:]):
        rows = list(zip(*rows, strict=True))
    for number, *cells in rows:
        if re.fullmatch(r"Q?\d+\.?", number):
            yield f"{number.rstrip('.')}. {'. '.join(filter(None, cells))}"
