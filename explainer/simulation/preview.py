"""A lesson's transcript with a simulated learner, for an author to read."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from howcome.explainer.explainer import Explainer
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.language.grammar import fixed
from howcome.explainer.partner.model import Partner
from howcome.explainer.simulation.conversation import converse
from howcome.explainer.simulation.learners import KINDS, InsightLearner
from howcome.explainer.turn import Turn


@dataclass(frozen=True)
class Exchange:
    """What the learner said, which may be nothing, and the messages that followed."""

    said: str
    messages: tuple[str, ...]
    finished: bool


def preview(explainer: Explainer, kind: str, rng: np.random.Generator) -> Iterator[Exchange]:
    learner = InsightLearner(explainer.topic, next(k for k in KINDS if k.name == kind), rng)
    said = ""

    def react(turn: Turn) -> Feedback:
        nonlocal said
        feedback = learner.react(turn)
        is_silent = feedback.signal is Signal.NONE
        said = "" if is_silent else feedback.text or fixed(f"reply_{feedback.signal}")
        return feedback

    for turn in converse(explainer, Partner(), react, rng):
        learner.hear(turn)
        yield Exchange(said, tuple(each.text for each in turn.utterances), turn.finished)
