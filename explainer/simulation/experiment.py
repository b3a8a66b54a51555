"""The paper's experiment: three partner models meet three kinds of feedback."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from howcome.explainer.explainer import Explainer
from howcome.explainer.feedback import Feedback, Signal
from howcome.explainer.partner.model import Partner
from howcome.explainer.simulation.conversation import answer, converse
from howcome.explainer.topic import Move
from howcome.explainer.turn import Turn

PARTNERS = {
    "hermione": Partner(attentiveness=0.9, expertise=0.9),
    "ron": Partner(attentiveness=0.3, expertise=0.8),
    "harry": Partner(attentiveness=0.3, expertise=0.3),
}

SIGNALS = (Signal.NOT_UNDERSTOOD, Signal.UNDERSTOOD, Signal.NONE)
FEEDBACK = {"A": (0.2, 0.6, 0.2), "B": (0.01, 0.39, 0.6), "C": (0.39, 0.01, 0.6)}


@dataclass(frozen=True)
class Run:
    """One lesson. The lists hold the partner model after each block."""

    partner: str
    feedback: str
    turns: int
    moves: dict[Move, int]
    attentiveness: list[float]
    expertise: list[float]


def run(explainer: Explainer, partner: str, feedback: str, rng: np.random.Generator) -> Run:
    """Draws each signal by the kind of feedback. To a question, positive is the right answer."""
    topic = explainer.topic

    def react(turn: Turn) -> Feedback:
        signal = SIGNALS[rng.choice(len(SIGNALS), p=FEEDBACK[feedback])]
        if turn.lesson.question and signal is not Signal.NONE:
            question = topic.question_by_id[turn.lesson.question]
            return answer(question, right=signal is Signal.UNDERSTOOD)
        return Feedback(signal)

    turns = 0
    moves: Counter[Move] = Counter()
    after_block: list[Partner] = []
    for turn in converse(explainer, PARTNERS[partner], react, rng):
        turns += not turn.finished  # the closing summary is no move
        moves.update(step.move for step in turn.moves)
        after_block += [turn.partner] * (len(turn.lesson.done) - len(after_block))
    return Run(
        partner=partner,
        feedback=feedback,
        turns=turns,
        moves=dict(moves),
        attentiveness=[model.attentiveness for model in after_block],
        expertise=[model.topics[topic.id].expertise for model in after_block],
    )
