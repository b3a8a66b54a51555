"""Simulated learners, whose knowledge the explainer cannot see.

Their dynamics are not the planner's. Each telling of a fact adds insight, and the fact is grasped
once the insight passes a hidden threshold. What was grasped then fades with every word heard
since, more slowly after each rehearsal. Attention lapses for whole turns, and long turns overload.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.questions.hints import choices
from howcome.explainer.simulation.conversation import answer
from howcome.explainer.topic import Move, Question, Topic
from howcome.explainer.turn import Step, Turn


@dataclass(frozen=True)
class Kind:
    """A kind of learner. All but `aptitude` and `half_life` are probabilities."""

    name: str
    aptitude: float = 1.0
    prior: float = 0.1  # of knowing a fact beforehand
    lapse: float = 0.1  # of missing a turn
    half_life: float = 6000  # of a fact heard once, in words
    silence: float = 0.15  # of giving no feedback
    false_yes: float = 0.2  # of saying "got it" while lost
    false_no: float = 0.03  # of saying "lost me" while following
    evasion: float = 0  # of saying "ok" to a question


KINDS = (
    Kind("quick", aptitude=1.6, lapse=0.03),
    Kind("informed", aptitude=1.3, prior=0.6, lapse=0.05),
    Kind("average"),
    Kind("struggling", aptitude=0.65, prior=0.0, half_life=4000),
    Kind("distracted", lapse=0.3, silence=0.4),
    Kind("polite", aptitude=0.85, false_yes=0.8),
    Kind("silent", silence=0.9),
    Kind("bluffing", aptitude=0.85, silence=0, false_yes=1, false_no=0),
    Kind("evasive", aptitude=0.85, silence=0, false_yes=1, false_no=0, evasion=1),
)

INSIGHT = {
    Move.PROVIDE: 1.0,
    Move.REPEAT: 0.6,
    Move.ADD: 0.6,
    Move.EXAMPLE: 0.9,
    Move.COMPARE: 0.9,
    Move.ANSWER: 0.8,
    Move.VERIFY: 0.8,  # of being told the right answer
}
COMFORTABLE_WORDS = 45


class Learner(ABC):
    """Gives feedback and answers from hidden knowledge. A subclass says how that changes."""

    def __init__(self, topic: Topic, kind: Kind, rng: np.random.Generator) -> None:
        self.topic = topic
        self.kind = kind
        self.rng = rng
        self._asked: str | None = None

    @abstractmethod
    def study(self, steps: Sequence[Step], words: int) -> None:
        """Take in one turn's moves, which came in so many words."""

    @abstractmethod
    def recall(self, fact: str) -> float:
        """The probability of knowing a fact now."""

    @abstractmethod
    def follows(self, fact: str) -> bool:
        """Whether a fact just told makes sense."""

    def answer_chance(self, fact: str) -> float:
        """The probability of giving the right answer, without a guess among options."""
        return self.recall(fact)

    def knowledge(self) -> float:
        return fmean(self.recall(fact.id) for fact in self.topic.key_points)

    def hear(self, turn: Turn) -> int:
        """Take in a turn, and return how many words it had."""
        words = sum(len(utterance.text.split()) for utterance in turn.utterances)
        steps = [step for step in turn.moves if step.move is not Move.VERIFY]
        # A question teaches once, when it is closed and its answer is known.
        if self._asked and self._asked != turn.lesson.question:
            steps.insert(0, Step(self.topic.question_by_id[self._asked].fact, Move.VERIFY))
        self._asked = turn.lesson.question
        self.study(steps, words)
        return words

    def react(self, turn: Turn) -> Feedback:
        if question := turn.lesson.open_question(self.topic):
            return self.answer(question)
        if self.rng.random() < self.kind.silence:
            return Feedback(Signal.NONE)
        if not turn.moves:
            return Feedback(Signal.GO_ON)
        following = all(self.follows(step.fact) for step in turn.moves)
        misreports = self.rng.random() < (self.kind.false_no if following else self.kind.false_yes)
        return Feedback(Signal.UNDERSTOOD if following != misreports else Signal.NOT_UNDERSTOOD)

    def answer(self, question: Question) -> Feedback:
        if self.rng.random() < self.kind.evasion:
            return Feedback(Signal.UNDERSTOOD, "ok")
        # A direct question draws a reply from half of those who would have kept silent.
        silent = self.rng.random() < self.kind.silence / 2
        knows = self.rng.random() < self.answer_chance(question.fact)
        guesses = self.rng.random() < 1 / (choices(question) or math.inf)
        return Feedback(Signal.NONE) if silent else answer(question, right=knows or guesses)


class InsightLearner(Learner):
    """The family described at the top of this module."""

    def __init__(self, topic: Topic, kind: Kind, rng: np.random.Generator) -> None:
        super().__init__(topic, kind, rng)
        self._known_before = {fact.id for fact in topic.facts if rng.random() < kind.prior}
        self._lacking = {
            fact.id: (0.3 + 0.3 * fact.complexity) * rng.lognormal(sigma=0.6)
            for fact in topic.facts
        }
        self._taste = {move: rng.lognormal(sigma=0.25) for move in Move} | {Move.PROVIDE: 1.0}
        self._told: Counter[Step] = Counter()
        self._rehearsals: Counter[str] = Counter()
        self._last_heard: dict[str, int] = {}
        self._clock = 0

    def study(self, steps: Sequence[Step], words: int) -> None:
        self._clock += words
        if self.rng.random() < self.kind.lapse:
            return
        overload = min(1, COMFORTABLE_WORDS / max(words, 1))
        for step in steps:
            prerequisites = self.topic.fact_by_id[step.fact].requires
            footing = 1 if all(map(self.follows, prerequisites)) else 0.6
            novelty = 0.7 ** self._told[step]
            insight = INSIGHT[step.move] * self._taste[step.move] * self.kind.aptitude
            self._lacking[step.fact] -= insight * overload * footing * novelty
            self._told[step] += 1
            self._rehearsals[step.fact] += 1
            self._last_heard[step.fact] = self._clock

    def follows(self, fact: str) -> bool:
        return fact in self._known_before or self._lacking[fact] <= 0

    def recall(self, fact: str) -> float:
        if fact in self._known_before or not self.follows(fact):
            return float(self.follows(fact))
        age = self._clock - self._last_heard[fact]
        return float(0.5 ** (age / (self.kind.half_life * self._rehearsals[fact])))
