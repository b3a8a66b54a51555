"""Studying towards an exam: a plan by day, and the end of each day's share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from howcome.explainer.awaiting import AwaitsDecision, Offer
from howcome.explainer.dialogue.turn_state import TurnState
from howcome.explainer.language.grammar import bullets, counted, fixed
from howcome.explainer.lesson import DailyShare
from howcome.explainer.planning.contents import section_title
from howcome.explainer.planning.study_plan import StudyDay, study_days
from howcome.explainer.topic import Fact

MAX_DAYS_LISTED = 7


def today(state: TurnState) -> date:
    """Give the date in the machine's time zone."""
    return state.now.astimezone().date()


def plan(state: TurnState, exam: date) -> None:
    """Remember the day of the exam, and say what to do on each day before it."""
    state.beliefs.exam = exam
    state.lesson = replace(state.lesson, daily_share=None)
    facts = state.ahead()
    days = study_days(len(facts), today(state), exam)
    left = (exam - today(state)).days
    heading = fixed("exam_plan", day=_named(exam), days=counted("day", left))
    lines = [*_learning(state, facts, days), *_practice(today(state), days, exam)]
    state.say((heading if left else fixed("exam_today")) + "\n" + bullets(lines))


def is_day_done(state: TurnState) -> bool:
    """Tell whether today's share of new points has been told. A new day gets a new share."""
    exam, day = state.beliefs.exam, today(state)
    if exam is None or exam <= day:
        return False
    left, share = len(state.ahead()), state.lesson.daily_share
    if share is None or share.day != day:
        later_days = study_days(left, day, exam)[1:]
        share = DailyShare(day, sum(later.points for later in later_days))
        state.lesson = replace(state.lesson, daily_share=share)
    return 0 < left <= share.left


def close_day(state: TurnState) -> None:
    """Say that today's share is done, and offer to go on all the same."""
    points = counted("point", len(state.ahead()))
    state.say(fixed("day_done", points=points, title=state.topic.title))
    state.lesson = replace(state.lesson, daily_share=DailyShare(today(state), left=0))
    state.wait_for(AwaitsDecision(Offer.MORE_TODAY))


def _learning(state: TurnState, facts: Sequence[Fact], days: Sequence[StudyDay]) -> Iterator[str]:
    told = 0
    for number, study in enumerate(days[:MAX_DAYS_LISTED]):
        told += study.points
        section = section_title(state.topic.block_of[facts[told - 1].id])
        points = counted("point", study.points)
        line = fixed(
            "plan_later" if number else "plan_today", day=_named(study.day), points=points
        )
        yield fixed("plan_up_to", line=line, section=section) if len(days) > 1 else line
    if later := days[MAX_DAYS_LISTED:]:
        yield fixed("plan_rest", day=_named(later[-1].day), count=later[0].points)


def _practice(start: date, days: Sequence[StudyDay], exam: date) -> Iterator[str]:
    eve = exam - timedelta(days=1)
    first = days[-1].day + timedelta(days=1) if days else start
    if first < eve:
        yield fixed("plan_reviews", day=_named(first))
    yield fixed("plan_test", day=_named(eve)) if first <= eve else fixed("plan_test_then")


def _named(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
