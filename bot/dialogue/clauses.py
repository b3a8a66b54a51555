"""The parts of a message that may each be a command, as in "nice. how much is left?"."""

import re

MIN_WORDS = 3  # "Stop, drop and roll" holds no command.
MAX_CLAUSES = 4


def clauses(text: str) -> list[str]:
    """Cut a message at its punctuation. One that is all of a piece has no clauses."""
    parts = re.split(r"(?<=[.?!]) |, ", text)
    long_enough = [part for part in parts if len(part.split()) >= MIN_WORDS]
    return long_enough[-MAX_CLAUSES:] if len(parts) > 1 else []
