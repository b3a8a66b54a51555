"""Reads what may be an exercise at a line: its task, its options and a key right below them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from howcome.explainer.authoring.exercises import TRUE_OR_FALSE, Exercise, truth_value
from howcome.explainer.authoring.passages import Directive, Heading, Paragraph, Passage, joined
from howcome.explainer.formats.markdown.quizzes.lines import BULLET, MAX_TASK_LINES, Line
from howcome.explainer.formats.markdown.quizzes.options import (
    KEY_LABEL,
    Choice,
    Options,
    bare_choice,
    is_key,
    judged_choice,
    named_choice,
    options_at,
)
from howcome.explainer.language.questions import AnswerType, answer_type
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import PERSONS, words

_AMONG_OPTIONS = re.compile(r"(?i)\b(which|what|who)\b[^.?]{0,40}\bof (these|the following)\b")
_EXPLANATION = re.compile(r"(?i)(explanation|rationale|reason)(:\s*|$)")


@dataclass
class Candidate:
    """The lines from `start` to before `end`, which are an exercise if `is_sure`.

    Attributes:
        section: The number of the section that it stands in.
        key: What is given as its answer.
        choice: The options that the key names.
    """

    start: int
    end: int
    task: Sequence[Line]
    options: Options
    section: int = 0
    is_sure: bool = False
    key: list[Passage] = field(default_factory=list)
    choice: Choice | None = None

    @property
    def number(self) -> int:
        """Its number, or 0 if it has none."""
        label = self.task[0].label
        return int(label) if label.isdecimal() else 0

    @property
    def asks(self) -> bool:
        """Whether its task has a question mark or a blank."""
        return any(line.asks for line in self.task)

    @property
    def is_solved(self) -> bool:
        """Whether the document gives its answer."""
        return bool(self.key or self.choice)

    def exercise(self) -> Exercise:
        """Return the exercise that it is."""
        choice = self.choice or Choice(())
        return Exercise(
            task=[_as_text(line.passage) for line in self.task],
            solution=_paragraphs(choice.reason, self.task[0]) if choice.right else self.key,
            options=self.options.texts,
            right=choice.right,
        )


def candidate_at(lines: Sequence[Line], start: int, *, in_quiz: bool) -> Candidate | None:
    """Read the exercise that would start at a line. `in_quiz` says that a heading announces it."""
    first = lines[start]
    if not (first.is_prose or first.is_named_question) or is_key(first):
        return None
    is_heading = isinstance(first.passage, Heading)
    if is_heading and not (first.asks or first.is_named_question or (in_quiz and first.label)):
        return None
    end = _task_end(lines, start, in_quiz=in_quiz)
    options = options_at(lines, end)
    if first.label.isdecimal() and options.texts and lines[end].depth < first.depth:
        options = Options(end=end)
    candidate = Candidate(start, options.end, lines[start:end], options)
    is_announced = in_quiz or first.is_named_question
    if options.texts:
        _read_choice(candidate, lines, is_announced=is_announced)
    else:
        _read_answer(candidate, lines, is_announced=is_announced)
    if candidate.is_sure:
        has_section = is_heading and (is_announced or bool(candidate.number and candidate.choice))
        _read_explanation(candidate, lines, to_next_heading=has_section)
    return candidate if candidate.is_sure or candidate.number or options.is_lettered else None


def solve(candidate: Candidate, key: Sequence[Passage]) -> None:
    """Give a candidate its key, and find the options that the key names."""
    candidate.key = list(key)
    if candidate.options.texts:
        box = Directive(0, "", "", key)
        candidate.choice = judged_choice(box, candidate.options)
        candidate.choice = candidate.choice or named_choice(box.text, candidate.options)


def _task_end(lines: Sequence[Line], start: int, *, in_quiz: bool) -> int:
    """Listings and pictures belong to the task. So does more prose, if it has yet to ask."""
    first = lines[start]
    reach = range(start + 1, min(start + MAX_TASK_LINES, len(lines)))
    stop = next((end for end in reach if _ends_task(lines[end])), reach.stop)
    if first.is_named_question and options_at(lines, stop).texts:
        return stop
    may_go_on = first.is_named_question or (in_quiz and first.label.isdecimal())
    has_asked = first.asks
    for end in range(start + 1, stop):
        line = lines[end]
        if line.is_prose and not line.is_only_code:
            leads_on = line.asks or not lines[end - 1].text or options_at(lines, end + 1).texts
            is_own = line.unit == first.unit or (may_go_on and not has_asked)
            if not (leads_on and is_own):
                return end
        has_asked |= line.asks
    return stop


def _ends_task(line: Line) -> bool:
    return bool(line.label) or is_key(line) or isinstance(line.passage, Heading)


def _read_choice(candidate: Candidate, lines: Sequence[Line], *, is_announced: bool) -> None:
    options, end = candidate.options, candidate.end
    candidate.is_sure = candidate.asks and (is_announced or _offers_a_choice(candidate))
    if 0 < len(options.ticked) < len(options.texts):
        # Elsewhere, ticks mark what is done on a checklist.
        is_single = len(options.ticked) == 1 and candidate.asks and _wants_a_thing(candidate)
        if candidate.is_sure or is_announced or is_single:
            candidate.choice = Choice(options.ticked)
    elif end < len(lines) and is_key(lines[end]):
        key, end = _key_at(lines, end)
        solve(candidate, key)
        is_boxed = isinstance(lines[candidate.end].passage, Directive)
        candidate.is_sure |= is_announced or (is_boxed and candidate.asks)
        if candidate.choice or candidate.is_sure:
            candidate.end = end
        else:
            candidate.key = []
    elif end < len(lines) and (choice := bare_choice(lines[end], options)):
        is_letter = lines[end].text.strip("().").isalpha()  # a lone number may be a page's
        if candidate.asks or is_announced or is_letter:
            candidate.choice, candidate.end = choice, end + 1
    candidate.is_sure |= candidate.choice is not None


def _offers_a_choice(candidate: Candidate) -> bool:
    """Tell options from the steps or the items that answer a question, where no key does."""
    if any(line.has_blank for line in candidate.task):
        return candidate.options.is_lettered or bool(candidate.number)
    question = _question(candidate)
    if not PERSONS.isdisjoint(words(question)):
        return False  # it is the reader's own question, or is put to the reader about themselves
    if _AMONG_OPTIONS.search(question):
        return True
    wants_several = words(question)[:2] == ["what", "are"]
    return candidate.options.is_lettered and _wants_a_thing(candidate) and not wants_several


def _wants_a_thing(candidate: Candidate) -> bool:
    has_blank = any(line.has_blank for line in candidate.task)
    return has_blank or answer_type(_question(candidate)) is AnswerType.FACTOID


def _question(candidate: Candidate) -> str:
    asking = [line.text for line in candidate.task if line.asks]
    return "".join(sentences(asking[-1])[-1:]) if asking else ""


def _read_answer(candidate: Candidate, lines: Sequence[Line], *, is_announced: bool) -> None:
    """Outside a quiz, a question with its answer is matter to teach, as in a list of FAQ."""
    first, end = candidate.task[0], candidate.end
    is_claim = TRUE_OR_FALSE.search(first.text) is not None
    candidate.is_sure = is_announced and (candidate.asks or is_claim)
    if end >= len(lines):
        return
    if is_key(lines[end]):
        key, after = _key_at(lines, end)
    elif lines[end].is_prose and lines[end].text.rstrip(".:") == truth_value(lines[end].text):
        key, after = [lines[end].passage], end + 1
    else:
        return
    is_boxed = isinstance(lines[end].passage, Directive) and candidate.asks
    is_claim |= bool(candidate.number and truth_value(joined(part.text for part in key)))
    if key and (is_announced or is_boxed or is_claim or first.has_blank):
        candidate.key, candidate.end, candidate.is_sure = key, after, True


def _key_at(lines: Sequence[Line], start: int) -> tuple[list[Passage], int]:
    """Return what a key says without its label, and the place of the line after it."""
    line = lines[start]
    if isinstance(line.passage, Directive):
        return list(line.passage.passages), start + 1
    key = _paragraphs(KEY_LABEL.sub("", line.text, count=1), line)
    end = start + 1
    if not key and end < len(lines) and not isinstance(lines[end].passage, Heading):
        key, end = [lines[end].passage], end + 1
    return key, end


def _read_explanation(
    candidate: Candidate, lines: Sequence[Line], *, to_next_heading: bool
) -> None:
    """Add what follows in the same item, under the same heading, or as an "Explanation"."""
    if not (candidate.is_solved or to_next_heading):
        return
    end, explanation = candidate.end, []
    while end < len(lines) and not isinstance(lines[end].passage, Heading):
        line = lines[end]
        is_within = line.unit == lines[end - 1].unit and not line.label.isdecimal()
        if not (to_next_heading or is_within or _EXPLANATION.match(line.text)):
            break
        if line.is_prose:
            explanation += _paragraphs(_EXPLANATION.sub("", line.text, count=1), line)
        else:
            explanation.append(line.passage)
        end += 1
    candidate.end = end
    if candidate.choice:
        reason = joined([candidate.choice.reason, *(part.text for part in explanation)])
        candidate.choice = replace(candidate.choice, reason=reason)
    elif candidate.key or not candidate.options.texts:
        candidate.key += explanation


def _as_text(passage: Passage) -> Passage:
    return Paragraph(passage.line, passage.text) if isinstance(passage, Heading) else passage


def _paragraphs(text: str, near: Line) -> list[Passage]:
    return [Paragraph(near.passage.line, text)] if text and text != BULLET else []
