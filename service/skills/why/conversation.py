"""What a why-conversation does in one way for a solved model, and in another for runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from howcome.rl_explain import Answer
from howcome.rl_explain.explainer import Engine, engine_behind
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Image, Message
from howcome.service.phrases import say
from howcome.service.skills.skill import Outcome, Request
from howcome.service.skills.why.reading.results import Unclear, Understood
from howcome.service.skills.why.reading.subjects import Terms
from howcome.service.state.inquiry import Inquiry, PartialQuery, Plan, Query

Fact = Callable[[], Message]
"""Worked out only once it is to be told."""


@dataclass(frozen=True)
class Entry:
    """A sentence on an agent or its world, with some of the questions that it answers."""

    text: str
    asked_as: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, questions: str, **slots: object) -> Self:
        """Make one whose questions are the lines of a phrase."""
        return cls(text, tuple(say(questions, **slots).splitlines()))


@dataclass(frozen=True)
class Figure:
    """A number in an answer. `text` follows "it is". Only a main one is explained unasked."""

    value: float
    text: str
    unit: str = ""
    is_main: bool = False


@dataclass(frozen=True)
class Conversation(ABC):
    """The talk about one agent.

    Attributes:
        has_rules: Its world has named rules, which can be taught and lifted.
        has_episodes: Its runs differ, and can be shown one by one.
        figures: The phrase that says what its figures mean.
        sure_of_answer: The phrase that says what an answer rests on.
        sure_of_what_if: The same for a what-if.
        sure_of_facts: The same for anything else that is told.
    """

    has_rules: ClassVar[bool]
    has_episodes: ClassVar[bool]
    figures: ClassVar[str]
    sure_of_answer: ClassVar[str]
    sure_of_what_if: ClassVar[str]
    sure_of_facts: ClassVar[str]

    agent: Agent

    def about(self, text: str) -> str:
        """Lead a text with the name of the agent."""
        return say("about", agent=self.agent.title, text=text)

    @abstractmethod
    def in_words(self, plan: Plan) -> str:
        """Word the start of a plan."""

    @abstractmethod
    def notable_steps(self) -> Sequence[int]:
        """List the steps to offer to someone who has named none."""

    @abstractmethod
    def picture(self, request: Request) -> Image:
        """Draw what the agent does."""

    @abstractmethod
    def show(self, request: Request) -> Outcome:
        """Tell what the agent does, and put it in focus."""

    @abstractmethod
    def read(self, request: Request, partial: PartialQuery) -> Understood | Unclear:
        """Read a why-question by rules."""

    def read_thoroughly(self, request: Request, partial: PartialQuery) -> Understood | Unclear:
        """Read it with a language model too, where that can help."""
        return self.read(request, partial)

    def rephrased(self, request: Request, query: Query) -> Outcome | None:
        """Answer a neighbouring question that is quicker or has a plainer answer, if any."""
        return None

    def reconsidered(self, request: Request, query: Query, answer: Answer) -> Outcome | None:
        """Answer a neighbouring question, if this answer is of little use."""
        return None

    @abstractmethod
    def conclude(self, request: Request, inquiry: Inquiry, answer: Answer) -> Outcome:
        """Say the next thing about an answer, given what has been told and asked so far."""

    @abstractmethod
    def what_if(self, request: Request, clause: str, *, is_bare: bool) -> Outcome:
        """Answer for a changed world. The clause `is_bare` if it is nothing but an amount."""

    @abstractmethod
    def allows(self, request: Request, clause: str) -> bool:
        """Tell whether the clause of a what-if names a change that can be made."""

    def forbidding(self, request: Request, wanted: str) -> Message | None:
        """Give the rule that keeps the agent from doing what some words describe."""
        return None

    @abstractmethod
    def supposed_outcome(self, request: Request) -> Fact | None:
        """Say what comes of the last what-if, if that is known."""

    @abstractmethod
    def terms(self) -> Terms:
        """Give its world's words for its actions, numbers and events."""

    @abstractmethod
    def value_named(self, request: Request, sentence: str) -> str:
        """Tell the values of its world that account for every word of a normalised question."""

    @abstractmethod
    def at_step(self, step: int) -> str:
        """Say how things stand at a step of its run, counted from 1, and what it does there."""

    def values_at(self, step: int) -> str:
        """Say what each action is worth at a step of its run."""
        return say("values_unknown")

    @abstractmethod
    def route(self) -> str:
        """Word its whole run."""

    def usage(self, names: Sequence[str]) -> str:
        """Say how often it takes these actions, or else each, if it has more runs than one."""
        return ""

    @abstractmethod
    def extremes(self, request: Request, viewed: Agent, sentence: str) -> str:
        """Say how low and high the number that a question names gets, in the run of `viewed`."""

    @abstractmethod
    def extreme_episode(self, request: Request, *, is_best: bool) -> Outcome:
        """Tell its best or its worst run."""

    @abstractmethod
    def policy(self) -> str:
        """Say how it chooses."""

    def advice(self) -> str:
        """Name a change to the agent that would clearly earn more, if one is found."""
        return ""

    @abstractmethod
    def threshold(self, request: Request, sentence: str, actions: tuple[str, ...]) -> str:
        """Say what another threshold would do. The normalised sentence names these actions."""

    @abstractmethod
    def tipping_point(self, request: Request) -> Outcome:
        """Say from which value of a number the agent acts or fares otherwise."""

    @abstractmethod
    def inputs(self) -> Message:
        """Say what it looks at."""

    @abstractmethod
    def rewards(self, request: Request) -> str:
        """Say what pays and what costs."""

    @abstractmethod
    def parameters(self, request: Request, sentence: str) -> str:
        """Tell the number of its world that a question is about, or all that can be changed."""

    @abstractmethod
    def in_short(self, answer: Answer) -> str:
        """Say plainly whether its way or the person's is the better one, and by how much."""

    @abstractmethod
    def figures_in(self, answer: Answer) -> Iterator[Figure]:
        """List the figures of an answer, each with what it is."""

    @abstractmethod
    def entries(self) -> Iterator[Entry]:
        """List what is known of it and its world, for its fact sheet."""

    @abstractmethod
    def goal(self) -> str:
        """Give the words that follow "to" for its goal, if its world has any."""

    @abstractmethod
    def endings(self) -> str:
        """Give the words in which people speak of how its episodes end."""

    @abstractmethod
    def discount(self) -> Message:
        """Say by what discount it is judged."""

    @abstractmethod
    def fares(self) -> Message:
        """Say how well it does."""

    @abstractmethod
    def length(self) -> Message:
        """Say how many steps it takes."""

    @abstractmethod
    def optimality(self) -> Message:
        """Say whether any way is better than its own."""

    @abstractmethod
    def actions(self) -> Message:
        """List what it can do."""

    @abstractmethod
    def rules(self) -> Message:
        """List the rules of its world."""

    def against_random(self) -> Message:
        """Compare it with random actions."""
        return Message(say("random_not_run"))

    def always(self, actions: tuple[str, ...]) -> Message:
        """Say what it would earn with one action at every step, which is among `actions`."""
        return Message(say("cannot_tell"))


def conversation_with(agent: Agent, answer: Answer | None = None) -> Conversation:
    """Pick the conversation. One `answer` may come from runs although the agent has a model."""
    # Both are built from the skills that call this function.
    from howcome.service.skills.why.of_model import ModelConversation
    from howcome.service.skills.why.of_runs import RunsConversation

    kinds: dict[Engine, type[ModelConversation | RunsConversation]] = {
        Engine.EXACT: ModelConversation,
        Engine.ROLLOUTS: RunsConversation,
    }
    return kinds[engine_behind(answer) if answer else agent.engine](agent)
