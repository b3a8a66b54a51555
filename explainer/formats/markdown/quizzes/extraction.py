"""Puts an `Exercise` in the place of the passages that set it, and drops the answer keys."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from howcome.explainer.authoring.exercises import Exercise
from howcome.explainer.authoring.passages import (
    Directive,
    Heading,
    Item,
    List,
    Paragraph,
    Passage,
)
from howcome.explainer.formats.markdown import labels
from howcome.explainer.formats.markdown.apparatus import ANSWER_KEY
from howcome.explainer.formats.markdown.directives import EXERCISES, SOLUTIONS, unboxed
from howcome.explainer.formats.markdown.quizzes.answer_keys import AnswerKey, answer_keys
from howcome.explainer.formats.markdown.quizzes.candidates import Candidate, solve
from howcome.explainer.formats.markdown.quizzes.lines import Line, barrier, lines_of
from howcome.explainer.formats.markdown.quizzes.options import options_at
from howcome.explainer.formats.markdown.quizzes.scanning import Scan

ASIDES = ("background", "checks")


@dataclass(frozen=True)
class _Unit:
    """An outermost passage, or one `item` of it if it is a list."""

    passage: Passage
    item: Item | None = None


def with_exercises(
    passages: Sequence[Passage], *, in_quiz: bool = False
) -> Iterator[Passage | Exercise]:
    """Yield the passages and exercises in their order. Only `ASIDES` are left in their boxes."""
    units = list(_units(passages))
    lines = [line for number, unit in enumerate(units) for line in _lines(unit, number)]
    sections = list(_answer_sections(lines, units))
    scan = Scan(lines, [section.start for section, _ in sections], in_quiz=in_quiz)
    taken, start = set[int](), 0
    for section, keys in sections:
        scan.read(start, section.start)
        start = section.start
        if scan.take_keys(keys) or all(key.has_only_letters for key in keys):
            taken.update(section)
            start = section.stop
    scan.read(start, len(lines))
    found = {candidate.start: candidate for candidate in scan.exercises()}
    taken.update(place for it in found.values() for place in range(it.start, it.end))
    touched = {lines[place].unit for place in taken}
    for is_touched, run in groupby(enumerate(lines), lambda it: it[1].unit in touched):
        if is_touched:
            yield from _remains(run, found, taken)
        else:
            kept = [units[number] for number in dict.fromkeys(line.unit for _, line in run)]
            yield from _opened(_passages(kept))


def _units(passages: Iterable[Passage]) -> Iterator[_Unit]:
    for outer in passages:
        is_kept = _is_named(outer, (*EXERCISES, *SOLUTIONS, *ASIDES))
        for passage in [outer] if is_kept else unboxed([outer]):
            if isinstance(passage, List):
                yield from (_Unit(passage, item) for item in passage.items)
            else:
                yield _Unit(passage)


def _lines(unit: _Unit, number: int) -> Iterable[Line]:
    """What an author has labelled or boxed is opaque, since it is not to be read as a quiz."""
    passage, item = unit.passage, unit.item
    if _is_named(passage, SOLUTIONS) and isinstance(passage, Directive):
        return [Line(replace(passage, passages=list(unboxed(passage.passages))), number)]
    if isinstance(passage, Directive) or (item and labels.with_notes(item).notes):
        return [barrier(passage, number)]
    lines = lines_of(item or passage, number)
    return list(lines) or [Line(Paragraph(passage.line, ""), number)]


def _passages(units: Iterable[_Unit]) -> Iterator[Passage]:
    """Put the items of each list together again."""
    for _, run in groupby(units, lambda unit: id(unit.passage)):
        first, *rest = run
        items = [unit.item for unit in (first, *rest) if unit.item]
        yield List(items[0].line, items) if items else first.passage


def _answer_sections(
    lines: Sequence[Line], units: Sequence[_Unit]
) -> Iterator[tuple[range, list[AnswerKey]]]:
    """Yield the lines and the keys of each section or paragraph that calls itself a key."""
    end = 0
    for start, line in enumerate(lines):
        if start < end or not line.is_prose or line.depth:
            continue
        if not ANSWER_KEY.fullmatch(line.text.partition("\n")[0]):
            continue
        end = start + 1
        while end < len(lines) and _is_under(lines[end], line):
            end += 1
        if keys := answer_keys(_passages(units[line.unit : lines[end - 1].unit + 1])):
            yield range(start, end), keys


def _is_under(line: Line, title: Line) -> bool:
    if isinstance(title.passage, Heading):
        return not isinstance(line.passage, Heading) or line.passage.level > title.passage.level
    is_heading = isinstance(line.passage, Heading)
    return not is_heading and bool(line.label or line.depth or line.unit == title.unit)


def _remains(
    lines: Iterable[tuple[int, Line]], found: dict[int, Candidate], taken: set[int]
) -> Iterator[Passage | Exercise]:
    for place, line in lines:
        if place in found:
            yield found[place].exercise()
        elif place not in taken:
            yield from unboxed([line.passage])


def _opened(passages: Iterable[Passage]) -> Iterator[Passage | Exercise]:
    for passage in passages:
        if isinstance(passage, Directive) and passage.name in EXERCISES:
            yield from _boxed(passage)
        elif _is_named(passage, ASIDES):
            yield passage
        else:
            yield from unboxed([passage])


def _boxed(box: Directive) -> list[Exercise]:
    """A box is one exercise if it has a solution, and may else hold a quiz with its keys."""
    solutions = [part for part in box.passages if _is_named(part, SOLUTIONS)]
    task = list(unboxed([part for part in box.passages if not _is_named(part, SOLUTIONS)]))
    solution = [
        passage
        for part in solutions
        if isinstance(part, Directive)
        for passage in unboxed(part.passages)
    ]
    if not solution:
        inner = with_exercises(task, in_quiz=True)
        return [replace(part, title=box.title) for part in inner if isinstance(part, Exercise)]
    if not task and box.title:
        task = [Paragraph(box.line, box.title)]
    exercise = _as_choice(task, solution) or Exercise(task, solution)
    return [replace(exercise, title=box.title, is_boxed=True)]


def _as_choice(task: Sequence[Passage], solution: Sequence[Passage]) -> Exercise | None:
    """Read a task that ends in options, with a solution that names the right ones."""
    lines = [line for passage in task for line in lines_of(passage)]
    start = next((place for place, line in enumerate(lines) if place and line.label), len(lines))
    options = options_at(lines, start)
    if not options.texts or any(line.text for line in lines[options.end :]):
        return None
    candidate = Candidate(0, len(lines), [*lines[:start], *lines[options.end :]], options)
    solve(candidate, solution)
    return candidate.exercise() if candidate.choice else None


def _is_named(passage: Passage, names: Sequence[str]) -> bool:
    return isinstance(passage, Directive) and passage.name in names
