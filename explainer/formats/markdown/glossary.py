"""The entries of a glossary: each is a term and its definition."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from howcome.explainer.authoring.passages import (
    List,
    Paragraph,
    Passage,
    Table,
    joined,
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
    """An entry of a glossary. `more` is what follows its first paragraph."""

    line: int
    term: str
    meaning: str
    more: list[Passage] = field(default_factory=list)


def definitions_in(passages: Sequence[Passage]) -> tuple[list[Definition], list[Passage]]:
    """Return the entries among a glossary's passages, and the passages that belong to none."""
    parts = list(_parts(passages))
    uses = Counter(entry.term for _, entries in parts for entry in entries)
    definitions: list[Definition] = []
    others: list[Passage] = []
    for passage, entries in parts:
        if entries and uses[entries[0].term] == 1:  # "Note" and "See also" come again and again
            definitions += entries
        elif definitions and not _is_labelled(passage):
            definitions[-1].more.append(passage)
        else:
            others.append(passage)
    if len(definitions) > 1 and not any(entry.more for entry in definitions[:-1]):
        others += definitions[-1].more  # the glossary has ended, and other text follows
        definitions[-1].more.clear()
    return definitions, others


def _parts(passages: Sequence[Passage]) -> Iterator[tuple[Passage, list[Definition]]]:
    """Yield each passage with the entries that it holds."""
    term: Paragraph | None = None
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        match passage:
            case Paragraph() if term:
                entry = Definition(term.line, term.text, passage.text)
                yield replace(passage, text=joined([term.text, passage.text])), [entry]
                term = None
            case Paragraph() if entries := list(_entries([passage], is_alone=len(passages) == 1)):
                yield passage, entries
            case Paragraph() if _is_term(passage) and _is_meaning(following):
                term = passage
            case Table(rows=[[_, _], *rows]) if all(map(all, rows)):
                yield passage, [Definition(passage.line, row[0], row[1]) for row in rows]
            case List() if not _is_labelled(passage):
                entries = [entry for item in passage.items for entry in _entries(item.passages)]
                yield passage, entries if len(entries) == len(passage.items) else []
            case _:
                yield passage, []


def _entries(passages: Sequence[Passage], *, is_alone: bool = False) -> Iterator[Definition]:
    """Read an item or a paragraph. One that `is_alone` may have an entry on each line."""
    first, *more = passages
    if not isinstance(first, Paragraph):
        return
    parts = _by_bold_terms(first)
    if is_alone and len(parts) == 1 and all(map(_SEPARATED.fullmatch, first.text.split("\n"))):
        parts = first.text.split("\n")
    entries = [entry for text in parts if (entry := _entry(text, first))]
    if len(entries) == len(parts):
        entries[-1].more.extend(more)
        yield from entries


def _is_labelled(passage: Passage) -> bool:
    """An author's labels make the items facts as they stand."""
    items = passage.items if isinstance(passage, List) else ()
    return any(labels.with_notes(item).notes for item in items)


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


def _is_term(paragraph: Paragraph) -> bool:
    is_phrase = not is_finished(paragraph.text) and paragraph.text[-1:] != ":"
    return is_phrase and 0 < word_count(paragraph.text) <= MAX_TERM_WORDS // 2


def _is_meaning(passage: Passage | None) -> bool:
    if not isinstance(passage, Paragraph) or _is_term(passage):
        return False
    return bool(passage.text) and not any(_entries([passage]))
