"""Queries across people, for the report on a topic. None of them gives a person's name."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Engine, Join, Table, distinct, func, select

from howcome.store.assignments import GRADED_TEST
from howcome.store.database import transaction
from howcome.store.tables import lessons, members, observations, people


@dataclass(frozen=True)
class Observation:
    """Something that happened in a lesson. `subject` is a fact, a question or a person's text.

    A grade has the `version` of the question that it was given for.
    """

    topic: str
    kind: str
    subject: str
    version: str | None = None


@dataclass(frozen=True)
class Count:
    kind: str
    subject: str
    times: int
    people: int
    version: str | None = None


class Observations:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def counts(self, topic: str) -> list[Count]:
        kind, subject = observations.c.kind, observations.c.subject
        query = select(kind, subject, func.count(), func.count(distinct(_who(observations))))
        query = query.add_columns(observations.c.version).select_from(_with_names(observations))
        query = query.where(observations.c.topic == topic, kind != GRADED_TEST)
        query = query.group_by(kind, subject, observations.c.version)
        with transaction(self._engine, write=False) as connection:
            return [Count(*row) for row in connection.execute(query)]

    def learners(self, topic: str) -> list[tuple[str, str]]:
        """The partner model and the lesson of everyone who has begun the topic, as JSON."""
        query = select(_who(people), people.c.partner, lessons.c.lesson)
        query = query.select_from(_with_names(people).join(lessons))
        with transaction(self._engine, write=False) as connection:
            rows = connection.execute(query.where(lessons.c.topic == topic))
            return list({who: (partner, lesson) for who, partner, lesson in rows}.values())

    def of_person(self, person: str) -> list[Observation]:
        query = select(observations).filter_by(person=person).order_by(observations.c.id)
        with transaction(self._engine, write=False) as connection:
            rows = connection.execute(query)
            return [Observation(row.topic, row.kind, row.subject, row.version) for row in rows]


def _with_names(table: Table) -> Join:
    return table.outerjoin(members, members.c.person == table.c.person)


def _who(table: Table) -> ColumnElement[str]:
    """All identities of a member count as one person."""
    return func.coalesce(members.c.name, table.c.person)
