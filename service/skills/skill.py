"""The shape of one thing that the bot can do: a function from a request to an outcome."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np

from howcome.explainer import Coverage, Grade, Question
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.catalogue import Catalogue, Course
from howcome.service.catalogue.pictures import Pictures
from howcome.service.jobs.searches import Searches
from howcome.service.messages import Message, Reading, TeachingMove
from howcome.service.state.assignments import Assigned
from howcome.service.state.dialogue_state import PendingCommand, Proposal
from howcome.service.state.inquiry import PartialQuery
from howcome.service.state.person import Person
from howcome.store.observations import Observation


class DeclinedError(Exception):
    """The message is not what this skill takes. Nothing is stored, and another skill may try."""


@dataclass(frozen=True)
class Request:
    """`offer`, `draft` and `pending` are the last turn's, and `person` no longer has them."""

    person: Person
    text: str
    offer: Proposal | None
    draft: PartialQuery | None
    catalogue: Catalogue
    searches: Searches
    rng: np.random.Generator
    now: datetime
    confidence: float = 1
    """Rasa's, in the intent. That of a button is 1."""
    is_reachable: Callable[[], bool] = bool
    """Whether the bot can write to the person while they are away."""
    pending: PendingCommand | None = None
    assigned: Mapping[str, Assigned] = field(default_factory=dict)
    """What the person has been asked to pass, by topic."""

    @property
    def is_typed(self) -> bool:
        """Whether Rasa had to read the text, unlike that of a button or an event."""
        return self.confidence < 1

    @property
    def pictures(self) -> Pictures:
        return self.catalogue.pictures

    @property
    def course(self) -> Course | None:
        """That of the lesson in hand."""
        return self.catalogue.course(self.person.focus.course)

    @property
    def browsed(self) -> Course | None:
        """The topic that was last offered, or quoted outside its lesson."""
        browsing = self.person.focus.browsing
        return self.catalogue.course(browsing.course) if browsing else None

    @property
    def agent(self) -> Agent | None:
        """The one last spoken of, unless it has been removed since."""
        return self.catalogue.agents.get(self.person.focus.agent or "")

    @property
    def teaching(self) -> bool:
        """Whether a lesson is under way: begun, not paused and not finished."""
        return self.person.unfinished and not self.person.focus.paused and self.course is not None

    @property
    def question(self) -> Question | None:
        """The question of the bot's that awaits its answer."""
        course, lesson = self.course, self.person.lesson
        return lesson.open_question(course.topic) if course and lesson and self.teaching else None


@dataclass(frozen=True)
class Outcome:
    person: Person | None
    """The person after the turn; None forgets them."""
    messages: tuple[Message, ...]
    moves: tuple[TeachingMove, ...] = ()
    finished: bool = False
    answered: bool = False
    """The message was taken as the answer to an open question, whatever its intent."""
    observed: tuple[Observation, ...] = ()
    coverage: Coverage | None = None
    confidence: float = 0
    """The chance that a question was answered."""
    graded: Grade | None = None
    reading: Reading | None = None


Skill = Callable[[Request], Outcome]
"""Stores nothing of the person, so that a turn can be worked out again after a conflict."""
