"""What a message is taken to mean."""

from dataclasses import dataclass

from howcome.service.catalogue.catalogue import Course
from howcome.service.skills.skill import Outcome


@dataclass(frozen=True)
class Act:
    """Feedback, an answer or a command, by the name of the skill that takes it."""

    name: str


@dataclass(frozen=True)
class OpenLesson:
    """The wish to start or resume a lesson."""

    course: Course


@dataclass(frozen=True)
class TopicCommand:
    """A command such as "test me", which needs a topic but no lesson. `text` is its wording."""

    name: str
    course: Course | None
    text: str


@dataclass(frozen=True)
class TopicReply:
    """A question or a statement on a topic. The `reply` to it was made in order to score it."""

    reply: Outcome


@dataclass(frozen=True)
class AgentRequest:
    """An act about an agent. `text` is the part of the message that asks for it."""

    name: str
    text: str
    agent: str
    is_named: bool


Meaning = Act | AgentRequest | OpenLesson | TopicCommand | TopicReply


@dataclass(frozen=True)
class Reading:
    """One way to take a message, with a score on the scale of Rasa's confidence."""

    score: float
    meaning: Meaning


CERTAIN = 1.5  # the very words of an answer
PLAIN = 1.2  # a name in full, in a form that leaves no doubt
LIKELY = 1.05  # it beats any intent, and nothing else does
