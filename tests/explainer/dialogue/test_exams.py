"""Studying towards an exam."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer.language.dates import day_in
from howcome.explainer.planning.study_plan import study_days

THURSDAY = date(2026, 12, 31)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("my exam is on the 7th", date(2027, 1, 7)),
        ("my exam is on 7 January", date(2027, 1, 7)),
        ("on the seventh of January", date(2027, 1, 7)),
        ("test on March 3rd at 9am", date(2027, 3, 3)),
        ("I may have my second exam on the 9th", date(2027, 1, 9)),
        ("on Thursday", date(2027, 1, 7)),
        ("tuesday next week", date(2027, 1, 5)),
        ("in two weeks", date(2027, 1, 14)),
        ("tomorrow", date(2027, 1, 1)),
        ("25/1", date(2027, 1, 25)),
        ("1/25", date(2027, 1, 25)),
        ("2027-02-11", date(2027, 2, 11)),
        ("7/1", None),
        ("it is at 9, some time in March", None),
        ("on 31 February", None),
    ],
)
def test_a_day_is_read_however_it_is_put(text, day):
    assert day_in(text, THURSDAY) == day


@settings(derandomize=True)
@given(points=st.integers(0, 2000), days=st.integers(0, 400))
def test_a_plan_holds_every_point_and_ends_before_the_exam(points, days):
    exam = THURSDAY + timedelta(days=days)

    plan = study_days(points, THURSDAY, exam)

    assert sum(day.points for day in plan) == points
    assert all(day.day < exam or day.day == THURSDAY for day in plan)


def test_the_plan_names_the_days_and_the_lesson_stops_after_todays_share(reader):
    plan = reader.say("exam", "my exam is on the 8th").text

    reader.keep_up(until=lambda chat: chat.lesson.offer)

    assert "Wednesday 8 January" in plan
    assert "Thursday 2 January: say “review”, then learn" in plan
    assert "Tuesday 7 January: say “test me”" in plan
    assert "today's share" in reader.text
    assert 8 < len(reader.levels) < 20


def test_the_next_day_has_the_next_share_and_one_may_go_on_at_once(reader):
    reader.say("exam", "my exam is on the 8th").keep_up(until=lambda chat: chat.lesson.offer)

    assert "Paused" in reader.say("not_understood", "no").text
    reader.now += timedelta(days=1)
    assert len(reader.open().keep_up().levels) == 24


def test_every_point_comes_up_for_review_before_the_exam(reader):
    reader.keep_up()
    reader.now += timedelta(days=2)
    reader.say("quiz", "all questions").keep_up(until=lambda chat: not chat.question)
    eve = reader.now + timedelta(days=4)
    assert reader.partner.topics["survey"].due(eve) == []

    reader.say("exam", "my exam is in 5 days")

    assert len(reader.partner.topics["survey"].due(eve)) == 24


def test_an_exam_without_a_day_is_asked_about(reader):
    assert "Which day" in reader.say("exam", "I have an exam coming up").text
