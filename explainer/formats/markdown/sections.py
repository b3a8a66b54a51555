"""From passages to an outline: `#` is the title, and every other heading starts a block."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from howcome.explainer.authoring.cards import Sides, cards_in, sides_in
from howcome.explainer.authoring.cutting import cut
from howcome.explainer.authoring.exercises import exercise, tested_fact
from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import (
    Directive,
    Heading,
    Item,
    List,
    Paragraph,
    Passage,
    Table,
)
from howcome.explainer.formats.markdown import labels
from howcome.explainer.formats.markdown.directives import (
    EXERCISES,
    SOLUTIONS,
    kind_of_title,
    unboxed,
)
from howcome.explainer.formats.markdown.titles import unnumbered
from howcome.explainer.formats.source import limit_facts
from howcome.explainer.language.grammar import fixed


@dataclass
class _Section:
    """`title` names the section above it too. `asides` are its exercises and background."""

    heading: Heading
    title: str = ""
    passages: list[Passage] = field(default_factory=list)
    asides: list[Directive] = field(default_factory=list)


class Sections:
    """Fills an outline. `cite` gives the source of what stands under a title on a line.

    Labels are read only if the text `is_authored`, and not converted from another format.
    """

    def __init__(
        self, outline: Entry, cite: Callable[[str, int], str], *, is_authored: bool
    ) -> None:
        self._outline = outline
        self._cite = cite
        self._is_authored = is_authored
        self._facts: list[Entry] = []
        self._closing: list[Entry] = []

    def add(self, passages: Sequence[Passage], *, keeps_number: bool) -> None:
        """`keeps_number` is about a section's number at the start of the title."""
        preamble, *sections = _sections(_paired(passages))
        self._take_settings(preamble, self._outline)
        # Further on in a text, a first `#` is a section like any other.
        if sections and sections[0].heading.level == 1 and len(preamble.passages) <= 1:
            first = sections.pop(0)
            title = first.heading.text or self._outline.text
            headings = (section.heading.text for section in sections)
            self._outline.text = title if keeps_number else unnumbered(title, headings)
            self._take_settings(first, self._outline)
            preamble.passages = [each for each in preamble.passages if each.text] + first.passages
            preamble.asides += first.asides
        for section in _titled([preamble, *sections]):
            self._add_section(section)

    def _take_settings(self, section: _Section, owner: Entry) -> None:
        while self._is_authored and section.passages:
            if not (settings := labels.settings(section.passages[0], owner.key)):
                return
            owner.children += settings
            del section.passages[0]

    def _add_section(self, section: _Section) -> None:
        block = self._outline.add("block", section.title, Place(section.heading.line))
        self._take_settings(section, block)
        facts = self._cut(section.passages, section.heading.text, section.title)
        if facts:
            # An exercise is set where it stands, and only those at the end close the lesson.
            self._keep_exercises_in_place()
        heading = section.heading.text
        if facts and heading.endswith("?") and not heading.endswith(facts[0].texts("asked_as")):
            facts[0].add("asked_as", heading)
        block.children += facts
        self._facts += facts
        for aside in section.asides:
            self._add_aside(aside, block)
        limit_facts(len(self._facts), section.heading.line)

    def _keep_exercises_in_place(self) -> None:
        for entry in self._closing:
            entry.key = "question"
        self._closing.clear()

    def _cut(self, passages: Iterable[Passage], heading: str, title: str) -> list[Entry]:
        facts: list[Entry] = []
        for sides, group in groupby(passages, key=_sides):
            run = list(group)
            if sides:
                decks = (each for each in run if isinstance(each, Table))
                facts += (card for deck in decks for card in cards_in(deck, sides))
            else:
                facts += cut(map(_with_notes, run)) if self._is_authored else cut(run, heading)
        for fact in facts:
            if not fact.text:  # pictures alone
                fact.text = next((each.value("drawing") for each in fact.children), "") or heading
            fact.add("source", self._cite(title, fact.place.line))
        return [fact for fact in facts if fact.text]

    def _add_aside(self, aside: Directive, block: Entry) -> None:
        """A solution also answers questions, as background, but is not taught."""
        if aside.name == "checks":
            notes = labels.with_notes(Item(aside.line, "", aside.passages), "topic").notes
            self._outline.children += notes
            return
        if aside.name == "background":
            self._add_background(self._cut(unboxed(aside.passages), "", block.text))
            return
        solutions = [each for each in aside.passages if _is(each, SOLUTIONS)]
        task = list(unboxed([each for each in aside.passages if not _is(each, SOLUTIONS)]))
        solution = [
            passage
            for each in solutions
            if isinstance(each, Directive)
            for passage in unboxed(each.passages)
        ]
        if not task and aside.title:
            task = [Paragraph(aside.line, aside.title)]
        facts = self._cut(solution, "", _exercise_title(aside.title, block.text))
        if self._facts:
            self._add_background(facts)
        else:  # there is nothing else to teach
            block.children += facts
        if task and facts:
            question = exercise(task, solution)
            tested_fact(question, self._facts or facts).children.append(question)
            self._closing.append(question)

    def _add_background(self, facts: Iterable[Entry]) -> None:
        self._outline.children += (replace(fact, key="background") for fact in facts)


def _is(passage: Passage, names: Sequence[str]) -> bool:
    return isinstance(passage, Directive) and passage.name in names


def _exercise_title(title: str, section: str) -> str:
    if kind_of_title(title):
        return title
    return f"Exercise: {title or section}".removesuffix(": ")


def _sides(passage: Passage) -> Sides | None:
    return sides_in(passage.rows[0]) if isinstance(passage, Table) else None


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
        is_solved = after in SOLUTIONS or any(_is(each, SOLUTIONS) for each in run)
        if (kind in EXERCISES and is_solved) or (kind in SOLUTIONS and before in EXERCISES):
            yield Directive(run[0].line, kind, run[0].text, run[1:])
        else:
            yield from run


def _sections(passages: Sequence[Passage]) -> list[_Section]:
    sections = [_Section(Heading(1, "", 0))]
    for outer in passages:
        if isinstance(outer, Directive) and outer.name in (*EXERCISES, "background", "checks"):
            sections[-1].asides.append(outer)
            continue
        for passage in unboxed([outer]):
            if isinstance(passage, Heading):
                sections.append(_Section(passage))
            else:
                sections[-1].passages.append(passage)
    return sections


def _titled(sections: Iterable[_Section]) -> Iterator[_Section]:
    above = ""
    for section in sections:
        section.title = section.heading.text
        if section.heading.level <= 2:
            above = section.title
        elif above:
            section.title = fixed("subsection", section=above, title=section.title)
        yield section
