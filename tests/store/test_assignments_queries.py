"""Assignments and graded tests, in each kind of database."""

import time
from datetime import date

from howcome.store.assignments import GRADED_TEST, Assignment, AssignmentRecord, Assignments
from howcome.store.database import open_database
from howcome.store.members import Members
from howcome.store.observations import Observation, Observations
from howcome.store.people import People, Record
from howcome.store.turns import TurnRecord


def test_an_assignment_comes_with_its_own_members_tests_on_its_own_topic(database_url):
    engine = open_database(database_url)
    assignments, members = Assignments(engine), Members(engine)
    ann, bo = Assignment("ann", "tea", 80, date(2030, 3, 1)), Assignment("bo", "tea", 50)
    assignments.give([Assignment("ann", "tea", 10)])
    assignments.give([ann, bo])
    members.invite("code", "ann", time.time() + 60)
    members.redeem("code", "web:1")
    seen = [Observation(topic, GRADED_TEST, f"on {topic}") for topic in ("tea", "knots")]
    record = Record(1, "{}", "{}", {"tea": "{}"})
    People(engine).write_turn("web:1", TurnRecord("1", "", "{}"), record, seen)

    tested = AssignmentRecord(ann, True, ["on tea"])
    assert assignments.of_topic("tea") == [tested, AssignmentRecord(bo, False, [])]
    assert (assignments.of_person("web:1"), assignments.of_person("web:2")) == ([tested], [])
    assert Observations(engine).counts("tea") == []

    members.erase("ann")
    assignments.withdraw("tea", ["bo"])

    assert assignments.of_topic("tea") == []
