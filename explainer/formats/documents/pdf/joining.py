"""Lines run together as text, with the words that were broken at their ends made whole."""

import re
from collections.abc import Sequence
from itertools import pairwise

from howcome.explainer.formats.documents.blocks import Kind, Span
from howcome.explainer.formats.documents.pdf.lines import Line

_SPACES = {kind: Span(" ", kind) for kind in Kind}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-\xad\u2010]$")
_OPEN_ADDRESS = re.compile(r"(https?:|www\.)\S*$")
# A hyphen that only marks the break. GitLab's addresses have a real one, in "/-/".
_BROKEN_ADDRESS = re.compile(r"([\w:]/+|(https?:|www\.)\S*\.)[-\xad\u2010]$")


class Joiner:
    """The document's own words tell "con-tent" from "well-known"."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words: set[str] = set()
        breaks = []
        is_broken = False
        for line, following in pairwise([*lines, *lines[:1]]):
            parts = _parts(line, following)
            words = _WORD.findall(line.text.lower())
            self._words.update(words[is_broken : -1 if parts else None])
            is_broken = parts is not None
            breaks += [parts] if parts else []
        known = sum(start + end in self._words for start, end in breaks)
        self._hyphenates = known > len(breaks) / 5

    def spans(self, lines: Sequence[Line]) -> list[Span]:
        spans: list[Span] = []
        for at, line in enumerate(lines):
            for word in line.words:
                kind = line.kind_of(word)
                if spans and word is line.words[0]:
                    self._join(spans, lines[at - 1], line)
                elif spans and word.follows_space:
                    spans.append(_SPACES[kind if spans[-1].kind == kind else Kind.TEXT])
                spans.append(Span(word.text, kind, "", word.font.is_bold, word.size))
        return spans

    def _join(self, spans: list[Span], line: Line, following: Line) -> None:
        last, kind = spans[-1], following.kind_of(following.words[0])
        if parts := _parts(line, following):
            is_literal = kind == Kind.CODE or _OPEN_ADDRESS.search(line.text[-200:])
            if last.text.endswith("\xad") or (not is_literal and self._is_one_word(*parts)):
                spans[-1] = Span(last.text[:-1], last.kind)
        elif _BROKEN_ADDRESS.search(line.text[-200:]) and not following.text.startswith("/"):
            spans[-1] = Span(last.text[:-1], last.kind)
        elif not _runs_on(line.text, following.text, last.kind == kind == Kind.CODE):
            spans.append(Span(" ", kind if last.kind == kind else Kind.TEXT))

    def _is_one_word(self, start: str, end: str) -> bool:
        if f"{start}-{end}" in self._words:
            return False
        if start + end in self._words:
            return True
        are_words = all(part in self._words and len(part) > 2 for part in (start, end))
        return not are_words and (self._hyphenates or not {start, end} & self._words)


def _parts(line: Line, following: Line) -> tuple[str, str] | None:
    start = _BROKEN.search(line.text[-40:])
    end = re.match(r"[^\W\d_]+", following.text)
    if start and end and (end[0].islower() or start[1].isupper()):
        return start[1].lower(), end[0].lower()
    return None


def _runs_on(line: str, following: str, is_code: bool) -> bool:
    """Whether the break stands for no space: after a dash, or within an address or a path."""
    last = line.rpartition(" ")[2]
    if is_code or (_OPEN_ADDRESS.search(last) and not last.endswith("-")):
        is_open = last.endswith(("/", "_", "-", ".", ":", "=")) and len(last) > 1
        return is_open and (is_code or re.match(r"[a-z\d/]\S*[/.]\S", following) is not None)
    return len(last) > 1 and last.endswith(("-", "\N{EM DASH}", "\N{EN DASH}"))
