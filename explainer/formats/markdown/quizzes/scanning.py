"""Goes through a document's lines, and decides which candidates are exercises."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.passages import Directive, Heading, Paragraph, word_count
from howcome.explainer.formats.markdown.apparatus import QUESTIONS, QUIZ
from howcome.explainer.formats.markdown.quizzes.answer_keys import AnswerKey
from howcome.explainer.formats.markdown.quizzes.candidates import Candidate, candidate_at, solve
from howcome.explainer.formats.markdown.quizzes.lines import Line, barrier
from howcome.explainer.formats.markdown.quizzes.options import named_choice

INSTRUCTION_WORDS = 25  # as in "Choose the best answer.", between a quiz's heading and questions


@dataclass(frozen=True)
class _Section:
    start: int
    headings: tuple[Heading, ...] = ()
    in_quiz: bool = False


class Scan:
    """The candidates among the lines. With `in_quiz`, all of the lines are known to be a quiz.

    An answer key starts at each of the `key_starts`, and is no single question's solution.
    """

    def __init__(self, lines: Sequence[Line], key_starts: Iterable[int], *, in_quiz: bool) -> None:
        self._lines = list(lines)
        for start in key_starts:
            title = lines[start].passage
            self._lines[start] = barrier(title, lines[start].unit)
        self._sections = [_Section(0, in_quiz=in_quiz)]
        self._candidates: list[Candidate] = []
        self._unkeyed = 0  # the first candidate that no answer key has stood behind

    def read(self, start: int, end: int) -> None:
        """Find the candidates that start in a range of lines."""
        while start < end:
            in_quiz = self._sections[-1].in_quiz
            if candidate := candidate_at(self._lines, start, in_quiz=in_quiz):
                candidate.section = len(self._sections) - 1
                self._candidates.append(candidate)
            if candidate and (candidate.is_sure or (in_quiz and candidate.options.texts)):
                start = candidate.end
                continue
            if isinstance(heading := self._lines[start].passage, Heading):
                self._enter(heading, start)
            start += 1
            if candidate and candidate.asks and candidate.options.texts:
                start = candidate.end

    def take_keys(self, keys: Sequence[AnswerKey]) -> bool:
        """Give the questions so far their answers, and return whether any key has fitted.

        A key that could be for several runs of questions is given to none.
        """
        runs = self._numbered_runs()
        pairs = list(zip(keys, runs, strict=True)) if len(keys) == len(runs) else []
        if not (pairs and all(_fits(key, run) for key, run in pairs)):
            pairs = [(key, run) for key in keys if (run := self._only_run(key, runs))]
        for key, run in pairs:
            for candidate in run:
                if (answer := key.answers.get(candidate.number)) and not candidate.is_solved:
                    solve(candidate, [Paragraph(candidate.task[0].passage.line, answer)])
                candidate.is_sure |= candidate.is_solved or candidate.asks
        self._unkeyed = len(self._candidates)
        return bool(pairs)

    def exercises(self) -> list[Candidate]:
        """Return the candidates that are exercises, with or without a key."""
        by_section = defaultdict(list)
        for candidate in self._candidates:
            by_section[candidate.section].append(candidate)
        for number, candidates in by_section.items():
            self._judge_together(candidates, self._sections[number])
        found: list[Candidate] = []
        for candidate in self._candidates:
            if candidate.is_sure and (not found or candidate.start >= found[-1].end):
                found.append(candidate)
        return found

    def _enter(self, heading: Heading, start: int) -> None:
        above = (outer for outer in self._sections[-1].headings if outer.level < heading.level)
        headings = (*above, heading)
        in_quiz = self._sections[0].in_quiz or any(QUIZ.fullmatch(it.text) for it in headings)
        self._sections.append(_Section(start + 1, headings, in_quiz))

    def _numbered_runs(self) -> list[list[Candidate]]:
        """Group the numbered questions. A lower number starts another run."""
        runs: list[list[Candidate]] = []
        for candidate in self._candidates[self._unkeyed :]:
            in_quiz = self._sections[candidate.section].in_quiz
            if not (
                candidate.number and (in_quiz or candidate.asks or candidate.options.is_lettered)
            ):
                continue
            if not runs or candidate.number <= runs[-1][-1].number:
                runs.append([])
            runs[-1].append(candidate)
        return runs

    def _only_run(self, key: AnswerKey, runs: Sequence[list[Candidate]]) -> list[Candidate]:
        """Find the one run that a key fits, by its numbers and letters or else by its heading."""
        fitting = [run for run in runs if _fits(key, run)]
        named = [run for run in fitting if self._is_under(run[0], key.heading)]
        announced = [run for run in fitting if self._sections[run[0].section].in_quiz]
        return next((found[0] for found in (fitting, named, announced) if len(found) == 1), [])

    def _is_under(self, candidate: Candidate, name: str) -> bool:
        headings = self._sections[candidate.section].headings
        starts = (f"{plain(name)}{sign}" for sign in " :.")
        return bool(name) and any(
            f"{plain(heading.text)} ".startswith(start) for start in starts for heading in headings
        )

    def _judge_together(self, candidates: Sequence[Candidate], section: _Section) -> None:
        """A task without a question mark is an exercise if its neighbours are."""
        sure = [candidate for candidate in candidates if candidate.is_sure]
        is_named = any(QUESTIONS.fullmatch(heading.text) for heading in section.headings)
        is_quiz = is_named or (section.in_quiz and bool(sure))
        lettered = sum(candidate.options.is_lettered for candidate in sure)
        has_choices = any(candidate.choice for candidate in sure) or 2 * lettered > len(candidates)
        for candidate in candidates:
            is_alike = has_choices and candidate.options.is_lettered and bool(candidate.number)
            candidate.is_sure |= is_quiz or is_alike
        if is_quiz:
            self._take_plain_solutions(candidates)
            instructions = self._lines[section.start : candidates[0].start]
            is_prose = all(isinstance(line.passage, Paragraph) for line in instructions)
            if (
                is_prose
                and sum(word_count(line.text) for line in instructions) <= INSTRUCTION_WORDS
            ):
                candidates[0].start -= len(instructions)

    def _take_plain_solutions(self, candidates: Sequence[Candidate]) -> None:
        """Where most open questions have a paragraph below them, that is the solution."""
        unsolved = [it for it in candidates if not (it.is_solved or it.options.texts)]
        starts = {candidate.start for candidate in candidates}
        followed = [it for it in unsolved if it.end not in starts and self._is_plain(it.end)]
        if len(followed) < 2 or 2 * len(followed) <= len(unsolved):
            return
        for candidate in followed:
            while candidate.end not in starts and self._is_plain(candidate.end):
                candidate.key.append(self._lines[candidate.end].passage)
                candidate.end += 1

    def _is_plain(self, place: int) -> bool:
        if place >= len(self._lines):
            return False
        return not isinstance(self._lines[place].passage, Heading | Directive)


def _fits(key: AnswerKey, run: Sequence[Candidate]) -> bool:
    """Most of its numbers are the run's, and each lone letter is one of its question's options."""
    answered = [candidate for candidate in run if candidate.number in key.answers]
    for candidate in answered:
        answer, options = key.answers[candidate.number], candidate.options
        is_letter = len(answer) == 1 and answer.isalpha()
        if is_letter and options.texts and not named_choice(answer, options):
            return False
    return 2 * len(answered) > len(key.answers)
