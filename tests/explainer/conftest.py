from datetime import UTC, datetime
from importlib.resources import files

import numpy as np
import pytest
from pydantic import TypeAdapter

from howcome.explainer import (
    Block,
    Explainer,
    Fact,
    Feedback,
    Lesson,
    Partner,
    Signal,
    Topic,
    load_topic,
)

STORED = TypeAdapter(tuple[Partner, Lesson])


class Chat:
    """A lesson whose state goes through JSON between turns, as it does in the product."""

    def __init__(self, explainer, partner=None, seed=0):
        self.explainer = explainer
        self.rng = np.random.default_rng(seed)
        self.now = datetime(2025, 1, 1, tzinfo=UTC)
        self.partner, self.lesson = partner or Partner(), None
        self.turns = []
        self.open()

    def open(self):
        return self._keep(
            self.explainer.open(self.partner, self.lesson, rng=self.rng, now=self.now)
        )

    def say(self, signal, text=""):
        feedback = Feedback(Signal(signal), text)
        turn = self.explainer.respond(
            self.partner, self.lesson, feedback, rng=self.rng, now=self.now
        )
        return self._keep(turn)

    def keep_up(self, until=lambda chat: chat.lesson.finished):
        """Understand everything and answer well."""
        while not until(self):
            self.say("answer", self.question.answer) if self.question else self.say("understood")
        return self

    def insist(self, signal, text):
        """Say the same to the end, questions included."""
        while not self.lesson.finished:
            self.say("answer" if self.question and text else signal, text)
        return self

    @property
    def question(self):
        return self.explainer.topic.question_by_id.get(self.lesson.question)

    @property
    def levels(self):
        return self.partner.topics[self.explainer.topic.id].facts

    @property
    def text(self):
        return "\n".join(utterance.text for utterance in self.turns[-1].utterances)

    @property
    def moves(self):
        return [(step.fact, step.move) for step in self.turns[-1].moves]

    def _keep(self, turn):
        state = (turn.partner, turn.lesson)
        self.partner, self.lesson = STORED.validate_json(STORED.dump_json(state))
        assert (self.partner, self.lesson) == state
        self.turns.append(turn)
        return self


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, name="notes.md"):
        (tmp_path / name).write_text(text, "utf-8")
        return load_topic(tmp_path / name)

    return write_and_load


@pytest.fixture(scope="session")
def quarto():
    return load_topic(files("howcome") / "data" / "topics" / "quarto" / "quarto.ttl")


@pytest.fixture(scope="session")
def notes():
    """A topic with nothing but sentences."""
    boil = Fact("boil", "Boil fresh water."), Fact("warm", "Warm the pot.")
    brew = Fact("leaves", "Add a spoon of leaves."), Fact("wait", "Wait four minutes.", 3)
    return Topic("tea", "Tea", (Block("water", "Water", boil), Block("brew", "Brewing", brew)))


@pytest.fixture(scope="session")
def explainer(quarto, embed, encoders):
    return Explainer(quarto, embed=embed, encoders=encoders)


@pytest.fixture(scope="session")
def start():
    return Chat


@pytest.fixture
def chat(explainer):
    return Chat(explainer)
