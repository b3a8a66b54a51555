"""What reading a why-question comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from howcome.phrases.english import listed
from howcome.service.phrases import say
from howcome.service.state.inquiry import Detail, Plan, Query


@dataclass(frozen=True)
class Understood:
    """`gloss` tells the person how they were read. `either` holds the plans that they offered."""

    query: Query
    gloss: str
    either: tuple[Plan, ...] = ()
    is_about_a_step: bool = True


@dataclass(frozen=True)
class Unclear:
    """The detail to ask for. `note` says why; `steps` and `plans` are those that may be meant."""

    detail: Detail
    note: str = ""
    steps: tuple[int, ...] = ()
    plans: tuple[Plan, ...] = ()
    start: str = ""


def not_placed(words: Sequence[str]) -> str:
    """Say which words could not be read, if any. The marks that stand for steps are left out."""
    quoted = [f'"{word.lstrip("@×")}"' for word in dict.fromkeys(words) if word]  # noqa: RUF001
    return say("not_placed", words=listed(quoted[:3], "or")) if quoted else ""
