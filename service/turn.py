"""One attempt at a turn, and its result, as data that can pass between processes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from howcome.service.catalogue.catalogue import agent_of_course
from howcome.service.messages import Incoming, Message, Reply
from howcome.service.skills.skill import Skill
from howcome.service.state.assignments import Assigned
from howcome.service.state.person import Person
from howcome.store.observations import Observation


@dataclass(frozen=True)
class Result:
    reply: Reply
    person: Person | None
    observed: tuple[Observation, ...] = ()


@dataclass(frozen=True)
class Turn:
    """`number` counts the person's turns before this one.

    Private topics and agents are there only for one who `is_let_in`.
    """

    incoming: Incoming
    intent: str
    skill: Skill
    confidence: float
    person: Person
    number: int
    is_let_in: bool
    assigned: Mapping[str, Assigned] = field(default_factory=dict)

    def unanswered(self, text: str, failed: Collection[str] = ()) -> Result:
        """The agents that have `failed` leave the focus, or the next turn would need them too.

        So does the job that this turn was to deliver.
        """
        focus = self.person.focus
        jobs = tuple(job for job in focus.jobs if job.id != self.incoming.id)
        person = self.person.with_focus(offer=None, draft=None, pending=None, jobs=jobs)
        if focus.agent in failed:
            person = person.with_focus(agent=None, inquiry=None)
        if focus.course and agent_of_course(focus.course) in failed:
            person = person.with_focus(course=None)
        return Result(Reply(self.intent, (Message(text),)), person)
