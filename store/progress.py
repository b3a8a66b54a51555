"""Queries: one member's progress, kept the same under all of their identities.

Each identity has its own conversation. The partner model and the lessons are copied to the others
whenever they change, which also makes a turn that is under way there start again.
"""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, delete, insert, select, update

from howcome.store.tables import lessons, members, people


def name_of(connection: Connection, person: str) -> str | None:
    """Return the name of the member whose identity this is, or was."""
    name: str | None = connection.scalar(select(members.c.name).filter_by(person=person))
    return name


def identities_of(connection: Connection, name: str) -> list[str]:
    """List a member's identities, the earliest first."""
    query = select(members.c.person).filter_by(name=name).order_by(members.c.joined_at)
    return list(connection.scalars(query))


def write_lessons(connection: Connection, person: str, by_topic: Mapping[str, str]) -> None:
    """Replace all lessons of one identity."""
    connection.execute(delete(lessons).filter_by(person=person))
    for topic, lesson in by_topic.items():
        connection.execute(insert(lessons).values(person=person, topic=topic, lesson=lesson))


def copy_progress(
    connection: Connection, person: str, partner: str, by_topic: Mapping[str, str]
) -> None:
    """Give an identity the progress that was made under another."""
    change = update(people).filter_by(person=person)
    changed = connection.execute(change.values(partner=partner, revision=people.c.revision + 1))
    if changed.rowcount == 0:
        state = {"revision": 1, "partner": partner, "focus": "{}", "waiting": False}
        connection.execute(insert(people).values(person=person, **state))
    write_lessons(connection, person, by_topic)


def pool_progress(connection: Connection, name: str, joining: str) -> None:
    """Unite a joining identity's progress with a member's. Of one topic, the member's holds."""
    identities = identities_of(connection, name)
    partner: dict[str, object] = {}
    topics: dict[str, object] = {}
    by_topic: dict[str, str] = {}
    for person in (joining, *identities[:1]):
        if stored := connection.scalar(select(people.c.partner).filter_by(person=person)):
            partner = json.loads(stored)
            topics |= json.loads(stored).get("topics", {})
            rows = select(lessons.c.topic, lessons.c.lesson).filter_by(person=person)
            by_topic.update(connection.execute(rows).all())
    for person in (joining, *identities) if partner else ():
        copy_progress(connection, person, json.dumps(partner | {"topics": topics}), by_topic)
