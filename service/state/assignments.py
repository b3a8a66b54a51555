"""Assigning a topic, and where a member stands with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Self

from pydantic import TypeAdapter

from howcome.explainer import Question, Topic
from howcome.explainer.questions.graded_tests import Syllabus, gradable
from howcome.service.state.invitations import keep_spellings, member_name
from howcome.service.state.turn_store import TurnStore
from howcome.store.assignments import Assignment, AssignmentRecord


@dataclass(frozen=True)
class GradedAnswer:
    """The grade for a question, with the question as it stood then."""

    version: str
    prompt: str
    key: str
    is_right: bool
    is_unjudged: bool = False


@dataclass(frozen=True)
class TakenTest:
    """A graded test that was taken to its end.

    Attributes:
        covers: The fingerprints of what a pass stands for, separated by spaces.
        is_update: Whether it asked only what had changed since a pass.
        edition_number: That of the `edition`. Earlier releases stored none.
    """

    at: datetime
    edition: str
    answers: tuple[GradedAnswer, ...]
    covers: str
    is_update: bool = False
    edition_number: int | None = None

    @property
    def score(self) -> int:
        """The percentage of right answers, rounded down so that rounding passes nobody."""
        return 100 * sum(answer.is_right for answer in self.answers) // len(self.answers)


TAKEN_TEST = TypeAdapter(TakenTest)


@dataclass(frozen=True)
class Assigned:
    """An assignment, with the tests that were taken for it. The last whole one decides."""

    assignment: Assignment
    has_begun: bool
    tests: tuple[TakenTest, ...]

    @classmethod
    def of(cls, record: AssignmentRecord) -> Self:
        """Read what the store has given."""
        tests = tuple(map(TAKEN_TEST.validate_json, record.tests))
        return cls(record.assignment, record.has_begun, tests)

    @cached_property
    def whole_tests(self) -> list[TakenTest]:
        """The tests on all of the topic, the oldest first."""
        return [test for test in self.tests if not test.is_update]

    @cached_property
    def passes(self) -> list[TakenTest]:
        """The last whole test if it was passed, and the updates that were passed after it."""
        passed: list[TakenTest] = []
        for test in self.tests:
            is_passed = test.score >= self.assignment.pass_mark
            if not test.is_update:
                passed = [test] if is_passed else []
            elif passed and is_passed:
                passed.append(test)
        return passed

    @cached_property
    def covered(self) -> set[str]:
        """The fingerprints of the points and questions that the passes stand for."""
        return {name for test in self.passes for name in test.covers.split()}

    @property
    def failed_update(self) -> TakenTest | None:
        """The last test, if it was on what has changed since a pass, and was failed."""
        is_failed = self.passes and self.tests[-1] is not self.passes[-1]
        return self.tests[-1] if is_failed else None

    def changed(self, syllabus: Syllabus) -> list[Question]:
        """List the questions on what is new or different since the pass, if there is a pass."""
        return syllabus.changed_questions(self.covered) if self.passes else []


def assign(
    store: TurnStore, topic: Topic, names: Sequence[str], pass_mark: int, due: date | None
) -> list[str]:
    """Give a topic to members, and return those of them who have no invitation yet.

    Raises `ValueError` for a bad name or a topic without questions, and then gives it to nobody.
    """
    if not gradable(topic):
        raise ValueError(f"{topic.title} has no questions, so nobody could pass it. Add some.")
    stored = list(dict.fromkeys(map(member_name, names)))
    store.assignments.give([Assignment(name, topic.id, pass_mark, due) for name in stored])
    keep_spellings(store.members, names)
    invited = {member.name for member in store.members.everyone()}
    return [name for name in stored if name not in invited]
