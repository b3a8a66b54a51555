"""The paragraphs and titles of plain text, which has no markup to show them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from howcome.explainer.authoring.passages import word_count
from howcome.explainer.formats.markdown.brackets import bracketed
from howcome.explainer.formats.markdown.wrapping import wrapped_lines
from howcome.explainer.language.sentences import is_finished

TITLE_WORDS = 8
SENTENCE_SHARE = 0.6  # of the other paragraphs, for one without a stop to stand out as a title

_BULLET = re.compile(r"(?m)^([ \t]*)[\u2022\u25e6\u25aa\u00b7\uf0b7][ \t]+")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s")
_RULE = re.compile(r"\s*([-=_*~+#^])\1{2,}|\s*(==?|--?)")
_FRAMED = re.compile(r"\s*([-=*~])\1+ +(?P<title>[\w\"].*?) +\1{2,}")
_TITLE = re.compile(r"[^\W_][^:|=\t]*(?:[^\W_]|\))")


@dataclass(frozen=True)
class Layout:
    """`text` has its titles and bullets marked. `breaks` are the lines that start a paragraph.

    `listings` gives for the first line of each the line after it. These count from 0.
    """

    text: str
    breaks: frozenset[int]
    listings: Mapping[int, int]
    is_wrapped: bool

    @classmethod
    def of(cls, text: str) -> "Layout":
        """Find the layout of a text. Its lines keep their numbers."""
        typed = [line.rstrip() for line in text.split("\n")]
        fenced = set(_fenced(typed))
        unfenced = ["" if at in fenced else line or " " for at, line in enumerate(typed)]
        listings = list(bracketed(unfenced))
        code = fenced.union(*listings)
        lines = ["" if at in code else _BULLET.sub(r"\1- ", it) for at, it in enumerate(typed)]
        _mark_ruled_titles(lines)
        running_on, is_wrapped = wrapped_lines(lines)
        if not any(re.match("#+ ", line) for line in lines):
            _mark_titles(lines, running_on)
        breaks = frozenset(at + 1 for at in range(len(lines)) if at not in running_on)
        marked = (typed[at] if at in code else it for at, it in enumerate(_outdented(lines)))
        return cls("\n".join(marked), breaks, {it.start: it.stop for it in listings}, is_wrapped)


def _fenced(lines: Sequence[str]) -> Iterator[int]:
    fences = [at for at, line in enumerate(lines) if line.lstrip().startswith("```")]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        yield from range(start, end + 1)


def _mark_ruled_titles(lines: list[str]) -> None:
    """Mark each line that stands alone above a rule or between two. Other rules only part text.

    Among such titles, or if it is indented, a line that starts with "#" is a comment.
    """
    hashed = [at for at, line in enumerate(lines) if line.lstrip().startswith("# ")]
    titles = 0
    has_double_frames = any(it and it[1] == "=" for it in map(_FRAMED.fullmatch, lines))
    for at, line in enumerate(lines):
        if rule := _RULE.fullmatch(line):
            above = lines[at - 1].strip() if at and (at < 2 or not lines[at - 2]) else ""
            is_short = 0 < word_count(above) <= 2 * TITLE_WORDS and not above.endswith(".")
            if is_short and rule[1] and not re.match(r"[-*+#|]|.*(\t|    )", above):
                lines[at - 1] = ("# " if rule[1] == "=" else "## ") + above
                titles += 1
            lines[at] = ""
        elif framed := _FRAMED.fullmatch(line):
            is_inner = has_double_frames and framed[1] != "="
            lines[at] = ("### " if is_inner else "## ") + framed["title"]
            titles += 1
    for at in hashed:
        if titles > 1 or lines[at][0] != "#":
            lines[at] = f"\N{NO-BREAK SPACE}{lines[at].lstrip()}"  # which Markdown takes for text


def _outdented(lines: Sequence[str]) -> Iterator[str]:
    """Move each list to the margin, since Markdown sees none that is indented far."""
    margin: str | None = None
    for line in lines:
        if line and (margin is None or not line.startswith(margin) or not line[0].isspace()):
            margin = line[: -len(line.lstrip())] if _ITEM.match(line) else None
        yield line.removeprefix(margin or "")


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
