"""From passages to an outline: `#` is the title, and every other heading starts a block."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from howcome.explainer.authoring.attachment import FactIndex
from howcome.explainer.authoring.cards import Sides, cards_in, sides_in
from howcome.explainer.authoring.cutting import cut
from howcome.explainer.authoring.exercises import Exercise
from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import (
    Directive,
    Heading,
    Item,
    List,
    Paragraph,
    Passage,
    Table,
    text_of,
    word_count,
)
from howcome.explainer.formats.markdown import labels
from howcome.explainer.formats.markdown.apparatus import GLOSSARY, is_apparatus
from howcome.explainer.formats.markdown.chapters import chapters_of, titles_of
from howcome.explainer.formats.markdown.checks import Checks, Setting
from howcome.explainer.formats.markdown.directives import (
    EXERCISES,
    SOLUTIONS,
    kind_of_title,
    unboxed,
)
from howcome.explainer.formats.markdown.glossary import Definition, definitions_in
from howcome.explainer.formats.markdown.layout import TITLE_WORDS
from howcome.explainer.formats.markdown.quizzes.extraction import with_exercises
from howcome.explainer.formats.markdown.titles import unnumbered
from howcome.explainer.formats.source import Source, limit_facts
from howcome.explainer.key_points.genres import Part, part_of

# Among facts that an author has labelled, numbers say nothing unless the text refers to them.
_CITED_NUMBER = re.compile(r"(?i)\b(?:step|item|point|rule|clause|number)s? \d")
# A figure after two words or after a label says something. That of "Week 3" only counts.
_VALUE = re.compile(r"[^\W\d]{2}(?: [^\W\d]+ |: ).*\d")


@dataclass
class _Section:
    """`title` names the sections above it too. `asides` are what is not told as its text."""

    heading: Heading
    title: str = ""
    chapter: str = ""
    passages: list[Passage] = field(default_factory=list)
    asides: list[Directive | Exercise | Definition] = field(default_factory=list)
    is_background: bool = False


class Sections:
    """Fills an outline. `cite` gives the source of what stands under a title on a line.

    Labels are read only if the text `is_authored`, and not converted from another format.
    """

    def __init__(
        self,
        outline: Entry,
        cite: Callable[[str, int], str],
        source: Source,
        *,
        is_authored: bool,
    ) -> None:
        self._outline = outline
        self._cite = cite
        self._source = source
        self._is_authored = is_authored
        self._checks = Checks(outline, cite)
        self._chapter = ""
        self._chapter_facts = FactIndex()
        self._count = 0

    def add(self, passages: Sequence[Passage], *, keeps_number: bool) -> None:
        """`keeps_number` is about a section's number at the start of the title."""
        preamble, *sections = _with_glossaries(_sections(with_exercises(_paired(passages))))
        chapters = chapters_of([section.heading for section in sections])
        for section, chapter in zip(sections, chapters, strict=True):
            section.chapter = chapter
        self._take_settings(preamble, self._outline)
        # Further on in a text, a first `#` is a section like any other.
        if sections and sections[0].heading.level == 1 and len(preamble.passages) <= 1:
            first = sections.pop(0)
            title = first.heading.text or self._outline.text
            headings = (section.heading.text for section in sections)
            self._outline.text = title if keeps_number else unnumbered(title, headings)
            self._take_settings(first, self._outline)
            preamble.passages = [
                passage for passage in preamble.passages if passage.text
            ] + first.passages
            preamble.asides += first.asides
            preamble.chapter = first.chapter
        titles = titles_of([section.heading for section in sections])
        for section, title in zip(sections, titles, strict=True):
            section.title = title
        for section, following in pairwise([preamble, *sections, preamble]):
            if _stands_alone(section, following):
                _make_heading_text(section, is_authored=self._is_authored)
            self._add_section(section)
        self._checks.finish(self._source, is_authored=self._is_authored)

    def _take_settings(self, section: _Section, owner: Entry) -> None:
        while self._is_authored and section.passages:
            if not (settings := labels.settings(section.passages[0], owner.key)):
                return
            owner.children += settings
            del section.passages[0]

    def _add_section(self, section: _Section) -> None:
        block = self._outline.add("block", section.title, Place(section.heading.line))
        self._take_settings(section, block)
        if section.chapter and not block.first("chapter"):
            block.add("chapter", section.chapter)
        heading = section.heading.text
        facts = self._cut(section.passages, heading, section.title)
        if section.is_background:
            for fact in facts:
                fact.add("key", "no")
            block.children += facts
            return
        if facts:
            self._checks.text_goes_on()
        if facts and section.chapter != self._chapter:
            self._chapter, self._chapter_facts = section.chapter, FactIndex()
        if facts and heading.endswith("?") and not heading.endswith(facts[0].texts("asked_as")):
            facts[0].add("asked_as", heading)
        block.children += facts
        self._chapter_facts.add(facts, heading, is_recap=part_of(heading) is Part.SUMMARY)
        for aside in section.asides:
            self._add_aside(aside, Setting(block, self._chapter_facts))
        self._count += len(facts) + len(section.asides)
        limit_facts(self._count, section.heading.line)

    def _cut(self, passages: Iterable[Passage], heading: str, title: str) -> list[Entry]:
        facts: list[Entry] = []
        for sides, group in groupby(passages, key=_sides):
            run = list(group)
            if sides:
                decks = (passage for passage in run if isinstance(passage, Table))
                facts += (card for deck in decks for card in cards_in(deck, sides))
            elif self._is_authored:
                is_cited = _CITED_NUMBER.search(text_of(run)) is not None
                run = list(map(_with_notes, run))
                facts += cut(run, keeps_numbers=is_cited or not any(map(_has_notes, run)))
            else:
                facts += cut(run, heading, keeps_numbers=True)
        for fact in facts:
            if not fact.text:  # pictures alone
                fact.text = (
                    next((child.value("drawing") for child in fact.children), "") or heading
                )
            fact.add("source", self._cite(title, fact.place.line))
        return [fact for fact in facts if fact.text]

    def _add_aside(self, aside: Directive | Exercise | Definition, setting: Setting) -> None:
        match aside:
            case Exercise():
                self._checks.add_exercise(aside, setting)
            case Definition():
                self._checks.add_term(aside, setting)
            case Directive(name="checks"):
                notes = labels.with_notes(Item(aside.line, "", aside.passages), "topic").notes
                self._outline.children += notes
            case Directive():
                for passages in _unrelated(list(unboxed(aside.passages))):
                    facts = self._cut(passages, "", setting.block.text)
                    self._outline.children += (replace(fact, key="background") for fact in facts)


def _stands_alone(section: _Section, following: _Section) -> bool:
    """Tell whether a heading leads nothing, as a bold line or a slide with only a title does."""
    heading = section.heading
    is_empty = not (section.passages or section.asides or is_apparatus(heading.text))
    return is_empty and bool(heading.text) and following.heading.level <= heading.level


def _make_heading_text(section: _Section, *, is_authored: bool) -> None:
    """Teach a statement or a value. Other words are background, unless an author is to go on."""
    line, text = section.heading.line, section.heading.text
    if word_count(text) > TITLE_WORDS or text.endswith(".") or _VALUE.search(text):
        section.passages.append(Paragraph(line, text))
    elif not is_authored:
        section.passages.append(Paragraph(line, text))
        section.is_background = True


def _unrelated(background: Sequence[Passage]) -> list[Sequence[Passage]]:
    """In a bare list of background, no item leans on the one before it."""
    lists = [passage for passage in background if isinstance(passage, List)]
    if len(lists) < len(background):
        return [background]
    return [[List(item.line, [item])] for listing in lists for item in listing.items]


def _is(passage: Passage, names: Sequence[str]) -> bool:
    return isinstance(passage, Directive) and passage.name in names


def _sides(passage: Passage) -> Sides | None:
    return sides_in(passage.rows[0]) if isinstance(passage, Table) else None


def _has_notes(passage: Passage) -> bool:
    return isinstance(passage, List) and any(item.notes for item in passage.items)


def _with_notes(passage: Passage) -> Passage:
    if isinstance(passage, List):
        return replace(passage, items=[labels.with_notes(item) for item in passage.items])
    return passage


def _paired(passages: Sequence[Passage]) -> list[Passage]:
    """With each solution inside its exercise, also where the two are marked by headings alone."""
    paired: list[Passage] = []
    for passage in _boxed_sections(passages):
        last = paired[-1] if paired else None
        if _is(passage, SOLUTIONS) and isinstance(last, Directive) and last.name in EXERCISES:
            paired[-1] = replace(last, passages=[*last.passages, passage])
        else:
            paired.append(passage)
    return paired


def _boxed_sections(passages: Sequence[Passage]) -> Iterator[Passage]:
    runs: list[list[Passage]] = [[]]
    for passage in passages:
        if isinstance(passage, Heading):
            runs.append([])
        runs[-1].append(passage)
    kinds = [kind_of_title(run[0].text) if number else "" for number, run in enumerate(runs)]
    for run, before, kind, after in zip(runs, ["", *kinds], kinds, [*kinds[1:], ""], strict=False):
        is_solved = after in SOLUTIONS or any(_is(passage, SOLUTIONS) for passage in run)
        if (kind in EXERCISES and is_solved) or (kind in SOLUTIONS and before in EXERCISES):
            yield Directive(run[0].line, kind, run[0].text, run[1:])
        else:
            yield from run


def _sections(parts: Iterable[Passage | Exercise]) -> list[_Section]:
    sections = [_Section(Heading(1, "", 0))]
    for part in parts:
        if isinstance(part, Directive | Exercise):
            sections[-1].asides.append(part)
        elif isinstance(part, Heading):
            sections.append(_Section(part))
        else:
            sections[-1].passages.append(part)
    return sections


def _with_glossaries(sections: Iterable[_Section]) -> Iterator[_Section]:
    """Set the entries of each glossary aside. A heading within one may be a term."""
    glossary, has_term_headings = None, False
    for section in sections:
        heading = section.heading
        if glossary and heading.level <= glossary.heading.level:
            glossary = None
        is_within = glossary is not None
        if glossary is None and GLOSSARY.fullmatch(heading.text):
            glossary = section
        if glossary:
            definitions, others = definitions_in(section.passages)
            is_one_paragraph = [type(passage) for passage in section.passages] == [Paragraph]
            # Among headings that are terms, a colon early in a definition is only a colon.
            is_term = not definitions or (has_term_headings and len(definitions) == 1)
            has_term_headings = is_within and is_one_paragraph and is_term
            if has_term_headings:
                meaning = text_of(section.passages)
                glossary.asides.append(Definition(heading.line, heading.text, meaning))
                section.passages = []
            elif definitions and (is_within or len(definitions) >= len(others)):
                section.passages = others
                section.asides += definitions
        yield section
