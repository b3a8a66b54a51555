"""Who has passed an assigned topic, and which questions were missed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from datetime import UTC, datetime
from typing import Literal

from howcome.explainer import Topic
from howcome.explainer.questions.graded_tests import Syllabus, edition_of
from howcome.service.reports.spreadsheets import inert_csv
from howcome.service.state.assignments import Assigned, TakenTest
from howcome.service.state.turn_store import TurnStore

Status = Literal["not_started", "learning", "passed", "failed"]


@dataclass(frozen=True)
class PersonResult:
    """One person's result. Dates are in UTC, in the form 2030-01-31.

    Attributes:
        score: The percentage in the last whole test.
        date: The day of that test, or of the last update that was passed.
        edition: The number of the topic's edition on that day.
        tests: How many whole tests were taken.
        gain: The score minus that of the first test, if there were several.
        changed: How many questions have changed since the pass, and are still to be answered.
        failed_update: The percentage in the last test on those changes, if it was failed.
        unjudged: How many answers in the last whole test could not be judged, and so were missed.
    """

    name: str
    status: Status
    score: int | None
    date: str | None
    edition: int | None
    pass_mark: int
    due: str | None
    overdue: bool
    tests: int
    gain: int | None
    changed: int
    failed_update: int | None
    unjudged: int


@dataclass(frozen=True)
class QuestionResult:
    """How many people were `asked` a question, and how many `missed` it at their first try."""

    prompt: str
    answer: str
    asked: int
    missed: int
    current: bool


@dataclass(frozen=True)
class Results:
    """The people come by name, and the questions with the most missed first."""

    topic: str
    title: str
    edition: int
    people: Sequence[PersonResult]
    questions: Sequence[QuestionResult]


def results_of(topic: Topic, store: TurnStore) -> Results:
    """Gather the results of everyone who has the topic assigned."""
    everyone = list(map(Assigned.of, store.assignments.of_topic(topic.id)))
    syllabus, spellings = Syllabus(topic), store.members.spellings()
    numbers = {edition_of(topic): topic.edition_number}
    people = [_person(assigned, syllabus, spellings, numbers) for assigned in everyone]
    questions = _questions(everyone, topic)
    return Results(topic.id, topic.title, topic.edition_number, people, questions)


def people_csv(results: Results) -> str:
    """Write a row for each person."""
    heading = [field.name for field in fields(PersonResult)]
    return inert_csv([heading, *map(astuple, results.people)])


def questions_csv(results: Results) -> str:
    """Write a row for each question that was asked."""
    heading = [field.name for field in fields(QuestionResult)]
    return inert_csv([heading, *map(astuple, results.questions)])


def _person(
    assigned: Assigned,
    syllabus: Syllabus,
    spellings: Mapping[str, str],
    numbers: Mapping[str, int],
) -> PersonResult:
    assignment, whole = assigned.assignment, assigned.whole_tests
    deciding = next(reversed(assigned.passes or whole), None)
    is_late = assignment.due is not None and assignment.due < datetime.now(UTC).date()
    changed, update = len(assigned.changed(syllabus)), assigned.failed_update
    return PersonResult(
        spellings.get(assignment.name, assignment.name),
        _status(assigned),
        score=whole[-1].score if whole else None,
        date=deciding.at.date().isoformat() if deciding else None,
        edition=_edition_number(deciding, numbers) if deciding else None,
        pass_mark=assignment.pass_mark,
        due=assignment.due.isoformat() if assignment.due else None,
        overdue=is_late and not assigned.passes,
        tests=len(whole),
        gain=whole[-1].score - whole[0].score if len(whole) > 1 else None,
        changed=changed,
        failed_update=update.score if update and changed else None,
        unjudged=sum(answer.is_unjudged for test in whole[-1:] for answer in test.answers),
    )


def _edition_number(test: TakenTest, numbers: Mapping[str, int]) -> int | None:
    """A test from an earlier release has only its edition's name."""
    return test.edition_number or numbers.get(test.edition)


def _status(assigned: Assigned) -> Status:
    if assigned.passes:
        return "passed"
    if assigned.whole_tests:
        return "failed"
    return "learning" if assigned.has_begun else "not_started"


def _questions(everyone: Sequence[Assigned], topic: Topic) -> list[QuestionResult]:
    asked: Counter[tuple[str, str, str]] = Counter()
    missed: Counter[tuple[str, str, str]] = Counter()
    for assigned in everyone:
        first_tries = {
            (answer.version, answer.prompt, answer.key): answer.is_right
            for test in reversed(assigned.tests)
            for answer in test.answers
            if not answer.is_unjudged
        }
        asked.update(first_tries.keys())
        missed.update(question for question, is_right in first_tries.items() if not is_right)
    current = {question.version for question in topic.question_by_id.values()}
    results = [
        QuestionResult(prompt, key, count, missed[version, prompt, key], version in current)
        for (version, prompt, key), count in asked.items()
    ]
    return sorted(results, key=lambda result: (-result.missed, result.prompt))
