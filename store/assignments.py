"""Queries: the topics that members have been given, and the tests that they have taken."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from sqlalchemy import ColumnElement, Engine, delete, insert, select

from howcome.store.cutoffs import lock
from howcome.store.database import transaction
from howcome.store.tables import assignments, lessons, members, observations

GRADED_TEST = "graded_test"
"""The kind of the observation that holds a whole graded test."""


@dataclass(frozen=True)
class Assignment:
    """A topic that a member is to pass, with a score of `pass_mark` percent."""

    name: str
    topic: str
    pass_mark: int
    due: date | None = None


@dataclass(frozen=True)
class AssignmentRecord:
    """An assignment with its member's graded tests as JSON texts, the oldest first."""

    assignment: Assignment
    has_begun: bool
    tests: Sequence[str]


class Assignments:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def give(self, given: Sequence[Assignment]) -> None:
        """Store all or none. One that exists gets the new pass mark and date."""
        with transaction(self._engine, write=True) as connection:
            for assignment in sorted(given, key=lambda assignment: assignment.name):
                lock(connection, assignment.name)
                key = {"name": assignment.name, "topic": assignment.topic}
                connection.execute(delete(assignments).filter_by(**key))
                connection.execute(insert(assignments).values(asdict(assignment)))

    def withdraw(self, topic: str, names: Sequence[str]) -> None:
        """Take a topic back from these members. Their tests are kept."""
        chosen = (assignments.c.topic == topic) & assignments.c.name.in_(names)
        with transaction(self._engine, write=True) as connection:
            connection.execute(delete(assignments).where(chosen))

    def of_topic(self, topic: str) -> list[AssignmentRecord]:
        """List the assignments of a topic, by name."""
        return self._records(assignments.c.topic == topic)

    def of_person(self, person: str) -> list[AssignmentRecord]:
        """List the assignments of the member whose identity this is."""
        name = select(members.c.name).filter_by(person=person).correlate(None)
        return self._records(assignments.c.name.in_(name))

    def _records(self, chosen: ColumnElement[bool]) -> list[AssignmentRecord]:
        name, topic = assignments.c.name, assignments.c.topic
        with transaction(self._engine, write=False) as connection:
            rows = connection.execute(select(assignments).where(chosen).order_by(name, topic))
            given = [Assignment(*row) for row in rows]
            if not given:
                return []
            own = select(name, topic).join(members, members.c.name == name).where(chosen)
            is_own = (lessons.c.person == members.c.person) & (lessons.c.topic == topic)
            begun = {tuple(row) for row in connection.execute(own.join(lessons, is_own))}
            seen = observations.c
            is_own = (seen.person == members.c.person) & (seen.topic == topic)
            taken = own.join(observations, is_own).where(seen.kind == GRADED_TEST)
            tests = defaultdict(list)
            for row in connection.execute(taken.add_columns(seen.subject).order_by(seen.id)):
                tests[row.name, row.topic].append(row.subject)
        return [
            AssignmentRecord(it, (it.name, it.topic) in begun, tests[it.name, it.topic])
            for it in given
        ]
