"""The entries of a glossary: each is a term and its definition."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from howcome.explainer.authoring.passages import (
    List,
    Paragraph,
    Passage,
    Table,
    text_of,
    without_links,
    word_count,
)
from howcome.explainer.formats.markdown import labels
from howcome.explainer.language.sentences import is_finished

MAX_TERM_WORDS = 8

_SEPARATED = re.compile(r"(?s)([^\n]{1,80}?)(?::\s|\s[-\u2013\u2014=]+\s|\u2014)\s*(.+)")
_BOLD_TERM = re.compile(r"(\*\*|__)(.{1,80}?)\1")


@dataclass(frozen=True)
class Definition:
    """An entry of a glossary."""

    line: int
    term: str
    meaning: str


def definitions_in(passages: Sequence[Passage]) -> tuple[list[Definition], list[Passage]]:
    """Return the entries among a glossary's passages, and the passages that are none."""
    definitions: list[Definition] = []
    others: list[Passage] = []
    for passage in passages:
        match passage:
            case Table(rows=[[_, _], *rows]) if all(map(all, rows)):
                definitions += (Definition(passage.line, *row) for row in rows)
            case List():
                items = []
                for item in passage.items:
                    is_labelled = bool(labels.with_notes(item).notes)
                    found = [] if is_labelled else list(_entries(item.passages))
                    definitions += found
                    items += [] if found else [item]
                others += [replace(passage, items=items)] if items else []
            case Paragraph() if found := list(_entries([passage])):
                definitions += found
            case Paragraph() if others and _is_term(others[-1]) and not _is_term(passage):
                term = others.pop()
                definitions.append(Definition(term.line, term.text.rstrip(":"), passage.text))
            case _:
                others.append(passage)
    return definitions, others


def _entries(passages: Sequence[Passage]) -> Iterator[Definition]:
    """Read an item or a paragraph. In a paragraph, each line may be an entry of its own."""
    first = passages[0] if passages else None
    if not isinstance(first, Paragraph):
        return
    parts = _by_bold_terms(first) if len(passages) == 1 else []
    if len(parts) < 2 and all(map(_SEPARATED.fullmatch, first.text.split("\n"))):
        parts = first.text.split("\n") if len(passages) == 1 else []
    for text in parts if len(parts) > 1 else [text_of(passages)]:
        if definition := _entry(text, first):
            yield definition


def _by_bold_terms(paragraph: Paragraph) -> list[str]:
    """Markdown runs lines together, but each that starts in bold starts an entry."""
    starts = [0]
    for line in paragraph.written.split("\n")[1:]:
        bold = _BOLD_TERM.match(line.strip())
        if bold and (start := paragraph.text.find(f" {bold[2]}", starts[-1] + 1)) > 0:
            following = line.strip()[bold.end() :][:3]
            exact = paragraph.text.find(f" {bold[2]}{following}", starts[-1] + 1)
            starts.append(max(exact, start))
    ends = [*starts[1:], len(paragraph.text)]
    return [paragraph.text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _entry(text: str, paragraph: Paragraph) -> Definition | None:
    term = meaning = ""
    if found := _SEPARATED.fullmatch(text):
        term, meaning = found.groups()
    for bold in _BOLD_TERM.finditer(paragraph.written):
        if text.startswith(bold[2]) and not term.startswith(f"{bold[2]} ("):
            term, meaning = bold[2].rstrip(":."), text[len(bold[2]) :].lstrip(" \n:-\u2013\u2014")
            break
    if not (meaning and 0 < word_count(term) <= MAX_TERM_WORDS):
        return None
    return Definition(paragraph.line, without_links(term), meaning)


def _is_term(passage: Passage) -> bool:
    if not isinstance(passage, Paragraph) or is_finished(passage.text):
        return False
    return 0 < word_count(passage.text) <= MAX_TERM_WORDS // 2
