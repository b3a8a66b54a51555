"""What is remembered of a why-conversation between turns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from importlib.metadata import version

from howcome.service.messages import Button, Message

Plan = tuple[str, ...]

RELEASE = version("howcome")

STARTED_AT = "@"
"""Between an agent's name and a state, it makes the key of that agent from there."""


@dataclass(frozen=True)
class Query:
    """Why does this agent not follow this plan? The agent follows it up to `step`.

    `start` is the state that the plan starts from, as `--state` takes it; empty for the usual one.
    """

    agent: str
    plan: Plan
    step: int = 1
    start: str = ""

    @property
    def prolongs(self) -> bool:
        """Whether the expected action is the one of the step before."""
        return (
            1 < self.step <= len(self.plan)
            and self.plan[self.step - 2] == self.plan[self.step - 1]
        )

    @property
    def agent_key(self) -> str:
        """Finds the agent in the catalogue, as it is from that start."""
        return f"{self.agent}{STARTED_AT}{self.start}" if self.start else self.agent


@dataclass(frozen=True)
class Viewpoint:
    """The moment that the talk about an agent has come to: a step of its run from `start`.

    `start` is as in a `Query`. In a simulated environment it names the episode.
    """

    agent: str = ""
    start: str = ""
    step: int = 1

    @property
    def is_set(self) -> bool:
        """Whether it is any other than the first step of the usual run."""
        return bool(self.start) or self.step > 1


@dataclass(frozen=True)
class Supposition:
    """The last what-if that was answered. `is_latest` until a why-answer follows it.

    In a world that is run, `start` is that of the `Query` whose answer it got.
    """

    agent: str
    clause: str
    is_latest: bool = True
    start: str = ""


class Told(StrEnum):
    """A kind of reply about an agent."""

    OVERVIEW = auto()
    ANSWER = auto()  # to a why-question
    WHAT_IF = auto()
    OFFER = auto()  # of the what-ifs that are nearest to one that could not be made
    FACT = auto()
    COMPARISON = auto()  # with another agent, another threshold or a baseline
    MOMENT = auto()


@dataclass(frozen=True)
class Exchange:
    """The last `question` about an agent, and the last reply since, with its buttons and time."""

    agent: str
    told: Told
    question: str = ""
    reply: str = ""
    buttons: tuple[Button, ...] = ()
    at: datetime | None = None


class Detail(StrEnum):
    AGENT = "agent"
    STEP = "step"
    EXPECTATION = "expectation"
    SEARCH = "search"  # which one to cancel


@dataclass(frozen=True)
class PartialQuery:
    """A question in the person's words, and the details that they have added since.

    Attributes:
        missing: The detail that the bot has asked for.
        options: The plan behind each button of a request for the expectation.
        question: How the bot asked for it.
        start: As in a `Query`.
        viewpoint: The moment in focus, which holds unless the question names another.
        called: Names of another agent that the person has used for this one.
    """

    text: str
    agent: str | None = None
    step: int | None = None
    expected: Plan = ()
    missing: Detail | None = None
    options: Mapping[str, Plan] = field(default_factory=dict)
    question: Message | None = None
    start: str = ""
    viewpoint: Viewpoint = Viewpoint()
    called: tuple[str, ...] = ()


@dataclass(frozen=True)
class Inquiry:
    """A query whose search has ended.

    Attributes:
        told: The explanations given so far, by their place in the search's answer.
        asked: The rules that the bot has asked "did you know?" about.
        asking: The last of those awaits its answer.
        release: The version that found the answer. Records of 0.1.0 lack this field.
    """

    query: Query
    told: tuple[int, ...] = ()
    asked: tuple[str, ...] = ()
    asking: bool = False
    release: str = "0.1.0"

    @classmethod
    def opened(cls, query: Query, told: tuple[int, ...] = ()) -> "Inquiry":
        """Begin an inquiry on an answer that this version has found."""
        return cls(query, told, release=RELEASE)


@dataclass(frozen=True)
class SearchJob:
    """A query whose search goes on in the background. `key` finds its progress in the cache."""

    id: str
    query: Query
    key: str
