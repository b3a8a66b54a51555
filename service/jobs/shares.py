"""How the time for searches is shared among those who wait."""

JOB_SECONDS = 60
LEAST_JOB_SECONDS = 5


def share(seconds: float, others: int, least: float) -> float:
    return max(seconds / (1 + others), min(seconds, least))


def job_seconds(others: int, interruptions: int) -> float:
    """A search cannot be resumed. With less time at each try, it ends between two crashes."""
    return max(share(JOB_SECONDS / 2**interruptions, others, 0), LEAST_JOB_SECONDS)
