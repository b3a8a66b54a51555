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
    Question,
    Role,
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
        return self.lesson.open_question(self.explainer.topic)

    @property
    def levels(self):
        return self.partner.topics[self.explainer.topic.id].facts

    @property
    def text(self):
        return "\n".join(utterance.text for utterance in self.turns[-1].utterances)

    @property
    def moves(self):
        return [(step.fact, step.move) for step in self.turns[-1].moves]

    def made(self, move):
        """The facts on which a move was made, in the whole lesson so far."""
        return [step.fact for turn in self.turns for step in turn.moves if step.move == move]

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
def chapter():
    """A document on animals. Each key point has a detail, an example and a question."""
    animals = {
        "Birds": ("heron", "swift", "puffin", "kestrel", "wren", "curlew"),
        "Fish": ("perch", "pike", "turbot", "herring", "bream", "plaice"),
        "Insects": ("cricket", "hornet", "mayfly", "weevil", "aphid", "earwig"),
        "Mammals": ("otter", "stoat", "badger", "shrew", "marten", "vole"),
    }
    blocks, questions = [], []
    for title, names in animals.items():
        facts = [Fact(f"thanks-{title}", f"We thank the {title} club.", role=Role.BACKGROUND)]
        for place, name in enumerate(names):
            clue = f"the animal that the survey counts at station {title[0]}{place} each spring"
            others = (names[place - 1], names[(place + 1) % len(names)])
            detail = f"Counting the {name} takes a whole morning."
            example = f"For example, one {name} was seen by the weir."
            facts += [
                Fact(
                    name,
                    f"The {name} is {clue}, between the thaw and the first cut of hay.",
                    essential=place < 2,
                    terms=(name,),
                    rivals=others,
                ),
                Fact(f"{name}-detail", detail, role=Role.DETAIL, supports=name),
                Fact(f"{name}-example", example, role=Role.EXAMPLE, supports=name),
            ]
            questions.append(
                Question(f"ask-{name}", name, f"Which is {clue}?", name, (), (), others)
            )
        blocks.append(
            Block(title.lower(), title, tuple(facts), tuple(it.id for it in blocks[-1:]))
        )
    return Topic("survey", "The survey", tuple(blocks), questions=tuple(questions))


@pytest.fixture(scope="session")
def explainer(quarto, embed, encoders):
    return Explainer(quarto, embed=embed, encoders=encoders)


@pytest.fixture(scope="session")
def start():
    return Chat


@pytest.fixture
def chat(explainer):
    return Chat(explainer)
