"""Spreads the points that are left over the days before an exam."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

LEAST_DAILY_POINTS = 8  # fewer would hardly be worth a sitting
LEARNING_SHARE = 2 / 3  # of the days; the last ones are kept for reviews and a test


@dataclass(frozen=True)
class StudyDay:
    """A day on which so many new points are learnt."""

    day: date
    points: int


def study_days(points: int, today: date, exam: date) -> list[StudyDay]:
    """Share out the points evenly from today on, ending well before the exam."""
    available = max(math.floor((exam - today).days * LEARNING_SHARE), 1)
    days = min(available, max(points // LEAST_DAILY_POINTS, 1)) if points else 0
    shares = [math.ceil((points - number) / days) for number in range(days)]
    return [StudyDay(today + timedelta(days=at), share) for at, share in enumerate(shares)]
