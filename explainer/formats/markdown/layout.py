"""The paragraphs and titles of plain text, which has no markup to show them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from howcome.explainer.authoring.passages import word_count
from howcome.explainer.language.sentences import is_finished

WRAPPING_WIDTHS = range(45, 133)
FULL_LINE = 0.85  # of the width, counting the word that did not fit
TITLE_WORDS = 8
SENTENCE_SHARE = 0.6  # of the other paragraphs, for one without a stop to stand out as a title

_BULLET = re.compile(r"(?m)^([ \t]*)[\u2022\u25e6\u25aa\u00b7\uf0b7][ \t]+")
_TITLE = re.compile(r"[^\W_][^:|=\t]*[\w)]")


@dataclass(frozen=True)
class Layout:
    """`text` has its titles and bullets marked. `breaks` are the lines that start a paragraph."""

    text: str
    breaks: frozenset[int]
    is_wrapped: bool

    @classmethod
    def of(cls, text: str) -> "Layout":
        lines = [line.rstrip() for line in _BULLET.sub(r"\1- ", text).split("\n")]
        lengths = sorted(map(len, filter(None, lines))) or [0]
        width = lengths[len(lengths) * 9 // 10]
        joints = [at for at in range(1, len(lines)) if lines[at - 1] and lines[at]]
        full = {at for at in joints if _is_full(lines[at - 1], lines[at], width)}
        cut_short = {at for at in joints if not is_finished(lines[at - 1])}
        mid_sentence = {at for at in cut_short if lines[at].lstrip()[0].islower()}
        is_wrapped = width in WRAPPING_WIDTHS and 3 * len(full & mid_sentence) > len(joints)
        running_on = full | mid_sentence if is_wrapped else set()
        if not re.search(r"(?m)^#+ |^(===|---)", text):
            _mark_titles(lines, running_on)
        breaks = frozenset(at + 1 for at in joints if at not in running_on)
        return cls("\n".join(lines), breaks, is_wrapped)


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > FULL_LINE * width


def _mark_titles(lines: list[str], running_on: set[int]) -> None:
    """Among sentences, a few words without a stop are the title of what follows."""
    starts = [at for at, line in enumerate(lines) if line and at not in running_on]
    ends = [*starts[1:], len(lines)]
    paragraphs = [" ".join(lines[at:end]).rstrip() for at, end in zip(starts, ends, strict=False)]
    titles = [at for number, at in enumerate(starts) if _is_title(paragraphs, number)]
    if sum(map(is_finished, paragraphs)) < SENTENCE_SHARE * (len(paragraphs) - len(titles)):
        return
    has_sections_only = len(titles) > 1 and titles[1] != starts[1]
    for at in titles:
        lines[at] = ("# " if at == starts[0] and not has_sections_only else "## ") + lines[at]


def _is_prose(paragraph: str) -> bool:
    return is_finished(paragraph) or paragraph.endswith(":") or word_count(paragraph) > TITLE_WORDS


def _is_title(paragraphs: Sequence[str], number: int) -> bool:
    text, following = (
        paragraphs[number],
        paragraphs[number + 1 : number + (3 if not number else 2)],
    )
    is_short = word_count(text) <= TITLE_WORDS and not text[0].islower()
    is_listed = re.match(r"\d+[.)] ", text) or (number and paragraphs[number - 1].endswith(":"))
    heads_prose = any(map(_is_prose, following))
    return is_short and heads_prose and not is_listed and _TITLE.fullmatch(text) is not None
