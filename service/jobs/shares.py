"""How the time for searches is shared among those who wait."""

JOB_SECONDS = 60
LEAST_JOB_SECONDS = 5


def share(seconds: float, others: int, least: float) -> float:
    return max(seconds / (1 + others), min(seconds, least))
